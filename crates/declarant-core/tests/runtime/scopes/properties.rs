//! Random patterns: whatever is covered must be so for every sampled request, and whatever is not must have a true witness.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{index, plain};

const ROUNDS: u64 = 150;
const REQUESTS: usize = 40;

fn pick(rng: &mut Rng, choices: &[&str]) -> String {
    choices[rng.usize(..choices.len())].to_owned()
}

fn several(rng: &mut Rng, count: std::ops::RangeInclusive<usize>, choices: &[&str]) -> Vec<String> {
    (0..rng.usize(count)).map(|_| pick(rng, choices)).collect()
}

fn pattern(scope: &Value, rng: &mut Rng) -> Value {
    match scope["name"].as_str().unwrap() {
        "wildcard" => several(rng, 0..=3, &["a", "B", "*", "*", "?", "[a-c]", "[!a]"]).concat().into(),
        "glob" => {
            let names = ["a", "B", ".a", "*", "*", "**", "**", "*.a", "a*", "?", "[!a]*", "?*", ".*"];
            (pick(rng, &["/", "/", "/", "", "$V/"]) + &several(rng, 1..=3, &names).join("/")).into()
        }
        "url" => {
            let scheme = pick(rng, &["http", "https", "https", "*"]);
            let host = pick(rng, &["*", "*", "a.c", "*.a.c", "B.a.c", "*.c", "a*"]);
            let port = pick(rng, if scheme == "*" { &["", "", ":*", ":8"] } else { &["", "", ":*", ":8", ":443"] });
            format!("{scheme}://{host}{port}{}", pick(rng, &["", "/", "/*", "/a", "/a/*", "/a/**", "/*/b"])).into()
        }
        "arguments" => several(rng, 0..=3, &["a", "a", "", "a b", "*", "*", "**", "a*"]).into(),
        "subset" => several(rng, 1..=3, &["a", "b", "c"]).into(),
        "host" => (pick(rng, &["", "*."]) + &several(rng, 1..=2, &["a", "ba"]).join(".")).into(),
        "segments" => several(rng, 1..=2, &["a", "x", "*"]).join("/").into(),
        "route" => (pick(rng, &["GET /", "PUT /"]) + &several(rng, 1..=2, &["a", "x", "*"]).join("/")).into(),
        _ => request(scope, rng),
    }
}

fn request(scope: &Value, rng: &mut Rng) -> Value {
    match scope["name"].as_str().unwrap() {
        "wildcard" => several(rng, 0..=3, &["a", "b", "B", "*", "é"]).concat().into(),
        "glob" => {
            let path = several(rng, 1..=3, &["a", "a", "b", "B", ".a", "b.a", "ab"]).join("/");
            (pick(rng, &["/", "/", "/", "", "$V/"]) + &path).into()
        }
        "url" => {
            let parts: [&[&str]; 4] = [
                &["http://", "https://", "https://", "ws://"],
                &["a.c", "b.a.c", "ba.c", "a.b.A.c", "d"],
                &["", "", ":8", ":443"],
                &["/", "/a", "/a/", "/a/b", "/b", "/A"],
            ];
            parts.map(|choices| pick(rng, choices)).concat().into()
        }
        "arguments" => several(rng, 0..=3, &["a", "a", "b", "", "a b", "*", "a*"]).into(),
        "subset" => pick(rng, &["a", "b", "c"]).into(),
        "ordered" if scope["values"].is_array() => pick(rng, &["none", "ro", "rw"]).into(),
        "ordered" => rng.i32(0..11).into(),
        "prefix" => several(rng, 0..=3, &["a", "b", "/"]).concat().into(),
        "host" => several(rng, 1..=3, &["a", "ba"]).join(".").into(),
        "segments" => several(rng, 1..=2, &["a", "b", "x"]).join("/").into(),
        _ => {
            json!({ "method": pick(rng, &["GET", "PUT"]), "path": format!("/{}", request(&json!({ "name": "segments" }), rng).as_str().unwrap()) })
        }
    }
}

