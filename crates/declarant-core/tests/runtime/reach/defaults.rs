//! What asks and what does not under the default policy, case by case.

use declarant_core::{Format, Lock, LockError, Mode, Policy, Power, Scope, Shape, diff};
use serde_json::{Value, json};

use crate::support::{closed, edited, from_schema, list_of, powers, saved_approval, text, with};

fn power(schema: Value, key: &str) -> Value {
    with(schema, "x-power", json!({ "key": key, "sentence": format!("has {key}") }))
}

/// The sentence of each reason, which must be the same from the old file and from a saved lock.
#[track_caller]
fn reasons(format: &Format, old: Value, new: Value) -> Vec<String> {
    let (before, after) = (powers(format, &old), powers(format, &new));
    let [by_file, by_lock] = [diff(Some(&before), &after), saved_approval(&before).verify("it", &after)]
        .map(|update| update.reasons(Policy::default()).into_iter().map(|reason| reason.sentence).collect::<Vec<_>>());
    assert_eq!(by_file, by_lock);
    by_file
}

const NONE: [&str; 0] = [];

#[test]
fn a_change_says_what_it_was_and_what_it_becomes() {
    let memory = json!({ "type": "integer", "x-narrows": "ordered" });
    let format = from_schema(&power(closed(json!({ "memory": memory, "user": text() })), "job"));
    let old = || json!({ "memory": 256, "user": "a" });
    assert_eq!(reasons(&format, old(), json!({ "memory": 128, "user": "a" })), NONE);
    assert_eq!(
        reasons(&format, old(), json!({ "memory": 512, "user": "a" })),
        ["It has job. Its memory was 256, and becomes 512."]
    );
    assert_eq!(
        reasons(&format, old(), json!({ "user": "a" })),
        ["It has job. Its memory was 256, and is no longer set."]
    );
    assert_eq!(reasons(&format, old(), json!({ "memory": 128, "user": "b" })).len(), 1);
}

#[test]
fn a_detail_may_narrow_by_a_hosts_own_scope() {
    struct Shorter;
    impl Scope for Shorter {
        fn covers(&self, approved: &[&Power], wanted: &Power) -> Option<usize> {
            let length = |power: &Power| power.value("$value").and_then(Value::as_str).map(str::len);
            approved.iter().position(|power| length(wanted) <= length(power))
        }
    }
    let schema = power(closed(json!({ "word": with(text(), "x-narrows", "shorter".into()) })), "job");
    let update = |format: &Format, word: &str| reasons(format, json!({ "word": "abc" }), json!({ "word": word })).len();
    let format = from_schema(&schema).with_scope("shorter", Shorter);
    assert_eq!([update(&format, "z"), update(&format, "zzzz"), update(&from_schema(&schema), "z")], [0, 1, 1]);
}

#[test]
fn a_first_match_entry_cannot_narrow_its_requests_onto_a_later_one() {
    let methods = json!({ "type": "array", "items": text(), "x-narrows": "subset" });
    let route =
        power(closed(json!({ "path": text(), "methods": methods, "signed": { "type": "boolean" } })), "route:{path}");
    let format = from_schema(&with(list_of(route), "x-first-match", true.into()));
    let old =
        json!([{ "path": "a", "methods": ["GET", "PUT"], "signed": true }, { "path": "*", "methods": ["GET", "PUT"] }]);
    assert_eq!(reasons(&format, old.clone(), edited(&old, &json!({ "/0/methods": ["GET"] }))).len(), 1);
    assert_eq!(reasons(&format, old.clone(), edited(&old, &json!({ "/1/methods": ["GET"] }))), NONE);
}

#[test]
fn another_identity_and_a_new_effect_ask() {
    let schema = closed(json!({ "name": text(), "run": with(text(), "x-effect", "process".into()) }));
    let format = from_schema(&with(schema, "x-identity", "{name}".into()));
    assert_eq!(
        reasons(&format, json!({ "name": "a" }), json!({ "name": "b", "run": "sh" })),
        [
            "It is another extension: a was approved, and this is b.",
            "It has an effect on the host that was not approved: process. That comes from \"sh\"."
        ]
    );
}

#[test]
fn a_second_entry_with_the_same_effect_asks() {
    let format = from_schema(&list_of(with(text(), "x-effect", "process".into())));
    assert_eq!(reasons(&format, json!(["sh"]), json!(["sh", "sh"])).len(), 1);
    assert_eq!(reasons(&format, json!(["sh", "sh"]), json!(["sh", "sh"])), NONE);
}

