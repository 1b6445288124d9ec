//! The JSON reader against `serde_json`, and the checker against `jsonschema`.
#![no_main]

use std::sync::LazyLock;

use declarant::{Document, Format, Mode, Node, Severity};
use declarant_fuzz::{assert_printable, assert_sound};
use declarant_intentic as intentic;
use jsonschema::Validator;
use serde_json::Value;

/// Without the rules that are code, which no schema can say. The one named `regex` is built in.
static SHAPE: LazyLock<Format> = LazyLock::new(|| Format::new(intentic::types::shape()).skipping_rule("regex"));
static ORACLE: LazyLock<Validator> = LazyLock::new(|| {
    let schema = serde_json::from_str(intentic::SCHEMA).unwrap();
    jsonschema::options().should_validate_formats(false).build(&schema).unwrap()
});

/// What we refuse on purpose, though it is JSON that the schema accepts.
const BEYOND_THE_SCHEMA: [&str; 3] = ["duplicate-entry", "nesting-too-deep", "repeated-key"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let report = SHAPE.check(bytes, Mode::Strict);
    assert_printable(&report);
    let errors = || report.diagnostics().iter().filter(|found| found.severity == Severity::Error);
    let is_beyond = errors().any(|found| BEYOND_THE_SCHEMA.contains(&found.code.as_str()));

    let theirs = serde_json::from_slice::<Value>(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
    match (Document::from_json(bytes), theirs) {
        (Ok(document), Ok(value)) if !is_beyond => {
            assert_same(document.root(), &value, &document);
            // Standard keywords restate only some of the declared rules.
            let rules = SHAPE.shape().codes();
            if report.is_valid() || errors().any(|found| rules.iter().all(|rule| rule.name != found.code)) {
                assert_eq!(report.is_valid(), ORACLE.is_valid(&value), "{report}");
            }
        }
        (Ok(_), Err(error)) => panic!("we accept what is not JSON: {error}"),
        (Err(_), Ok(_)) => assert!(is_beyond, "we refuse JSON: {report}"),
        _ => {}
    }

    assert_printable(&intentic::format().check(bytes, Mode::Strict));
    match intentic::parse(bytes) {
        Ok(parsed) => {
            assert_eq!(parsed.digest(), parsed.powers().digest());
            assert_sound(&parsed.powers());
        }
        Err(report) => assert_printable(&report),
    }
});

fn assert_same(ours: Node<'_>, theirs: &Value, document: &Document) {
    assert_eq!(document.root().at(&ours.pointer()).map(Node::span), Some(ours.span()));
    match theirs {
        Value::Object(fields) => {
            assert!(ours.is_object() && ours.entries().count() == fields.len());
            ours.entries().for_each(|(key, value)| assert_same(value, &fields[key], document));
        }
        Value::Array(items) => {
            assert!(ours.is_list() && ours.items().len() == items.len());
            ours.items().zip(items).for_each(|(ours, theirs)| assert_same(ours, theirs, document));
        }
        scalar => {
            assert_eq!(serde_json::from_str::<Value>(&document.source()[ours.span()]).unwrap(), *scalar);
            assert_eq!(ours.as_str(), scalar.as_str());
            assert_eq!((ours.as_bool(), ours.as_f64()), (scalar.as_bool(), scalar.as_f64()));
        }
    }
}
