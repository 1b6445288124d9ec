//! Each hand-written rule refuses its case, at its place, and lets the near miss through.

use declarant::Mode;
use declarant_formats::intentic;
use serde_json::{Value, json};

use crate::{card, listener, manifest, with};

fn problems(members: Value, mode: Mode) -> Vec<String> {
    let report = intentic::format().check(manifest(members).to_string(), mode);
    report.diagnostics().iter().map(|problem| format!("{} {}", problem.code, problem.pointer)).collect()
}

/// `expected` is the code and the end of the pointer.
#[track_caller]
fn check(place: impl Fn(Value) -> Value, good: Value, bad: Value, expected: &str) {
    let (code, pointer) = expected.split_once(' ').unwrap();
    for mode in [Mode::Lenient, Mode::Strict] {
        assert_eq!(problems(place(good.clone()), mode), [""; 0]);
        let found = problems(place(bad.clone()), mode);
        assert!(matches!(&found[..], [only] if only.starts_with(code) && only.ends_with(pointer)), "{found:?}");
    }
}

fn served(points: Value) -> Value {
    json!({ "server": "server.js", "contributes": points })
}

fn in_cli_card(members: Value) -> Value {
    served(json!({ "capabilities": [card("cli", "bank", members)] }))
}

fn in_route(members: Value) -> Value {
    let route = with(json!({ "path": "in/*", "methods": ["GET"] }), members);
    served(json!({ "listener": listener("chat"), "publicRoutes": [route] }))
}

fn watch_kind(members: Value) -> Value {
    let fields = json!([{ "key": "city", "label": "C" }]);
    with(json!({ "id": "rain", "label": "L", "description": "D", "sentence": "rain", "fields": fields }), members)
}

fn in_watch_kind(members: Value) -> Value {
    served(json!({ "capabilities": [card("agent", "sky", json!({}))], "watchKinds": [watch_kind(members)] }))
}

#[test]
fn values() {
    check(|path| json!({ "entry": path }), json!("a/..b.js"), json!("a/../b.js"), "no-parent-segment /entry");
    let files = |path| served(json!({ "files": [{ "path": path, "invalidates": ["k"] }] }));
    check(files, json!("notes/"), json!("/notes/"), "workspace-path /path");
    let when = |when| served(json!({ "commands": [{ "command": "a.b", "title": "T", "when": when }] }));
    check(when, json!("view == 'a'"), json!("view == a"), "when-condition /when");
    let target = |target| in_cli_card(json!({ "channel": { "publish": { "target": target } } }));
    check(target, json!(r"(?<=#)\p{L}+"), json!("a{"), "regex /target");
    check(in_route, json!({ "path": "a/*/b.c" }), json!({ "path": "a//b" }), "public-path /path");
    let home = |url| served(json!({ "capabilities": [card("browser", "site", json!({ "homeUrl": url }))] }));
    check(home, json!(" mailto:a@example.com "), json!("example.com"), "absolute-url /homeUrl");
    let grant = |grant| {
        in_cli_card(json!({ "probe": { "url": "u", "oauth": { "tokenUrl": "t", "form": { "grant_type": grant } } } }))
    };
    check(grant, json!("client_credentials"), json!("password"), "grant-type /form");
}

#[test]
fn route_permissions() {
    for bad in ["GET", "FETCH /a", "GET a", "GET /a?b", "GET /a*", "GET /a/%2E."] {
        let daemon = |entry| json!({ "permissions": { "daemon": [entry] } });
        check(daemon, json!(" get  /a//*/... "), json!(bad), "route-permission /daemon/0");
    }
}

#[test]
fn secrets_stay_out_of_links_and_the_shell() {
    let link = |url| {
        let links = json!([{ "label": "L", "url": url }]);
        in_cli_card(json!({ "catalog": { "name": "N", "description": "D", "category": "C", "links": links } }))
    };
    check(link, json!("/${user:uri}"), json!("/${a${token:uri}"), "secret-in-link /url");
    let seed = |totp| {
        in_cli_card(json!({ "fields": [{ "key": "seed", "label": "S", "totp": totp }], "env": { "SEED": "${seed}" } }))
    };
    check(seed, json!(false), json!(true), "totp-in-env /env/SEED");
}

