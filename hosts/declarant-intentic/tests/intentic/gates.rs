//! The grammar, the three gates and the index, through the public API.

use declarant::routes::{PathIndex, Route, RouteError, RouteSet};
use declarant_intentic::routes::{Decision, ExtensionGate, OWN_ROUTES, PublicRoutes};

fn routes(entries: &[&str]) -> RouteSet {
    entries.iter().map(|entry| Route::parse(entry).unwrap()).collect()
}

#[test]
fn the_first_fault_of_an_entry_is_reported() {
    for (entry, fault) in [
        ("GET", RouteError::NotTwoWords),
        ("GET /a /b", RouteError::NotTwoWords),
        ("GET\u{85}/a", RouteError::NotTwoWords),
        ("FETCH a", RouteError::UnknownMethod),
        ("GET a?b", RouteError::RelativePath),
        ("GET /a*#", RouteError::ForbiddenCharacter),
        ("GET /**/..", RouteError::PartialWildcard),
        ("GET /.%2E/a*", RouteError::DotSegment),
    ] {
        assert_eq!(Route::parse(entry), Err(fault), "{entry}");
    }
    assert_eq!(Route::parse("\u{feff}put \t/a//.../ ").unwrap().to_string(), "PUT /a//.../");
    assert!(OWN_ROUTES.iter().all(|entry| Route::validate(entry).is_ok()));
}

#[test]
fn a_wildcard_takes_one_harmless_segment() {
    let gate = routes(&["GET /shelf/*"]);
    for allowed in ["/shelf/a", "/shelf/a?b/c", "/shelf/a#b", "/shelf/...", "/shelf/%2f"] {
        assert!(gate.matching("get", allowed).is_some(), "{allowed}");
    }
    for refused in ["/shelf/", "/shelf", "/shelf/a/b", "/shelf/..", "/shelf/%2e", "/shelf/a\\b", "/Shelf/a", "shelf/a"]
    {
        assert!(gate.matching("GET", refused).is_none(), "{refused}");
    }
    assert!(gate.matching("HEAD", "/shelf/a").is_none());
}

#[test]
fn listener_routes_outrank_what_was_declared() {
    let gate = ExtensionGate::new(routes(&["GET /listeners/*/*"]), Some("chat"));
    assert_eq!(gate.decide("BREW", "/listeners/chat/status?x"), Decision::OwnListener);
    assert_eq!(gate.decide("GET", "/listeners/mail/state"), Decision::OtherListener);
    assert_eq!(gate.decide("GET", "/listeners/mail/%73tate").rule(), "declared");
    assert_eq!(gate.decide("post", "/extension/jobs/7").rule(), "own-route");
    assert_eq!(gate.decide("POST", "/extension/settings"), Decision::Undeclared);
}

#[test]
fn a_provider_is_text_and_matches_as_it_is_or_encoded() {
    let allows =
        |provider, path| ExtensionGate::new(RouteSet::default(), Some(provider)).decide("GET", path).is_allowed();
    assert!(allows("né w", "/listeners/n%C3%A9%20w/state"));
    assert!(allows("né w", "/listeners/né w/state"));
    assert!(!allows("né w", "/listeners/n%c3%a9%20w/state"));
    assert!(allows("a/b", "/listeners/a%2Fb/state"));
    assert!(!allows("a/b", "/listeners/a/b/state"));
    assert!(!allows("*", "/listeners/mail/state"));
}

#[test]
fn a_public_request_lands_on_the_first_route_that_fits() {
    let mut public = PublicRoutes::default();
    public.push("hook/*", ["POST"]);
    public.push("hook/ping", ["GET", "POST"]);
    assert_eq!(public.landing("POST", "hook/ping"), Some(0));
    assert_eq!(public.landing("GET", "hook/ping"), Some(1));
    assert_eq!(public.landing("POST", "hook/.."), None);
}

#[test]
fn matching_allocates_nothing() {
    let gate = ExtensionGate::new(routes(&["GET /a/*/c", "PUT /b"]), Some("a b"));
    let mut public = PublicRoutes::default();
    public.push("hook/*", ["POST"]);
    let counted = allocation_counter::measure(|| {
        for path in ["/a/b/c?q", "/listeners/a%20b/state", "/extension/events"] {
            assert!(gate.decide("get", path).is_allowed());
        }
        assert!(!gate.decide("GET", "/nowhere").is_allowed());
        assert_eq!(public.landing("POST", "hook/x"), Some(0));
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn the_index_agrees_with_the_gate_on_every_short_pattern() {
    let parts = ["x", "y", "*", ""];
    let patterns: Vec<String> = parts.iter().flat_map(|a| parts.map(|b| format!("/{a}/{b}"))).collect();
    let route = |pattern: &str| Route::parse(&format!("GET {pattern}")).unwrap();
    for held in &patterns {
        let mut index = PathIndex::default();
        index.insert(held, 0);
        for wanted in &patterns {
            let covered = route(held).covers(&route(wanted));
            assert_eq!(index.covering(wanted) == Some(vec![0]), covered, "{held} {wanted}");
            let witness = index.witness(wanted);
            assert_eq!(witness.is_none(), covered);
            assert!(
                witness.is_none_or(|path| route(wanted).matches("GET", &path) && !route(held).matches("GET", &path))
            );
        }
    }
}

#[test]
fn a_search_with_too_many_candidates_says_so() {
    let mut index = PathIndex::default();
    for id in 0..2000 {
        index.insert(&format!("a{id}/*"), id);
    }
    assert_eq!(index.overlapping("a7/b"), Some(vec![7]));
    assert_eq!(index.overlapping("*/b"), None);
}
