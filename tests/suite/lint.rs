//! A host's check of its own schema.

use declarant::lint::{Change, Lint, LintOptions};
use declarant::{Mode, Policy, diff, shape};
use serde_json::{Value, json};

use crate::support::{closed, declaration, edited, from_schema, list_of, powers, text, with};

fn lint(schema: &Value) -> Lint {
    Lint::of_schema(format!("{schema:#}"), LintOptions::default())
}

fn power(schema: Value, key: &str, mut settings: Value) -> Value {
    (settings["key"], settings["sentence"]) = (key.into(), settings.get("sentence").cloned().unwrap_or("".into()));
    with(schema, "x-power", settings)
}

fn switch() -> Value {
    json!({ "type": "boolean" })
}

/// Each diagnostic's code and pointer, which must lead to the line that it is shown at.
fn problems(schema: &Value) -> Vec<String> {
    let source = format!("{schema:#}");
    let lint = lint(schema);
    let describe = |found: &declarant::diagnostics::Diagnostic| {
        if let Some(marked) = schema.pointer(&found.pointer).unwrap().as_str() {
            assert!(source.lines().nth(found.line - 1).unwrap().contains(marked), "{found}");
        }
        format!("{} {}", found.code, found.pointer.trim_start_matches("/properties"))
    };
    let mut all: Vec<String> = lint.files[0].1.diagnostics().iter().map(describe).collect();
    all.sort();
    all
}

fn table(schema: &Value) -> Vec<String> {
    let row =
        |field: &declarant::lint::Field| format!("{} {} {}", field.pointer, field.change.name(), field.cases.join(";"));
    lint(schema).fields.iter().map(|field| row(field).trim_end().to_owned()).collect()
}

#[test]
fn every_mistake_is_at_its_own_setting() {
    let two = json!([{ "key": "c1" }, { "key": "c2", "sentence": "{gone}" }]);
    let mut schema = closed(json!({
        "a": power(switch(), "a:{nope}", json!({ "wen": "b", "pinned": "yes", "watch": ["b", "lost"] })),
        "b": power(switch(), "b", json!({ "implies": ["c2", "nothing"], "when": "$value == 'on'" })),
        "c": with(switch(), "x-power", two),
        "d": { "$ref": "#/$defs/D" },
        "e": { "type": "string", "x-set": true, "power": {}, "minLenght": 1 }
    }));
    schema["$defs"] =
        json!({ "D": { "allOf": [{ "x-restricts": { "key": "no", "sentence": "", "family": "nett" } }] } });
    assert_eq!(
        problems(&schema),
        [
            "schema-mistake /$defs/D/allOf/0/x-restricts/family",
            "schema-mistake /a/x-power/key",
            "schema-mistake /a/x-power/pinned",
            "schema-mistake /a/x-power/watch/1",
            "schema-mistake /a/x-power/wen",
            "schema-mistake /b/x-power/when",
            "schema-mistake /c/x-power/0",
            "schema-mistake /c/x-power/1/sentence",
            "schema-mistake /e/x-set",
            "schema-note /e/minLenght",
            "unsound-schema /b/x-power/implies/1",
            "unsound-schema /e/power",
        ]
    );
    assert!(!lint(&schema).passes() && lint(&schema).fields.is_empty());
}

#[test]
fn a_key_that_no_manifest_can_ask_for_is_suspect() {
    let schema = |always: &str, implied: &str| {
        closed(json!({
            "apis": list_of(power(json!({ "enum": ["tabs", "clock"] }), "api:{$value}", json!({ "always": always }))),
            "ids": list_of(power(json!({ "type": "string", "pattern": "^[a-z]+$" }), "id:{$value}", json!({}))),
            "hosts": list_of(power(json!({ "enum": ["a.test"] }), "net:{$value}", json!({ "scope": "host" }))),
            "debug": power(switch(), "debug", json!({ "implies": implied }))
        }))
    };
    for possible in ["api:tabs", "id:abc", "net:*.test"] {
        assert_eq!(problems(&schema("api:clock", possible)), [""; 0], "{possible}");
    }
    for idle in ["api:tabz", "id:7", "debug"] {
        assert_eq!(problems(&schema("api:clock", idle)), ["suspect-meaning /debug/x-power/implies"], "{idle}");
    }
    assert_eq!(problems(&schema("api:clok", "api:tabs")), ["suspect-meaning /apis/items/x-power/always"]);
    assert!(lint(&schema("api:clok", "api:tabs")).passes());
}

