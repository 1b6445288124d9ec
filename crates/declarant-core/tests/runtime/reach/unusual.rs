//! Less usual declarations, in which an update could gain reach without a word. They are written as
//! keywords, as a host without Rust would.

use declarant_core::{Format, Power, Powers, diff};
use serde_json::{Value, json};

use crate::support::{check_update, closed, from_schema, keys, powers, saved_approval, summary, with};

fn listing(items: Value) -> Format {
    from_schema(&closed(json!({ "list": { "type": "array", "items": items } })))
}

fn allow_or_deny() -> Format {
    listing(with(
        closed(json!({
            "effect": { "enum": ["allow", "deny"], "x-tolerant": true },
            "path": {
                "type": "string",
                "x-power": { "key": "allow:{path}", "sentence": "", "family": "path", "when": "effect == 'allow'" },
                "x-restricts": { "key": "deny:{path}", "sentence": "", "family": "path", "when": "effect == 'deny'" }
            }
        })),
        "required",
        json!(["effect", "path"]),
    ))
}

#[test]
fn an_entry_that_denies_by_a_condition_restricts_the_entries_beside_it() {
    let old = json!({ "list": [{ "effect": "allow", "path": "home" }, { "effect": "deny", "path": "home/keys" }] });
    check_update(&allow_or_deny(), &old, json!({ "/list/1": null }), &["! deny:home/keys on allow:home", "asks"]);
    check_update(&allow_or_deny(), &old, json!({ "/list": [old["list"][1], old["list"][0]] }), &[]);
}

