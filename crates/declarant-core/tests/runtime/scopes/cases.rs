//! What random patterns do not reach: odd syntax, options, limits and mistakes.

use declarant_core::internal::ScopeDeclaration;
use declarant_core::{Document, Format, Lock, Policy, Power, Scope, Shape};
use serde_json::{Value, json};

use super::{index, scope};

fn covers(scope: &Value, held: &[Value], wanted: impl Into<Value>) -> bool {
    let sets: Vec<Vec<Value>> = held.iter().map(|pattern| vec![pattern.clone()]).collect();
    index(std::slice::from_ref(scope), &sets).covering(&[wanted.into()]).is_some()
}

fn allows(scope: &Value, pattern: &str, request: &str) -> bool {
    !index(std::slice::from_ref(scope), &[vec![pattern.into()]]).allowing(&[request.into()]).is_empty()
}

#[test]
fn several_patterns_cover_one_together() {
    let web = json!({ "name": "url", "schemes": ["http", "https"] });
    assert!(covers(&web, &[json!("http://a/"), json!("https://a/")], "*://a/"));
    assert!(!covers(&web, &[json!("https://a/")], "*://a/"));
    assert!(covers(&json!("arguments"), &[json!(["run"]), json!(["run", "*", "**"])], json!(["run", "**"])));
    assert!(covers(&json!("glob"), &[json!("a/*"), json!("a/*/**")], "a/**"));
}

#[test]
fn no_scope_covers_a_path_that_climbs() {
    for climb in ["..", "../k", "..\\k", "%2e%2E/k", "..%2fk", "..%5Ck", "x%2f..", "%252e%252e%252fk"] {
        for (scope, held) in [("prefix", "n/"), ("segments", "n/*"), ("glob", "n/**")] {
            let scope = if scope == "glob" { json!({ "name": "glob", "dotfiles": true }) } else { json!(scope) };
            assert!(!covers(&scope, &[json!(held)], format!("n/{climb}")), "{scope} {climb}");
            assert!(!allows(&scope, held, &format!("n/{climb}")), "{scope} {climb}");
        }
        assert!(!covers(&json!("url"), &[json!("https://a/n/*")], format!("https://a/n/{climb}")));
        assert!(!allows(&json!("url"), "https://a/n/*", &format!("https://a/n/{climb}")));
    }
    assert!(covers(&json!("prefix"), &[json!("n/")], "n/...a%20..b"));
}

#[test]
fn what_matchers_read_differently_contains_only_itself() {
    let globs = ["a/{b,c}", "a\\b", "!a", "a/b**", "a/[^b]", "a/[b", "a/[z-a]", "a/@(b|c)", "$A*/b", ""];
    let urls = [
        "https://a/:id",
        "https://a/{b}?",
        "https://u@a/",
        "https://a:70000/",
        "https://a\\.b/",
        "a.com",
        "https://a..b/",
    ];
    for (scope, widest, odd) in [("glob", "**", &globs[..]), ("url", "*://*:*/*", &urls[..])] {
        for &pattern in odd {
            assert!(!covers(&json!(scope), &[json!(widest)], pattern), "{pattern}");
            assert!(covers(&json!(scope), &[json!(pattern)], pattern), "{pattern}");
        }
    }
    for empty in [json!(null), json!([])] {
        assert!(!covers(&json!("subset"), &[json!(["a"])], empty.clone()));
        assert!(!covers(&json!("wildcard"), &[json!("*")], empty));
    }
    assert!(!covers(&json!("glob"), &[json!(["a/**", "!a/keys"])], json!(["a/**"])));
    assert!(!covers(&json!("ordered"), &[json!(60)], -1) && !covers(&json!("ordered"), &[json!(-1)], -2));
    assert!(!covers(&json!("ordered"), &[json!(u64::MAX - 1)], u64::MAX));
}

