//! Powers, updates and locks on random formats, judged by a host that is written apart from the diff.
//!
//! `DECLARANT_SEEDS=300..20000` tries the formats of those seeds instead of the usual ones.

mod entries;
mod host;
mod kinds;
mod manifests;
mod model;
mod schema;
mod table;

use std::collections::BTreeMap;

use declarant_core::{Diff, Format, Lock, Mode, Policy, Shape, Syntax, diff};
use fastrand::Rng;
use serde_json::Value;

use crate::support::{keys, powers, saved_approval, summary};
use host::{Allowed, allowed};
use manifests::Author;
use model::Model;

const USUAL_SEEDS: &str = "0..300";

struct Trial<'a> {
    seed: u64,
    model: &'a Model,
    schema: Value,
    format: Format,
    author: Author<'a>,
}

impl Trial<'_> {
    fn describe(&self, old: &Value, new: &Value) -> String {
        format!("seed {}\nschema {}\nold {old}\nnew {new}", self.seed, self.schema)
    }
}

fn for_each_format(mut test: impl FnMut(&mut Trial<'_>)) {
    let seeds = std::env::var("DECLARANT_SEEDS").unwrap_or_else(|_| USUAL_SEEDS.to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let mut rng = Rng::with_seed(seed);
        let model = Model::random(&mut rng);
        let schema = schema::schema(&model);
        let shape = Shape::from_schema(schema.to_string()).unwrap_or_else(|errors| panic!("{errors:?}\nin {schema}"));
        assert_eq!(shape.notes(), [], "in {schema}");
        // Half of the formats are judged as generated code would have them.
        let shape = if seed % 2 == 0 { shape } else { Shape::from_ready(&shape.to_ready().unwrap()).unwrap() };
        test(&mut Trial {
            seed,
            model: &model,
            schema,
            format: Format::new(shape),
            author: Author { model: &model, rng },
        });
    }
}

/// The ways in which an update passed although its keys alone would have asked.
fn proofs(update: &Diff, old: &declarant_core::Powers, new: &declarant_core::Powers) -> [(&'static str, bool); 4] {
    let covered = || update.added.iter().filter(|added| added.covered_by.is_some());
    let lost_restriction = new
        .iter()
        .filter_map(|power| Some((old.get(power.key())?, power)))
        .any(|(old, new)| old.restrictions().any(|lost| new.restrictions().all(|kept| kept.key() != lost.key())));
    [
        ("a covered power", covered().count() > 0),
        ("a covered pairing", covered().any(|added| added.power.value("$a").is_some())),
        ("a power that is only listed", update.added.iter().any(|added| !added.power.asks())),
        ("a restriction that was replaced, or did not matter", lost_restriction),
    ]
}

#[test]
fn every_widening_asks() {
    let mut seen = BTreeMap::<&str, usize>::new();
    for_each_format(|trial| {
        for _ in 0..3 {
            let old = trial.author.manifest();
            let (before, was_allowed) = (powers(&trial.format, &old), allowed(trial.model, &old));
            let lock = saved_approval(&before);
            for _ in 0..10 {
                let new = trial.author.edited(&old);
                let after = powers(&trial.format, &new);
                let gained = allowed(trial.model, &new).difference(&was_allowed).next().cloned();
                let updates = [diff(Some(&before), &after), lock.verify("it", &after)];
                let [by_file, by_lock] = updates.each_ref().map(|update| update.needs_approval(Policy::Added));
                let story = || format!("{:?}\n{}", updates.each_ref().map(summary), trial.describe(&old, &new));
                assert!(gained.is_none() || (by_file && by_lock), "{gained:?} came unasked: {}", story());
                let has_optional = before.iter().any(|power| power.is_optional());
                assert!(by_file == by_lock || has_optional, "the lock disagrees: {}", story());
                *seen.entry("a widening").or_default() += usize::from(gained.is_some());
                for (proof, was_used) in proofs(&updates[0], &before, &after) {
                    *seen.entry(proof).or_default() += usize::from(was_used && !by_file);
                }
            }
        }
    });
    assert!(seen.values().all(|&count| count >= 10), "the updates are too alike: {seen:?}");
}

/// Each scalar of a value, with the steps that lead to it.
fn leaves(value: &Value) -> Vec<(Vec<String>, &Value)> {
    let below: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(at, item)| (at.to_string(), item)).collect(),
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), field)).collect(),
        scalar => return vec![(Vec::new(), scalar)],
    };
    let mut found = Vec::new();
    for (step, child) in below {
        found.extend(leaves(child).into_iter().map(|(steps, leaf)| ([vec![step.clone()], steps].concat(), leaf)));
    }
    found
}

