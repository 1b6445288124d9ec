//! A power that comes to another entry, where the entries are no powers.

use declarant_core::{Format, Policy, diff};
use serde_json::{Value, json};

use super::power;
use crate::support::{closed, from_schema, list_of, powers, text, with};

const NONE: [&str; 0] = [];

fn format() -> Format {
    let job = closed(json!({ "name": text(), "env": list_of(power(text(), "env:{$value}", json!({}))) }));
    let by_name = json!({ "type": "object", "additionalProperties": job });
    from_schema(&closed(json!({ "byName": by_name, "jobs": with(list_of(job), "x-set", true.into()) })))
}

#[track_caller]
fn listed(format: &Format, old: Value, new: Value) -> Vec<String> {
    let update = diff(Some(&powers(format, &old)), &powers(format, &new));
    assert!(!update.needs_approval(Policy::Any));
    update.unwatched.into_iter().map(|change| change.pointer).collect()
}

fn jobs(jobs: &[(&str, &[&str])]) -> Value {
    json!({ "jobs": jobs.iter().map(|(name, env)| json!({ "name": name, "env": env })).collect::<Vec<_>>() })
}

#[test]
fn a_power_that_moves_or_spreads_in_a_list_is_listed() {
    let format = format();
    let from_old = |new: &[(&str, &[&str])]| listed(&format, jobs(&[("a", &["X", "Y"]), ("b", &[])]), jobs(new));
    assert_eq!(from_old(&[("a", &["Y"]), ("b", &["X"])]), ["/jobs/1/env/0"]);
    assert_eq!(from_old(&[("a", &["X", "Y"]), ("b", &["Y"])]), ["/jobs/1/env/0"]);
    assert_eq!(from_old(&[("b", &["X", "Y"]), ("a", &[])]), ["/jobs/0/env/0", "/jobs/0/env/1"]);
    assert_eq!(from_old(&[("b", &[]), ("a", &["Y", "X"])]), NONE);
    assert_eq!(from_old(&[("a", &["Y"]), ("b", &[])]), NONE);
    assert_eq!(from_old(&[("c", &["X", "Y"]), ("b", &[])]), ["/jobs/0/name"]);
}

#[test]
fn a_power_that_comes_to_another_key_of_a_map_is_listed() {
    let (old, new) = (json!({ "byName": { "a": { "env": ["X"] } } }), json!({ "byName": { "b": { "env": ["X"] } } }));
    assert_eq!(listed(&format(), old.clone(), old.clone()), NONE);
    assert_eq!(listed(&format(), old.clone(), new.clone()), ["/byName/b/env/0"]);

    let by_job = from_schema(&closed(json!({ "byName": { "type": "object", "additionalProperties":
        closed(json!({ "env": list_of(power(text(), "env:{$key}:{$value}", json!({}))) })) } })));
    let update = diff(Some(&powers(&by_job, &old)), &powers(&by_job, &new));
    assert!(update.needs_approval(Policy::Added) && update.unwatched.is_empty());
}
