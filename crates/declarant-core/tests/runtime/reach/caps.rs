//! Numbers that an update may lower.

use declarant_core::{Format, Policy, diff};
use serde_json::{Value, json};

use super::{asks, power};
use crate::support::{closed, from_schema, list_of, powers, text, with};

fn cap(key: &str, settings: Value) -> Value {
    power(json!({ "type": ["integer", "null"] }), key, settings)
}

fn with_cap(settings: Value) -> Format {
    from_schema(&closed(json!({ "jobs": cap("jobs:{$value}", settings) })))
}

#[test]
fn leaving_a_cap_out_asks() {
    let (format, old) = (with_cap(json!({ "scope": "ordered" })), json!({ "jobs": 4 }));
    assert!(asks(&format, &old, json!({})));
    assert!(asks(&format, &old, json!({ "jobs": null })));
    assert!(!asks(&format, &old, json!({ "jobs": 2 })));
    assert!(!asks(&format, &json!({}), json!({})));
}

#[test]
fn a_format_may_say_what_no_number_means() {
    let old = json!({ "jobs": 4 });
    assert!(!asks(&with_cap(json!({ "scope": { "name": "ordered", "absent": 1 } })), &old, json!({})));
    assert!(!asks(&with_cap(json!({ "scope": "ordered", "when": "$value exists" })), &old, json!({})));
}

#[test]
fn only_the_entry_that_loses_its_cap_asks() {
    for key in ["memory:{$value}", "memory:{name}:{$value}"] {
        let job = closed(json!({ "name": text(), "memory": cap(key, json!({ "scope": "ordered" })) }));
        let format = from_schema(&list_of(power(job, "job:{name}", json!({}))));
        let job = |name: &str, memory: Option<u32>| json!({ "name": name, "memory": memory });
        let old = json!([job("a", Some(4)), job("b", Some(4)), job("c", None)]);
        assert!(asks(&format, &old, json!([job("a", Some(4)), job("b", None), job("c", None)])), "{key}");
        assert!(!asks(&format, &old, json!([job("a", Some(4)), job("b", Some(4))])), "{key}");
        assert!(!asks(&format, &old, json!([job("a", Some(4))])), "{key}");
        let old = json!([job("a", Some(4)), job("c", None)]);
        assert!(!asks(&format, &old, json!([job("a", Some(2)), job("c", None)])), "{key}");
    }
}

#[test]
fn a_number_may_stand_for_another() {
    let format = with_cap(json!({ "scope": { "name": "ordered", "aliases": { "0": 1000 } } }));
    assert!(asks(&format, &json!({ "jobs": 600 }), json!({ "jobs": 0 })));
    assert!(!asks(&format, &json!({ "jobs": 0 }), json!({ "jobs": 600 })));
}

#[test]
fn the_owner_reads_what_null_stands_for_and_what_is_implied() {
    let scope = json!({ "name": "ordered", "absent": 100 });
    let format = from_schema(&closed(json!({
        "jobs": { "type": ["integer", "null"], "x-power": { "key": "jobs:{$value}", "sentence": "runs {$value} jobs", "scope": scope } },
        "root": { "type": "boolean", "x-power": { "key": "root", "sentence": "runs as root", "implies": "jobs:500" } },
    })));
    let update = diff(None, &powers(&format, &json!({ "jobs": null, "root": true })));
    let sentences: Vec<String> = update.reasons(Policy::default()).into_iter().map(|reason| reason.sentence).collect();
    assert_eq!(sentences, ["It runs 100 jobs.", "It runs as root. With that, it runs 500 jobs."]);
}

#[test]
fn a_cap_is_lost_with_the_object_around_it() {
    let mut limits = closed(json!({ "jobs": cap("jobs:{../name}:{$value}", json!({ "scope": "ordered" })) }));
    limits["type"] = json!(["object", "null"]);
    for limits in [with(limits.clone(), "required", json!(["jobs"])), limits] {
        let format = from_schema(&closed(json!({ "run": closed(json!({ "name": text(), "limits": limits })) })));
        let old = json!({ "run": { "name": "a", "limits": { "jobs": 4 } } });
        assert!(asks(&format, &old, json!({ "run": { "name": "a" } })));
        assert!(asks(&format, &old, json!({ "run": { "name": "a", "limits": null } })));
        assert!(!asks(&format, &old, json!({ "run": { "name": "a", "limits": { "jobs": 2 } } })));
    }
    let jobs = closed(json!({ "jobs": cap("jobs:{$value}", json!({ "scope": "ordered" })) }));
    let format = from_schema(&closed(json!({ "run": closed(json!({ "limits": jobs })) })));
    assert!(asks(&format, &json!({ "run": { "limits": { "jobs": 4 } } }), json!({})));
    assert!(!asks(&format, &json!({ "run": { "limits": {} } }), json!({})));
}

#[test]
fn a_cap_goes_quietly_with_the_power_that_it_caps() {
    let mut worker = closed(json!({ "jobs": cap("jobs:{$value}", json!({ "scope": "ordered" })) }));
    worker["type"] = json!(["object", "null"]);
    let format = from_schema(&closed(json!({ "worker": power(worker, "worker", json!({})) })));
    let old = json!({ "worker": { "jobs": 4 } });
    assert!(!asks(&format, &old, json!({})) && !asks(&format, &old, json!({ "worker": null })));
    assert!(asks(&format, &old, json!({ "worker": {} })));
}

#[test]
fn a_cap_is_lost_to_another_member_of_a_union() {
    let number = |key: &str| power(json!({ "type": "integer" }), key, json!({ "scope": "ordered" }));
    let format = from_schema(&closed(json!({ "jobs": { "anyOf": [number("jobs:{$value}"), { "const": "any" }] } })));
    assert!(asks(&format, &json!({ "jobs": 4 }), json!({ "jobs": "any" })));
    assert!(asks(&format, &json!({ "jobs": 4 }), json!({})));
    assert!(!asks(&format, &json!({ "jobs": 4 }), json!({ "jobs": 3 })));

    let member = |fields: Value| with(closed(fields), "required", json!(["kind", "name"]));
    let capped =
        member(json!({ "kind": { "const": "capped" }, "name": text(), "jobs": number("jobs:{name}:{$value}") }));
    let free = member(json!({ "kind": { "const": "free" }, "name": text() }));
    let format = from_schema(&list_of(json!({ "oneOf": [capped, free] })));
    let old = json!([{ "kind": "capped", "name": "a", "jobs": 4 }, { "kind": "free", "name": "b" }]);
    assert!(asks(&format, &old, json!([{ "kind": "free", "name": "a" }])));
    assert!(!asks(&format, &old, json!([{ "kind": "free", "name": "b" }])));
}

#[test]
fn an_object_that_becomes_null_is_not_said_to_have_been_absent() {
    let quota = closed(json!({ "jobs": cap("jobs:{$value}", json!({ "scope": "ordered" })) }));
    let format = from_schema(&closed(json!({ "quota": with(quota, "type", json!(["object", "null"])) })));
    let [old, new] = [json!({ "jobs": 4 }), Value::Null].map(|quota| powers(&format, &json!({ "quota": quota })));
    let [change] = &diff(Some(&old), &new).unwatched[..] else { panic!("one change is listed") };
    assert_eq!((&change.old, &change.new), (&Some(json!({ "jobs": 4 })), &Some(Value::Null)));
}
