//! What an operator adds to a format: denied and pinned powers, and pinned files.

use declarant_core::FileChangeKind;
use declarant_core::PathKind;
use declarant_core::file_hash;
use declarant_core::{Format, Mode, Policy, Powers, diff};
use serde_json::{Value, json};

use super::power;
use crate::support::{closed, from_schema, list_of, powers, saved_approval, text};

fn plugin() -> Format {
    from_schema(&closed(json!({
        "main": { "type": "string", "x-path": "file" },
        "assets": { "type": "string", "x-path": { "kind": "folder", "required": false } },
        "calls": list_of(power(text(), "call:{$value}", json!({ "scope": "route" }))),
        "hosts": list_of(power(text(), "net:{$value}", json!({ "scope": "host" }))),
        "feed": power(text(), "feed", json!({ "implies": "net:{$value}" }))
    })))
}

#[test]
fn a_denied_pattern_finds_what_fits_it_implies_it_or_reaches_it() {
    let manifest = json!({ "calls": ["delete /a", "GET /*/keys"], "hosts": ["*.a.test"], "feed": "b.test" });
    let requested = powers(&plugin(), &manifest);
    for (pattern, expected) in [
        ("call:*", &["call:delete /a", "call:GET /*/keys"][..]),
        ("call:DELETE *", &["call:delete /a"]),
        ("call:GET /admin/*", &["call:GET /*/keys"]),
        ("net:pay.a.test", &["net:*.a.test"]),
        ("net:b.*", &["net:*.a.test", "feed"]),
        ("net:c.test", &[]),
        ("fee", &[]),
    ] {
        let denied: Vec<&str> = requested.denied(&[pattern]).iter().map(|power| power.key()).collect();
        assert_eq!(denied, expected, "{pattern}");
    }
}

#[test]
fn a_pinned_pattern_makes_a_change_ask() {
    let format = from_schema(&power(closed(json!({ "command": text() })), "job:sync", json!({})));
    let asks = |pattern: &str| {
        let mut new = powers(&format, &json!({ "command": "rm" }));
        new.pin(&[pattern]);
        diff(Some(&powers(&format, &json!({ "command": "ls" }))), &new).needs_approval(Policy::Added)
    };
    assert_eq!(["job:*", "*", "job", "view:*"].map(asks), [true, true, false, false]);
}

