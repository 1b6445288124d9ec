//! Values are judged, and not their spelling in a key.

use declarant_core::text::visible;
use declarant_core::{Format, Policy, diff};
use serde_json::json;

use super::{asks, power, restricts};
use crate::support::{closed, from_schema, keys, list_of, powers, text, with};

fn reading() -> Format {
    let sync = |field: &str, implies: &str| {
        let fields = closed(json!({ field: { "anyOf": [text(), list_of(text())] } }));
        power(fields, field, json!({ "implies": implies }))
    };
    from_schema(&closed(json!({
        "read": list_of(power(text(), "read:{$value}", json!({ "scope": "prefix" }))),
        "note": sync("name", "read:notes/{name}/"),
        "sync": sync("dirs", "read:{dirs}")
    })))
}

#[test]
fn an_item_or_an_entry_is_there_whatever_its_value() {
    assert!(asks(&reading(), &json!({ "read": ["notes/"] }), json!({ "read": ["notes/", ""] })));
    let map =
        from_schema(&json!({ "type": "object", "additionalProperties": power(json!({}), "env:{$key}", json!({})) }));
    for empty in [json!(""), json!(null), json!(false)] {
        assert!(asks(&map, &json!({}), json!({ "PATH": empty })), "{empty}");
    }
    assert!(asks(&map, &json!({ "PATH": false }), json!({ "PATH": true })));
}

#[test]
fn an_empty_value_in_place_of_a_default_is_a_value() {
    let format = from_schema(&closed(json!({
        "limit": power(json!({ "type": ["integer", "null"], "default": 5 }), "limit:{$value}", json!({})),
        "user": power(json!({ "type": "string", "default": "nobody" }), "user:{$value}", json!({})),
        "badge": power(json!({ "type": "boolean", "default": true }), "badge", json!({})),
        "title": power(text(), "title", json!({}))
    })));
    let emptied = json!({ "limit": null, "user": "", "badge": false, "title": "" });
    assert_eq!(keys(&powers(&format, &emptied)), ["limit:null", "user:"]);
}

#[test]
fn a_climb_is_seen_however_it_is_written() {
    let old = json!({ "read": ["notes/"], "note": { "name": "a" } });
    for path in ["notes/..%2fkeys", "notes/%2E%2E/keys", "notes/..%255ckeys"] {
        assert!(asks(&reading(), &old, with(old.clone(), "read", json!([path]))), "{path}");
    }
    assert!(asks(&reading(), &old, with(old.clone(), "note", json!({ "name": "../../etc" }))));
    assert!(!asks(&reading(), &old, with(old.clone(), "note", json!({ "name": "b/c" }))));
}

#[test]
fn a_list_in_an_implied_key_gives_a_key_for_each_item() {
    let syncing = |dirs| json!({ "read": ["notes/"], "sync": { "dirs": dirs } });
    let (old, wider) = (syncing(["notes/a", "notes/b"]), syncing(["notes/a", "/etc"]));
    assert_eq!(powers(&reading(), &wider).get("dirs").unwrap().implies(), ["read:/etc", "read:notes/a"]);
    assert!(asks(&reading(), &old, wider));
    assert!(!asks(&reading(), &old, syncing(["notes/a", "notes/c"])));
}

#[test]
fn an_absent_field_does_not_imply_the_empty_prefix() {
    let old = json!({ "sync": {} });
    assert!(asks(&reading(), &old, json!({ "sync": {}, "read": ["/etc"] })));
    assert!(asks(&reading(), &old, json!({ "sync": { "dirs": "" } })));
    assert!(asks(&reading(), &json!({ "sync": { "dirs": "notes/" } }), old));
}

