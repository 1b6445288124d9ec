//! The verdicts on random schemas, against those of the `jsonschema` crate.

use declarant::{Format, Mode, Shape};

use super::random::{Draft, Random};

const VALUES_PER_SCHEMA: usize = 24;

#[test]
fn random_schemas_get_the_verdicts_of_jsonschema() {
    let (mut accepted, mut refused) = (0, 0);
    for seed in super::seeds(1500) {
        let mut random = Random::new(seed, Draft::ALL[seed as usize % Draft::ALL.len()]);
        let schema = random.schema();
        let oracle = jsonschema::validator_for(&schema).unwrap_or_else(|error| panic!("{error} in {schema}"));
        let shape = Shape::from_schema(schema.to_string()).unwrap_or_else(|error| panic!("{error} in {schema}"));
        let format: Format = Format::new(shape);
        for _ in 0..VALUES_PER_SCHEMA {
            let value = random.value(2);
            let report = format.check(value.to_string(), Mode::Strict);
            assert_eq!(report.is_valid(), oracle.is_valid(&value), "seed {seed}: {value}\nunder {schema}\n{report}");
            if report.is_valid() {
                accepted += 1;
                let lenient = format.check(value.to_string(), Mode::Lenient);
                assert!(lenient.is_valid(), "seed {seed}: a host refuses {value}\nunder {schema}\n{lenient}");
            } else {
                refused += 1;
            }
        }
    }
    println!("{accepted} accepted and {refused} refused by both");
    assert!(accepted > refused / 4 && refused > accepted / 4, "too one-sided: {accepted} accepted, {refused} refused");
}
