//! Changes to what a manifest asks for, or to what an update is noticed for.

use serde_json::{Value, json};

use crate::{check, list, object, text, with};

fn power(key: &str, settings: Value) -> Value {
    json!({ "x-power": with(&json!({ "key": key, "sentence": "does something" }), settings) })
}

fn flag(meaning: Value) -> Value {
    object(json!({ "run": with(&json!({ "type": "boolean" }), meaning) }))
}

/// A list of jobs, each with an `id` and a `command`.
fn jobs(meaning: Value, command: Value) -> Value {
    let job = with(&object(json!({ "id": text(), "command": command })), json!({ "required": ["id"] }));
    object(json!({ "jobs": list(with(&job, meaning)) }))
}

#[test]
fn a_power_comes_goes_or_changes_its_key() {
    let (plain, run) = (flag(json!({})), flag(power("run", json!({}))));
    check(&run, &plain, &["!power-removed /run"]);
    check(&plain, &run, &["power-gained /run"]);
    check(&run, &flag(power("execute", json!({}))), &["!power-key-changed /run"]);
    check(&object(json!({})), &run, &["power-added /run", "field-added /run"]);
    check(&run, &flag(power("run", json!({ "sentence": "runs things" }))), &[]);
}

#[test]
fn a_power_lost_in_one_of_its_places() {
    let run = with(&json!({ "type": "boolean" }), power("run", json!({})));
    let new = object(json!({ "a": run, "b": { "type": "boolean" } }));
    check(&object(json!({ "a": run, "b": run })), &new, &["!power-removed /b"]);
}

#[test]
fn a_power_on_an_enum_value() {
    let modes = |values: Value| object(json!({ "mode": { "enum": ["read", "write"], "x-values": values } }));
    let old = modes(json!({ "write": power("write", json!({})) }));
    check(&old, &modes(json!({})), &["!power-removed /mode"]);
    check(&old, &modes(json!({ "read": power("write", json!({})) })), &["!power-removed /mode", "power-gained /mode"]);
}

#[test]
fn a_field_stops_being_watched() {
    let job = power("job:{id}", json!({}));
    let (watched, cosmetic) = (jobs(job.clone(), text()), jobs(job, with(&text(), json!({ "x-cosmetic": true }))));
    check(&watched, &cosmetic, &["!field-unwatched /jobs/*/command"]);
    check(&cosmetic, &watched, &["field-watched /jobs/*/command"]);
    check(&jobs(json!({}), text()), &jobs(json!({}), with(&text(), json!({ "x-cosmetic": true }))), &[]);
}

#[test]
fn a_field_outside_the_power_stops_being_watched() {
    let manifest = |settings: Value| {
        object(json!({ "run": with(&json!({ "type": "boolean" }), power("run", settings)), "windows": list(text()) }))
    };
    check(&manifest(json!({ "watch": ["windows"] })), &manifest(json!({})), &["!field-unwatched /windows"]);
}

#[test]
fn order_stops_being_watched() {
    let job = power("job:{id}", json!({}));
    let (ordered, set) = (jobs(job.clone(), list(text())), jobs(job, with(&list(text()), json!({ "x-set": true }))));
    check(&ordered, &set, &["!order-unwatched /jobs/*/command"]);
    check(&set, &ordered, &["order-changed /jobs/*/command"]);
}

#[test]
fn settings_of_a_power() {
    let job = |settings: Value| jobs(power("job:{id}", settings), text());
    let cases = [
        (json!({ "pinned": true }), "power-pinned /jobs/*", "!power-unpinned /jobs/*"),
        (json!({ "implies": ["log"] }), "implies-more /jobs/*", "!implies-less /jobs/*"),
        (json!({ "asks": false }), "!power-silenced /jobs/*", "power-asks /jobs/*"),
        (json!({ "optional": true }), "!power-optional /jobs/*", "power-required /jobs/*"),
        (json!({ "always": ["job:tidy"] }), "!always-added /jobs/*", "!always-removed /jobs/*"),
        (json!({ "scope": "prefix" }), "!scope-changed /jobs/*", "scope-changed /jobs/*"),
    ];
    for (settings, gained, lost) in cases {
        check(&job(json!({})), &job(settings.clone()), &[gained]);
        check(&job(settings), &job(json!({})), &[lost]);
    }
}

