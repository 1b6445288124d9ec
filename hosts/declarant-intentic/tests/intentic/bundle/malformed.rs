//! Any text gets an answer. The large inputs would overflow the stack of a recursive scanner and
//! keep a quadratic one busy for minutes.

use declarant_intentic::bundle::{scan, scan_leading};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const REPEATS: usize = 100_000;

const FRAGMENTS: &[&str] = &[
    "import",
    "export",
    "from",
    "as",
    "with",
    "class",
    "function",
    "async",
    "for",
    "of",
    "let",
    "if",
    "import'a'",
    "import{b}from'c'",
    "import(",
    "a",
    "1",
    "e",
    "ż",
    "😀",
    "\u{2028}",
    "\u{feff}",
    "\0",
    " ",
    "\n",
    "\r",
    "'",
    "\"",
    "`",
    "${",
    "\\",
    "\\u{",
    "\\x",
    "/",
    "*",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ".",
    "?",
    ":",
    ",",
    ";",
    "#",
    "!",
    "=",
    ">",
    "+",
];

#[test]
fn repeated_openings() {
    for piece in [
        "(",
        "{",
        "}",
        "`${",
        "'",
        "'\\",
        "\"\n",
        "/*",
        "/[",
        "=/[\n",
        "\\u{",
        "a)/",
        "{}/",
        "{a\n/",
        "class ",
        "import(",
        "import(`${",
        "import{a,",
        "import/*",
        "export*as ",
        "a.\nimport('b');",
    ] {
        let source = format!("import 'first';{}", piece.repeat(REPEATS));
        for imports in [scan(&source), scan_leading(&source)] {
            assert_eq!(imports.modules().len(), 1, "with {piece:?}");
        }
    }
}

#[test]
fn deep_nesting_unwinds() {
    for (open, close) in [("(", ")"), ("{", "}"), ("`${", "}`"), ("a=>{", "}\n/'/")] {
        let source = format!("{}a\n/1{};import 'last'", open.repeat(REPEATS), close.repeat(REPEATS));
        assert_eq!(scan(&source).modules()[0].specifier(), "last", "with {open:?}");
    }
}

#[test]
fn many_distinct_specifiers_and_names() {
    let source: String = (0..REPEATS).map(|index| format!("import{{n{index}}}from'a';import'm{index}';")).collect();
    let imports = scan(&source);
    assert_eq!(imports.modules().len(), REPEATS + 1);
    assert_eq!(imports.missing(&[("a".into(), [].into())].into())["a"].len(), REPEATS);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_whole_scan_extends_the_leading_one(pieces in prop::collection::vec(select(FRAGMENTS), 0..40)) {
        let source = pieces.concat();
        let (whole, leading) = (scan(&source), scan_leading(&source));
        prop_assert!(leading.modules().len() <= whole.modules().len());
        for (part, all) in leading.modules().iter().zip(whole.modules()) {
            prop_assert_eq!(part.specifier(), all.specifier());
            prop_assert!(all.names().unwrap_or_default().starts_with(part.names().unwrap_or_default()));
        }
        prop_assert_eq!(whole.problem(&[], None).is_some(), !whole.modules().is_empty());
    }
}