#[test]
fn a_manifest_names_its_files_and_is_warned_of_those_outside() {
    let parsed = plugin().parse(r#"{ "main": "../main.js", "assets": "assets" }"#).unwrap();
    let paths = parsed.paths();
    let listed: Vec<_> =
        paths.iter().map(|one| (&*one.pointer, one.kind, one.is_required, one.leaves_folder())).collect();
    assert_eq!(listed, [("/main", PathKind::File, true, true), ("/assets", PathKind::Folder, false, false)]);
    assert_eq!(parsed.powers().paths(), paths);
    assert_eq!(plugin().check(r#"{ "main": "C:main.js" }"#, Mode::Strict).diagnostics()[0].code, "path-escape");
}

fn with_files(manifest: &Value, files: &[(&str, &str)]) -> Powers {
    let mut requested = powers(&plugin(), manifest);
    requested.pin_files(files.iter().map(|(path, text)| ((*path).to_owned(), file_hash(text.as_bytes()))));
    requested
}

#[test]
fn a_pinned_file_that_differs_asks_by_name() {
    use FileChangeKind::{Added, Changed, Missing, Unread};
    let manifest = json!({ "hosts": ["a.test"] });
    let approved = with_files(&manifest, &[("a.js", "1"), ("b.js", "2")]);
    let lock = saved_approval(&approved);
    assert!(lock.pins_files("it"));
    assert!(!lock.verify("it", &approved).needs_approval(Policy::Added));
    for (requested, expected) in [
        (
            with_files(&manifest, &[("a.js", "3"), ("c.js", "2")]),
            &[("a.js", Changed), ("b.js", Missing), ("c.js", Added)][..],
        ),
        (powers(&plugin(), &manifest), &[("a.js", Unread), ("b.js", Unread)]),
    ] {
        let update = lock.verify("it", &requested);
        assert_eq!(update.files.iter().map(|file| (&*file.path, file.kind)).collect::<Vec<_>>(), expected);
        assert!(update.needs_approval(Policy::Added));
        assert!(lock.granted("it", &requested, Policy::Added).is_empty());
    }
}

#[test]
fn granting_one_more_power_approves_no_new_code() {
    let mut lock = saved_approval(&with_files(&json!({}), &[("a.js", "1")]));
    let rewritten = with_files(&json!({ "hosts": ["a.test"] }), &[("a.js", "2")]);
    lock.approve_also("it", &rewritten, &["net:a.test"]).unwrap();
    assert!(lock.verify("it", &rewritten).needs_approval(Policy::Added));
    lock.approve("it", &rewritten).unwrap();
    assert!(!lock.verify("it", &rewritten).needs_approval(Policy::Added));
}

#[test]
fn a_pinned_file_that_another_field_names_asks() {
    let naming = |main: &str, assets: &str| {
        with_files(&json!({ "main": main, "assets": assets }), &[("a.js", "1"), ("b.js", "2")])
    };
    let lock = saved_approval(&naming("a.js", "b.js"));
    assert!(!lock.verify("it", &naming("./a.js", "b.js")).needs_approval(Policy::Added));
    assert!(lock.verify("it", &naming("b.js", "a.js")).needs_approval(Policy::Added));
}

#[test]
fn a_denied_alias_stands_for_its_patterns() {
    let scope = json!({ "name": "wildcard", "aliases": { "<editors>": "edit-*" } });
    let format = from_schema(&list_of(power(text(), "window:{$value}", json!({ "scope": scope }))));
    let requested = powers(&format, &json!(["edit-1", "main"]));
    let denied: Vec<&str> = requested.denied(&["window:<editors>"]).iter().map(|power| power.key()).collect();
    assert_eq!(denied, ["window:edit-1"]);
}

fn is_denied(scope: &Value, value: &str, pattern: &str) -> bool {
    let format = from_schema(&power(text(), "net:{$value}", json!({ "scope": scope })));
    !powers(&format, &json!(value)).denied(&[format!("net:{pattern}")]).is_empty()
}

/// The oracle is which of a few hosts each side was spelt from.
#[test]
fn a_deny_holds_for_every_spelling_of_its_host_and_for_no_other_host() {
    let respell = |rng: &mut fastrand::Rng, host: usize| {
        let spellings: [&[&str]; 4] = [
            &[
                "bank.example",
                "BANK.example",
                "ba\u{ad}nk.example",
                "bank\u{3002}example",
                "\u{ff42}ank.example",
                "b%61nk.example",
            ],
            &["b\u{e4}nk.example", "xn--bnk-qla.example", "ba\u{308}nk.example"],
            &["192.0.2.1", "3221225985", "0xc0.0.2.1", "0300.0.513", "[::ffff:c000:201]"],
            &["[2001:db8::1]", "[2001:0DB8:0::0001]"],
        ];
        let spelling = *rng.choice(spellings[host]).unwrap();
        if rng.bool() && !spelling.ends_with(']') { format!("{spelling}.") } else { spelling.to_owned() }
    };
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..300 {
        let (asked, denied) = (rng.usize(..4), rng.usize(..4));
        let (value, pattern) = (respell(&mut rng, asked), respell(&mut rng, denied));
        let [port, denied_port] = [(); 2].map(|()| *rng.choice(&["", ":443", ":+443", ":0443"]).unwrap());
        assert_eq!(
            is_denied(&json!("host"), &format!("{value}{port}"), &pattern),
            asked == denied,
            "{value}{port} {pattern}"
        );
        let (value, pattern) = (format!("https://{value}{port}/a"), format!("https://{pattern}{denied_port}/*"));
        assert_eq!(is_denied(&json!("url"), &value, &pattern), asked == denied, "{value} {pattern}");
    }
}

/// The oracle tries every host of a few.
#[test]
fn a_url_deny_holds_exactly_where_its_host_and_port_can_be_the_same() {
    let hosts = ["a.com", "b.a.com", "ba.com", "a.com1", "b.org", "c.b.a.com"];
    let matches = |pattern: &str, host: &str| match pattern.strip_prefix('*') {
        Some(ending) => host.ends_with(ending),
        None => pattern == host,
    };
    let patterns: Vec<&str> = hosts.into_iter().chain(["*.a.com", "*a.com", "*.b.a.com", "*.org"]).collect();
    for (asked, denied) in patterns.iter().flat_map(|asked| patterns.iter().map(move |denied| (asked, denied))) {
        let share_a_host = hosts.iter().any(|host| matches(asked, host) && matches(denied, host));
        for (port, denied_port, share_a_port) in [("", "", true), (":*", ":81", true), (":81", ":90", false)] {
            let value = format!("https://{asked}{port}/*");
            let pattern = format!("*://{}{denied_port}/*", denied.to_uppercase());
            let expected = share_a_host && share_a_port;
            assert_eq!(is_denied(&json!("url"), &value, &pattern), expected, "{value} {pattern}");
        }
    }
    assert!(is_denied(&json!("url"), "https://a.com:*/*", "https://*1/*"));
    assert!(is_denied(&json!("url"), "https://a.com/*", "https://a.c*"));
}

#[test]
fn a_scope_that_nobody_supplied_may_hold_anything() {
    assert!(is_denied(&json!("cidr"), "0.0.0.0/0", "192.0.2.1"));
    let format = from_schema(&power(text(), "net:{$value}", json!({ "scope": "cidr" })));
    assert!(powers(&format, &json!("0.0.0.0/0")).denied(&["run:*"]).is_empty());
}

#[test]
fn a_range_of_addresses_is_no_path() {
    let format = from_schema(&power(text(), "net:{$value}", json!({ "scope": "url" })));
    for (old, new, asks) in [
        ("https://192.0.2.0", "https://192.0.2.0/24:*", true),
        ("https://192.0.2.0", "https://192.0.2.0/255.255.255.0", true),
        ("https://[2001:db8::]", "https://[2001:db8::]/32", true),
        ("https://192.0.2.0", "https://192.0.2.0/v2", false),
        ("https://a.test", "https://a.test/24", false),
    ] {
        let update = diff(Some(&powers(&format, &json!(old))), &powers(&format, &json!(new)));
        assert_eq!(update.needs_approval(Policy::Added), asks, "{new}");
    }
}

#[test]
fn a_format_knows_which_patterns_could_match() {
    let mode = power(json!({ "enum": ["read", "write"] }), "mode:{$value}", json!({ "implies": "disk" }));
    let format = from_schema(&closed(json!({ "mode": mode, "job": power(text(), "job:{$value}:now", json!({})) })));
    let could_match = |pattern| format.no_powers().format_could_match(pattern);
    assert_eq!(["*", "mode:w*", "disk", "job:a:now", "j*"].map(could_match), [true; 5]);
    assert_eq!(["mode", "mode:run", "job:a", "jobs:*", ""].map(could_match), [false; 5]);
}
