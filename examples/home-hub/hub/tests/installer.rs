//! The commands that the README shows.

use std::path::Path;
use std::process::Command;

fn install(lock: &Path, version: &str, flags: &[&str]) -> (Option<i32>, String) {
    let mut hub = Command::new(env!("CARGO_BIN_EXE_hub"));
    let output =
        hub.arg(format!("../addons/shade-{version}.json")).arg("--lock").arg(lock).args(flags).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_narrower_update_installs_and_a_wider_one_waits() {
    let folder = tempfile::tempdir().unwrap();
    let lock = folder.path().join("approvals.lock");
    assert_eq!(install(&lock, "1.0", &[]).0, Some(1));
    assert_eq!(install(&lock, "1.0", &["--approve"]).0, Some(0));

    let (status, said) = install(&lock, "1.1", &[]);
    assert_eq!((status, said.contains("notifications")), (Some(0), false));
    assert!(install(&lock, "1.1", &["--grant", "notify"]).1.contains("notifications"));

    let held_back = "shade is held back until you approve:
- new: listens on ports 8000 to 8100
- new: operates your locks
- no longer promised: never talks to ads.sky.example
";
    assert_eq!(install(&lock, "2.0", &[]), (Some(1), held_back.to_owned()));
}
