//! Imported types compile and judge as their schema does.
//!
//! What an import prints for each schema in `cases/` is kept beside it and compiled into this
//! test, so no test runs a compiler. `UPDATE_IMPORTS=1` rewrites those files.

mod losses;
mod references;
mod types;

#[rustfmt::skip]
#[path = "cases/meanings.rs"]
pub mod meanings;
#[rustfmt::skip]
#[path = "cases/plugin.rs"]
pub mod plugin;
#[rustfmt::skip]
#[path = "cases/reach.rs"]
pub mod reach;
#[rustfmt::skip]
#[path = "cases/readings.rs"]
pub mod readings;

use std::path::{Path, PathBuf};

use declarant::{Document, Format, Mode, Shape};
use declarant_codegen::{Declaration, Generator, Import, ImportOptions};
use declarant_compat::Compatibility;
use serde_json::{Value, json};

#[test]
fn the_compiled_types_are_what_an_import_prints() {
    for name in ["meanings", "plugin", "reach", "readings"] {
        let import = Import::from_file(&case(&format!("{name}.schema.json")), &ImportOptions::default()).unwrap();
        let kept = case(&format!("{name}.rs"));
        if std::env::var_os("UPDATE_IMPORTS").is_some() {
            std::fs::write(&kept, &import.source).unwrap();
        }
        assert_eq!(std::fs::read_to_string(kept).unwrap().replace("\r\n", "\n"), import.source);
        assert!(import.losses.iter().all(|loss| !loss.affects_validity), "{:?}", import.losses);
    }
}

#[test]
fn verdicts_hold_across_files() {
    check_verdicts("plugin", generate::<plugin::Manifest>());
}

#[test]
fn verdicts_hold_for_draft_4_and_a_list_at_the_root() {
    check_verdicts("readings", generate::<readings::Manifest>());
}

#[test]
fn meanings_carry_over() {
    let original = Shape::from_schema(read("meanings.schema.json").to_string()).unwrap();
    assert_eq!(Compatibility::between(&original, &generate::<meanings::Manifest>()).changes(), []);
}

#[test]
fn reach_paths_and_rules_carry_over() {
    let original = Shape::from_schema(read("reach.schema.json").to_string()).unwrap();
    let generated = generate::<reach::Manifest>();
    assert_eq!(Compatibility::between(&original, &generated).changes(), []);
    assert_eq!(Compatibility::between(&generated, &original).changes(), []);
}

fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/import/cases").join(name)
}

fn read(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(case(name)).unwrap()).unwrap()
}

/// Runs the whole generator, and gives the Shape that a host would check with.
fn generate<Root: schemars::JsonSchema>() -> Shape {
    let folder = tempfile::tempdir().unwrap();
    let declaration = Declaration::of::<Root>("imported", "https://example.com/imported.json").schema_at("schema.json");
    Generator::in_folder(folder.path()).format(declaration).write().unwrap();
    Shape::from_schema(std::fs::read(folder.path().join("schema.json")).unwrap()).unwrap()
}

/// Compares with `jsonschema` on the original, for a valid document and all that are one edit from it.
fn check_verdicts(name: &str, generated: Shape) {
    let base = read("shared/base.schema.json");
    let registry = jsonschema::Registry::new().add(base["$id"].as_str().unwrap(), &base).unwrap().prepare().unwrap();
    let oracle = jsonschema::options().with_registry(&registry).build(&read(&format!("{name}.schema.json"))).unwrap();
    let (format, valid) = (Format::<()>::new(generated), read(&format!("{name}.json")));
    assert!(oracle.is_valid(&valid));
    let mut counts = [0, 0];
    for document in edits(&valid) {
        let report = format.check_document(Document::from_json(document.to_string()).unwrap(), Mode::Strict);
        assert_eq!(report.is_valid(), oracle.is_valid(&document), "{document}\n{report}");
        counts[usize::from(report.is_valid())] += 1;
    }
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}

fn edits(value: &Value) -> Vec<Value> {
    let others = json!([
        null,
        true,
        false,
        -2,
        0,
        1,
        0.5,
        10,
        4294967297_u64,
        "",
        "a",
        "A b",
        "longer",
        "max",
        "2nd",
        [],
        ["a"],
        {}
    ]);
    let mut all = others.as_array().unwrap().clone();
    for (key, inner) in
        value.as_object().into_iter().flatten().chain(value.is_object().then_some((&"legacy".to_owned(), &json!(1))))
    {
        let with = |edited: Option<Value>| {
            let mut entries = value.as_object().unwrap().clone();
            entries.remove(key);
            entries.extend(edited.map(|edited| (key.clone(), edited)));
            Value::from(entries)
        };
        all.extend(edits(inner).into_iter().map(Some).chain([None]).map(with));
    }
    let items = value.as_array().cloned().unwrap_or_default();
    for (position, item) in items.iter().enumerate() {
        all.push([&items[..], std::slice::from_ref(item)].concat().into());
        all.extend(
            edits(item)
                .into_iter()
                .map(|edited| [&items[..position], &[edited], &items[position + 1..]].concat().into()),
        );
    }
    all
}
