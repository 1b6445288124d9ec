//! Generated code compiles, and loses nothing, for names and types that no built-in format has.

#[path = "generated/src/awkward/mod.rs"]
#[rustfmt::skip]
pub mod generated;
pub mod source;

use declarant_codegen::{Declaration, Generator};

#[test]
fn the_committed_code_is_what_the_generator_writes() {
    let generator = Generator::in_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/suite/awkward")).format(
        Declaration::of::<source::Awkward>("awkward", "https://example.com/awkward.schema.json")
            .typescript_at("awkward.ts"),
    );
    let touched = generator.write().unwrap();
    assert!(touched.is_empty(), "rewrote {touched:?}; review that, and run the tests again");
}

#[test]
fn the_types_hold_whatever_passes() {
    crate::oracle::check_agreement(generated::SCHEMA, &generated::format(), 60);
}

#[test]
fn a_power_is_found_at_any_depth() {
    let parsed =
        generated::format().parse_strict(r#"{ "tree": { "a": null, "b": { "c": { "d": "deep" } } } }"#).unwrap();
    assert_eq!(parsed.power_keys(), ["leaf:deep"]);
}
