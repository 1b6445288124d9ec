//! The checker against the `jsonschema` crate, on each published schema.

use declarant::{Format, FromChecked, Mode};
use serde::Serialize;
use serde_json::Value;

use crate::samples::{Sampler, pruned};

const MUTATIONS_PER_SAMPLE: usize = 10;

/// `format` has no hand-written rule, since a schema cannot say those.
pub fn check_agreement<T: FromChecked + Serialize>(schema: &str, format: &Format<T>, samples: u64) {
    let oracle =
        jsonschema::options().should_validate_formats(false).build(&serde_json::from_str(schema).unwrap()).unwrap();
    let rules: Vec<&str> = format.shape().codes().iter().map(|code| code.name).collect();
    let mut sampler = Sampler::new(schema);
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..samples {
        let whole = sampler.sample(seed);
        let sample = if rules.is_empty() { whole.clone() } else { pruned(whole.clone(), format) };
        let unpruned = (whole != sample).then_some(whole);
        let mutants = (0..MUTATIONS_PER_SAMPLE).map(|_| {
            let mut mutant = sample.clone();
            sampler.mutate(&mut mutant);
            mutant
        });
        for document in mutants.collect::<Vec<_>>().into_iter().chain([sample]).chain(unpruned) {
            let text = document.to_string();
            match (
                format.inspect(declarant::Document::from_json(&text).unwrap(), Mode::Strict),
                oracle.is_valid(&document),
            ) {
                (Ok(parsed), true) => {
                    accepted += 1;
                    let typed = serde_json::to_value(parsed.value()).unwrap();
                    assert!(holds_all(&typed, &document), "seed {seed}: {text}\nbecame {typed}");
                    assert_eq!(parsed.ignored().count(), 0, "seed {seed}: {text}");
                    assert!(format.check(&text, Mode::Lenient).is_valid(), "seed {seed}: {text}");
                }
                (Ok(_), false) => panic!("seed {seed}: we accept {text}\n{}", oracle.validate(&document).unwrap_err()),
                (Err(report), is_valid) => {
                    // JSON Schema has no keyword for `x-unique-by`, and can restate only some declared rules.
                    let mut errors =
                        report.diagnostics().iter().filter(|found| found.severity == declarant::Severity::Error);
                    let only_ours =
                        errors.all(|found| found.code == "duplicate-entry" || rules.contains(&found.code.as_str()));
                    assert!(!is_valid || only_ours, "seed {seed}: we refuse {text}\n{report}");
                    refused += u64::from(!is_valid);
                }
            }
        }
    }
    println!("{accepted} accepted and {refused} refused by both");
    assert!(accepted > samples && refused > samples, "too one-sided: {accepted} accepted, {refused} refused");
}

/// Equal, except that `1.0` is `1`, and that Rust holds a field that is `null` as it does an absent one.
fn holds_all(typed: &Value, written: &Value) -> bool {
    match (typed, written) {
        (Value::Object(ours), Value::Object(theirs)) => {
            ours.keys().chain(theirs.keys()).all(|name| holds_all(&typed[name], &written[name]))
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ours, theirs)| holds_all(ours, theirs))
        }
        (Value::Number(ours), Value::Number(theirs)) => ours.as_f64() == theirs.as_f64(),
        _ => typed == written,
    }
}

macro_rules! agreement {
    ($($format:ident: $samples:literal,)+) => {$(
        #[test]
        fn $format() {
            use declarant_generated::$format::{SCHEMA, format};
            check_agreement(SCHEMA, &format(), $samples);
        }
    )+};
}

agreement! {
    intentic: 400,
    mcp: 60,
    plan_marshall: 60,
    plan_marshall_domain: 60,
    plan_marshall_module: 60,
    skill_map_action: 60,
    skill_map_extension: 60,
    skill_map_findings: 60,
}