#[test]
fn every_difference_is_accounted_for() {
    let mut listed = 0;
    for_each_format(|trial| {
        let old = trial.author.manifest();
        let before = powers(&trial.format, &old);
        // Entries may move, so a leaf is known by its value and by the names on the way to it.
        let identity = |(steps, leaf): &(Vec<String>, &Value)| {
            (steps.iter().filter(|step| step.parse::<usize>().is_err()).cloned().collect::<Vec<_>>(), leaf.to_string())
        };
        let known: Vec<_> = leaves(&old).iter().map(identity).collect();
        for _ in 0..10 {
            let new = trial.author.edited(&old);
            let update = diff(Some(&before), &powers(&trial.format, &new));
            for (steps, _) in leaves(&new).into_iter().filter(|leaf| !known.contains(&identity(leaf))) {
                let pointer =
                    steps.iter().fold(String::new(), |pointer, step| declarant_core::pointer_to(&pointer, step)) + "/";
                let is_listed =
                    update.unwatched.iter().any(|change| pointer.starts_with(&format!("{}/", change.pointer)));
                let is_cosmetic = pointer.ends_with("/note/");
                let story = || format!("{pointer} in {:?}\n{}", update.unwatched, trial.describe(&old, &new));
                assert!(is_listed || is_cosmetic || host::is_judged(trial.model, &new, &steps), "{}", story());
                listed += usize::from(is_listed);
            }
        }
    });
    assert!(listed > 100, "{listed}");
}

#[test]
fn an_update_has_reasons_exactly_when_it_asks() {
    for_each_format(|trial| {
        let old = trial.author.manifest();
        let before = powers(&trial.format, &old);
        let lock = saved_approval(&before);
        for _ in 0..5 {
            let new = trial.author.edited(&old);
            let after = powers(&trial.format, &new);
            for update in [diff(Some(&before), &after), lock.verify("it", &after)] {
                let asks = [Policy::Added, Policy::Changed, Policy::Any].map(|policy| {
                    assert_eq!(
                        update.reasons(policy).is_empty(),
                        !update.needs_approval(policy),
                        "{}",
                        trial.describe(&old, &new)
                    );
                    update.needs_approval(policy)
                });
                assert!(asks.is_sorted(), "a stricter policy asks less: {}", trial.describe(&old, &new));
            }
        }
        assert!(!lock.verify("it", &before).needs_approval(Policy::Any), "{}", trial.describe(&old, &old));
    });
}

#[test]
fn manifests_with_one_fingerprint_store_the_same_approval() {
    let mut alike = 0;
    for_each_format(|trial| {
        let old = trial.author.manifest();
        let before = powers(&trial.format, &old);
        let stored = |requested: &declarant_core::Powers| {
            let mut lock = saved_approval(requested);
            let optional: Vec<&str> =
                requested.iter().filter(|power| power.is_optional()).map(|power| power.key()).collect();
            lock.approve_also("it", requested, &optional).unwrap();
            lock.to_json()
        };
        for new in [trial.author.rearranged(&old), trial.author.edited(&old), trial.author.edited(&old)] {
            // JSON is YAML too, which is read by other code.
            let after = trial.format.parse_in(Syntax::Yaml, new.to_string(), Mode::Lenient).unwrap().powers();
            let is_alike = before.fingerprint() == after.fingerprint();
            assert_eq!(is_alike, stored(&before) == stored(&after), "{}", trial.describe(&old, &new));
            alike += usize::from(is_alike && old != new);
        }
    });
    assert!(alike > 100, "{alike}");
}

#[test]
fn another_order_or_another_note_changes_nothing() {
    for_each_format(|trial| {
        let old = trial.author.manifest();
        let new = trial.author.rearranged(&old);
        let (before, after) = (powers(&trial.format, &old), powers(&trial.format, &new));
        assert_eq!(summary(&diff(Some(&before), &after)), [""; 0], "{}", trial.describe(&old, &new));
        let by_lock = saved_approval(&before).verify("it", &after);
        assert!(!by_lock.needs_approval(Policy::Changed), "{:?}\n{}", summary(&by_lock), trial.describe(&old, &new));
    });
}

#[test]
fn the_quick_keys_and_the_saved_lock_agree_with_the_powers() {
    for_each_format(|trial| {
        let manifest = trial.author.manifest();
        let parsed = trial.format.parse(manifest.to_string()).unwrap();
        let requested = parsed.powers();
        let mut expected = keys(&requested);
        expected.sort_unstable();
        assert_eq!(parsed.power_keys(), expected, "{}", trial.describe(&manifest, &manifest));
        let mut lock = Lock::default();
        lock.approve("it", &requested).unwrap();
        assert_eq!(Lock::from_json(lock.to_json()).unwrap().to_json(), lock.to_json());
    });
}

#[test]
fn a_denied_request_is_found_behind_any_scope_or_implication() {
    let mut tried = 0;
    for_each_format(|trial| {
        let manifest = trial.author.manifest();
        let requested = powers(&trial.format, &manifest);
        for request in allowed(trial.model, &manifest) {
            let Allowed::Request(position, (_, request)) = request else { continue };
            let family = &trial.model.families[position];
            if family.is_one_text() && !family.has_always {
                let pattern = format!("f{position}:{request}");
                assert!(
                    !requested.denied(&[&pattern]).is_empty(),
                    "{pattern}\n{}",
                    trial.describe(&manifest, &manifest)
                );
                tried += 1;
            }
        }
    });
    assert!(tried > 100);
}
