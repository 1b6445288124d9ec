//! The grammar of `when` conditions: what is valid stays so inside a larger condition.
#![no_main]

use declarant::{Mode, limits};
use declarant_fuzz::{assert_printable, manifest};
use declarant_intentic as intentic;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|condition: &str| {
    if is_valid(condition) && condition.matches('(').count() < limits::NESTING {
        assert!(is_valid(&format!("!({condition}) && {condition} || a")));
        assert!(!is_valid(&format!("{condition})")) && !is_valid(&format!("({condition}")));
    }
});

fn is_valid(condition: &str) -> bool {
    let commands = json!({ "commands": [{ "command": "a.b", "title": "A", "when": condition }] });
    let report = intentic::format().check(manifest("contributes", commands), Mode::Strict);
    assert_printable(&report);
    report.is_valid()
}