#[test]
fn conditions() {
    let when = |condition: &str| {
        let mode = json!({ "enum": ["a", "b", "c"] });
        object(json!({ "mode": with(&mode, power("run", json!({ "when": condition }))) }))
    };
    let (narrow, wide) = (when(r#"mode == "a""#), when(r#"mode == "a" || mode == "b""#));
    check(&wide, &narrow, &["!power-narrowed /mode"]);
    check(&narrow, &wide, &["power-widened /mode"]);
}

#[test]
fn a_default_that_granted_a_power() {
    let default = |value: bool| flag(with(&power("run", json!({})), json!({ "default": value })));
    check(&default(true), &default(false), &["!power-default-changed /run"]);
    check(&default(false), &default(true), &["default-changed /run"]);
}

#[test]
fn a_default_that_approvals_rest_on() {
    let job = |most: u32, meaning: Value| {
        let job = object(json!({ "most": { "type": "integer", "default": most } }));
        object(json!({ "job": with(&job, meaning) }))
    };
    let run = || power("run", json!({}));
    check(&job(1, run()), &job(100, run()), &["!detail-default-changed /job/most"]);
    check(&job(1, json!({})), &job(100, json!({})), &["default-changed /job/most"]);
}

#[test]
fn restrictions_identity_and_disclosures() {
    let manifest = |except: Value| {
        let hosts = list(with(&text(), power("net:{$value}", json!({ "family": "net" }))));
        object(json!({ "hosts": hosts, "except": list(with(&text(), except)) }))
    };
    let restricts = json!({ "x-restricts": { "key": "except:{$value}", "sentence": "never", "family": "net" } });
    check(&manifest(restricts), &manifest(json!({})), &["!restriction-removed /except/*"]);

    let named = |identity: &str| {
        let fields = object(json!({ "id": text(), "name": text() }));
        with(&fields, json!({ "required": ["id", "name"], "x-identity": identity }))
    };
    check(&named("{id}"), &named("{name}"), &["!identity-changed"]);
    check(&flag(json!({})), &flag(json!({ "x-effect": "process" })), &["effect-added /run"]);
    check(&flag(json!({})), &flag(json!({ "deprecated": true })), &["deprecated /run"]);
}

#[test]
fn a_grant_that_nobody_is_asked_for_breaks_wherever_it_is_declared() {
    let hosts = |key: &str, settings: Value| list(with(&text(), power(key, settings)));
    let net = json!({ "family": "net", "scope": "host" });
    let old = object(json!({ "a": hosts("net:{$value}", net.clone()) }));
    let beside = |field: Value| object(json!({ "a": old["properties"]["a"], "b": field }));
    let always = with(&net, json!({ "always": ["net:*"] }));
    check(&old, &beside(hosts("net:{$value}", always.clone())), &["!always-added /b/*", "field-added /b"]);
    check(&old, &beside(hosts("net:{$value}", net.clone())), &["field-added /b"]);
    check(&old, &beside(hosts("serve:{$value}", net)), &["!family-joined /b/*", "power-added /b/*", "field-added /b"]);
    let branch =
        json!({ "if": { "required": ["a"] }, "then": { "properties": { "a": hosts("net:{$value}", always) } } });
    assert!(super::compare(&old, &with(&old, branch)).changes().iter().any(|change| change.code == "always-added"));
}

#[test]
fn a_detail_that_may_now_narrow_and_a_lost_effect_break() {
    let job = |keywords: Value| jobs(power("job:{id}", json!({})), with(&text(), keywords));
    let (plain, by_prefix) = (job(json!({})), job(json!({ "x-narrows": "prefix" })));
    check(&plain, &by_prefix, &["!narrows-changed /jobs/*/command"]);
    check(&job(json!({ "x-narrows": "glob" })), &by_prefix, &["!narrows-changed /jobs/*/command"]);
    check(&by_prefix, &job(json!({ "x-narrows": { "name": "prefix" } })), &[]);
    check(&by_prefix, &plain, &["narrows-removed /jobs/*/command"]);
    check(&job(json!({ "x-effect": "process" })), &plain, &["!effect-removed /jobs/*/command"]);
}

#[test]
fn another_option_of_a_scope_breaks() {
    let job = |settings: Value| jobs(power("job:{id}:{command}", settings), text());
    for [old, new] in [
        [json!({ "scope": "glob" }), json!({ "scope": { "name": "glob", "ignoreCase": true } })],
        [json!({ "scopes": { "id": "glob" } }), json!({ "scopes": { "id": "wildcard" } })],
    ] {
        check(&job(old), &job(new), &["!scope-changed /jobs/*"]);
    }
}

#[test]
fn a_value_that_only_the_sentence_shows_is_watched() {
    let job = |sentence: &str, user: Value| {
        let switch = with(&json!({ "type": "boolean" }), power("job", json!({ "sentence": sentence })));
        object(json!({ "job": switch, "user": user }))
    };
    let shown = job("runs as {user}", text());
    check(&shown, &job("runs", text()), &["!field-unwatched /user"]);
    check(&shown, &job("runs as {user}", with(&text(), json!({ "x-cosmetic": true }))), &["!field-unwatched /user"]);
}

#[test]
fn an_optional_power_does_not_take_over_a_watch() {
    let job = power("job", json!({ "pinned": true }));
    let optional = with(&text(), power("command:{$value}", json!({ "optional": true })));
    let expected = ["!field-unwatched /jobs/*/command", "power-gained /jobs/*/command"];
    check(&jobs(job.clone(), text()), &jobs(job, optional), &expected);
}

#[test]
fn a_power_in_a_branch() {
    let plain = object(json!({ "mode": { "enum": ["a", "b", "c"] }, "command": text() }));
    let under = |modes: Value| {
        let then = json!({ "properties": { "command": power("run", json!({})) } });
        with(&plain, json!({ "if": { "properties": { "mode": { "enum": modes } } }, "then": then }))
    };
    let always =
        object(json!({ "mode": { "enum": ["a", "b", "c"] }, "command": with(&text(), power("run", json!({}))) }));
    check(&under(json!(["a"])), &plain, &["!power-removed /command"]);
    check(&plain, &under(json!(["a"])), &["power-gained /command"]);
    check(&under(json!(["a"])), &under(json!(["a", "b"])), &[]);
    check(&under(json!(["a", "b"])), &under(json!(["a"])), &["!power-narrowed /command", "power-gained /command"]);
    check(&under(json!(["a"])), &always, &["power-gained /command"]);
    check(&always, &under(json!(["a"])), &["!power-removed /command"]);
}

#[test]
fn a_power_under_a_pattern_a_position_or_contains() {
    let (plain, run) = (text(), with(&text(), power("run", json!({}))));
    let by_pattern = |value: &Value| json!({ "type": "object", "patternProperties": { "^a": text(), "^b": value } });
    let by_position = |value: &Value| json!({ "type": "array", "prefixItems": [text(), value] });
    let contained = |value: &Value| json!({ "type": "array", "items": text(), "contains": value });
    check(&by_pattern(&run), &by_pattern(&plain), &["!power-removed /*"]);
    check(&by_position(&run), &by_position(&plain), &["!power-removed /1"]);
    check(&contained(&run), &contained(&plain), &["!power-removed /*"]);
}

#[test]
fn a_later_member_of_any_of_keeps_its_power() {
    let short = |most: u8| {
        let limited = with(&text(), json!({ "maxLength": most }));
        json!({ "anyOf": [text(), with(&limited, power("run", json!({})))] })
    };
    assert!(crate::compare(&short(4), &short(2)).is_breaking());
    check(&short(2), &short(4), &[]);
}

#[test]
fn pairings() {
    let grants = |key: &str, each: Value| {
        let grant = with(&text(), power(key, json!({ "each": each })));
        object(json!({ "windows": list(text()), "views": list(text()), "grants": list(grant) }))
    };
    let old = grants("{$window}:{$value}", json!({ "window": { "in": "windows", "absent": "*" } }));
    check(&old, &grants("{$w}:{$value}", json!({ "w": { "in": "windows", "absent": ["*"] } })), &[]);
    check(&old, &grants("{$window}:{$value}", json!({ "window": "windows" })), &["!power-narrowed /grants/*"]);
    check(&old, &grants("{$window}:{$value}", json!({ "window": "views" })), &["!power-key-changed /grants/*"]);
}

#[test]
fn how_far_a_restriction_reaches() {
    let manifest = |settings: Value| {
        let hosts = list(with(&text(), power("net:{$value}", json!({ "family": "net", "scope": "wildcard" }))));
        let restricts = with(&json!({ "key": "except:{$value}", "sentence": "never", "family": "net" }), settings);
        object(json!({ "hosts": hosts, "except": list(with(&text(), json!({ "x-restricts": restricts }))) }))
    };
    let (narrowed, widened) = (["!restriction-narrowed /except/*"], ["restriction-widened /except/*"]);
    let plain = manifest(json!({}));
    check(&plain, &manifest(json!({ "reach": "file" })), &widened);
    check(&manifest(json!({ "reach": "always" })), &plain, &narrowed);
    for settings in [json!({ "scope": "wildcard" }), json!({ "meets": { "$value": "$value" } })] {
        check(&plain, &manifest(settings.clone()), &narrowed);
        check(&manifest(settings), &plain, &widened);
    }
}

#[test]
fn a_power_that_owns_only_some_fields() {
    let job = |only: Value| jobs(power("job", json!({ "only": only })), text());
    check(&job(json!(["id", "command"])), &job(json!(["id"])), &["!field-unwatched /jobs/*/command"]);
}

#[test]
fn a_group_that_a_key_is_made_from() {
    let share =
        |pattern: &str| with(&with(&text(), json!({ "pattern": pattern })), power("share:{$value.name}", json!({})));
    check(&share("^(?<name>a+)a$"), &share("^(?<name>a+a)$"), &["!undecided"]);
}

#[test]
fn paths_and_files() {
    let path = |meaning: Value| with(&text(), json!({ "x-path": meaning }));
    check(&path("file".into()), &text(), &["!path-removed"]);
    check(&text(), &path("file".into()), &["path-added"]);
    check(&path("file".into()), &path(json!({ "kind": "file", "required": false })), &["path-changed"]);
    check(&path("file".into()), &path("folder".into()), &["!path-changed"]);

    let files = |name: &str, syntax: &str| json!({ "x-files": { "names": [name], "syntaxes": [syntax] } });
    check(&files("a.json", "json"), &files("a.json", "jsonc"), &["syntax-added"]);
    check(
        &files("a.json", "jsonc"),
        &files("b.json", "json"),
        &["!syntax-removed", "!file-name-removed", "file-name-added"],
    );
}

#[test]
fn a_field_that_keeps_its_older_name_as_an_alias() {
    let run = with(&text(), power("run:{$value}", json!({})));
    let needing = |name: &str, fields: Value| with(&object(fields), json!({ "required": [name] }));
    let renamed = |field: &Value| needing("command", json!({ "command": field, "cmd": { "x-alias-of": "command" } }));
    let old = needing("cmd", json!({ "cmd": run }));
    assert!(!crate::compare(&old, &renamed(&run)).is_breaking());
    assert!(crate::compare(&old, &renamed(&with(&run, json!({ "maxLength": 2 })))).is_breaking());
    assert!(crate::compare(&old, &renamed(&text())).is_breaking());
    assert!(crate::compare(&needing("command", json!({ "command": run, "cmd": run })), &renamed(&run)).is_breaking());
}

#[test]
fn a_value_that_keeps_its_older_name_as_an_alias() {
    let old = json!({ "enum": ["rw"] });
    let new = json!({ "enum": ["write", "rw"], "x-values": { "rw": { "x-alias-of": "write" } } });
    check(&old, &new, &["value-renamed", "value-added"]);
    let mode = power("mode:{$value}", json!({}));
    check(&with(&old, mode.clone()), &with(&new, mode), &["!power-key-changed", "value-added"]);
}
