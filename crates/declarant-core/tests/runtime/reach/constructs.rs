//! One example of each way to declare reach. `any_format` mixes them.

use declarant_core::{Format, Shape, diff};
use serde_json::{Value, json};

use super::{asks, power, restricts};
use crate::support::{check_update, closed, from_schema, keys, list_of, powers, text, with};

#[test]
fn each_hole_has_its_own_scope() {
    let scopes = json!({ "scopes": { "command": "wildcard", "args": "arguments" } });
    let entry = closed(json!({ "command": text(), "args": list_of(text()) }));
    let format = from_schema(&power(entry, "run:{command}:{args| }", scopes));
    let old = json!({ "command": "git-*", "args": ["log", "**"] });
    assert!(!asks(&format, &old, json!({ "command": "git-lfs", "args": ["log", "-p"] })));
    assert!(asks(&format, &old, json!({ "command": "git", "args": ["log"] })));
    let wider = powers(&format, &json!({ "command": "git-lfs", "args": ["push"] }));
    let witness = diff(Some(&powers(&format, &old)), &wider).added.remove(0).witness;
    assert_eq!(witness, Some(json!({ "command": "git-lfs", "args": ["push"] })));
}

#[test]
fn several_grants_cover_one_together() {
    let scope = json!({ "scope": { "name": "url", "schemes": ["http", "https"] } });
    let format = from_schema(&list_of(power(text(), "site:{$value}", scope)));
    assert!(!asks(&format, &json!(["http://a.test/*", "https://a.test/*"]), json!(["*://a.test/*"])));
    assert!(asks(&format, &json!(["http://a.test/*", "https://b.test/*"]), json!(["*://a.test/*"])));
}

#[test]
fn each_pairing_is_a_power() {
    let settings =
        json!({ "each": { "window": { "in": "windows", "absent": "*" } }, "scopes": { "$window": "wildcard" } });
    let format = from_schema(&list_of(closed(json!({
        "windows": list_of(text()),
        "allow": list_of(power(text(), "{$window}:{$value}", settings))
    }))));
    let old = json!([{ "windows": ["main", "edit-*"], "allow": ["read"] }, { "windows": ["log"], "allow": ["run"] }]);
    assert_eq!(keys(&powers(&format, &old)), ["main:read", "edit-*:read", "log:run"]);
    check_update(&format, &old, json!({ "/1/windows/-": "main" }), &["+ main:run", "asks"]);
    check_update(&format, &old, json!({ "/1/windows": null }), &["+ *:run", "- log:run", "asks"]);
    check_update(&format, &old, json!({ "/1/windows": [] }), &["+ :run", "- log:run", "asks"]);
    check_update(&format, &old, json!({ "/0/windows/-": "edit-1" }), &["+ edit-1:read within edit-*:read"]);
}

#[test]
fn a_named_group_is_a_hole_and_an_ordered_value_may_be_lowered() {
    let mount = json!({ "type": "string", "pattern": "^(?<folder>[a-z]+)(:(?<mode>ro|rw))?(!.*)?$" });
    let mode = json!({ "name": "ordered", "values": ["ro", "rw"], "absent": "ro" });
    let settings = json!({ "scope": mode, "pinned": true });
    let format = from_schema(&list_of(power(mount, "mount:{$value.folder}:{$value.mode}", settings)));
    assert_eq!(keys(&powers(&format, &json!(["share:rw", "media"]))), ["mount:share:rw", "mount:media:"]);
    assert!(!asks(&format, &json!(["share:rw"]), json!(["share:ro", "share"])));
    assert!(asks(&format, &json!(["share"]), json!(["share:rw"])));
    assert!(asks(&format, &json!(["share:rw"]), json!(["media:ro"])));
    assert!(asks(&format, &json!(["share:rw"]), json!(["share:rw!exec"])), "the rest of the text is a detail");
}

#[test]
fn a_quiet_power_is_listed_and_covers_no_other() {
    let site = |asks: bool| power(text(), "site:{$value}", json!({ "family": "site", "scope": "host", "asks": asks }));
    let format = from_schema(&closed(json!({
        "links": site(false),
        "reads": site(true),
        "feed": power(text(), "feed", json!({ "asks": false, "implies": "site:{$value}" }))
    })));
    let old = json!({ "links": "*.a.test" });
    check_update(&format, &json!({}), json!({ "/links": "*.a.test" }), &["+ site:*.a.test"]);
    for wider in [json!({ "reads": "www.a.test" }), json!({ "reads": "*.a.test" }), json!({ "feed": "www.a.test" })] {
        assert!(asks(&format, &old, wider.clone()), "{wider}");
    }
}

