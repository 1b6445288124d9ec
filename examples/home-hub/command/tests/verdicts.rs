//! The command has the hub's rule and scope, which its schema alone lacks.

use std::process::Command;

fn addons(arguments: &[&str]) -> (Option<i32>, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_addons")).current_dir("..").args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_narrower_range_of_ports_asks_only_without_the_hubs_scope() {
    let update = ["diff", "addons/shade-1.0.json", "addons/shade-1.1.json"];
    assert_eq!(addons(&update).0, Some(0));
    assert_eq!(addons(&[&update[..], &["--schema", "addon.schema.json"]].concat()).0, Some(1));
}

#[test]
fn the_hubs_rule_is_checked_and_explained() {
    let folder = tempfile::tempdir().unwrap();
    let manifest = r#"{ "id": "a", "version": "1", "network": { "listen": [{ "first": 9000, "last": 8000 }] } }"#;
    std::fs::write(folder.path().join("addon.json"), manifest).unwrap();

    let (status, said) = addons(&["check", folder.path().to_str().unwrap()]);
    assert!(status == Some(1) && said.contains("ports-descend"), "{said}");
    assert!(addons(&["explain", "ports-descend"]).1.contains("Swap"));
}