#[test]
fn refresh_tokens_and_sign_in() {
    let token =
        |members| in_cli_card(json!({ "refreshToken": with(json!({ "field": "token", "boundTo": [] }), members) }));
    check(token, json!({}), json!({ "field": "user" }), "refresh-token-field /field");
    check(token, json!({ "boundTo": ["user"] }), json!({ "boundTo": ["token"] }), "refresh-token-binding /boundTo/0");

    let sign_in = |providers: Value| {
        let field = |key: &str| with(json!({ "key": key, "label": "L", "secret": true }), providers[key].clone());
        in_cli_card(json!({ "fields": [field("a"), field("b")], "refreshToken": { "field": "a", "boundTo": [] } }))
    };
    let google = || json!({ "a": { "signIn": "google" }, "b": {} });
    check(sign_in, google(), json!({ "a": {}, "b": { "signIn": "google" } }), "sign-in-field /1/signIn");
    check(sign_in, google(), json!({ "a": { "signIn": "microsoft" }, "b": {} }), "sign-in-device-code /0/signIn");
}

#[test]
fn a_sleep_watch_needs_a_secret_and_a_switch_that_is_off() {
    let watch = |case: Value| {
        let consent = json!({ "key": "agree", "label": "A", "boolean": true, "hosted": true, "default": case[1] });
        in_cli_card(json!({
            "fields": [{ "key": "token", "label": "T", "secret": case[0] }, consent],
            "sleepWatch": { "service": "discord", "credential": "token", "consent": "agree" },
        }))
    };
    check(watch, json!([true, "off"]), json!([false, "off"]), "sleep-watch-credential /credential");
    check(watch, json!([true, "off"]), json!([true, "on"]), "sleep-watch-consent /consent");
}

#[test]
fn watch_kinds() {
    check(
        in_watch_kind,
        json!({ "sentence": "{city} {a b}" }),
        json!({ "sentence": "{town}" }),
        "unknown-hole /sentence",
    );
    check(in_watch_kind, json!({ "capabilities": ["sky"] }), json!({ "capabilities": ["sea"] }), "unknown-card /0");
    let switch = |required| {
        in_watch_kind(json!({ "fields": [{ "key": "a", "label": "A", "type": "switch", "required": required }] }))
    };
    check(switch, json!(false), json!(true), "switch-limit /required");
    let second = |id| served(json!({ "watchKinds": [watch_kind(json!({})), watch_kind(json!({ "id": id }))] }));
    check(second, json!("snow"), json!("rain"), "duplicate-entry /1/id");
}

#[test]
fn public_routes() {
    let listed = || json!({ "automation": true, "origins": "listed", "key": true, "keyFromBrowsers": true });
    check(in_route, listed(), json!({ "origins": "listed" }), "requires-field /0");
    check(in_route, listed(), json!({ "keyFromBrowsers": true }), "requires-field /0");
    check(in_route, listed(), json!({ "origins": "any", "key": true }), "key-without-origins /key");
    check(in_route, listed(), json!({ "path": "in", "automation": true }), "automation-without-wildcard /automation");
    let writes = json!({ "dailyMax": "none", "methods": ["GET", "PUT"] });
    check(in_route, json!({ "dailyMax": "none" }), writes, "unlimited-writes /dailyMax");
    check(
        in_route,
        json!({ "wakes": true, "automation": true }),
        json!({ "wakes": true }),
        "wakes-with-wildcard /wakes",
    );

    let unheard =
        |members| served(json!({ "publicRoutes": [with(json!({ "path": "*", "methods": ["GET"] }), members)] }));
    check(unheard, json!({}), json!({ "automation": true }), "needs-listener /automation");
}

