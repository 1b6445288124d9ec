//! What a daemon asks of a manifest that passed.

use declarant_intentic::{self as intentic, Disclosure, Gates, HostVersion, Registration, ServedBy};
use serde_json::{Value, json};

use crate::{card, listener, parsed};

#[test]
fn the_digest_is_that_of_existing_approvals() {
    assert_eq!(parsed(json!({})).digest(), "4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945");
    let views = json!([{ "id": "inbox", "label": "I", "surface": "rail" }]);
    let manifest = parsed(json!({ "contributes": { "views": views }, "entry": "main.js" }));
    assert_eq!(manifest.digest(), "7b4aa83277c9ad7dc3f4764247a8fd3ed97d612ae462980735f94f655be1e811");
    assert_eq!(manifest.powers().digest(), manifest.digest());
}

#[test]
fn each_caller_has_its_own_gate() {
    let routes = json!([{ "path": "in/*", "methods": ["POST"] }, { "path": "in/a", "methods": ["POST", "GET"] }]);
    let manifest = parsed(json!({
        "server": "s.js",
        "permissions": { "sandbox": ["GET /notes/*"], "daemon": ["POST /listeners/*/*"] },
        "contributes": { "listener": listener("chat"), "publicRoutes": routes },
    }));
    let gates = Gates::of(manifest.value());

    assert!(gates.sandbox("get", "/notes/a?b=/c").is_allowed());
    assert!(!gates.sandbox("GET", "/extension/settings").is_allowed());
    assert!(!gates.extension("GET", "/notes/a").is_allowed());
    assert!(gates.extension("GET", "/extension/settings").is_allowed());
    assert!(gates.extension("PUT", "/listeners/chat/state").is_allowed());
    assert!(!gates.extension("POST", "/listeners/mail/state").is_allowed());
    assert!(gates.extension("POST", "/listeners/mail/other").is_allowed());
    let landings = [("POST", "in/a"), ("GET", "in/a"), ("POST", "in/..")];
    assert_eq!(landings.map(|(method, path)| gates.public(method, path)), [Some(0), Some(1), None]);
}

#[test]
fn only_what_was_declared_may_be_registered() {
    let manifest = parsed(json!({ "contributes": {
        "views": [{ "id": "a", "label": "A", "surface": "rail", "badge": true }, { "id": "b", "label": "B", "surface": "rail" }],
        "commands": [{ "command": "kit.open", "title": "Open" }],
        "listener": listener("chat"),
        "agent": {},
    } }));
    use Registration::*;
    for declared in [View("b"), ViewBadge("a"), Command("kit.open"), Listener("chat"), ListenerEvent("message"), Agent]
    {
        assert!(declared.is_declared_in(manifest.value()), "{declared:?}");
    }
    for other in [View("c"), ViewBadge("b"), SideView("a"), Viewer("a"), Command("kit"), Listener("mail"), Bin, Tools] {
        assert!(!other.is_declared_in(manifest.value()), "{other:?}");
    }
}

#[test]
fn tools_and_the_older_alias_are_read_as_one() {
    let cards = [card("cli", "bank", json!({ "mcp": "old" })), card("cli", "shop", json!({ "mcp": "shop" }))];
    let servers = |tools| {
        let processes = json!([{ "name": "web", "command": "c", "port": "auto" }]);
        parsed(
            json!({ "server": "s.js", "contributes": { "capabilities": cards, "processes": processes, "tools": tools } }),
        )
    };
    let cases = [
        (json!({ "perCard": "bank" }), vec![("bank", true, ServedBy::Host)]),
        (
            json!({ "process": "web", "path": "mcp" }),
            vec![
                ("kit", false, ServedBy::Process { name: "web", path: "mcp" }),
                ("bank", true, ServedBy::Backend { path: "old" }),
            ],
        ),
    ];
    for (tools, mut expected) in cases {
        expected.push(("shop", true, ServedBy::Backend { path: "shop" }));
        let manifest = servers(tools);
        let found = intentic::tool_servers(manifest.value());
        assert_eq!(
            found.iter().map(|server| (server.name, server.is_per_card, server.served_by)).collect::<Vec<_>>(),
            expected
        );
    }
}

#[test]
fn an_extension_and_each_card_disclose_their_own_effects() {
    let manifest = parsed(json!({ "server": "s.js", "contributes": {
        "processes": [{ "name": "web", "command": "c" }, { "name": "cron", "command": "c" }],
        "capabilities": [card("cli", "bank", json!({ "pack": "p" })), card("cli", "shop", json!({}))],
        "tools": { "perCard": "bank" },
    } }));
    let words = |effects: Vec<Disclosure>| -> Vec<String> {
        effects.into_iter().map(|effect| [vec![effect.effect], effect.names].concat().join(" ")).collect()
    };
    assert_eq!(words(intentic::extension_effects(&manifest)), ["process web cron", "mcp"]);
    assert_eq!(words(intentic::card_effects(&manifest, 0)), ["image", "mcp"]);
    assert_eq!(words(intentic::card_effects(&manifest, 1)), [""; 0]);
}

#[test]
fn names_are_reserved_for_the_kinds_that_mint_a_server() {
    assert_eq!(intentic::minting_kinds(), ["cli", "device", "webext", "phone", "mcp"]);
    assert!(intentic::is_name_reserved("phone", "secrets"));
    assert!(!intentic::is_name_reserved("browser", "secrets"));
    assert!(!intentic::is_name_reserved("cli", "Secrets"));
}

#[test]
fn engine_ranges() {
    let admits = |range, host: &str| host.parse::<HostVersion>().unwrap().satisfies(range);
    for (range, host) in [("2", "2.0.0"), ("^2.1", "2.9"), ("^0.3.1", "0.3.7")] {
        assert!(admits(range, host), "{range} {host}");
    }
    for (range, host) in [("2", "2.1"), ("^2.1", "2.0.9"), ("^2", "3"), ("^0.3", "0.4"), (">=1", "2"), ("^+2", "2")] {
        assert!(!admits(range, host), "{range} {host}");
    }
}

#[test]
fn a_card_field_applies_while_its_condition_holds() {
    let fields = json!([{ "key": "mode", "label": "M" }, { "key": "token", "label": "T", "when": "mode == 'key'" }]);
    let manifest =
        parsed(json!({ "contributes": { "capabilities": [card("cli", "a", json!({ "fields": fields }))] } }));
    let cards = manifest.value().contributes.as_ref().unwrap().capabilities.as_ref().unwrap();
    let in_use = |values: Value| -> Vec<bool> {
        let values = values.as_object().unwrap();
        cards[0].fields().iter().map(|field| intentic::field_applies(field, values).unwrap()).collect()
    };
    assert_eq!(in_use(json!({ "mode": "key" })), [true, true]);
    assert_eq!(in_use(json!({})), [true, false]);
}

#[test]
fn every_kind_of_card_but_agent_has_a_discriminator() {
    let keys = ["cli", "browser", "device", "webext", "phone", "agent", "other"].map(intentic::discriminator);
    let platform = Some("platform");
    assert_eq!(keys, [Some("provider"), platform, platform, platform, platform, None, None]);
}
