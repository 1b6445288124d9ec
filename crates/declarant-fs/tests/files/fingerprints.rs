//! Fingerprints of named files, on disk and at a revision.

use std::path::Path;

use declarant_fs::{Fingerprints, Folder, Repository};

use crate::{commit, folder_with, git};

/// The SHA-256 of `abc`, from FIPS 180.
const ABC: &str = "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

/// Commits the folder, and asserts that the revision gives what the disk does.
fn fingerprints(root: &Path, named: &[&str]) -> Vec<String> {
    git(root, &["init", "--quiet"]);
    commit(root);
    let on_disk: Fingerprints = Folder::open(&root.join("ext")).unwrap().fingerprints(named).unwrap();
    let revision = Repository::around(root).unwrap().at("HEAD").unwrap();
    assert_eq!(revision.fingerprints(Path::new("ext"), named).unwrap(), on_disk);
    on_disk.iter().map(|(name, fingerprint)| format!("{name} {fingerprint}").replace(ABC, "abc")).collect()
}

#[test]
fn a_file_is_hashed_and_a_folder_gives_every_file_under_it() {
    let folder = folder_with(&[("ext/s.js", "abc"), ("ext/bin/a", "abc"), ("ext/bin/.d/b", "abc"), ("ext/other", "")]);
    std::fs::create_dir(folder.path().join("ext/empty")).unwrap();
    let found = fingerprints(folder.path(), &["./s.js", "bin/", "bin/a", "gone.js", "empty"]);
    assert_eq!(found, ["bin/.d/b abc", "bin/a abc", "empty absent", "gone.js absent", "s.js abc"]);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_inside_the_folder_and_never_out_of_it() {
    let folder = folder_with(&[("ext/lib/s.js", "abc"), ("ext/bin/a", "abc"), ("secret", "")]);
    let links = [("s.js", "lib/s.js"), ("bin/back", "."), ("bin/out", "../../secret"), ("loop", "loop")];
    for (path, target) in links {
        crate::link(&folder.path().join("ext"), path, target);
    }
    let found = fingerprints(folder.path(), &["s.js", "bin", "loop", "../secret", "/secret"]);
    let expected = [
        "../secret outside:../secret",
        "/secret outside:/secret",
        "bin/a abc",
        "bin/back link:bin",
        "bin/out outside:../secret",
        "lib/s.js abc",
        "loop not-a-file",
        "s.js link:lib/s.js",
    ];
    assert_eq!(found, expected);
}

#[cfg(target_os = "linux")]
#[test]
fn a_pipe_is_not_opened_and_names_that_are_not_unicode_stay_apart() {
    use std::os::unix::ffi::OsStrExt;

    let folder = folder_with(&[]);
    assert!(std::process::Command::new("mkfifo").arg(folder.path().join("pipe")).status().unwrap().success());
    for name in [&b"\xfe"[..], b"\xff", b"\\xff"] {
        std::fs::write(folder.path().join(std::ffi::OsStr::from_bytes(name)), "").unwrap();
    }
    let found = Folder::open(folder.path()).unwrap().fingerprints(["."]).unwrap();
    assert_eq!(found.len(), 4);
    assert_eq!(found["pipe"].to_string(), "not-a-file");
}
