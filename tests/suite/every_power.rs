//! Each power in the published intentic schema is asked for by the field that declares it, and by no other.

use std::collections::BTreeSet;

use declarant::{Policy, Powers, diff};
use declarant_formats::intentic;
use serde_json::{Value, json};

use crate::support::edited;

const PUBLISHED: &str = include_str!("../../authoring-schema.json");

/// The key template of every `x-power`, found without the help of a Shape.
fn declared_keys(schema: &Value) -> BTreeSet<&str> {
    match schema {
        Value::Array(items) => items.iter().flat_map(declared_keys).collect(),
        Value::Object(keywords) => {
            let own = keywords
                .get("x-power")
                .map_or(&[][..], |powers| powers.as_array().map_or(std::slice::from_ref(powers), Vec::as_slice));
            let own = own.iter().map(|power| power["key"].as_str().unwrap());
            own.chain(keywords.values().flat_map(declared_keys)).collect()
        }
        _ => BTreeSet::new(),
    }
}

/// The key that is expected, the edits that make room for it, and the place and value that ask for it.
type Case<'a> = (&'static str, &'a Value, &'static str, Value);

fn each_case(mut visit: impl FnMut(Case<'_>)) {
    let (bare, server) = (&json!({}), &json!({ "/server": "server.js" }));
    let views = json!([{ "id": "inbox", "label": "Inbox", "surface": "rail" }]);
    let side_views = json!([{ "id": "notes", "label": "Notes" }]);
    let commands = json!([{ "command": "notes.open", "title": "Open" }]);
    let settings = json!([{ "key": "token", "type": "string", "title": "Token" }]);
    let routes = json!([{ "path": "hook", "methods": ["POST"] }]);
    let cards = json!([{
        "kind": "cli", "id": "mail", "skill": "mail.md", "env": {}, "fields": [{ "key": "user", "label": "User" }],
        "catalog": { "name": "Mail", "description": "Reads mail.", "category": "communication" }
    }]);
    let listener = json!({
        "provider": "chat", "events": [{ "type": "message", "label": "Message" }],
        "automation": { "label": "Chat", "channel": { "label": "Room", "placeholder": "any" }, "starterPrompt": "Answer." }
    });
    let watch_kinds =
        json!([{ "id": "feed", "label": "Feed", "description": "A feed.", "sentence": "it changes", "fields": [] }]);
    let cases: Vec<Case<'_>> = vec![
        ("entry", bare, "/entry", json!("index.js")),
        ("server", bare, "/server", json!("server.js")),
        ("sandbox:GET /notes/*", bare, "/permissions/sandbox", json!(["GET /notes/*"])),
        ("daemon:PUT /notes/*", bare, "/permissions/daemon", json!(["PUT /notes/*"])),
        ("events:run", bare, "/permissions/events", json!(["run"])),
        ("events:activity", bare, "/permissions/events", json!(["activity"])),
        ("events:ci", bare, "/permissions/events", json!(["ci"])),
        ("work", bare, "/permissions/work", json!(true)),
        ("exec:command", bare, "/permissions/exec", json!(["command"])),
        ("exec:toolchain", bare, "/permissions/exec", json!(["toolchain"])),
        ("fires:digest", bare, "/permissions/fires", json!(["digest"])),
        ("turn:browser", bare, "/permissions/turn", json!(["browser"])),
        ("turn:owner-browser", bare, "/permissions/turn", json!(["owner-browser"])),
        ("turn:jobs", bare, "/permissions/turn", json!(["jobs"])),
        ("identity:sign", bare, "/permissions/identity", json!(["sign"])),
        ("view:inbox", bare, "/contributes/views", views.clone()),
        ("files:notes/", bare, "/contributes/files", json!([{ "path": "notes/", "invalidates": ["notes"] }])),
        (
            "viewer:sheet",
            bare,
            "/contributes/viewers",
            json!([{ "id": "sheet", "extensions": ["csv"], "fetch": "text" }]),
        ),
        ("document:plan", bare, "/contributes/documents", json!([{ "id": "plan", "label": "Plan" }])),
        ("side-view:notes", bare, "/contributes/sideViews", side_views.clone()),
        ("command:notes.open", bare, "/contributes/commands", commands.clone()),
        ("process:sync", bare, "/contributes/processes", json!([{ "name": "sync", "command": "node sync.js" }])),
        ("agent", bare, "/contributes/agent", json!({})),
        ("environment", bare, "/contributes/environment", json!({ "fragment": "Dockerfile" })),
        ("capability:mail", bare, "/contributes/capabilities", cards.clone()),
        ("listener:chat", bare, "/contributes/listener", listener.clone()),
        ("bin", bare, "/contributes/bin", json!("bin")),
        ("watch-kind:feed", server, "/contributes/watchKinds", watch_kinds),
        ("tools", server, "/contributes/tools", json!({})),
        ("public:hook", server, "/contributes/publicRoutes", routes.clone()),
    ];
    cases.into_iter().for_each(&mut visit);

    let [views, side_views, commands, settings, routes, cards, listener] = [
        ("views", views),
        ("sideViews", side_views),
        ("commands", commands),
        ("settings", settings),
        ("publicRoutes", routes),
        ("capabilities", cards),
        ("listener", listener),
    ]
    .map(|(point, value)| json!({ "/server": "server.js", format!("/contributes/{point}"): value }));
    let within_entries: [Case<'_>; 9] = [
        ("view-badge:inbox", &views, "/contributes/views/0/badge", json!(true)),
        ("side-view-links:notes", &side_views, "/contributes/sideViews/0/links", json!(true)),
        ("keybinding:notes.open", &commands, "/contributes/commands/0/keybinding", json!("ctrl+o")),
        ("keybinding-mac:notes.open", &commands, "/contributes/commands/0/mac", json!("cmd+o")),
        ("setting-env:token", &settings, "/contributes/settings/0/env", json!("TOKEN")),
        ("wakes:hook", &routes, "/contributes/publicRoutes/0/wakes", json!(true)),
        ("capability-tools:mail", &cards, "/contributes/capabilities/0/mcp", json!("mcp")),
        ("tools-mail", &cards, "/contributes/tools", json!({ "perCard": "mail" })),
        ("listener-strangers:chat", &listener, "/contributes/listener/strangers", json!("visitor")),
    ];
    within_entries.into_iter().for_each(visit);
}

