//! Readiness of the extensions under a folder.

use std::fs;
use std::path::Path;

use declarant_intentic::{self as intentic, BundleStatus, FILE_NAME, Readiness};
use serde_json::{Value, json};

use crate::manifest;

fn extension(root: &Path, folder: &str, members: Value, bundle: &str) {
    let folder = root.join(folder);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(FILE_NAME), manifest(members).to_string()).unwrap();
    fs::write(folder.join("main.js"), bundle).unwrap();
}

fn scan(folders: &[&Path]) -> Vec<Readiness> {
    intentic::scan(folders, declarant_fs::Walk::default(), "2.1".parse().ok(), |_| ()).extensions
}

#[test]
fn each_fault_is_found_and_none_stops_the_scan() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path();
    extension(root, "a", json!({ "name": "Not a slug" }), "");
    extension(root, "b", json!({ "name": "b", "entry": "main.js" }), "import 'left-pad'");
    extension(root, "c", json!({ "name": "c", "contributes": { "bin": "bin" } }), "");
    extension(root, "d", json!({ "name": "d", "engines": { "intentic": "^3" } }), "");
    extension(root, "e", json!({ "name": "twin" }), "");
    extension(root, "f/deeper", json!({ "name": "twin" }), "");
    extension(root, "g", json!({ "name": "g", "entry": "main.js" }), "import { h } from 'vue'");

    let [a, b, c, d, e, f, g] = &scan(&[root, &root.join("g")])[..] else { panic!("seven extensions") };
    assert!(!a.manifest.is_valid() && matches!(a.bundle, BundleStatus::Unchecked));
    assert!(matches!(&b.bundle, BundleStatus::Refused(problem) if problem.to_string().contains("left-pad")));
    assert_eq!(c.missing_paths[0].pointer, "/contributes/bin");
    assert_eq!(d.runs_on_host, Some(false));
    assert_eq!((e.same_id_as.as_ref(), f.same_id_as.as_ref()), (Some(&f.folder), Some(&e.folder)));
    assert_eq!([a, b, c, d, e, f, g].map(Readiness::is_ready), [false, false, false, false, false, false, true]);
}

#[test]
fn a_missing_server_is_found() {
    let root = tempfile::tempdir().unwrap();
    extension(root.path(), "a", json!({ "name": "a", "server": "server.js", "contributes": { "agent": {} } }), "");
    let missing = &scan(&[root.path()])[0].missing_paths;
    assert_eq!(missing.iter().map(|missing| missing.pointer.as_str()).collect::<Vec<_>>(), ["/server"]);
}

#[cfg(unix)]
#[test]
fn nothing_outside_an_extension_is_read() {
    let root = tempfile::tempdir().unwrap();
    let (root, outside) = (root.path(), root.path().join("outside.js"));
    fs::write(&outside, "import 'the-secret'").unwrap();
    extension(root, "absolute", json!({ "name": "a", "entry": outside }), "");
    extension(root, "linked", json!({ "name": "b", "entry": "link.js" }), "");
    std::os::unix::fs::symlink(&outside, root.join("linked/link.js")).unwrap();
    extension(root, "parent", json!({ "name": "c", "contributes": { "agent": { "path": "../linked" } } }), "");

    let found = scan(&[root]);
    assert_eq!(found.len(), 3);
    for extension in found {
        assert!(extension.missing_paths[0].is_outside, "{extension:?}");
        assert!(!format!("{extension:?}").contains("the-secret"));
    }
}
