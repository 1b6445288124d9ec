//! `cargo xtask schema` and its `--check`, in temporary folders.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use declarant::shape;
use declarant_codegen::Generator;
use declarant_fs::Walk;
use schemars::JsonSchema;
use tempfile::TempDir;

use crate::shell::format::App;
use crate::support::declaration;

const SCHEMA: &str = "site/sample.schema.json";
const TYPESCRIPT: &str = "web/sample.ts";
const TYPES: &str = "generated/src/sample/mod.rs";

fn generator<Root: JsonSchema>(folder: &Path) -> Generator {
    Generator::in_folder(folder)
        .format(declaration::<Root>().schema_at(SCHEMA).reference_at("docs/sample.md").typescript_at(TYPESCRIPT))
}

fn generated<Root: JsonSchema>() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    generator::<Root>(folder.path()).write().unwrap();
    folder
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, String> {
    let read = |path: PathBuf| {
        (path.strip_prefix(folder).unwrap().to_owned(), String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned())
    };
    Walk::default().including_ignored().files(folder).map(Result::unwrap).map(read).collect()
}

/// After some damage, checking must fail in these words and write nothing, and writing must repair it.
#[track_caller]
fn check_repair(damage: impl Fn(&Path) -> std::io::Result<()>, expected: &[&str]) {
    let folder = generated::<Before>();
    let (generator, clean) = (generator::<Before>(folder.path()), contents(folder.path()));
    damage(folder.path()).unwrap();
    let damaged = contents(folder.path());
    let message = generator.check().unwrap_err().to_string().replace('\\', "/");
    for words in expected.iter().chain(&["run `cargo xtask schema`"]) {
        assert!(message.contains(words), "{words} is not in {message}");
    }
    assert_eq!(contents(folder.path()), damaged);
    generator.write().unwrap();
    assert_eq!(contents(folder.path()), clean);
}

/// A plugin.
#[shape]
pub struct Before {
    /// Its name.
    pub name: String,
}

/// A plugin.
#[shape]
pub struct After {
    /// Its name.
    pub name: String,
    /// Set this to film.
    #[meaning(power(key = "camera:{name}", sentence = "uses your camera"))]
    pub webcam: Option<bool>,
}

#[test]
fn the_same_types_give_the_same_bytes() {
    let (one, other) = (generated::<App>(), generated::<App>());
    assert_eq!(contents(one.path()), contents(other.path()));
    assert_eq!(generator::<App>(one.path()).write().unwrap(), [] as [PathBuf; 0]);
    generator::<App>(one.path()).check().unwrap();
}

#[test]
fn a_new_power_reaches_the_schema_the_types_and_the_reference() {
    let folder = generated::<Before>();
    assert!(generator::<After>(folder.path()).check().is_err());
    generator::<After>(folder.path()).write().unwrap();
    let files = contents(folder.path());
    assert!(files[Path::new(SCHEMA)].contains("camera:{name}"));
    assert!(files[Path::new("docs/sample.md")].contains("uses your camera"));
    assert!(files.values().any(|text| text.contains("pub webcam: Option<bool>")));
    assert_eq!(files[Path::new(SCHEMA)], files[Path::new("generated/src/sample/schema.json")]);
}

#[test]
fn a_stale_file_is_shown_with_a_diff() {
    let edit = |root: &Path| {
        fs::write(root.join(SCHEMA), fs::read_to_string(root.join(SCHEMA))?.replace("Its name.", "By hand."))
    };
    check_repair(edit, &["site/sample.schema.json is stale", "By hand.", "Its name."]);
}

#[test]
fn a_missing_file_or_folder_is_written_again() {
    check_repair(|root| fs::remove_file(root.join("docs/sample.md")), &["docs/sample.md is missing"]);
    check_repair(|root| fs::remove_dir_all(root.join("generated/src")), &["generated/src/lib.rs is missing"]);
}

#[test]
fn a_leftover_is_removed() {
    check_repair(|root| fs::write(root.join("generated/src/old.rs"), ""), &["generated/src/old.rs is left over"]);
    check_repair(
        |root| fs::copy(root.join(SCHEMA), root.join("site/old.json")).map(drop),
        &["site/old.json is left over"],
    );
}

#[test]
fn garbage_in_the_generated_sources_is_repaired() {
    check_repair(|root| fs::write(root.join(TYPES), b"fn (\xff\x00"), &["mod.rs is stale"]);
    let folder_for_file = |root: &Path| {
        fs::remove_file(root.join(TYPES))?;
        fs::create_dir_all(root.join(TYPES).join("a/b"))?;
        fs::write(root.join(TYPES).join("a/b/c"), "")
    };
    check_repair(folder_for_file, &["mod.rs is missing"]);
    for folder in ["generated/src/sample", "generated/src"] {
        let file_for_folder =
            |root: &Path| fs::remove_dir_all(root.join(folder)).and_then(|()| fs::write(root.join(folder), "?"));
        check_repair(file_for_folder, &["is left over"]);
    }
}

#[test]
fn other_line_endings_and_files_of_the_hosts_own_are_not_stale() {
    let folder = generated::<Before>();
    for (path, text) in contents(folder.path()) {
        fs::write(folder.path().join(path), text.replace('\n', "\r\n")).unwrap();
    }
    for own in ["site/index.html", "docs/guide.md", "generated/Cargo.toml"] {
        fs::write(folder.path().join(own), "by hand").unwrap();
    }
    generator::<Before>(folder.path()).check().unwrap();
    assert_eq!(generator::<Before>(folder.path()).write().unwrap(), [] as [PathBuf; 0]);
}

#[test]
fn stale_typescript_is_found_and_repaired() {
    check_repair(|folder| fs::write(folder.join(TYPESCRIPT), "export {};"), &[TYPESCRIPT, "export type Before"]);
}
