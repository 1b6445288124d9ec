//! The intentic format as a host uses it. The cases are model-written.

mod bundle;
mod contract;
mod gates;
mod rules;
mod scan;

use declarant::Parsed;
use declarant_intentic::{self as intentic, Manifest};
use serde_json::{Value, json};

/// The least manifest, with these members added.
fn manifest(members: Value) -> Value {
    with(json!({ "publisher": "acme", "name": "kit", "version": "1", "engines": { "intentic": "^2" } }), members)
}

fn with(mut object: Value, members: Value) -> Value {
    for (key, value) in members.as_object().unwrap() {
        object[key] = value.clone();
    }
    object
}

fn card(kind: &str, id: &str, members: Value) -> Value {
    let catalog = json!({ "name": "N", "description": "D", "category": "C" });
    let fields = json!([{ "key": "user", "label": "U" }, { "key": "token", "label": "T", "secret": true }]);
    let own = match kind {
        "cli" => json!({ "env": {}, "skill": "skill.md" }),
        "agent" => json!({}),
        _ => json!({ "skill": "skill.md" }),
    };
    with(with(json!({ "kind": kind, "id": id, "catalog": catalog, "fields": fields }), own), members)
}

fn listener(provider: &str) -> Value {
    let form = json!({ "label": "L", "starterPrompt": "P", "channel": { "label": "C", "placeholder": "c" } });
    json!({ "provider": provider, "events": [{ "type": "message", "label": "M" }], "automation": form })
}

fn parsed(members: Value) -> Parsed<Manifest> {
    intentic::parse_strict(manifest(members).to_string()).unwrap()
}
