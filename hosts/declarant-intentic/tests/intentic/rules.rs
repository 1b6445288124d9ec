//! Each rule refuses its case, at its place, and lets the near miss through.

use declarant::Mode;
use declarant_intentic as intentic;
use serde_json::{Value, json};

use crate::{card, listener, manifest, with};

fn problems(members: Value, mode: Mode) -> Vec<String> {
    let report = intentic::format().check(manifest(members).to_string(), mode);
    let found = report.diagnostics().iter().filter(|problem| problem.code != "deprecated");
    found.map(|problem| format!("{} {}", problem.code, problem.pointer)).collect()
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
    let when = |when| json!({ "entry": "m.js", "contributes": { "commands": [{ "command": "a.b", "title": "T", "when": when }] } });
    check(when, json!("view == 'a'"), json!("view == a"), "when-condition /when");
    let target = |target| in_cli_card(json!({ "channel": { "publish": { "target": target } } }));
    check(target, json!(r"(?<=#)\p{L}+"), json!("a{"), "regex /target");
    let long = |length| in_route(json!({ "path": format!("a/{}", "b".repeat(length)) }));
    check(|members| members, long(64), long(65), "public-path /path");
    check(in_route, json!({ "path": "1/2/3/4/5/6/7/8" }), json!({ "path": "1/2/3/4/5/6/7/8/9" }), "public-path /path");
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
        let daemon = |entry| json!({ "server": "s.js", "permissions": { "daemon": [entry] } });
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
    check(sign_in, google(), json!({ "a": {}, "b": { "signIn": "google" } }), "sign-in-field /1/key");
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

#[test]
fn a_setting_is_warned_of_a_default_that_it_cannot_have() {
    let setting = |members| in_settings(json!([members]));
    for (kind, good, bad) in
        [("boolean", json!(false), json!("")), ("number", json!(-1), json!("1")), ("string", json!(""), json!(1))]
    {
        let default = |default| setting(json!({ "type": kind, "default": default }));
        check_warning(default, good, bad, "default-type /default");
    }
    let choice = |default| setting(json!({ "type": "enum", "enum": ["low", "high"], "default": default }));
    check_warning(choice, json!("low"), json!("lo"), "unknown-choice /default");
    check_warning(choice, json!("low"), json!(1), "default-type /default");
    let choices = |choices| setting(json!({ "type": "enum", "enum": choices, "default": "" }));
    check_warning(choices, json!([""]), json!([]), "no-choices /type");
    check_warning(setting, json!({}), json!({ "type": "enum" }), "no-choices /type");
}

#[test]
fn a_pattern_is_warned_of_where_the_host_reads_plain_text() {
    let daemon = |entry| json!({ "server": "s.js", "permissions": { "daemon": [entry] } });
    for bad in ["GET /notes/:id", "GET /notes/{id}/tags", "GET /notes/<id>"] {
        check_warning(daemon, json!("POST /notes/all:export"), json!(bad), "literal-parameter /daemon/0");
    }
    let files = |path| served(json!({ "files": [{ "path": path, "invalidates": ["k"] }] }));
    check_warning(files, json!("pages/[id]/"), json!("notes/*.md"), "literal-glob /path");
}

#[test]
fn a_range_is_warned_of_exactly_when_no_host_matches_it() {
    for range in
        ["2", "^2", "^0.4.0", "2.1.3", ">=2.0.0", "~2", "^2.x", "*", "^2.1.3.4", "v2", "^ 2", "2.0.0-beta", "^"]
    {
        let least = range.trim_start_matches('^').parse::<intentic::HostVersion>();
        let expected: &[&str] =
            if least.is_ok_and(|host| host.satisfies(range)) { &[] } else { &["unmatched-range /engines/intentic"] };
        assert_eq!(problems(json!({ "engines": { "intentic": range } }), Mode::Strict), expected, "{range}");
    }
}

#[test]
fn what_only_code_can_use_is_warned_of_without_that_code() {
    let alone = |members: Value, code: Value, expected| {
        check_warning(|code| with(members.clone(), code), code, json!({}), expected);
    };
    let view = json!({ "id": "a", "label": "A", "surface": "rail" });
    let views = json!({ "contributes": { "views": [view, with(view.clone(), json!({ "id": "b" }))], "commands": [] } });
    alone(views.clone(), json!({ "entry": "m.js" }), "no-entry /views");
    alone(views, json!({ "publisher": "intentic" }), "no-entry /views");
    alone(json!({ "permissions": { "sandbox": ["GET /a"] } }), json!({ "entry": "m.js" }), "no-entry /sandbox");
    alone(json!({ "permissions": { "exec": ["command"] } }), json!({ "server": "s.js" }), "no-backend /permissions");
    let posting = card("cli", "chat", json!({ "channel": { "publish": { "target": "^#" } } }));
    alone(json!({ "contributes": { "capabilities": [posting] } }), json!({ "server": "s.js" }), "no-backend /publish");
    assert_eq!(
        problems(json!({ "permissions": { "sandbox": [], "daemon": [], "work": false } }), Mode::Strict),
        [""; 0]
    );
}

#[test]
fn a_part_is_warned_of_without_the_part_that_it_relies_on() {
    let process = |members| {
        served(json!({ "processes": [with(json!({ "name": "web", "command": "c", "preview": true }), members)] }))
    };
    check_warning(process, json!({ "port": "auto" }), json!({}), "preview-without-port /preview");
    let status = |members| {
        let cards = [card("cli", "chat", json!({ "status": { "from": "listener" } }))];
        served(with(json!({ "capabilities": cards }), members))
    };
    check_warning(status, json!({ "listener": listener("chat") }), json!({}), "no-listener /status");
    let host = |key| in_cli_card(json!({ "processors": [{ "flow": "connector", "hostField": key }] }));
    check_warning(host, json!("user"), json!("usr"), "unknown-field /hostField");
    let choice = |default| {
        let options = json!([{ "value": "eu", "label": "E" }]);
        in_cli_card(json!({ "fields": [{ "key": "a", "label": "A", "options": options, "default": default }] }))
    };
    check_warning(choice, json!("eu"), json!("us"), "unknown-choice /default");
}

#[test]
fn a_tool_server_is_warned_of_each_name_that_the_host_keeps() {
    for name in intentic::RESERVED_NAMES {
        let named = |name| with(served(json!({ "tools": {} })), json!({ "name": name }));
        check_warning(named, json!(format!("{name}s")), json!(name), "reserved-name /name");
    }
}

/// The gate and the schema each have a reading of the grammar, and they must never differ.
#[test]
fn a_route_permission_is_valid_exactly_when_the_gate_reads_it() {
    let starts = ["GET ", "get\t", " Options  ", "PUT\u{feff}", "POST\u{85}", "FETCH ", "GET", ""];
    let pieces = ["/", "/", "/", "/", "a", "é", "*", ".", "%2e", "%2E", "%2", " ", "\n", "?", "#", "\\"];
    let mut random = fastrand::Rng::with_seed(3);
    let mut valid = 0;
    for _ in 0..4000 {
        let mut entry = format!("{}/", starts[random.usize(..starts.len())]);
        entry.truncate(entry.len() - usize::from(random.u8(..8) == 0));
        entry.extend((0..random.usize(..6)).map(|_| pieces[random.usize(..pieces.len())]));
        let is_valid = problems(json!({ "permissions": { "daemon": [entry] } }), Mode::Lenient).is_empty();
        assert_eq!(is_valid, declarant::routes::Route::parse(&entry).is_ok(), "{entry:?}");
        valid += usize::from(is_valid);
    }
    assert!(valid > 400, "{valid}");
}
