use serde_json::{Value, json};

use super::{Claim, Condition, Operand};
use crate::document::Document;

fn holds(source: &str, document: &Value) -> bool {
    let document = Document::from_json(document.to_string()).unwrap();
    Condition::parse(source).unwrap_or_else(|problem| panic!("{source}: {problem}")).holds_on(document.root())
}

#[test]
fn each_operator_asks_its_question() {
    let document = json!({
        "on": true, "off": false, "none": null, "empty": [], "rate": 5, "mode": "read", "quote": "it's (a) || b",
        "hosts": ["a.com", "*"], "net": { "port": 80 }, "value": 1, "read-only": true, "log in page": "x"
    });
    for (source, expected) in [
        ("on && !off && !none && !absent && empty", true),
        ("off && off || on", true),
        ("off && (off || on)", false),
        ("!(on && off) && !!on", true),
        ("off exists && none exists && !(absent exists)", true),
        ("absent == null && mode != 'write' && rate == 5.0 && net == {\"port\": 80} && empty == []", true),
        ("mode==\"read\"&&rate==5", true),
        ("quote == 'it's (a) || b'", true),
        ("rate < 5 || rate > 5 || mode < 9 || absent <= 9", false),
        ("(rate <= 5) && rate>=5 && net.port > -1", true),
        ("mode in ['write', \"read\", 3] && rate in[5] && !(mode in ['rea'])", true),
        ("hosts contains '*' && !(hosts contains 'a') && !(mode contains 'read')", true),
        (r"mode matches '^(r|w)e' && hosts matches '\.com$' && !(rate matches '5')", true),
        ("value == 1 && $value.value == 1", true),
        ("read-only && log in page == 'x'", true),
    ] {
        assert_eq!(holds(source, &document), expected, "{source}");
    }
}

#[test]
fn a_rule_reads_from_the_value_that_carries_it() {
    let document = Document::from_json(r#"{ "top": 1, "jobs": { "sync": { "id": "a", "args": ["x"] } } }"#).unwrap();
    let argument = document.root().at("/jobs/sync/args/0").unwrap();
    let condition = Condition::parse_rule("value == 'x' && id == 'a' && ../../top == 1").unwrap();
    assert!(condition.holds_on(argument));
}

#[test]
fn a_malformed_condition_says_what_is_wrong() {
    for (source, problem) in [
        ("", "a test is missing"),
        ("a &&", "a test is missing"),
        ("(a || b", "is not closed"),
        ("a || b)", "closes nothing"),
        ("(a) b", "expected `&&` or `||`"),
        ("!a == 1", "write `!(a == 1)`"),
        ("a == read", "is not a literal"),
        ("a == 'read", "are not closed"),
        ("a contians 'x'", "did you mean `contains`"),
        ("a = 'x'", "`=` is not an operator"),
        ("a in 'x'", "takes a list"),
        ("a in []", "takes a list"),
        ("a < 'x'", "takes a number"),
        ("a matches '('", "is not a pattern"),
        (&"(".repeat(100_000), "nests at most"),
    ] {
        let found = Condition::parse(source).unwrap_err();
        assert!(found.contains(problem), "{source}: {found}");
    }
}

/// Source text with every bracket spelt out, and whether it is true of the document.
fn random_condition(random: &mut fastrand::Rng, document: &Value, depth: usize) -> (String, bool) {
    let name = ["a", "b", "c"][random.usize(..3)];
    let number = document[name].as_u64();
    match random.usize(..if depth == 0 { 4 } else { 8 }) {
        0 => (name.to_owned(), number.is_some()),
        1 => (format!("{name} != 1"), number != Some(1)),
        2 => (format!("{name} in [0, 2]"), matches!(number, Some(0 | 2))),
        3 => (format!("{name} >= 1"), matches!(number, Some(1..))),
        choice => {
            let (left, is_left) = random_condition(random, document, depth - 1);
            let (right, is_right) = random_condition(random, document, depth - 1);
            match choice {
                4 => (format!("!({left})"), !is_left),
                5 => (format!("({left}) || ({right})"), is_left || is_right),
                _ => (format!("({left}) && ({right})"), is_left && is_right),
            }
        }
    }
}

#[test]
fn a_condition_its_text_and_its_alternatives_agree() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let document = json!({ "a": random.u64(..3), "b": random.bool().then_some(1) });
        let (source, expected) = random_condition(&mut random, &document, 3);
        assert_eq!(holds(&source, &document), expected, "{source} on {document}");

        let condition = Condition::parse(&source).unwrap();
        assert_eq!(Condition::parse(&condition.to_string()).as_ref(), Ok(&condition), "{source}");

        let by_facts = condition.alternatives().unwrap().iter().any(|facts| {
            facts.iter().all(|fact| {
                let value = document.get(&fact.path.source);
                let is_true = match fact.claim {
                    Claim::Present => value.is_present(),
                    Claim::Equals(literal) => value == Some(literal),
                    Claim::Other(question) => holds(&format!("{}{question}", fact.path.source), &document),
                };
                is_true != fact.negated
            })
        });
        assert_eq!(by_facts, expected, "{source} on {document}");
    }
}
