//! What an operator adds to a format: denied and pinned powers, and pinned files.

use declarant::{FileChangeKind, Format, Mode, PathKind, Policy, Powers, diff, file_hash};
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