#[test]
fn a_value_that_lacks_the_switch_beside_it_is_suspect() {
    let schema = |settings: Value| {
        let role = json!({ "enum": ["user", "admin"], "x-values": { "admin": power(json!({}), "admin", settings) } });
        closed(json!({ "api": switch(), "role": power(role, "api", json!({ "when": "api", "asks": false })) }))
    };
    let asks = |schema: &Value| {
        let of = |api| powers(&from_schema(schema), &json!({ "api": api, "role": "admin" }));
        diff(Some(&of(false)), &of(true)).needs_approval(Policy::default())
    };
    let (lacking, mended) = (schema(json!({})), schema(json!({ "when": "api" })));
    assert_eq!(problems(&lacking), ["suspect-meaning /role/x-values/admin/x-power"]);
    assert!(!asks(&lacking));
    assert!(problems(&mended).is_empty() && asks(&mended));
    assert!(problems(&schema(json!({ "when": "$value exists" }))).is_empty());
}

#[test]
fn what_only_code_could_mend_is_suspect() {
    assert_eq!(problems(&closed(json!({ "a": text() }))), ["suspect-meaning "]);
    let misspelt = closed(json!({ "a": power(text(), "a:{$value}", json!({ "scope": "globb" })) }));
    assert_eq!(problems(&misspelt), ["suspect-meaning /a/x-power/scope"]);
}

#[test]
fn each_row_says_what_a_diff_does() {
    let cosmetic = || with(text(), "x-cosmetic", true.into());
    let job = closed(json!({
        "id": cosmetic(), "run": text(), "label": cosmetic(),
        "quiet": power(switch(), "quiet", json!({ "asks": false }))
    }));
    let mut schema = closed(json!({
        "name": text(), "env": text(), "shown": text(), "title": cosmetic(), "gate": switch(), "guard": text(),
        "job": power(job, "job:{id}", json!({ "watch": "../env", "sentence": "{../shown} {../title}" })),
        "gated": power(text(), "gated", json!({ "when": "gate" })),
        "tag": power(text(), "tag:{$value}", json!({ "asks": false })),
        "note": power(text(), "note", json!({ "asks": false })),
        "extra": power(text(), "extra:{$value}", json!({ "optional": true })),
        "free": power(switch(), "free", json!({ "always": "free" })),
        "image": with(text(), "x-effect", "image".into()),
        "main": with(text(), "x-path", "file".into())
    }));
    schema["x-identity"] = "{name}".into();
    let old = json!({
        "name": "a", "env": "a", "shown": "a", "title": "a", "gate": false, "guard": "a", "gated": "a", "tag": "a",
        "note": "a", "extra": "a", "free": false, "image": "a", "main": "a",
        "job": { "id": "a", "run": "a", "label": "a", "quiet": false }
    });
    let (format, fields) = (from_schema(&schema), lint(&schema).fields);
    assert_eq!(fields.len(), 18);
    for field in fields.iter().filter(|field| field.pointer != "/job") {
        let old = edited(&old, &json!({ "/gate": field.pointer == "/gated" }));
        let value: Value = if old.pointer(&field.pointer).unwrap().is_boolean() { true.into() } else { "b".into() };
        let new = edited(&old, &json!({ &field.pointer: value }));
        let update = diff(Some(&powers(&format, &old)), &powers(&format, &new));
        let found = if update.needs_approval(Policy::default()) {
            Change::Asks
        } else if !update.unwatched.is_empty() {
            Change::Unwatched
        } else if update.added.is_empty() {
            Change::Cosmetic
        } else {
            Change::Listed
        };
        assert_eq!(field.change, found, "{}", field.pointer);
    }
}

#[test]
fn the_members_of_a_union_are_told_apart_where_they_differ() {
    let member = |kind: &str, target| {
        with(closed(json!({ "kind": { "const": kind }, "target": target })), "required", json!(["kind"]))
    };
    let step = json!({ "oneOf": [member("run", power(text(), "run:{$value}", json!({}))), member("say", text())] });
    assert_eq!(
        table(&closed(json!({ "steps": list_of(step) }))),
        ["/steps/*/kind asks", "/steps/*/target asks kind is run", "/steps/*/target unwatched kind is say"]
    );
}

