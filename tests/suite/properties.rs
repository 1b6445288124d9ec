//! What holds of every update. The gates, and not the diff, say what a manifest may do.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use declarant::{Diff, Policy, Powers, diff};
use declarant_formats::intentic::{self, Gates};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::samples::{Sampler, pruned};
use crate::support::{keys, powers, saved_approval, summary};

/// Runs seeded cases. `property` says whether a case put it to the test, and a tenth of them must.
#[track_caller]
fn check<S: Strategy>(cases: u32, inputs: S, property: impl Fn(S::Value) -> bool) {
    let config = Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() };
    let telling = Cell::new(0);
    let outcome = TestRunner::new(config).run(&inputs, |input| {
        telling.set(telling.get() + u32::from(property(input)));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(telling.get() >= cases / 10, "only {} of {cases} cases were telling", telling.get());
}

/// The powers of a whole manifest for each seed that gives a valid one.
fn sampled_powers() -> impl Fn(u64) -> Option<Powers> {
    let sampler = RefCell::new(Sampler::new(intentic::SCHEMA));
    let format = intentic::types::format();
    move |seed| {
        let manifest = pruned(sampler.borrow_mut().sample(seed), &format);
        Some(format.parse(manifest.to_string()).ok()?.powers())
    }
}

#[test]
fn a_manifest_against_itself_asks_nothing() {
    let sample = sampled_powers();
    check(100, any::<u64>(), |seed| {
        let Some(powers) = sample(seed) else { return false };
        for update in [diff(Some(&powers), &powers), saved_approval(&powers).verify("it", &powers)] {
            assert_eq!(summary(&update), [""; 0]);
            assert_eq!(update.unchanged.len(), powers.iter().len());
            assert!(!update.needs_approval(Policy::Changed));
        }
        powers.iter().len() > 5
    });
}

#[test]
fn added_and_removed_swap_when_the_sides_do() {
    let sample = sampled_powers();
    check(100, any::<[u64; 2]>(), |seeds| {
        let [Some(one), Some(other)] = seeds.map(&sample) else { return false };
        let sets = |update: Diff| -> [BTreeSet<String>; 3] {
            let added = update.added.into_iter().map(|added| added.power).collect();
            let changed = update.changed.into_iter().map(|changed| changed.power).collect();
            [added, update.removed, changed].map(|powers| powers.iter().map(|power| power.key().to_owned()).collect())
        };
        let [added, removed, changed] = sets(diff(Some(&one), &other));
        let only_in_other = keys(&other).into_iter().filter(|key| one.get(key).is_none());
        assert_eq!(added, only_in_other.map(str::to_owned).collect());
        assert_eq!(sets(diff(Some(&other), &one)), [removed, added.clone(), changed]);
        !added.is_empty()
    });
}

/// A list and its next version, in which entries were replaced, added, dropped or swapped.
fn versions<T: Clone + std::fmt::Debug>(entry: impl Strategy<Value = T> + Clone) -> impl Strategy<Value = [Vec<T>; 2]> {
    (vec(entry.clone(), 1..5), vec((0..6_u8, any::<Index>(), entry), 1..3)).prop_map(|(old, edits)| {
        let mut new = old.clone();
        for (kind, place, entry) in edits {
            let (at, last) = (place.index(new.len()), new.len() - 1);
            match kind {
                0 => new.insert(at, entry),
                1 if last > 0 => drop(new.remove(at)),
                2 => new.swap(at, last),
                _ => new[at] = entry,
            }
        }
        [old, new]
    })
}

fn path() -> impl Strategy<Value = String> + Clone {
    vec(select(&["a", "x", "*", "*"][..]), 2..=2).prop_map(|parts| parts.join("/"))
}

fn permission() -> impl Strategy<Value = String> + Clone {
    let unusual = select(
        &[
            "a",
            "a/",
            "/a",
            "*/",
            "a/%2e.x",
            "extension/settings",
            "extension/*",
            "extension/jobs/a",
            "listeners/*/state",
            "*/*/*",
        ][..],
    );
    let path = prop_oneof![3 => path(), 1 => unusual.prop_map(str::to_owned)];
    (select(&["GET", "GET", "get", " GET ", "POST"][..]), path).prop_map(|(method, path)| format!("{method} /{path}"))
}

/// Every way to fill the wildcards of a pattern with these segments.
fn requests(pattern: &str, fillers: &[&str]) -> Vec<String> {
    match pattern.split_once('*') {
        None => vec![pattern.to_owned()],
        Some((before, after)) => {
            let endings = requests(after, fillers);
            fillers
                .iter()
                .flat_map(|filler| endings.iter().map(move |ending| format!("{before}{filler}{ending}")))
                .collect()
        }
    }
}

struct Extension {
    gates: Gates,
    powers: Powers,
}

impl Extension {
    fn new(edits: Value) -> Self {
        let envelope = json!({ "publisher": "acme", "name": "notes", "version": "1", "engines": { "intentic": "^2" }, "server": "s.js" });
        let parsed = intentic::parse(crate::support::edited(&envelope, &edits).to_string()).unwrap();
        Self { gates: Gates::of(parsed.value()), powers: parsed.powers() }
    }

    fn allows(&self, list: &str, method: &str, path: &str) -> bool {
        if list == "sandbox" { self.gates.sandbox(method, path) } else { self.gates.extension(method, path) }
            .is_allowed()
    }

    /// The diff from the old file, which the diff from its saved approval must equal.
    fn update_to(&self, new: &Self) -> Diff {
        let update = diff(Some(&self.powers), &new.powers);
        let by_lock = saved_approval(&self.powers).verify("it", &new.powers);
        for policy in [Policy::Added, Policy::Changed] {
            assert_eq!(by_lock.needs_approval(policy), update.needs_approval(policy));
        }
        update
    }
}

/// Which list of permissions changes, and how. The other list allows much, and must cover nothing.
fn permission_updates() -> impl Strategy<Value = (&'static str, [Vec<String>; 2])> {
    (select(&["sandbox", "daemon"][..]), versions(permission()))
}

fn with_permissions(list: &str, entries: &[String]) -> Extension {
    let mut permissions = json!({ "sandbox": ["GET /*/*", "POST /*/*"], "daemon": ["GET /*/*", "POST /*/*"] });
    permissions[list] = entries.into();
    Extension::new(json!({ "/permissions": permissions }))
}

#[test]
fn an_update_that_needs_no_approval_opens_no_route() {
    check(500, permission_updates(), |(list, entries)| {
        let [old, new] = entries.each_ref().map(|entries| with_permissions(list, entries));
        let update = old.update_to(&new);
        if update.needs_approval(Policy::Added) {
            return false;
        }
        let patterns = entries[1].iter().filter_map(|entry| entry.split_whitespace().nth(1));
        for path in patterns.flat_map(|pattern| requests(pattern, &["a", "x", "fresh", "settings", "", ".."])) {
            for method in ["GET", "POST"] {
                assert!(old.allows(list, method, &path) || !new.allows(list, method, &path), "{method} {path}");
            }
        }
        !update.added.is_empty()
    });
}

#[test]
fn every_witness_is_allowed_by_the_new_version_and_refused_by_the_old() {
    check(300, permission_updates(), |(list, entries)| {
        let [old, new] = entries.each_ref().map(|entries| with_permissions(list, entries));
        let update = diff(Some(&old.powers), &new.powers);
        for added in &update.added {
            let Some(witness) = &added.witness else {
                // No entry opens a listener's route, so an uncovered one may have nothing to show.
                assert!(
                    added.covered_by.is_some() || added.power.key().contains("/listeners/"),
                    "{}",
                    added.power.key()
                );
                continue;
            };
            let [method, path] = ["method", "path"].map(|part| witness[part].as_str().unwrap());
            assert!(new.allows(list, method, path) && !old.allows(list, method, path), "{witness}");
        }
        update.added.iter().any(|added| added.witness.is_some())
    });
}

fn public_route() -> impl Strategy<Value = Value> + Clone {
    let methods = prop_oneof![5 => Just(vec!["POST"]), 1 => subsequence(vec!["GET", "POST"], 1..=2)];
    (path(), methods, prop::bool::weighted(0.15)).prop_map(|(path, methods, is_guarded)| {
        json!({ "path": path, "methods": methods, "rate": if is_guarded { 1 } else { 30 } })
    })
}

/// Two routes may not share a path.
fn public_updates() -> impl Strategy<Value = [Vec<Value>; 2]> {
    versions(public_route()).prop_map(|versions| {
        versions.map(|mut routes| {
            let mut seen = BTreeSet::new();
            routes.retain(|route| seen.insert(route["path"].to_string()));
            routes
        })
    })
}

fn with_public_routes(routes: &[Value]) -> Extension {
    Extension::new(json!({ "/contributes/publicRoutes": routes }))
}

#[test]
fn unasked_each_public_request_keeps_its_protections() {
    check(1000, public_updates(), |routes| {
        let [old, new] = routes.each_ref().map(|routes| with_public_routes(routes));
        let update = old.update_to(&new);
        if update.needs_approval(Policy::default()) {
            return false;
        }
        for path in requests("*/*", &["a", "x", "fresh"]) {
            for method in ["GET", "POST"] {
                let Some(now) = new.gates.public(method, &path) else { continue };
                let rate = |route: &Value| route["rate"].as_u64().unwrap();
                let before = old.gates.public(method, &path).map(|position| rate(&routes[0][position]));
                assert!(before >= Some(rate(&routes[1][now])), "{method} {path}");
            }
        }
        routes[0] != routes[1]
    });
}

#[test]
fn every_public_witness_lands_only_in_the_new_version() {
    check(200, public_updates(), |routes| {
        let [old, new] = routes.each_ref().map(|routes| with_public_routes(routes));
        let witnesses: Vec<Value> =
            diff(Some(&old.powers), &new.powers).added.into_iter().filter_map(|added| added.witness).collect();
        for path in witnesses.iter().map(|witness| witness["path"].as_str().unwrap()) {
            let lands = |extension: &Extension| {
                ["GET", "POST"].iter().any(|method| extension.gates.public(method, path).is_some())
            };
            assert!(lands(&new) && !lands(&old), "{path}");
        }
        !witnesses.is_empty()
    });
}

#[test]
fn an_update_that_needs_no_approval_puts_scripts_on_no_new_site() {
    let hosts = |most| subsequence(vec!["*.a.test", "x.a.test", "*.x.a.test", "y.x.a.test"], 0..=most);
    let script =
        (hosts(2), hosts(1)).prop_map(|(matches, excludes)| json!({ "matches": matches, "excludes": excludes }));
    let reaches = |scripts: &[Value], site: &str| {
        let names = |hosts: &Value| {
            let mut hosts = hosts.as_array().unwrap().iter().flat_map(Value::as_str);
            hosts.any(|host| host.strip_prefix('*').map_or(host == site, |suffix| site.ends_with(suffix)))
        };
        scripts.iter().any(|script| names(&script["matches"]) && !names(&script["excludes"]))
    };
    check(600, versions(script), |scripts| {
        let [old, new] = scripts.each_ref().map(|scripts| {
            powers(&crate::browser::format::FORMAT, &json!({ "name": "reader", "contentScripts": scripts }))
        });
        let asks = diff(Some(&old), &new).needs_approval(Policy::Added);
        assert_eq!(saved_approval(&old).verify("it", &new).needs_approval(Policy::Added), asks);
        for site in ["x.a.test", "z.a.test", "y.x.a.test", "z.x.a.test"] {
            assert!(asks || reaches(&scripts[0], site) || !reaches(&scripts[1], site), "{site}");
        }
        !asks && scripts[0] != scripts[1]
    });
}
