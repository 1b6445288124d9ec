//! One test for each thing that the format declares.

use declarant::{Diff, Lock, Mode, Policy, Powers, diff};
use serde_json::{Value, json};

fn manifest(mut fields: Value) -> String {
    fields["id"] = "demo".into();
    fields["version"] = "1".into();
    fields.to_string()
}

fn powers(fields: Value) -> Powers {
    hub::format().parse(manifest(fields)).unwrap().powers()
}

fn update(old: Value, new: Value) -> Diff {
    diff(Some(&powers(old)), &powers(new))
}

fn hosts(hosts: &[&str], except: &[&str]) -> Value {
    json!({ "network": { "hosts": hosts, "except": except } })
}

fn listening(ranges: &[(u64, u64)]) -> Value {
    let ranges: Value = ranges.iter().map(|(first, last)| json!({ "first": first, "last": last })).collect();
    json!({ "network": { "listen": ranges } })
}

#[test]
fn every_named_rule_and_scope_has_its_code() {
    assert_eq!(hub::format().unsupplied(), [""; 0]);
}

#[test]
fn a_wildcard_covers_the_hosts_below_it_and_no_others() {
    let narrowed = update(hosts(&["*.sky.example"], &[]), hosts(&["api.sky.example"], &[]));
    assert_eq!(narrowed.added[0].covered_by.as_deref(), Some("net:*.sky.example"));
    assert!(!narrowed.needs_approval(Policy::default()));

    let beside = update(hosts(&["*.sky.example"], &[]), hosts(&["bluesky.example"], &[]));
    assert_eq!(beside.added[0].witness, Some(json!({ "host": "bluesky.example" })));
    assert!(beside.needs_approval(Policy::default()));
}

#[test]
fn losing_an_exception_asks_and_gaining_one_does_not() {
    let (open, restricted) = (hosts(&["*.sky.example"], &[]), hosts(&["*.sky.example"], &["ads.sky.example"]));
    assert!(!update(open.clone(), restricted.clone()).needs_approval(Policy::default()));
    assert!(update(restricted.clone(), hosts(&["ads.sky.example"], &[])).needs_approval(Policy::default()));

    let lifted = update(restricted, open);
    assert_eq!(lifted.lifted[0].restriction.key(), "except:ads.sky.example");
    assert!(lifted.needs_approval(Policy::default()));
}

#[test]
fn control_implies_reading_the_same_devices() {
    let devices = |access: &str, kind: &str| json!({ "devices": { access: [kind] } });
    let reads = update(devices("control", "lights"), devices("read", "lights"));
    assert_eq!(reads.added[0].covered_by.as_deref(), Some("control:lights"));
    assert!(update(devices("control", "lights"), devices("read", "locks")).needs_approval(Policy::default()));
    assert!(update(devices("read", "lights"), devices("control", "lights")).needs_approval(Policy::default()));
}

#[test]
fn notifications_hold_nothing_back_and_are_granted_only_by_name() {
    let (asked, mut lock) = (powers(json!({ "notify": true })), Lock::default());
    lock.approve("demo", &asked).unwrap();
    assert!(!lock.verify("demo", &asked).needs_approval(Policy::default()));
    assert!(lock.granted("demo", &asked, Policy::default()).is_empty());

    lock.approve_also("demo", &asked, &["notify"]).unwrap();
    assert_eq!(lock.granted("demo", &asked, Policy::default())[0].key(), "notify");
}

#[test]
fn neighbouring_port_ranges_cover_one_that_spans_them() {
    let spanning = listening(&[(8005, 8015)]);
    assert!(!update(listening(&[(8010, 8019), (8000, 8009)]), spanning.clone()).needs_approval(Policy::default()));

    let over_a_gap = update(listening(&[(8000, 8009), (8011, 8019)]), spanning);
    assert_eq!(over_a_gap.added[0].witness, Some(json!({ "port": 8010 })));
    assert!(over_a_gap.needs_approval(Policy::default()));
}

#[test]
fn a_range_cannot_descend() {
    let report = hub::format().check(manifest(listening(&[(8000, 8000), (9001, 9000)])), Mode::Lenient);
    let found: Vec<_> = report.diagnostics().iter().map(|problem| (&*problem.code, &*problem.pointer)).collect();
    assert_eq!(found, [("ports-descend", "/network/listen/1/last")]);
}

#[test]
fn a_newer_kind_of_device_is_skipped_by_the_hub_and_refused_for_the_author() {
    let text = manifest(json!({ "devices": { "control": ["sprinklers", "lights"] } }));
    let parsed = hub::format().parse(&text).unwrap();
    assert_eq!(parsed.power_keys(), ["control:lights"]);
    assert_eq!(parsed.ignored().collect::<Vec<_>>(), ["/devices/control/0"]);
    assert!(!hub::format().check(&text, Mode::Strict).is_valid());
}