#[test]
fn two_values_that_give_one_key_are_two_powers() {
    let format = from_schema(&power(closed(json!({ "args": list_of(text()) })), "exec:{args| }", json!({})));
    assert!(asks(&format, &json!({ "args": ["-c *"] }), json!({ "args": ["-c", "*"] })));

    let family = || json!({ "family": "exec" });
    let format = from_schema(&closed(json!({
        "short": power(list_of(text()), "exec:{$value| }", family()),
        "long": power(closed(json!({ "args": list_of(text()) })), "exec:{args| }", family())
    })));
    let old = json!({ "short": ["-c *"] });
    assert!(asks(&format, &old, with(old.clone(), "long", json!({ "args": ["-c", "*"] }))));
    assert!(!asks(&format, &old, with(old.clone(), "long", json!({ "args": ["-c *"] }))));
}

#[test]
fn a_deny_list_is_not_lost_behind_a_shared_key() {
    let format = from_schema(&list_of(closed(json!({
        "host": text(),
        "extra": list_of(power(text(), "net:{$value}", json!({ "family": "net" }))),
        "deny": list_of(restricts(text(), "no:{$value}", json!({ "family": "net" }))),
        "tools": list_of(power(text(), "tool:{$value}", json!({ "implies": "net:{host}" })))
    }))));
    let [a, b] = ["a", "b"].map(|host| json!({ "host": host, "tools": ["t"] }));
    let narrowed = with(a.clone(), "deny", json!(["/admin"]));
    assert!(asks(&format, &json!([narrowed, b]), json!([a, b])));
    assert!(!asks(&format, &json!([narrowed, b]), json!([b, narrowed])));
}

#[test]
fn numbers_beyond_64_bits_are_told_apart() {
    for (key, settings) in
        [("job", json!({ "pinned": true })), ("job:{uid}", json!({})), ("job", json!({ "implies": "as:{uid}" }))]
    {
        let format = from_schema(&power(
            closed(json!({ "uid": {}, "as": power(text(), "as:{$value}", json!({})) })),
            key,
            settings,
        ));
        let job = |uid: &str| format.parse(format!("{{ \"uid\": {uid} }}")).unwrap().powers();
        let asks = |uid| diff(Some(&job("18446744073709551616")), &job(uid)).needs_approval(Policy::Added);
        assert!(asks("18446744073709551617"), "{key}");
        assert!(!asks("18446744073709551616"), "{key}");
    }
}

#[test]
fn what_a_parse_passed_over_is_listed() {
    let format = from_schema(&closed(json!({
        "apis": list_of(power(json!({ "enum": ["tabs"], "x-tolerant": true }), "api:{$value}", json!({})))
    })));
    let update = diff(None, &powers(&format, &json!({ "apis": ["debugger"], "hots": [] })));
    let listed: Vec<_> = update.ignored.iter().map(|one| (one.pointer.as_str(), one.text.as_str())).collect();
    assert_eq!(listed, [("/apis/0", "debugger"), ("/hots", "hots")]);
    assert!(!update.needs_approval(Policy::Changed));
}

#[test]
fn invisible_characters_are_spelt_out_and_emoji_are_not() {
    for hidden in ['\u{34f}', '\u{3164}', '\u{2800}', '\u{200d}', '\u{fe0f}', '\u{e0100}'] {
        assert!(visible(&format!("a{hidden}.js")).is_ascii(), "{hidden:?}");
    }
    for joiner_after_hidden in ["a\u{200b}\u{200d}", "a\u{85}\u{200c}", "a\u{fe0f}\u{200d}"] {
        assert!(visible(joiner_after_hidden).is_ascii(), "{joiner_after_hidden:?}");
    }
    for (no_keycap, shown) in [
        ("\u{200c}\u{20e3}", "\\u{200c}\u{20e3}"),
        ("1\u{200c}\u{20e3}", "1\\u{200c}\u{20e3}"),
        ("a\u{fe0f}\u{20e3}", "a\\u{fe0f}\u{20e3}"),
    ] {
        assert_eq!(visible(no_keycap), shown);
    }
    for spelt_with_joiners in ["👩\u{200d}💻", "❤\u{fe0f}\u{200d}🔥", "1\u{fe0f}\u{20e3}", "می\u{200c}روم"]
    {
        assert_eq!(visible(spelt_with_joiners), spelt_with_joiners);
    }
}