#[test]
fn something_serves_what_is_declared() {
    let points = [
        (json!({ "tools": {} }), "/tools"),
        (json!({ "watchKinds": [watch_kind(json!({}))] }), "/watchKinds"),
        (json!({ "publicRoutes": [{ "path": "a", "methods": ["GET"] }] }), "/publicRoutes"),
        (json!({ "capabilities": [card("cli", "bank", json!({ "mcp": "tools" }))] }), "/mcp"),
    ];
    for (points, at) in points {
        check(
            |members| members,
            served(points.clone()),
            json!({ "contributes": points }),
            &format!("needs-server {at}"),
        );
    }

    let tools = |tools| {
        let processes = json!([{ "name": "web", "command": "c", "port": "auto" }, { "name": "cron", "command": "c" }]);
        let cards = [card("cli", "bank", json!({})), card("device", "desk", json!({}))];
        served(json!({ "processes": processes, "capabilities": cards, "tools": tools }))
    };
    let good = || json!({ "process": "web", "path": "mcp", "perCard": "bank" });
    check(tools, good(), json!({ "process": "cron", "path": "mcp" }), "tools-process /process");
    check(tools, good(), json!({ "process": "web" }), "requires-field /tools");
    check(tools, good(), json!({ "perCard": "desk" }), "unknown-card /perCard");
}

#[test]
fn only_the_author_is_warned_of_paths_that_the_format_lets_out() {
    for path in ["../up", "/etc", "C:\\bin", "a\\..\\..\\b"] {
        let members = json!({ "contributes": { "agent": { "path": path } } });
        assert_eq!(problems(members.clone(), Mode::Strict), ["path-escape /contributes/agent/path"]);
        assert_eq!(problems(members, Mode::Lenient), [""; 0]);
    }
    assert_eq!(problems(json!({ "contributes": { "agent": { "path": "a/../b" } } }), Mode::Strict), [""; 0]);
}

/// `expected` is the code and the end of the pointer. A host hears nothing.
#[track_caller]
fn check_warning(place: impl Fn(Value) -> Value, good: Value, bad: Value, expected: &str) {
    let (code, pointer) = expected.split_once(' ').unwrap();
    assert_eq!(problems(place(good), Mode::Strict), [""; 0]);
    assert_eq!(problems(place(bad.clone()), Mode::Lenient), [""; 0]);
    let found = problems(place(bad.clone()), Mode::Strict);
    assert!(matches!(&found[..], [only] if only.starts_with(code) && only.ends_with(pointer)), "{found:?}");
    assert!(intentic::parse_strict(manifest(place(bad)).to_string()).is_ok());
}

fn in_settings(settings: Value) -> Value {
    let whole = |members: &Value| with(json!({ "key": "a", "title": "A", "type": "string" }), members.clone());
    served(json!({ "settings": settings.as_array().unwrap().iter().map(whole).collect::<Value>() }))
}

#[test]
fn a_card_is_warned_of_a_field_that_it_does_not_have() {
    let env = |value| in_cli_card(json!({ "env": { "T": value } }));
    check_warning(env, json!("${token:uri} $HOME"), json!("${token}${tokn}"), "unknown-field /env/T");
    let header =
        |value| in_cli_card(json!({ "broker": { "routes": [{ "upstream": "u", "headers": { "A": value } }] } }));
    check_warning(header, json!("${user}"), json!("${usr}"), "unknown-field /headers/A");
    let when = |when| in_cli_card(json!({ "processors": [{ "flow": "connector", "when": when }] }));
    check_warning(when, json!("user not in ['usr']"), json!("token && !(usr == 'a')"), "unknown-field /when");
}

#[test]
fn a_repeated_setting_is_warned_of() {
    check_warning(in_settings, json!([{}, { "key": "b" }]), json!([{}, {}]), "repeated-setting /1/key");
}