#[track_caller]
fn powers(manifest: &Value) -> Powers {
    intentic::parse_strict(manifest.to_string()).unwrap_or_else(|report| panic!("{report}\nin {manifest}")).powers()
}

fn envelope() -> Value {
    json!({ "publisher": "acme", "name": "notes", "version": "1.0.0", "engines": { "intentic": "^2" } })
}

#[test]
fn a_bare_envelope_asks_for_nothing() {
    assert_eq!(powers(&envelope()).iter().len(), 0);
}

#[test]
fn each_published_power_has_a_case_that_adds_it_and_nothing_else() {
    let mut met = BTreeSet::new();
    each_case(|(key, room, place, value)| {
        let without = edited(&envelope(), room);
        let (before, after) = (powers(&without), powers(&edited(&without, &json!({ place: value }))));
        let update = diff(Some(&before), &after);
        assert_eq!(crate::support::summary(&update), [format!("+ {key}"), "asks".to_owned()]);
        assert_ne!(before.digest(), after.digest(), "{key}");
        assert!(!diff(Some(&after), &before).needs_approval(Policy::Changed), "{key}");

        let power = &update.added[0].power;
        assert!(power.pointer().starts_with(place), "{key} sits on {}", power.pointer());
        assert!(!power.sentence().is_empty() && !power.sentence().contains(['{', '}']), "{}", power.sentence());
        met.insert(power.declaration().to_owned());
    });
    let schema = serde_json::from_str(PUBLISHED).unwrap();
    let lacking: Vec<&str> = declared_keys(&schema).into_iter().filter(|&key| !met.contains(key)).collect();
    assert!(lacking.is_empty(), "add a case to `each_case` for {lacking:?}");
    assert_eq!(met.len(), declared_keys(&schema).len());
}

#[test]
fn a_flag_that_is_off_asks_for_nothing() {
    let manifest = edited(
        &envelope(),
        &json!({
            "/permissions": { "work": false, "sandbox": [] },
            "/contributes/views": [{ "id": "inbox", "label": "Inbox", "surface": "rail", "badge": false }]
        }),
    );
    assert_eq!(crate::support::keys(&powers(&manifest)), ["view:inbox"]);
}
