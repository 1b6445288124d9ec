//! The JSON in the manual is what the library reads and writes.

use declarant::{Lock, Policy, diff};
use declarant_formats::intentic;
use serde_json::{Value, json};

use crate::support::{check_update, closed, from_schema, powers};

fn json_in(page: &str) -> Value {
    serde_json::from_str(page.split("```json").nth(1).unwrap().split("```").next().unwrap()).unwrap()
}

#[test]
fn the_schema_without_rust_judges_an_update() {
    let format = from_schema(&json_in(include_str!("../../docs/keywords.md")));
    let old = json!({ "name": "a", "hosts": ["*.a.test"], "excludedHosts": ["pay.a.test"], "jobs": [{ "id": "j", "command": ["sync"] }] });
    check_update(
        &format,
        &old,
        json!({ "/hosts/-": "x.a.test", "/jobs/0/label": "Sync" }),
        &["+ net:x.a.test within net:*.a.test"],
    );
    let other_command = check_update(&format, &old, json!({ "/jobs/0/command/-": "--all" }), &["~ job:j: command"]);
    assert!(other_command.needs_approval(Policy::default()));
    check_update(&format, &old, json!({ "/excludedHosts": null }), &["! except:pay.a.test on net:*.a.test", "asks"]);
}

#[test]
fn the_lock_shown_is_the_lock_written() {
    let manifest = json!({
        "publisher": "acme", "name": "notes", "version": "1.0.0", "engines": { "intentic": "^2" },
        "contributes": { "processes": [{ "name": "sync", "command": "node sync.js" }] }
    });
    let mut lock = Lock::default();
    lock.approve("acme.notes", &powers(intentic::format(), &manifest)).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&lock.to_json()).unwrap(), json_in(include_str!("../../docs/powers.md")));
}

#[test]
fn each_update_in_the_guide_has_the_verdict_shown() {
    for page in [include_str!("../../docs/guide/declaring.md"), include_str!("../../docs/guide/recipes.md")] {
        for step in page.split("\n## ").filter(|step| step.contains("```json")) {
            let format = from_schema(&closed(json_in(step)));
            let rows: Vec<Vec<&str>> =
                step.lines().filter(|line| line.starts_with("| `{")).map(|row| row.split('`').collect()).collect();
            assert!(!rows.is_empty(), "{step}");
            for row in rows {
                let [old, new] = [row[1], row[3]].map(|text| powers(&format, &serde_json::from_str(text).unwrap()));
                let asks = diff(Some(&old), &new).needs_approval(Policy::default());
                assert_eq!(asks, row[4].contains("yes"), "{}", row.concat());
            }
        }
    }
}
