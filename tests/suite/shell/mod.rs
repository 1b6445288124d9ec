//! A format in the manner of a desktop shell: a grant per window, deny lists, named sets and every scope.

pub mod format;

use declarant::Diff;
use serde_json::{Value, json};

use crate::support::{check_update, declared, edited, powers};
use format::{App, FORMAT};

#[track_caller]
fn check(old: Value, edits: Value, expected: &[&str]) -> Diff {
    check_update(&FORMAT, &edited(&json!({ "vendor": "acme", "name": "pad" }), &old), edits, expected)
}

fn two_grants() -> Value {
    json!({ "/grants": [
        { "windows": ["main", "prefs"], "allow": ["clipboard/*"], "deny": ["clipboard/clear"] },
        { "windows": ["preview"], "allow": ["dialog/open"] }
    ] })
}

#[test]
fn a_grant_changes_when_it_reaches_a_window_that_another_grant_opens() {
    check(two_grants(), json!({ "/grants/0/windows": ["prefs", "main"] }), &[]);
    check(two_grants(), json!({ "/grants/0/windows/-": "preview" }), &["~ allow:clipboard/*: windows"]);
}

#[test]
fn a_command_is_covered_only_for_the_same_windows() {
    check(
        two_grants(),
        json!({ "/grants/0/allow/-": "clipboard/read" }),
        &["+ allow:clipboard/read within allow:clipboard/*"],
    );
    check(
        two_grants(),
        json!({ "/grants/1/allow/-": "clipboard/read", "/grants/1/deny": ["clipboard/clear"] }),
        &["+ allow:clipboard/read", "asks"],
    );
}

#[test]
fn a_wildcard_stands_for_one_plain_segment() {
    for wider in ["clipboard/read/all", "clipboard", "clipboard/..", "clipboard/", "clipboard/**", "*/read"] {
        check(two_grants(), json!({ "/grants/0/allow/-": wider }), &[&format!("+ allow:{wider}"), "asks"]);
    }
}

#[test]
fn a_deny_moved_to_another_grant_is_lost() {
    let lifted = ["! deny:clipboard/clear on allow:clipboard/*", "asks"];
    check(two_grants(), json!({ "/grants/0/deny": null, "/grants/1/deny": ["clipboard/clear"] }), &lifted);
    check(
        two_grants(),
        json!({ "/grants/0/deny": null, "/grants/-": { "windows": [], "deny": ["clipboard/clear"] } }),
        &lifted,
    );
}

#[test]
fn a_named_set_is_judged_by_what_it_holds() {
    let old = || json!({ "/grants": [{ "windows": ["main"], "sets": ["editor"], "deny": ["clipboard/clear"] }] });
    check(old(), json!({ "/grants/0/sets": null, "/grants/0/allow": ["dialog/open", "clipboard/*"] }), &[]);
    check(
        old(),
        json!({ "/grants/0/allow": ["clipboard/read"] }),
        &["+ allow:clipboard/read within allow:clipboard/*"],
    );
    check(old(), json!({ "/grants/0/deny": [] }), &["! deny:clipboard/clear on allow:clipboard/*", "asks"]);
    check(
        json!({ "/grants": [{ "windows": ["main"], "allow": ["dialog/open"] }] }),
        json!({ "/grants/0/sets": ["editor"] }),
        &["+ allow:clipboard/*", "~ allow:dialog/open: (another entry with this key)", "asks"],
    );
}

#[test]
fn a_prefix_covers_what_begins_with_it_and_does_not_climb_out() {
    let old = || json!({ "/files/read": ["notes/"] });
    check(old(), json!({ "/files/read/-": "notes/today" }), &["+ read:notes/today within read:notes/"]);
    for outside in ["notes", "notes/../keys", "notes/%2E%2e/keys", "notes/a\\..\\..\\keys"] {
        check(old(), json!({ "/files/read/-": outside }), &[&format!("+ read:{outside}"), "asks"]);
    }
}

#[test]
fn an_implied_power_covers_by_its_own_scope() {
    let old = || json!({ "/files/write": ["notes/"] });
    check(old(), json!({ "/files/read": ["notes/today"] }), &["+ read:notes/today within write:notes/"]);
    check(old(), json!({ "/files/write/-": "notes/today" }), &["+ write:notes/today within write:notes/"]);
    check(
        json!({ "/files/read": ["notes/"] }),
        json!({ "/files/write": ["notes/today"] }),
        &["+ write:notes/today", "asks"],
    );
}