fn allow_and_deny(deny: Value) -> Format {
    from_schema(&list_of(closed(json!({
        "allow": list_of(power(text(), "fs:{$value}", json!({ "family": "fs", "scope": "glob" }))),
        "deny": list_of(restricts(text(), "not:{$value}", with(deny, "family", json!("fs"))))
    }))))
}

#[test]
fn a_restriction_with_a_scope_may_widen_or_leave_with_its_grant() {
    let old = json!([{ "allow": ["a/**", "b/**"], "deny": ["a/keys/*"] }]);
    let (scoped, plain) = (allow_and_deny(json!({ "scope": "glob" })), allow_and_deny(json!({})));
    for quiet in [json!([{ "allow": ["a/**"], "deny": ["a/keys/**"] }]), json!([{ "allow": ["b/**"] }])] {
        assert!(!asks(&scoped, &old, quiet.clone()), "{quiet}");
        assert!(asks(&plain, &old, quiet.clone()), "{quiet}");
    }
    assert!(asks(&scoped, &old, json!([{ "allow": ["a/**"], "deny": ["a/keys/x"] }])));
    assert!(asks(&scoped, &old, json!([{ "allow": ["a/keys/x"] }])));
}

#[test]
fn a_restriction_says_how_far_it_reaches() {
    let old = json!([{ "allow": ["a/**"] }, { "deny": ["a/keys"] }]);
    let (dropped, moved) = (json!([{ "allow": ["a/**"] }]), json!([{ "deny": ["a/keys"] }, { "allow": ["a/**"] }]));
    for (reach, expected) in [("nearest", [false; 3]), ("file", [true, false, false]), ("always", [true, false, true])]
    {
        let format = allow_and_deny(json!({ "reach": reach }));
        assert_eq!(
            [dropped.clone(), moved.clone(), json!([])].map(|new| asks(&format, &old, new)),
            expected,
            "{reach}"
        );
    }
}

#[test]
fn a_restriction_narrows_only_the_powers_that_it_meets() {
    let entry = || closed(json!({ "api": text(), "path": text() }));
    let format = from_schema(&closed(json!({
        "allow": list_of(power(entry(), "use:{api}:{path}", json!({ "family": "use" }))),
        "deny": list_of(restricts(entry(), "not:{api}:{path}", json!({ "family": "use", "meets": { "api": "api" } })))
    })));
    let [fs, http] = ["fs", "http"].map(|api| json!({ "api": api, "path": "a" }));
    let old = json!({ "allow": [fs, http], "deny": [{ "api": "fs", "path": "a/keys" }] });
    assert!(!asks(&format, &old, json!({ "allow": [http] })));
    assert!(asks(&format, &old, json!({ "allow": [fs] })));
}

#[test]
fn a_power_with_only_some_fields_leaves_the_others_to_the_power_around_it() {
    let job = power(
        closed(json!({ "command": text(), "label": text() })),
        "job",
        json!({ "only": "command", "pinned": true }),
    );
    let format = from_schema(&power(closed(json!({ "job": job })), "app", json!({})));
    let old = json!({ "job": { "command": "ls", "label": "a" } });
    check_update(&format, &old, json!({ "/job/label": "b" }), &["~ app: job.label"]);
    check_update(&format, &old, json!({ "/job/command": "rm" }), &["~ job: command", "asks"]);
}

#[test]
fn a_declaration_that_cannot_work_is_refused_or_noted() {
    let read =
        |field: Value| Shape::from_schema(closed(json!({ "list": list_of(text()), "field": field })).to_string());
    for (field, words) in [
        (power(text(), "a:{$value}", json!({ "scopes": { "$valeu": "glob" } })), "did you mean `$value`"),
        (power(text(), "a:{$value}", json!({ "scopes": { "$value": "ports" } })), "only a built-in scope"),
        (power(text(), "a:{$item}", json!({ "each": { "item": "lits" } })), "did you mean `list`"),
        (power(text(), "a:{$itme}", json!({ "each": { "item": "list" } })), "did you mean `item`"),
        (power(text(), "a:{$value.mode}", json!({})), "there is no `mode`"),
        (restricts(text(), "a", json!({ "reach": "all" })), "`nearest`, `file` or `always`"),
        (json!({ "type": "integer", "x-path": "file" }), "only a string"),
    ] {
        let error = read(field).unwrap_err();
        assert!(error.message.contains(words), "{error}");
    }
    for (field, words) in [
        (power(json!({ "type": "integer" }), "a:{$value}", json!({ "scope": "prefix" })), "does not support"),
        (power(text(), "tabs", json!({ "implies": "history" })), "no power can have"),
    ] {
        let shape = read(field).unwrap();
        assert!(shape.notes()[0].message.contains(words), "{:?}", shape.notes());
    }
}
