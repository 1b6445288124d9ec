//! The commands that the README shows.

use std::process::Command;

use tempfile::TempDir;

fn install(home: &TempDir, version: &str, flags: &[&str]) -> (Option<i32>, String) {
    let mut hub = Command::new(env!("CARGO_BIN_EXE_hub"));
    hub.arg(format!("../addons/shade-{version}.json")).arg("--database").arg(home.path().join("hub.sqlite"));
    let output = hub.args(flags).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

/// The fingerprint and the reasons of a version that is held back.
fn preview(home: &TempDir, version: &str) -> (String, String) {
    let (status, said) = install(home, version, &[]);
    assert_eq!(status, Some(1), "{said}");
    let (_, shown) = said.split_once("--approve ").unwrap();
    let (fingerprint, reasons) = shown.split_once('\n').unwrap();
    (fingerprint.to_owned(), reasons.to_owned())
}

fn home_with_first_version() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    let (fingerprint, _) = preview(&home, "1.0");
    assert_eq!(install(&home, "1.0", &["--approve", &fingerprint]).0, Some(0));
    home
}

#[test]
fn a_narrower_update_installs_without_its_optional_power() {
    let home = home_with_first_version();
    let (status, said) = install(&home, "1.1", &[]);
    assert_eq!((status, said.contains("notifications")), (Some(0), false));
    assert!(install(&home, "1.1", &["--grant", "notify"]).1.contains("notifications"));
}

#[test]
fn a_wider_update_is_previewed_declined_and_approved() {
    let home = home_with_first_version();
    let (fingerprint, reasons) = preview(&home, "2.0");
    let expected = "- It listens on ports 8000 to 8100.
- It operates your locks. With that, it sees the state of your locks.
- A limit is lifted. Until now, it never talks to ads.sky.example.
";
    assert_eq!(reasons, expected);

    let declined = install(&home, "2.0", &["--decline"]);
    assert_eq!(declined, (Some(0), "shade is installed. It:\n- operates your blinds\n".to_owned()));
    assert_eq!(preview(&home, "2.0").1, expected);

    assert_eq!(install(&home, "2.0", &["--approve", &fingerprint]).0, Some(0));
    assert!(install(&home, "2.0", &[]).1.contains("- operates your locks"));
}

#[test]
fn the_fingerprint_of_one_version_approves_no_other() {
    let home = tempfile::tempdir().unwrap();
    let (fingerprint, _) = preview(&home, "1.0");
    assert_eq!(install(&home, "2.0", &["--approve", &fingerprint]).0, Some(2));
    assert_eq!(install(&home, "2.0", &[]).0, Some(1));
}