#[test]
fn a_nested_power_cannot_spread_through_a_pairing() {
    let visit = closed(json!({ "rooms": list_of(text()), "keys": list_of(power(text(), "key:{$value}")) }));
    let entering = json!({ "key": "room:{$room}", "sentence": "enters {$room}", "each": { "room": "rooms" } });
    let format = from_schema(&list_of(with(visit, "x-power", entering)));
    let apart = json!([{ "rooms": ["a"], "keys": ["k"] }, { "rooms": ["b"] }]);
    let together = json!([{ "rooms": ["a", "b"], "keys": ["k"] }]);
    assert_eq!(reasons(&format, apart.clone(), together.clone()).len(), 1);
    assert_eq!(reasons(&format, together, apart), NONE);
}

#[test]
fn a_patterns_fixed_text_is_no_detail_and_the_rest_is() {
    let mount = with(text(), "pattern", "^--mount=(?<path>[a-z]+)(:(?<mode>ro|rw))?(,[a-z]+)?$".into());
    let scope = json!({ "name": "ordered", "values": ["ro", "rw"], "absent": "rw" });
    let power =
        json!({ "key": "mount:{$value.path}:{$value.mode}", "sentence": "mounts as {$value.mode}", "scope": scope });
    let format = from_schema(&list_of(with(mount, "x-power", power)));
    assert_eq!(reasons(&format, json!(["--mount=a"]), json!(["--mount=a:ro"])), NONE);
    assert_eq!(reasons(&format, json!(["--mount=a:ro"]), json!(["--mount=a"])), ["It mounts as rw."]);
    assert_eq!(reasons(&format, json!(["--mount=a:ro"]), json!(["--mount=a:ro,exec"])).len(), 1);
}

#[test]
fn a_switch_may_stand_for_a_level() {
    let scope = json!({ "name": "ordered", "values": ["ro", "rw"] });
    let power = json!({ "key": "disk:{locked?ro:rw}", "sentence": "-", "scope": scope });
    let format =
        from_schema(&with(closed(json!({ "locked": { "type": "boolean", "default": true } })), "x-power", power));
    assert_eq!(reasons(&format, json!({ "locked": false }), json!({})), NONE);
    assert_eq!(reasons(&format, json!({}), json!({ "locked": false })).len(), 1);
}

#[test]
fn a_list_that_skipped_entries_emptied_still_pairs() {
    let power = json!({ "key": "use:{$window}:{$value}", "sentence": "-", "each": { "window": "windows" } });
    let windows = list_of(json!({ "enum": ["a"], "x-tolerant": true }));
    let format = from_schema(&closed(json!({ "windows": windows, "may": list_of(with(text(), "x-power", power)) })));
    let old = || json!({ "windows": ["a"], "may": ["x"] });
    assert_eq!(reasons(&format, old(), json!({ "windows": ["z"], "may": ["x"] })).len(), 1);
    assert_eq!(reasons(&format, old(), json!({ "windows": [], "may": ["x"] })), NONE);
}

#[test]
fn a_value_that_turns_a_condition_is_not_also_unwatched() {
    let write = json!({ "key": "write", "sentence": "-", "when": "mode in ['write', 'admin']" });
    let format = from_schema(&closed(json!({ "mode": text(), "disk": with(text(), "x-power", write) })));
    let listed = |old: &str, new: &str| {
        let [old, new] = [old, new].map(|mode| powers(&format, &json!({ "mode": mode, "disk": "a" })));
        diff(Some(&old), &new).unwatched.into_iter().map(|change| change.pointer).collect::<Vec<_>>()
    };
    assert_eq!(listed("read", "write"), NONE);
    assert_eq!(listed("write", "admin"), ["/mode"]);
}