#[test]
fn a_lenient_parse_never_drops_what_may_be_a_restriction() {
    let report = allow_or_deny().parse(r#"{ "list": [{ "effect": "forbid", "path": "home" }] }"#).unwrap_err();
    assert_eq!(report.diagnostics()[0].code, "unknown-value");

    let restricts = json!({ "key": "deny:{$value}", "sentence": "", "family": "all" });
    let format = from_schema(&closed(json!({
        "all": { "type": "boolean", "x-power": { "key": "all", "sentence": "" } },
        "deny": { "type": "array", "items": { "enum": ["camera"], "x-tolerant": true, "x-restricts": restricts } }
    })));
    assert_eq!(
        format.parse(r#"{ "all": true, "deny": ["radar"] }"#).unwrap_err().diagnostics()[0].code,
        "unknown-value"
    );
}

#[test]
fn a_restriction_cannot_be_moved_from_one_entry_to_the_next() {
    let jailed = json!({ "key": "jailed", "sentence": "", "family": "run", "when": "jailed" });
    let power = json!({ "key": "run:{name}", "sentence": "", "family": "run" });
    let entry = |name: Value| {
        with(closed(json!({ "name": name, "jailed": { "type": "boolean" } })), "x-restricts", jailed.clone())
    };
    let old = json!({ "list": [{ "name": "a", "jailed": true }, { "name": "b" }] });
    let swap = || json!({ "/list/0/jailed": null, "/list/1/jailed": true });

    let on_entry = listing(with(entry(json!({ "type": "string" })), "x-power", power.clone()));
    check_update(&on_entry, &old, swap(), &["~ run:a: jailed", "~ run:b: jailed", "! jailed on run:a", "asks"]);
    let on_field = listing(entry(json!({ "type": "string", "x-power": power })));
    check_update(&on_field, &old, swap(), &["! jailed on run:a", "asks"]);
}

#[test]
fn a_value_whose_condition_fails_is_still_watched() {
    let root = json!({ "key": "root", "sentence": "", "when": "user == 'root'" });
    let run = closed(json!({ "user": { "type": "string", "x-power": root } }));
    let format = from_schema(&with(run, "x-power", json!({ "key": "run", "sentence": "", "pinned": true })));
    check_update(&format, &json!({ "user": "nobody" }), json!({ "/user": "admin" }), &["~ run: user", "asks"]);
}

#[test]
fn an_absent_field_can_grant_a_power() {
    let write = json!({ "key": "write", "sentence": "", "when": "!readOnly" });
    let hints = with(closed(json!({ "readOnly": { "type": "boolean", "x-power": write } })), "default", json!({}));
    let format = from_schema(&closed(json!({ "hints": hints })));
    check_update(&format, &json!({ "hints": { "readOnly": true } }), json!({ "/hints": null }), &["+ write", "asks"]);
}

#[test]
fn the_name_of_a_map_entry_is_watched() {
    let map_of = |values: Value| from_schema(&json!({ "type": "object", "additionalProperties": values }));
    let format = map_of(json!({ "type": "string", "x-power": { "key": "env", "sentence": "", "pinned": true } }));
    check_update(&format, &json!({ "THEME": "x" }), json!({ "/THEME": null, "/PATH": "x" }), &["~ env: $key", "asks"]);

    let power = json!({ "key": "run:{run}", "sentence": "", "watch": "$key" });
    let format = map_of(closed(json!({ "run": { "type": "string", "x-power": power } })));
    let edits = json!({ "/onClick": null, "/onStart": { "run": "x" } });
    check_update(&format, &json!({ "onClick": { "run": "x" } }), edits, &["~ run:x: $key"]);
}

#[test]
fn two_lists_that_join_to_one_key_differ() {
    let format = from_schema(&closed(json!({
        "args": { "type": "array", "items": { "type": "string" } },
        "run": { "type": "boolean", "x-power": { "key": "run:{args| }", "sentence": "", "pinned": true } }
    })));
    let old = json!({ "run": true, "args": ["echo", "a b"] });
    check_update(&format, &old, json!({ "/args": ["echo", "a", "b"] }), &["~ run:echo a b: args", "asks"]);
}

#[test]
fn values_that_read_alike_in_a_key_differ() {
    let format = from_schema(&closed(json!({
        "user": { "type": ["string", "integer"] },
        "run": { "type": "boolean", "x-power": { "key": "run:{user}", "sentence": "", "pinned": true } }
    })));
    check_update(&format, &json!({ "run": true, "user": "0" }), json!({ "/user": 0 }), &["~ run:0: user", "asks"]);
    check_update(&format, &json!({ "run": true }), json!({ "/user": "" }), &["~ run:: user", "asks"]);
}

#[test]
fn a_restriction_in_a_map_is_lost_with_its_name() {
    let cap = json!({ "type": "integer", "x-restricts": { "key": "cap", "sentence": "", "family": "run" } });
    let format = from_schema(&closed(json!({
        "run": { "type": "boolean", "x-power": { "key": "run", "sentence": "" } },
        "caps": { "type": "object", "additionalProperties": cap }
    })));
    let old = json!({ "run": true, "caps": { "memory": 1 } });
    check_update(&format, &old, json!({ "/caps": { "logs": 1 } }), &["! cap on run", "asks"]);
    check_update(&format, &old, json!({ "/caps/logs": 1 }), &[]);
}

/// A first-match list of links, in which a bare string is a path that is turned away.
fn links_and_blocks(always: &[&str]) -> Format {
    let power = json!({ "key": "link:{path}", "sentence": "", "scope": "segments", "always": always });
    let link = with(closed(json!({ "path": { "type": "string" } })), "x-power", power);
    let list = json!({ "type": "array", "x-first-match": true, "items": { "anyOf": [link, { "type": "string" }] } });
    from_schema(&closed(json!({ "list": list })))
}

#[test]
fn a_first_match_entry_cannot_slip_past_an_entry_that_is_no_power() {
    let (format, old) = (links_and_blocks(&[]), json!({ "list": ["do/pay", { "path": "do/*" }] }));
    for list in [json!([{ "path": "do/pay" }]), json!([{ "path": "do/pay" }, "do/pay"])] {
        check_update(&format, &old, json!({ "/list": list }), &["+ link:do/pay", "- link:do/*", "asks"]);
    }
    check_update(&format, &old, json!({ "/list/1/path": "do/a" }), &["+ link:do/a within link:do/*", "- link:do/*"]);
}

#[test]
fn what_is_always_granted_gives_no_place_in_a_first_match_list() {
    let edits = json!({ "/list": [{ "path": "do/pay" }, "do/pay"] });
    check_update(&links_and_blocks(&["link:do/*"]), &json!({ "list": ["do/pay"] }), edits, &["+ link:do/pay", "asks"]);
}

#[test]
fn what_is_always_granted_does_not_undo_the_details_of_an_approved_power() {
    let call = closed(json!({ "route": { "type": "string" }, "confirm": { "type": "boolean" } }));
    let power = json!({ "key": "call:{route}", "sentence": "", "scope": "route", "always": "call:GET /self/*" });
    let (format, old) =
        (listing(with(call, "x-power", power)), json!({ "list": [{ "route": "GET /self/key", "confirm": true }] }));
    let respelt = ["+ call:get /self/key", "- call:GET /self/key", "asks"];
    check_update(&format, &old, json!({ "/list/0": { "route": "get /self/key" } }), &respelt);
    check_update(
        &format,
        &old,
        json!({ "/list/-": { "route": "GET /self/name" } }),
        &["+ call:GET /self/name within call:GET /self/*"],
    );
}

#[test]
fn no_values_make_two_entries_share_a_key() {
    let entry = closed(json!({ "a": { "type": "string" }, "b": { "type": "string" } }));
    let format = listing(with(entry, "x-power", json!({ "key": "p:{a}:{b}", "sentence": "" })));
    let manifest = json!({ "list": [{ "a": "x:y", "b": "z" }, { "a": "x", "b": "y:z" }, { "a": "x%3Ay", "b": "z" }] });
    assert_eq!(keys(&powers(&format, &manifest)), ["p:x%3Ay:z", "p:x:y:z", "p:x%253Ay:z"]);
}

#[test]
fn a_free_form_value_is_compared_exactly_but_for_key_order() {
    let format =
        from_schema(&closed(json!({ "input": { "x-power": { "key": "tool", "sentence": "", "pinned": true } } })));
    let parse = |text: &str| format.parse(text).unwrap().powers();
    let old = parse(r#"{ "input": { "a": 1, "b": [1, 2], "c": {} } }"#);
    let judge = |text| summary(&diff(Some(&old), &parse(text)));
    assert_eq!(judge(r#"{ "input": { "c": {}, "b": [1.0, 2], "a": 1e0 } }"#), [""; 0]);
    assert_eq!(judge(r#"{ "input": { "a": 1, "b": [2, 1], "c": {} } }"#), ["~ tool: b", "asks"]);
    assert_eq!(judge(r#"{ "input": { "a": 1, "b": [1, 2] } }"#), ["~ tool: c", "asks"]);
}

#[test]
fn a_member_without_the_scope_covers_nothing_by_it() {
    let format = from_schema(&closed(json!({
        "file": { "type": "string", "x-power": { "key": "file:{$value}", "sentence": "", "family": "fs" } },
        "tree": { "type": "string", "x-power": { "key": "tree:{$value}", "sentence": "", "family": "fs", "scope": "prefix" } }
    })));
    check_update(&format, &json!({ "file": "notes" }), json!({ "/tree": "notes/" }), &["+ tree:notes/", "asks"]);
}

fn merged_links(links: Value) -> Powers {
    let link = json!({ "type": "string", "x-power": { "key": "link:{$value}", "sentence": "", "scope": "segments" } });
    let format = from_schema(&json!({ "type": "array", "x-first-match": true, "items": link }));
    let mut all = format.no_powers();
    all.merge(powers(&format, &links), "app/");
    all
}

#[test]
fn merged_first_match_entries_keep_their_places() {
    let update = diff(Some(&merged_links(json!(["a/x/*", "*/*/y"]))), &merged_links(json!(["a/*/y", "a/x/*"])));
    assert!(summary(&update).contains(&"+ app/link:a/*/y".to_owned()), "{:?}", summary(&update));
}

#[test]
fn one_page_of_a_list_removes_and_replaces_nothing() {
    let mut page = merged_links(json!(["a/x"]));
    page.mark_partial();
    assert_eq!(summary(&diff(Some(&merged_links(json!(["a/*"]))), &page)), ["+ app/link:a/x", "asks"]);
}

#[test]
fn what_code_supplies_is_judged_like_the_rest() {
    let format = from_schema(&json!({ "type": "null" }));
    let supplied = |power: Power, prompt: &str| {
        let mut powers = format.no_powers();
        powers.add(power.pinned());
        assert!(powers.add_detail("agent", "prompt", prompt));
        powers
    };
    let agent = || Power::new("agent", "instructs an agent");
    let lock = saved_approval(&supplied(agent().with_restriction("offline", "stays offline"), "Sum up."));
    let judge = |power, prompt| summary(&lock.verify("it", &supplied(power, prompt)));
    assert_eq!(judge(agent().with_restriction("offline", "is offline"), "Sum up."), [""; 0]);
    assert_eq!(judge(agent().with_restriction("offline", ""), "Send it."), ["~ agent: prompt", "asks"]);
    assert_eq!(judge(agent(), "Sum up."), ["! offline on agent", "asks"]);
}

#[test]
fn the_sentence_of_a_shared_key_stays_short_and_admits_to_more() {
    let format = listing(
        json!({ "type": "string", "x-cosmetic": false, "x-power": { "key": "k", "sentence": "says {$value}" } }),
    );
    let many = powers(&format, &json!({ "list": (0..500).map(|n| n.to_string()).collect::<Vec<_>>() }));
    let expected = "says 0; and says 1; and says 2; and says 3; and has more entries under this key";
    assert_eq!(many.get("k").unwrap().sentence(), expected);
}
