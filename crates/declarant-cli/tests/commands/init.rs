//! `declarant init`. That the new workspace builds is left to `tools/tutorial`, which takes minutes.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::tempdir;

fn declarant(folder: &Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_declarant")).current_dir(folder).args(arguments).output().unwrap()
}

#[track_caller]
fn refusal(output: Output) -> String {
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

fn names_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn manifest_with(toolkit: &str, folder: &Path) -> String {
    assert!(declarant(folder, &["init", "new", "--toolkit", toolkit]).status.success());
    fs::read_to_string(folder.join("new/Cargo.toml")).unwrap()
}

fn lay_out_checkout(root: &Path) {
    for entry in names_in(Path::new("..")) {
        let package = root.join("crates").join(entry);
        fs::create_dir_all(&package).unwrap();
        fs::write(package.join("Cargo.toml"), "").unwrap();
    }
}

#[test]
fn cargo_loads_the_workspace_and_the_sample_fits_its_schema() {
    let folder = tempdir().unwrap();
    assert!(declarant(folder.path(), &["init", "deep/my host"]).status.success());
    let host = folder.path().join("deep/my host");

    let metadata = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let loaded = Command::new(env!("CARGO")).current_dir(&host).args(metadata).output().unwrap();
    let loaded: serde_json::Value = serde_json::from_slice(&loaded.stdout).unwrap();
    assert_eq!(loaded["workspace_members"].as_array().unwrap().len(), 5);
    let packages = loaded["packages"].as_array().unwrap();
    let mut dependencies = packages.iter().flat_map(|package| package["dependencies"].as_array().unwrap());
    let runtime = dependencies.find(|dependency| dependency["name"] == "declarant").unwrap();
    assert!(Path::new(runtime["path"].as_str().unwrap()).join("src/lib.rs").is_file());

    assert!(declarant(&host, &["check", "--schema", "plugin.schema.json", "plugin.json"]).status.success());
    let powers = declarant(&host, &["powers", "--schema", "plugin.schema.json", "plugin.json"]);
    assert!(String::from_utf8(powers.stdout).unwrap().contains("talks to *.example.com"));
}

#[test]
fn one_file_in_the_way_stops_everything() {
    for taken in ["Cargo.toml", "plugin.json", "generated/src/mine.rs", "xtask"] {
        let folder = tempdir().unwrap();
        let path = folder.path().join(taken);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, "mine").unwrap();

        assert!(refusal(declarant(folder.path(), &["init", "."])).contains("nothing was written"), "{taken}");
        assert_eq!(names_in(folder.path()), [taken.split('/').next().unwrap()]);
        assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
    }
}

#[test]
fn a_repository_keeps_its_readme() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("README.md"), "mine").unwrap();
    let output = declarant(folder.path(), &["init", ".", "--output", "json"]);
    let said: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(said["kept"], serde_json::json!(["README.md"]));
    assert_eq!(fs::read_to_string(folder.path().join("README.md")).unwrap(), "mine");
    assert!(
        said["written"].as_array().unwrap().iter().all(|name| folder.path().join(name.as_str().unwrap()).is_file())
    );
}

#[test]
fn a_git_url_is_written_as_cargo_reads_it() {
    for (given, written) in [
        ("https://example.com/toolkit.git", r#"git = "https://example.com/toolkit.git""#),
        ("file:///srv/toolkit#v1", r#"git = "file:///srv/toolkit", rev = "v1""#),
        ("git@example.com:team/toolkit.git", r#"git = "ssh://git@example.com/team/toolkit.git""#),
        ("file:///a\"b", r#"git = 'file:///a"b'"#),
    ] {
        let manifest = manifest_with(given, tempdir().unwrap().path());
        assert!(manifest.contains(&format!("\ndeclarant = {{ {written} }}\n")), "{manifest}");
    }
}

#[cfg(unix)]
#[test]
fn a_path_is_read_from_the_working_folder() {
    let folder = tempdir().unwrap();
    lay_out_checkout(&folder.path().join("beside"));
    let runtime = folder.path().canonicalize().unwrap().join("beside/crates/declarant");
    assert!(manifest_with("beside", folder.path()).contains(&format!("path = \"{}\"", runtime.display())));
}

#[cfg(unix)]
#[test]
fn a_checkout_inside_the_workspace_is_relative_and_no_member() {
    let folder = tempdir().unwrap();
    lay_out_checkout(&folder.path().join("new/vendor"));
    let manifest = manifest_with("new/vendor", folder.path());
    assert!(manifest.contains(r#"exclude = ["vendor"]"#) && manifest.contains(r#"path = "vendor/crates/declarant""#));
}

#[test]
fn a_wrong_toolkit_is_named_before_anything_is_written() {
    let folder = tempdir().unwrap();
    assert!(refusal(declarant(folder.path(), &["init", "new", "--toolkit", "."])).contains("not a checkout"));
    assert!(refusal(declarant(folder.path(), &["init", "new", "--toolkit", "absent"])).contains("absent"));
    assert!(names_in(folder.path()).is_empty());
}
