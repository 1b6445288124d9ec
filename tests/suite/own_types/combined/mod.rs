//! Generated types serialise back to the document, for declarations that combine every construct.

#[path = "generated/src/combined/mod.rs"]
#[rustfmt::skip]
pub mod generated;
pub mod source;

use declarant_codegen::{Declaration, Generator};

#[test]
fn the_committed_code_is_what_the_generator_writes() {
    let generator = Generator::in_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/suite/own_types/combined"))
        .format(Declaration::of::<source::Combined>("combined", "https://example.com/combined.schema.json"));
    let touched = generator.write().unwrap();
    assert!(touched.is_empty(), "rewrote {touched:?}; review that, and run the tests again");
}

#[test]
fn every_valid_document_comes_back() {
    crate::oracle::check_agreement(generated::SCHEMA, &generated::format(), 150);
}

#[test]
fn the_text_that_comes_back_is_valid_too() {
    let mut sampler = crate::samples::Sampler::new(generated::SCHEMA);
    let format = generated::format();
    let valid = (0..150).filter_map(|seed| format.parse_strict(sampler.sample(seed).to_string()).ok());
    // A tag that is written twice shows only in text.
    let texts: Vec<String> = valid.map(|parsed| serde_json::to_string(parsed.value()).unwrap()).collect();
    assert!(texts.len() > 100, "only {} samples were valid", texts.len());
    for text in texts {
        format.parse_strict(&text).unwrap_or_else(|report| panic!("{report}\nin {text}"));
    }
}

#[test]
fn fields_are_found_by_name_whatever_the_order_of_the_schema() {
    let mut schema: serde_json::Value = serde_json::from_str(generated::SCHEMA).unwrap();
    schema.sort_all_objects();
    let sorted = schema.to_string();
    let format = declarant::Format::<generated::Combined>::new(declarant::Shape::from_schema(&sorted).unwrap());
    crate::oracle::check_agreement(&sorted, &format, 40);
}