#[test]
fn open_objects_branches_and_types_in_themselves_are_listed() {
    let schema = json!({
        "type": "object",
        "properties": { "mode": text(), "parts": list_of(json!({ "$ref": "#" })) },
        "if": { "required": ["parts"] },
        "then": { "properties": { "mode": power(json!({}), "mode:{$value}", json!({})) } }
    });
    assert_eq!(table(&schema), ["/mode asks", "/* unwatched"]);
    assert_eq!(table(&closed(json!({ "mode": text(), "old": { "x-alias-of": "mode" } }))), ["/mode unwatched"]);
}

#[test]
fn an_unwatched_field_is_denied_with_advice_that_fits() {
    let mut options = LintOptions::default();
    options.denies_unwatched = true;
    let admin = power(switch(), "admin", json!({}));
    for (schema, advice) in [
        (closed(json!({ "admin": admin, "role": text() })), "`x-cosmetic`"),
        (json!({ "type": "object", "properties": { "admin": admin } }), "additionalProperties"),
        (json!({ "properties": { "admin": admin }, "additionalProperties": false }), "give it a `type`"),
    ] {
        let lint = Lint::of_schema(schema.to_string(), options);
        assert!(!lint.passes() && lint.files[0].1.to_string().contains(advice), "{}", lint.files[0].1);
    }
    assert!(Lint::of_schema(closed(json!({ "admin": admin })).to_string(), options).passes());
}

#[test]
fn a_table_that_was_cut_short_proves_nothing() {
    let level = |next: usize| {
        closed(json!({ "a": { "$ref": format!("#/$defs/{next}") }, "b": { "$ref": format!("#/$defs/{next}") } }))
    };
    let mut schema = power(level(0), "all", json!({}));
    schema["$defs"] = (0..40).map(|at| (at.to_string(), level(at + 1))).chain([("40".to_owned(), text())]).collect();
    let mut options = LintOptions::default();
    options.denies_unwatched = true;
    let lint = Lint::of_schema(schema.to_string(), options);
    assert!(!lint.passes() && lint.files[0].1.to_string().contains("too many places"));
}

#[test]
fn a_named_family_shares_its_keys_on_purpose() {
    let warnings = |settings: Value, manifest: Value| {
        let step = power(closed(json!({ "uses": text(), "with": text() })), "uses:{uses}", settings);
        from_schema(&closed(json!({ "steps": list_of(step) })))
            .check(manifest.to_string(), Mode::Strict)
            .diagnostics()
            .len()
    };
    let steps = |second: &str| json!({ "steps": [{ "uses": "git", "with": "a" }, { "uses": "git", "with": second }] });
    assert_eq!(warnings(json!({}), steps("b")), 1);
    assert_eq!(warnings(json!({ "family": "uses" }), steps("b")), 0);
    assert_eq!(warnings(json!({ "family": "uses" }), steps("a")), 1, "a plain copy is still a slip");
}

/// A manifest with two mistakes.
#[shape]
pub struct Faulty {
    /// One.
    #[meaning(power(key = "a", sentence = "", implies = "nothing"))]
    pub a: bool,
    /// Another.
    #[meaning(power(key = "b", sentence = "", when = "a == 'on'"))]
    pub b: bool,
}

/// A manifest with a suspect meaning.
#[shape]
pub struct Suspect {
    /// A number.
    #[meaning(power(key = "port:{$value}", sentence = "", always = "port:http"))]
    pub port: u16,
}

#[test]
fn the_generator_reports_the_same() {
    let error = declaration::<Faulty>().schema().unwrap_err().to_string();
    assert!(error.contains("`Faulty.a`: no power can have") && error.contains("`Faulty.b`: `a` is never"), "{error}");
    let warnings = declaration::<Suspect>().warnings().unwrap();
    assert!(
        matches!(&warnings[..], [one] if one.contains("lint.rs:") && one.contains("never applies")),
        "{warnings:?}"
    );
}
