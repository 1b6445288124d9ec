//! What the targets assert of any input.

use std::sync::LazyLock;

use declarant::text::visible;
use declarant::{Format, Lock, Policy, Powers, Report, Shape, diff};
use serde_json::{Value, json};

/// A format whose approvals fill every table of a lock.
pub static PLUGINS: LazyLock<Format<()>> =
    LazyLock::new(|| Format::new(Shape::from_schema(include_str!("plugin.schema.json")).unwrap()));

/// Each diagnostic can be printed and underlined.
pub fn assert_printable(report: &Report) {
    for found in report.diagnostics() {
        assert_eq!(visible(&found.message), found.message);
        assert_eq!(visible(&found.excerpt.text), found.excerpt.text);
        assert!(found.excerpt.text.get(found.excerpt.underline.clone()).is_some(), "{found:?}");
        assert!(found.line > 0 && found.column > 0, "{found:?}");
    }
}

/// The sentences can be printed, and nothing is asked of an unchanged manifest or of its saved approval.
pub fn assert_sound(powers: &Powers) {
    powers.iter().for_each(|power| assert_eq!(visible(power.sentence()), power.sentence()));
    assert_eq!(diff(Some(powers), powers).unchanged.len(), powers.iter().len());

    let mut lock = Lock::default();
    lock.approve("it", powers).unwrap();
    let verdict = Lock::from_json(lock.to_json()).unwrap().verify("it", powers);
    assert!(!verdict.needs_approval(Policy::Changed), "{verdict:?}");
}

/// The smallest intentic manifest that holds `value` under `key`.
pub fn manifest(key: &str, value: Value) -> String {
    json!({ "publisher": "a", "name": "b", "version": "1", "engines": { "intentic": "2" }, "server": "s", key: value })
        .to_string()
}