#[test]
fn no_wildcard_matches_a_root() {
    for path in ["/etc/x", "$HOME/x", "~/x", "C:/x", "%APPDATA%/x"] {
        assert!(!covers(&json!("glob"), &[json!("**")], path), "{path}");
    }
    let rooted = json!({ "name": "glob", "rooted": true });
    assert!(covers(&rooted, &[json!("**")], "/etc//./x/"));
    assert!(!covers(&rooted, &[json!("**")], "$HOME/x"));
    assert!(!covers(&rooted, &[json!("a/*")], "a/b"));
    assert_eq!(index(&[rooted], &[vec![json!("$HOME/**")]]).overlapping(&[json!("$DESKTOP/a")]), Some(vec![0]));
}

#[test]
fn a_url_is_allowed_by_the_host_that_it_really_names() {
    let url = json!("url");
    assert!(allows(&url, "https://*.a.com/*", "HTTPS://B.a.com:443/x?y=/../#z"));
    for request in [
        "https://b.com/.a.com/",
        "https://b.com?.a.com/",
        "https://b.com#.a.com/",
        "https://b.com\\.a.com/",
        "https://x.a.com@b.com/",
        "https://*.a.com/",
    ] {
        assert!(!allows(&url, "https://*.a.com/*", request), "{request}");
    }
    assert!(allows(&url, "http://[::1]:*", "http://[::1]:8080/"));
    assert!(allows(&url, "file:///notes/*", "file:///notes/a"));
}

#[test]
fn another_spelling_of_a_url_may_be_that_url() {
    let (url, admin) = (json!("url"), "https://a.com/admin/*");
    let denied = index(std::slice::from_ref(&url), &[vec![json!(admin)]]);
    for spelling in ["https://a.com./admin/x", "https://a.com/%61dmin/x", "https://a.com/./admin/x"] {
        assert_eq!(denied.overlapping(&[json!(spelling)]), None, "{spelling}");
        assert!(scope(&url).reaches_text(&json!(spelling), admin), "{spelling}");
        assert!(!allows(&url, "https://*/*", spelling), "{spelling}");
    }
    assert!(allows(&url, "https://*/*", "https://a.com/a%20b/.c"));
}

#[test]
fn aliases_and_absence_stand_for_patterns() {
    let scope = json!({ "name": "subset", "aliases": { "desktop": ["linux", "mac"] }, "absent": ["desktop", "phone"] });
    assert!(covers(&scope, &[json!("linux"), json!("mac")], "desktop"));
    assert!(covers(&scope, &[json!(null)], json!(["mac", "phone"])));
    assert!(!covers(&scope, &[json!("desktop")], json!(null)));
}

#[test]
fn an_object_stands_for_its_named_field() {
    let scope = json!({ "name": "glob", "field": "path" });
    assert!(covers(&scope, &[json!({ "path": "a/*", "note": 1 })], "a/b"));
    assert!(covers(&scope, &[json!("a/*")], json!({ "path": "a/b" })));
    assert!(!covers(&scope, &[json!("a/*")], json!({ "url": "a/b" })));
    assert!(!covers(&json!("glob"), &[json!("a/*")], json!({ "path": "a/b" })));
}

#[test]
fn a_proof_that_is_too_costly_is_given_up() {
    // Together these cover every text of 25 letters or more, which takes millions of states to see.
    let tail = "?".repeat(24);
    let scope = json!({ "name": "wildcard", "sets": true });
    assert!(!covers(&scope, &[json!(format!("*a{tail}")), json!(format!("*[!a]{tail}"))], format!("*?{tail}")));
    assert!(covers(&scope, &[json!("*a???"), json!("*[!a]???")], "*????"));
}

#[test]
fn many_patterns_do_not_use_up_the_budget() {
    let mut sets: Vec<Vec<Value>> =
        (0..3000).map(|number| vec![json!(format!("https://*.site{number}.com/*"))]).collect();
    sets.push(vec![json!("http://*/*")]);
    let held = index(&[json!("url")], &sets);
    for number in (0..3000).step_by(30) {
        assert_eq!(held.covering(&[json!(format!("https://*.eu.site{number}.com/a"))]), Some(vec![number]));
    }
    assert_eq!(held.covering(&[json!("http://*.com/*")]), Some(vec![3000]));
}

