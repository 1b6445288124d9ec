//! The lock and the verdict grow with the manifest, and not with its square. Memory is measured by `tools/limits`.

use declarant_core::RestrictionListing;
use declarant_core::{Policy, diff, limits};
use serde_json::{Value, json};

use super::{power, restricts};
use crate::support::{closed, from_schema, list_of, powers, saved_approval, text};

fn names(start: &str, count: usize) -> Vec<String> {
    (0..count).map(|number| format!("{start}{number}")).collect()
}

#[track_caller]
fn assert_grows_linearly(schema: &Value, manifest: impl Fn(usize) -> Value) {
    let format = from_schema(schema);
    let size = |count| {
        let requested = powers(&format, &manifest(count));
        let lock = saved_approval(&requested);
        assert!(!lock.verify("it", &requested).needs_approval(Policy::Changed));
        lock.to_json().len() + diff(None, &requested).to_json(Policy::Added).to_string().len()
    };
    let (small, large) = (size(100), size(400));
    assert!(large < 5 * small, "four times the manifest took {large} bytes against {small}");
}

#[test]
fn restrictions_are_held_once() {
    let deny = || list_of(restricts(text(), "not:{$value}", json!({ "family": "net" })));
    let hosts = list_of(power(text(), "net:{$value}", json!({ "family": "net" })));
    let schema = closed(json!({ "hosts": hosts, "deny": deny() }));
    assert_grows_linearly(&schema, |count| json!({ "hosts": names("h", count), "deny": names("x", count) }));

    let schema = list_of(power(closed(json!({ "deny": deny() })), "net", json!({})));
    assert_grows_linearly(&schema, |count| names("x", count).iter().map(|name| json!({ "deny": [name] })).collect());
}

#[test]
fn a_report_repeats_restrictions_only_up_to_a_point() {
    let format = from_schema(&closed(json!({
        "hosts": list_of(power(text(), "net:{$value}", json!({ "family": "net" }))),
        "deny": list_of(restricts(text(), "not:{$value}", json!({ "family": "net" })))
    })));
    let requested = powers(&format, &json!({ "hosts": names("h", 200), "deny": names("x", 1000) }));
    let mut listing = RestrictionListing::default();
    let listed: Vec<_> = requested.iter().map(|power| listing.of(power)).collect();
    assert_eq!([0, 1, 199].map(|position| listed[position].len()), [1000, 1000, 1]);
    assert_eq!(listed[199][0].sentence(), "has the restrictions listed for net:h0");
}

#[test]
fn a_watched_value_is_held_once() {
    let runs = list_of(power(text(), "run:{$value}", json!({ "watch": "env" })));
    let schema = closed(json!({ "env": list_of(text()), "runs": runs }));
    assert_grows_linearly(&schema, |count| json!({ "env": names("variable", count), "runs": names("r", count) }));
}

#[test]
fn a_manifest_whose_powers_would_not_fit_is_refused() {
    let each = json!({ "each": { "one": "names", "other": "names" } });
    let pairs = closed(json!({ "names": power(list_of(text()), "{$one}:{$other}", each) }));
    let under_a_name =
        json!({ "type": "object", "additionalProperties": list_of(power(text(), "{$key}:{$value}", json!({}))) });
    for (schema, manifest) in [
        (pairs, json!({ "names": names("n", limits::POWERS.isqrt() + 1) })),
        (under_a_name, json!({ "k".repeat(20_000): names("v", 2000) })),
    ] {
        let report = from_schema(&schema).parse(manifest.to_string()).unwrap_err();
        assert_eq!(report.diagnostics()[0].code, "too-many-powers");
    }
}

#[test]
fn problems_under_one_long_key_do_not_each_repeat_it() {
    let format = from_schema(&closed(json!({ "map": { "type": "object", "additionalProperties": list_of(text()) } })));
    let long = "k".repeat(1_000_000);
    let report = format.parse(json!({ "map": { &long: vec![0; 100] } }).to_string()).unwrap_err();
    assert_eq!(report.diagnostics()[0].pointer, format!("/map/{long}/0"));
    assert_eq!(report.diagnostics()[99].pointer, "/map");
}
