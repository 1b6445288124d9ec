//! The same data gives the same verdict, powers and lock in every syntax, with its own places.

use declarant::{Document, Mode, Node, Syntax};
use fastrand::Rng;
use serde_json::{Value, json};

use super::{as_saved, jobs_format};
use super::{check_in, writers::write};
use crate::support::saved_approval;

const TEXTS: [&str; 14] = [
    "sync",
    "no",
    "true",
    "null",
    "1.0",
    "",
    "a: b",
    "# c",
    "it's",
    "\"q\" \\",
    "żółć 😀",
    "two\nlines",
    "// d",
    "a.b",
];

fn text(random: &mut Rng) -> &'static str {
    random.choice(TEXTS).unwrap()
}

fn value(depth: u8, random: &mut Rng) -> Value {
    match random.u8(..if depth == 0 { 4 } else { 7 }) {
        0 => random.bool().into(),
        1 => random.choice([json!(0), json!(-7), json!(2.5), json!(i64::MAX), json!(1e-9)]).unwrap(),
        2 | 3 => text(random).into(),
        4 => (0..random.u8(..3)).map(|_| value(depth - 1, random)).collect(),
        _ => (0..random.u8(..4)).map(|_| (text(random), value(depth - 1, random))).collect(),
    }
}

fn manifest(random: &mut Rng) -> Value {
    let jobs: Value = (0..random.u8(..3)).map(|every| json!({ "run": text(random), "every": every })).collect();
    let mut manifest = json!({ "name": text(random), "root": random.bool(), "jobs": jobs, "extra": value(3, random) });
    if random.u8(..3) == 0 {
        manifest[random.choice(["name", "jobs", "nmae", "network"]).unwrap()] = value(2, random);
    }
    manifest
}

/// A scalar on one line, cut out by its span and read alone, is that scalar.
fn assert_spans_hold_their_values(node: Node<'_>, syntax: Syntax) {
    for inner in node.items().chain(node.entries().map(|(_, value)| value)) {
        assert_spans_hold_their_values(inner, syntax);
    }
    if node.is_list() || node.is_object() || node.as_str().is_some_and(|text| text.contains('\n')) {
        return;
    }
    let written = &node.document().source()[node.span()];
    let alone = if syntax == Syntax::Toml { format!("a = {written}") } else { format!("{{\"a\": {written}}}") };
    assert_eq!(Document::read(&alone, syntax).unwrap().root().to_value(), json!({ "a": node.to_value() }), "{alone}");
}

#[test]
fn seeded_manifests_are_judged_alike_however_they_are_written_and_saved() {
    let format = jobs_format();
    let judged = |syntax, text: &str| {
        let report = check_in(&format, syntax, text, Mode::Strict);
        let mut problems: Vec<String> =
            report.diagnostics().iter().map(|found| format!("{} {}", found.code, found.pointer)).collect();
        // Which of two entries comes second is the writer's choice.
        problems.retain(|problem| !problem.starts_with("shared-power-key"));
        problems.sort();
        let parsed = format.parse_in(syntax, text, Mode::Lenient).ok();
        (problems, parsed.map(|parsed| saved_approval(&parsed.powers()).to_json()))
    };
    let mut random = Rng::with_seed(12);
    let mut valid = 0;
    for _ in 0..200 {
        let manifest = manifest(&mut random);
        let expected = judged(Syntax::Json, &manifest.to_string());
        valid += usize::from(expected.0.is_empty());
        for &syntax in Syntax::ALL {
            let clean = write(syntax, &manifest, &mut random);
            let text = random.choice(as_saved(&clean)).unwrap();
            let document = Document::read(&text, syntax).unwrap_or_else(|report| panic!("{report}\nin {text}"));
            assert_eq!(document.root().to_value(), manifest, "{text}");
            assert_spans_hold_their_values(document.root(), syntax);
            assert_eq!(judged(syntax, &text), expected, "{text}");
        }
    }
    assert!((100..190).contains(&valid), "{valid}");
}

#[test]
fn damaged_text_is_read_or_refused_in_its_own_words() {
    let format = jobs_format();
    let mut random = Rng::with_seed(13);
    for _ in 0..1500 {
        let syntax = random.choice([Syntax::Toml, Syntax::Yaml, Syntax::Jsonc]).unwrap();
        let mut text = write(syntax, &manifest(&mut random), &mut random);
        let at = text.floor_char_boundary(random.usize(..text.len()));
        match random
            .choice(["", "\"", "'", "[", "}", "\n", "\t", "&a ", "*a", "!", "<<: ", "é", "\0", "\r", "/*"])
            .unwrap()
        {
            "" => text.truncate(at),
            noise => text.insert_str(at, noise),
        }
        for found in check_in(&format, syntax, &text, Mode::Strict).diagnostics() {
            assert!(text.get(found.span.clone()).is_some(), "{found} in {text}");
            assert!(syntax.is_json() || !found.message.contains("JSON"), "{found} in {text}");
        }
    }
}

#[test]
fn yaml_merges_and_toml_dates_give_plain_values() {
    let read = |text, syntax| Document::read(text, syntax).unwrap().root().to_value();
    assert_eq!(
        read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc:\n  x: 3\n  <<: [*a, *b]\n", Syntax::Yaml)["c"],
        json!({ "x": 3, "y": 1, "z": 2 })
    );
    assert_eq!(read("80: on\nday: 2024-02-01\n", Syntax::Yaml), json!({ "80": "on", "day": "2024-02-01" }));
    assert_eq!(read("day = 2024-02-01\nmask = 0o17\n", Syntax::Toml), json!({ "day": "2024-02-01", "mask": 15 }));
}