#[test]
fn a_restriction_on_an_implied_power_cannot_be_lost_in_silence() {
    let old = || json!({ "/files": { "write": ["home/"], "hidden": ["home/keys"] } });
    check(old(), json!({ "/files/hidden": null }), &["! hidden:home/keys on write:home/", "asks"]);
    check(old(), json!({ "/files": { "read": ["home/"] } }), &["+ read:home/", "- write:home/", "asks"]);
    check(
        old(),
        json!({ "/files/write": null, "/files/read": ["home/"] }),
        &["+ read:home/ within write:home/", "- write:home/"],
    );
}

#[test]
fn a_route_is_covered_by_what_is_always_granted() {
    check(json!({}), json!({ "/calls": ["get /self/name"] }), &["+ call:get /self/name within call:GET /self/*"]);
    let update = check(json!({}), json!({ "/calls": ["PUT /self/*"] }), &["+ call:PUT /self/*", "asks"]);
    assert_eq!(update.added[0].witness, Some(json!({ "method": "PUT", "path": "/self/x" })));
}

#[test]
fn a_custom_scope_sees_all_approved_powers_together() {
    let old = || json!({ "/ports": [{ "from": 80, "to": 89 }, { "from": 90, "to": 99 }] });
    check(old(), json!({ "/ports/-": { "from": 85, "to": 95 } }), &["+ listen:85-95 within listen:80-89"]);
    let update = check(old(), json!({ "/ports/-": { "from": 95, "to": 105 } }), &["+ listen:95-105", "asks"]);
    assert_eq!(update.added[0].witness, Some(json!({ "port": 100 })));
}

#[test]
fn every_overlapping_power_must_have_equal_details() {
    let old = || json!({ "/ports": [{ "from": 80, "to": 89, "public": true }, { "from": 90, "to": 99 }] });
    check(old(), json!({ "/ports/-": { "from": 85, "to": 95, "public": true } }), &["+ listen:85-95", "asks"]);
    check(
        old(),
        json!({ "/ports/-": { "from": 85, "to": 86, "public": true } }),
        &["+ listen:85-86 within listen:80-89"],
    );
}

#[test]
fn a_scope_that_no_code_supplies_covers_nothing() {
    let bare = declared::<App>();
    assert_eq!((bare.unsupplied(), FORMAT.unsupplied()), (vec!["ports"], vec![]));
    let old = json!({ "vendor": "acme", "name": "pad", "ports": [{ "from": 80, "to": 89 }] });
    check_update(&bare, &old, json!({ "/ports/-": { "from": 81, "to": 82 } }), &["+ listen:81-82", "asks"]);
}

#[test]
fn the_order_of_arguments_counts() {
    let old = json!({ "/sidecars": { "copy": ["cp", "a", "b"] } });
    check(old, json!({ "/sidecars/copy": ["cp", "b", "a"] }), &["~ sidecar:copy: copy", "asks"]);
}

#[test]
fn first_match_entries_move_freely_unless_they_overlap() {
    let [pay, any, help] =
        [json!({ "path": "do/pay", "confirm": true }), json!({ "path": "do/*" }), json!({ "path": "help" })];
    let old = || json!({ "/links": [pay, any, help] });
    let behind = |key| format!("~ link:{key}: (earlier entries that overlap it)");
    check(old(), json!({ "/links": [help, pay, any] }), &[]);
    check(old(), json!({ "/links": [any, pay, help] }), &[&behind("do/*"), &behind("do/pay")]);
    check(old(), json!({ "/links/0": null }), &["- link:do/pay", &behind("do/*")]);
}

#[test]
fn a_first_match_entry_is_replaced_one_for_one() {
    let old = || json!({ "/links": [{ "path": "do/*" }] });
    check(old(), json!({ "/links/0/path": "do/a" }), &["+ link:do/a within link:do/*", "- link:do/*"]);
    check(old(), json!({ "/links/-": { "path": "do/a" } }), &["+ link:do/a", "asks"]);
    check(
        old(),
        json!({ "/links": [{ "path": "do/a" }, { "path": "do/b" }] }),
        &["+ link:do/a within link:do/*", "+ link:do/b", "- link:do/*", "asks"],
    );
}

#[test]
fn two_apps_never_share_an_identity() {
    let identity =
        |vendor, name| powers(&FORMAT, &json!({ "vendor": vendor, "name": name })).identity().map(str::to_owned);
    assert_eq!(identity("acme", "pad").as_deref(), Some("acme.pad"));
    assert_ne!(identity("acme.pad", "pro"), identity("acme", "pad.pro"));
}