/// One scope for each hole.
fn agrees_with_the_plain_matcher(scopes: &[Value]) {
    let holds = |set: &[Value], request: &[Value]| {
        (0..scopes.len()).all(|hole| plain::matches(&scopes[hole], &set[hole], &request[hole]))
    };
    let mut covered = 0;
    for seed in 0..ROUNDS {
        let rng = &mut Rng::with_seed(seed);
        let mut sets: Vec<Vec<Value>> = (0..rng.usize(1..=8 * scopes.len()))
            .map(|_| scopes.iter().map(|scope| pattern(scope, rng)).collect())
            .collect();
        let wanted = sets.pop().unwrap();
        let held = index(scopes, &sets);
        let (together, alone, overlapping) =
            (held.covering(&wanted), held.containing(&wanted), held.overlapping(&wanted).unwrap());
        let case = format!("{} holding {} and wanting {}", json!(scopes), json!(sets), json!(wanted));

        for _ in 0..REQUESTS {
            let request: Vec<Value> = scopes.iter().map(|scope| request(scope, rng)).collect();
            let allowing: Vec<usize> = (0..sets.len()).filter(|&id| holds(&sets[id], &request)).collect();
            assert_eq!(held.allowing(&request), allowing, "{request:?} in {case}");
            if holds(&wanted, &request) {
                assert!(
                    together.as_ref().is_none_or(|ids| ids.iter().any(|id| allowing.contains(id))),
                    "{request:?} in {case}"
                );
                assert!(alone.iter().all(|id| allowing.contains(id)), "{request:?} in {case}");
                assert!(allowing.iter().all(|id| overlapping.contains(id)), "{request:?} in {case}");
            }
        }
        if together.is_some() {
            covered += 1;
            continue;
        }
        assert!(alone.is_empty(), "{case}");
        let witness: Vec<Value> = held.witness(&wanted).expect(&case).into_iter().map(|(_, value)| value).collect();
        assert!(holds(&wanted, &witness), "{witness:?} in {case}");
        assert!(!sets.iter().any(|set| holds(set, &witness)), "{witness:?} in {case}");
    }
    assert!((5..ROUNDS - 5).contains(&covered), "{covered} rounds were covered under {scopes:?}");
}

#[test]
fn wildcards() {
    agrees_with_the_plain_matcher(&[json!({ "name": "wildcard" })]);
    agrees_with_the_plain_matcher(&[json!({ "name": "wildcard", "whole": true })]);
    agrees_with_the_plain_matcher(&[json!({ "name": "wildcard", "sets": true })]);
    agrees_with_the_plain_matcher(&[json!({ "name": "wildcard", "sets": true, "ignoreCase": true })]);
}

#[test]
fn globs() {
    agrees_with_the_plain_matcher(&[json!({ "name": "glob", "dotfiles": true })]);
    agrees_with_the_plain_matcher(&[json!({ "name": "glob", "dotfiles": false })]);
    agrees_with_the_plain_matcher(&[json!({ "name": "glob", "dotfiles": false, "ignoreCase": true })]);
}

#[test]
fn a_glob_that_says_nothing_of_dotfiles_is_covered_only_if_it_is_either_way() {
    let [unsaid, shown, hidden] = [
        json!({ "name": "glob" }),
        json!({ "name": "glob", "dotfiles": true }),
        json!({ "name": "glob", "dotfiles": false }),
    ];
    let mut covered = 0;
    for seed in 0..ROUNDS * 2 {
        let rng = &mut Rng::with_seed(seed);
        let sets: Vec<Vec<Value>> = (0..7).map(|_| vec![pattern(&unsaid, rng)]).collect();
        let is_covered = |scope: &Value| index(std::slice::from_ref(scope), &sets[1..]).covering(&sets[0]).is_some();
        if is_covered(&unsaid) {
            assert!(is_covered(&shown) && is_covered(&hidden), "{sets:?}");
            covered += 1;
        }
    }
    assert!(covered > 10);
}

#[test]
fn url_patterns() {
    agrees_with_the_plain_matcher(&[json!({ "name": "url" })]);
    agrees_with_the_plain_matcher(&[
        json!({ "name": "url", "schemes": ["http", "https"], "bareDomain": true, "anyPort": true }),
    ]);
    agrees_with_the_plain_matcher(&[
        json!({ "name": "url", "schemes": ["http", "https"], "bareDomain": true, "hostOnly": true }),
    ]);
}

#[test]
fn argument_lists() {
    agrees_with_the_plain_matcher(&[json!({ "name": "arguments" })]);
    agrees_with_the_plain_matcher(&[json!({ "name": "arguments", "stopAtRest": true })]);
}

#[test]
fn ordered_values() {
    agrees_with_the_plain_matcher(&[json!({ "name": "ordered" })]);
    agrees_with_the_plain_matcher(&[json!({ "name": "ordered", "descending": true })]);
    agrees_with_the_plain_matcher(&[json!({ "name": "ordered", "values": ["none", "ro", "rw"] })]);
}

#[test]
fn scopes_without_options() {
    for name in ["subset", "prefix", "host", "segments", "route"] {
        agrees_with_the_plain_matcher(&[json!({ "name": name })]);
    }
}

#[test]
fn a_scope_for_each_hole() {
    agrees_with_the_plain_matcher(&[json!({ "name": "wildcard", "whole": true }), json!({ "name": "arguments" })]);
    agrees_with_the_plain_matcher(&[
        json!({ "name": "subset" }),
        json!({ "name": "host" }),
        json!({ "name": "ordered" }),
    ]);
    agrees_with_the_plain_matcher(&[
        json!({ "name": "segments" }),
        json!({ "name": "wildcard", "sets": true }),
        json!({ "name": "subset" }),
    ]);
}
