//! Text that nobody meant: limits, and random blocks.

use std::fmt::Write;
use std::path::Path;

use declarant::Mode;
use declarant_plan_marshall::{self as plan_marshall, read_frontmatter};

use crate::fixtures::{codes, document, problems};

fn refusal_of_powers(lines: &str) -> Vec<String> {
    codes(&plan_marshall::powers(Path::new("/draft.md"), document(lines)).unwrap_err())
}

#[test]
fn nesting_stops_at_the_limit() {
    let indented: String = (0..150).map(|depth| format!("{}a:\n", " ".repeat(depth))).collect();
    let brackets = |depth| format!("a: {}{}", "[".repeat(depth), "]".repeat(depth));
    for lines in [indented, brackets(150), brackets(50_000), format!("a:\n{}b", "- ".repeat(50_000))] {
        assert_eq!(problems(&lines), ["nesting-too-deep"]);
        assert_eq!(refusal_of_powers(&lines), ["nesting-too-deep"]);
    }
    assert_eq!(problems(&brackets(99)), ["inline-list?"]);
}

#[test]
fn aliases_cannot_multiply_or_deepen_a_block() {
    let chain = |levels: usize, copies: usize| {
        (1..levels).fold("k0: &k0 text\n".to_owned(), |mut lines, level| {
            writeln!(lines, "k{level}: &k{level} [{}]", format!("*k{}, ", level - 1).repeat(copies)).unwrap();
            lines
        })
    };
    assert_eq!(refusal_of_powers(&chain(30, 9)), ["aliases-too-large"]);
    assert_eq!(refusal_of_powers(&chain(150, 1)), ["nesting-too-deep"]);
}

#[test]
fn any_block_has_a_document_a_report_and_powers() {
    let keys = [
        "implements",
        "configurable",
        "metadata",
        "lane",
        "tools",
        "presets",
        "destroys",
        "default_on",
        "key",
        "default",
        "class",
        "é",
        "\"",
        "",
    ];
    let starts = ["", "", "", " ", "  ", "    ", "\t", "- ", "  - ", "-", "\u{a0}", "? "];
    let values = [
        "", "", " ", "[", "]", "{", "'", "\"", ",", "(", ": ", " #", "|", "&a ", "*a", "core", "1e999", "é", "\0",
        "\r", "\u{85}", "[]", "---",
    ];
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..3000 {
        let mut lines = String::new();
        for _ in 0..random.usize(..7) {
            lines.extend(
                [random.choice(starts), random.choice(keys), random.choice([": ", ": ", ":", ""])].map(Option::unwrap),
            );
            lines.extend((0..random.usize(..4)).filter_map(|_| random.choice(values)).chain(["\n"]));
        }
        let (path, text) = (Path::new("/agents/draft.md"), document(&lines));
        let read = read_frontmatter(&text).unwrap();
        assert!(read.root().entries().all(|(_, value)| text.get(value.span()).is_some()), "{lines:?}");
        assert!(plan_marshall::powers(path, &text).is_ok(), "{lines:?}");
        let is_valid = |mode| plan_marshall::check(path, &text, mode).is_valid();
        assert!(is_valid(Mode::Lenient) >= is_valid(Mode::Strict), "{lines:?}");
    }
}