#[test]
fn a_value_reaches_the_requests_that_a_wildcard_names() {
    for (name, value, named, other) in [
        ("route", json!("delete /*/today"), "DELETE /notes/*", "DELETE /notes/a/b"),
        ("segments", json!("a/*"), "*/b", "b/*"),
        ("prefix", json!("n"), "notes/*", "keys*"),
        ("host", json!("*.a.com"), "B.a.com", "*.org"),
        ("wildcard", json!("edit*"), "*-2", "main*"),
        ("glob", json!("$HOME/**"), "$HOME/.ssh/*", "/etc/*"),
        ("glob", json!("notes/*"), "notes/a", "notes/a/b"),
        ("url", json!("*://*.a.com/*"), "https://b.a.com/*", "https://b.com/*"),
        ("url", json!("https://a.com/*"), "https://*/admin/*", "*://*.bank.com/*"),
        ("arguments", json!(["push", "**"]), "push --force*", "pull*"),
        ("subset", json!(["a", "b"]), "b", "c"),
    ] {
        assert!(scope(&json!(name)).reaches_text(&value, named), "{value} {named}");
        assert!(!scope(&json!(name)).reaches_text(&value, other), "{value} {other}");
    }
}

#[test]
fn a_mistake_in_a_scope_is_named() {
    for (declared, problem) in [
        (json!({ "name": "glob", "ignorecase": true }), "did you mean `ignoreCase`"),
        (json!({ "name": "url", "rooted": true }), "has no option `rooted`"),
        (json!({ "name": "ports", "aliases": {} }), "has no option `aliases`"),
        (json!({ "name": "glob", "dotfiles": "yes" }), "expected true or false"),
        (json!({ "rooted": true }), "needs a `name`"),
    ] {
        let error = ScopeDeclaration::read(Document::from_json(declared.to_string()).unwrap().root()).unwrap_err();
        assert!(error.to_string().contains(problem), "{error}");
    }
}

struct Everything;

impl Scope for Everything {
    fn covers(&self, approved: &[&Power], _: &Power) -> Option<usize> {
        approved.len().checked_sub(1)
    }
}

fn files(scope: Option<Value>) -> Format {
    let mut power = json!({ "key": "file:{$value}", "sentence": "reads {$value}" });
    if let Some(scope) = scope {
        power["scope"] = scope;
    }
    let schema = json!({ "type": "array", "items": { "type": "string", "x-power": power } });
    Format::new(Shape::from_schema(schema.to_string()).unwrap())
}

fn asks(approved_under: &Format, verified_under: &Format, wanted: &str) -> bool {
    let mut lock = Lock::default();
    lock.approve("x", &approved_under.parse(r#"["a/*"]"#).unwrap().powers()).unwrap();
    lock.verify("x", &verified_under.parse(json!([wanted]).to_string()).unwrap().powers()).needs_approval(Policy::Added)
}

#[test]
fn a_hosts_own_scope_wins_over_a_built_in_one() {
    let (built_in, own) = (files(Some(json!("glob"))), files(Some(json!("glob"))).with_scope("glob", Everything));
    assert!(!asks(&built_in, &built_in, "a/b"));
    assert!(asks(&built_in, &built_in, "b/b"));
    assert!(!asks(&own, &own, "b/b"));
}

#[test]
fn an_approval_covers_nothing_under_a_scope_that_it_was_not_made_under() {
    let own = files(Some(json!("mine"))).with_scope("mine", Everything);
    let with_dotfiles = files(Some(json!({ "name": "glob", "dotfiles": true })));
    for earlier in [files(None), files(Some(json!("glob")))] {
        assert!(asks(&earlier, &own, "a/b"));
        assert!(asks(&earlier, &with_dotfiles, "a/b"));
    }
    assert!(!asks(&with_dotfiles, &with_dotfiles, "a/.b"));
}

#[test]
fn every_scope_reads_a_list_as_its_items() {
    for (scope, [one, other]) in [
        ("prefix", ["git", "log"]),
        ("host", ["a.test", "b.test"]),
        ("segments", ["a/*", "b/*"]),
        ("route", ["GET /a", "GET /b"]),
    ] {
        assert!(covers(&json!(scope), &[json!([one, other])], json!([other])), "{scope}");
        assert!(!covers(&json!(scope), &[json!([one])], json!([one, other])), "{scope}");
    }
}
