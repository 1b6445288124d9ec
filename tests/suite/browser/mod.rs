//! A format in the manner of a browser extension: hosts, optional hosts, exclusions and implied features.

pub mod format;

use declarant::{Diff, Mode, Policy};
use serde_json::{Value, json};

use crate::support::{check_update, edited, keys, powers};
use format::FORMAT;

#[track_caller]
fn check(old: Value, edits: Value, expected: &[&str]) -> Diff {
    check_update(&FORMAT, &edited(&json!({ "name": "reader" }), &old), edits, expected)
}

#[test]
fn a_wildcard_host_covers_what_is_below_it_and_nothing_else() {
    let old = || json!({ "/hosts": ["*.example.com"] });
    for inside in ["api.example.com", "a.b.example.com", "*.eu.example.com", "API.Example.com"] {
        check(old(), json!({ "/hosts/-": inside }), &[&format!("+ host:{inside} within host:*.example.com")]);
    }
    for outside in [
        "example.com",
        "badexample.com",
        "*.com",
        "*",
        "example.com.evil.test",
        "evil.test/.example.com",
        "evil.test#.example.com",
        "*evil.example.com",
        ".example.com",
    ] {
        check(old(), json!({ "/hosts/-": outside }), &[&format!("+ host:{outside}"), "asks"]);
    }
}

#[test]
fn a_wider_host_has_a_witness_that_no_approved_host_matches() {
    let approved = ["x.example.com", "x2.example.com", "x3.example.com", "x4.example.com"];
    let update =
        check(json!({ "/hosts": approved }), json!({ "/hosts/-": "*.example.com" }), &["+ host:*.example.com", "asks"]);
    assert_eq!(update.added[0].witness, Some(json!({ "host": "x5.example.com" })));
}

#[test]
fn an_optional_host_is_listed_and_holds_nothing_back() {
    check(json!({}), json!({ "/optionalHosts": ["example.org"] }), &["+ host:example.org"]);
}

#[test]
fn an_optional_host_is_no_approval_for_a_required_one() {
    let old = || json!({ "/optionalHosts": ["*.example.org"] });
    check(old(), json!({ "/hosts": ["a.example.org"] }), &["+ host:a.example.org", "asks"]);
    check(old(), json!({ "/hosts": ["*.example.org"] }), &["~ host:*.example.org: (optional)", "asks"]);
}

#[test]
fn losing_an_exclusion_asks_and_gaining_one_does_not() {
    let old = || json!({ "/hosts": ["*.example.com"], "/excludedHosts": ["bank.example.com"] });
    check(old(), json!({ "/excludedHosts": null }), &["! not-host:bank.example.com on host:*.example.com", "asks"]);
    check(old(), json!({ "/excludedHosts/-": "mail.example.com" }), &[]);
    check(old(), json!({ "/excludedHosts": null, "/hosts": null }), &["- host:*.example.com"]);
}

#[test]
fn a_narrower_host_is_covered_only_while_the_exclusions_hold() {
    let old = || json!({ "/hosts": ["*.example.com"], "/excludedHosts": ["bank.example.com"] });
    check(
        old(),
        json!({ "/hosts/0": "bank.example.com", "/excludedHosts": null }),
        &["+ host:bank.example.com", "- host:*.example.com", "asks"],
    );
    check(
        old(),
        json!({ "/hosts/0": "news.example.com" }),
        &["+ host:news.example.com within host:*.example.com", "- host:*.example.com"],
    );
}

#[test]
fn an_exclusion_belongs_to_its_own_script() {
    let old = || json!({ "/contentScripts": [{ "matches": ["*.a.test"], "excludes": ["pay.a.test"] }, { "matches": ["b.test"] }] });
    let lifted = ["! not-inject:pay.a.test on inject:*.a.test", "asks"];
    check(old(), json!({ "/contentScripts/0/excludes": null, "/contentScripts/1/excludes": ["pay.a.test"] }), &lifted);
    let twice = ["~ inject:*.a.test: (another entry with this key)", lifted[0], "asks"];
    check(old(), json!({ "/contentScripts/1/matches/-": "*.a.test" }), &twice);
    check(old(), json!({ "/contentScripts/1/matches/-": "pay.a.test" }), &["+ inject:pay.a.test", "asks"]);
}

#[test]
fn a_watched_field_is_a_detail_and_its_default_is_not() {
    let old = || json!({ "/contentScripts": [{ "matches": ["*.a.test"] }] });
    check(old(), json!({ "/contentScripts/0/world": "isolated" }), &[]);
    let update = check(old(), json!({ "/contentScripts/0/world": "main" }), &["~ inject:*.a.test: world"]);
    assert!(update.needs_approval(Policy::Changed));
    check(
        old(),
        json!({ "/contentScripts/-": { "matches": ["www.a.test"], "world": "main" } }),
        &["+ inject:www.a.test", "asks"],
    );
}

#[test]
fn one_family_does_not_cover_another() {
    check(
        json!({ "/hosts": ["*.a.test"] }),
        json!({ "/contentScripts": [{ "matches": ["www.a.test"] }] }),
        &["+ inject:www.a.test", "asks"],
    );
}

#[test]
fn what_is_implied_or_always_granted_is_covered() {
    check(json!({}), json!({ "/permissions": ["storage"] }), &["+ storage within storage"]);
    check(
        json!({ "/permissions": ["debugger"] }),
        json!({ "/permissions/0": "activeTab" }),
        &["+ active-tab within debugger", "- debugger"],
    );
    check(json!({ "/permissions": ["activeTab"] }), json!({ "/permissions/-": "tabs" }), &["+ tabs", "asks"]);
}

#[test]
fn a_pinned_power_is_never_covered_by_implication() {
    check(json!({ "/permissions": ["debugger"] }), json!({ "/policy": { "scripts": [] } }), &["+ policy", "asks"]);
}

#[test]
fn a_pinned_power_asks_on_any_change_but_a_cosmetic_one() {
    let old = || json!({ "/policy": { "scripts": ["self", "cdn.test"] } });
    check(old(), json!({ "/policy/scripts": ["cdn.test", "self", "self"], "/policy/reason": "charts" }), &[]);
    check(old(), json!({ "/policy/scripts/-": "*" }), &["~ policy: scripts", "asks"]);
    check(old(), json!({ "/policy/unheardOf": true }), &["~ policy: unheardOf", "asks"]);
}

#[test]
fn an_unknown_feature_is_dropped_for_a_host_and_grants_nothing() {
    let manifest = json!({ "name": "reader", "permissions": ["teleport", "tabs"] });
    assert_eq!(keys(&powers(&FORMAT, &manifest)), ["tabs"]);
    assert_eq!(FORMAT.parse(manifest.to_string()).unwrap().ignored().collect::<Vec<_>>(), ["/permissions/0"]);
    assert!(!FORMAT.check(manifest.to_string(), Mode::Strict).is_valid());
}