#[test]
fn a_schema_that_cannot_mean_what_it_says_checks_and_does_not_parse() {
    let mode = power(text(), "mode:{$value}");
    let branch = |then: Value| json!({ "if": { "required": ["job"] }, "then": { "properties": { "mode": then } } });
    let beside =
        |mode: Value, branch: Value| with(closed(json!({ "job": text(), "mode": mode })), "allOf", json!([branch]));
    let absent = json!({ "key": "m:{$value}", "sentence": "-", "scope": { "name": "wildcard", "absent": "*" } });
    for (schema, hint) in [
        (with(text(), "power", json!({ "key": "a", "sentence": "-" })), "`x-power`"),
        (power(closed(json!({ "id": text() })), "view:${id}"), "no `$`"),
        (json!({ "x-power": { "key": "a", "sentence": "-", "implies": "b" } }), "implied key"),
        (beside(mode.clone(), branch(json!({ "default": "admin" }))), "default of `mode`"),
        (closed(json!({ "m": { "anyOf": [with(text(), "x-power", absent), { "type": "null" }] } })), "`absent`"),
    ] {
        let format = from_schema(&schema);
        let manifest = if schema["type"] == "string" { r#""a""# } else { "{}" };
        assert!(format.check(manifest, Mode::Strict).is_valid(), "{schema}");
        let refusal = format.parse(manifest).unwrap_err().to_string();
        assert!(refusal.contains("unsound-schema") && refusal.contains(hint), "{refusal}");
    }

    // A default on the field itself is one that a meaning in a branch can read.
    let format = from_schema(&beside(with(text(), "default", "admin".into()), branch(mode)));
    assert!(powers(&format, &json!({ "job": "a" })).get("mode:admin").is_some());
}

#[test]
fn a_rule_that_nobody_supplied_is_no_pass() {
    let schema = closed(json!({ "path": power(with(text(), "x-check", "no-dots".into()), "read:{$value}") }));
    let (format, manifest) = (from_schema(&schema), r#"{ "path": ".." }"#);
    assert_eq!(format.parse(manifest).unwrap_err().diagnostics()[0].code, "unsupplied-rule");
    assert_eq!(format.check(manifest, Mode::Strict).skipped_rules(), ["no-dots"]);
    assert!(format.parse("{}").is_ok() && from_schema(&schema).skipping_rule("no-dots").parse(manifest).is_ok());

    let mut requested =
        format.inspect(declarant_core::Document::from_json(manifest).unwrap(), Mode::Lenient).unwrap().powers();
    assert!(matches!(Lock::default().approve("it", &requested), Err(LockError::SkippedRules(_))));
    requested.excuse_rule("no-dots");
    assert_eq!(Lock::default().approve("it", &requested), Ok(()));
}

#[test]
fn an_unchanged_manifest_does_not_ask_for_what_is_no_longer_a_detail() {
    let job = closed(
        json!({ "run": text(), "title": text(), "tags": list_of(closed(json!({ "id": text(), "hue": text() }))) }),
    );
    let power = json!({ "key": "job", "sentence": "runs as {../user}" });
    let schema = closed(json!({ "user": text(), "job": with(job, "x-power", power) }));
    let manifest = json!({ "user": "a", "job": { "run": "ls", "title": "T", "tags": [{ "id": "a", "hue": "red" }] } });
    let lock = saved_approval(&powers(&from_schema(&schema), &manifest));
    for upgrade in [
        json!({ "/properties/job/properties/title/x-cosmetic": true }),
        json!({ "/properties/job/properties/title": null }),
        json!({ "/properties/job/properties/tags/items/properties/hue/x-cosmetic": true }),
        json!({ "/properties/user/x-cosmetic": true }),
        json!({ "/properties/job/x-power/sentence": "runs" }),
    ] {
        let format = from_schema(&edited(&schema, &upgrade));
        let asks = |manifest: &Value| lock.verify("it", &powers(&format, manifest)).needs_approval(Policy::default());
        assert!(!asks(&manifest) && asks(&edited(&manifest, &json!({ "/job/run": "rm" }))), "{upgrade}");
    }
}

#[test]
fn an_older_lock_holds_until_something_changes() {
    let flag = power(with(text(), "pattern", "^--use=(?<what>[a-z]+)(,[a-z]+)?$".into()), "use:{$value.what}");
    let job = power(closed(json!({ "root": power(json!({ "type": "boolean" }), "root") })), "job:{$key}");
    let schema = closed(json!({ "flag": flag, "jobs": { "type": "object", "additionalProperties": job } }));
    let bare = |key: &str| json!({ "sentence": format!("has {key}"), "entries": [{}] });
    let flag = json!({
        "sentence": "has use:lamp", "declaration": "use:{$value.what}", "values": { "$value.what": "lamp" },
        "entries": [{ "details": ["--use", ",low"] }]
    });
    let stored = json!({ "use:lamp": flag, "root": bare("root"), "job:a": bare("job:a"), "job:b": bare("job:b") });
    let lock =
        Lock::from_json(json!({ "version": 2, "extensions": { "it": { "powers": stored } } }).to_string()).unwrap();
    let format: Format = Format::new(Shape::from_schema(schema.to_string()).unwrap());
    let manifest = json!({ "flag": "--use=lamp,low", "jobs": { "a": { "root": true }, "b": {} } });
    for lock in [Lock::from_json(lock.to_json()).unwrap(), lock] {
        let asks = |edits: Value| {
            lock.verify("it", &powers(&format, &edited(&manifest, &edits))).needs_approval(Policy::default())
        };
        assert!(!asks(json!({})));
        assert!(asks(json!({ "/flag": "--use=lamp" })) && asks(json!({ "/jobs/b/root": true })));
    }
}

#[test]
fn only_what_was_shown_is_approved() {
    let format =
        from_schema(&power(closed(json!({ "run": text(), "title": with(text(), "x-cosmetic", true.into()) })), "job"));
    let shown = powers(&format, &json!({ "run": "ls" })).fingerprint();
    let mut lock = Lock::default();
    assert_eq!(
        lock.approve_expecting("it", &powers(&format, &json!({ "run": "rm" })), &shown),
        Err(LockError::NotAsShown)
    );
    assert!(!lock.has("it"));
    assert_eq!(lock.approve_expecting("it", &powers(&format, &json!({ "run": "ls", "title": "T" })), &shown), Ok(()));
}
