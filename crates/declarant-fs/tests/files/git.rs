//! Old versions, from repositories made here.

use std::fs;
use std::path::Path;
use std::process::Command;

use declarant_fs::{GitError, OldVersion};
use tempfile::TempDir;

use crate::{folder_with, write};

fn git(folder: &Path, arguments: &[&str]) -> String {
    let settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"];
    let mut git = Command::new("git");
    git.args(settings.into_iter().flat_map(|setting| ["-c", setting])).args(arguments).current_dir(folder);
    let output = git.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn commit(folder: &Path) {
    git(folder, &["add", "--all"]);
    git(folder, &["commit", "--quiet", "--message", "Change"]);
}

fn repository(files: &[(&str, &str)]) -> TempDir {
    let folder = folder_with(files);
    git(folder.path(), &["init", "--quiet"]);
    commit(folder.path());
    folder
}

fn old_text(folder: &TempDir, revision: &str, path: &str) -> Option<String> {
    OldVersion::at(revision, &folder.path().join(path)).unwrap().map(|old| fs::read_to_string(old.path()).unwrap())
}

#[test]
fn a_file_is_read_as_it_was_and_the_index_is_left_alone() {
    let path = "plugins/ż [a]/m.json";
    let folder = repository(&[(path, "1"), ("plugins/ż a/m.json", "other")]);
    write(folder.path(), path, "2");
    commit(folder.path());
    write(folder.path(), path, "3");
    git(folder.path(), &["add", "--all"]);
    let status = git(folder.path(), &["status", "--short"]);
    assert_eq!(old_text(&folder, "HEAD~1", path).as_deref(), Some("1"));
    assert_eq!(old_text(&folder, "HEAD", path).as_deref(), Some("2"));
    assert_eq!(git(folder.path(), &["status", "--short"]), status);
}

#[test]
fn a_path_may_be_spelt_in_a_roundabout_way() {
    let folder = repository(&[("notes/m.json", "1"), ("other/m.json", "2")]);
    assert_eq!(old_text(&folder, "HEAD", "other/../notes/./m.json").as_deref(), Some("1"));
    let name = folder.path().file_name().unwrap().to_str().unwrap();
    assert_eq!(old_text(&folder, "HEAD", &format!("../{name}/notes/m.json")).as_deref(), Some("1"));
}

#[test]
fn a_file_that_is_new_since_then_has_no_old_version() {
    let folder = repository(&[("a.json", "")]);
    write(folder.path(), "new/a.json", "");
    assert_eq!(old_text(&folder, "HEAD", "new/a.json"), None);
}

#[test]
fn a_folder_is_copied_whole_under_its_own_name_and_removed_afterwards() {
    let folder = repository(&[("notes/m.json", "1"), ("notes/gone/prompt.md", "p"), ("notes-2/m.json", "")]);
    fs::remove_dir_all(folder.path().join("notes/gone")).unwrap();
    write(folder.path(), "notes/new.md", "");
    let old = OldVersion::at("HEAD", &folder.path().join("notes")).unwrap().unwrap();
    let copy = old.path().to_owned();
    assert!(copy.ends_with("notes") && copy.join("gone/prompt.md").is_file() && !copy.join("new.md").exists());
    drop(old);
    assert!(!copy.exists());

    let top = OldVersion::at("HEAD", folder.path()).unwrap().unwrap();
    assert_eq!(top.path().file_name(), folder.path().file_name());
    assert!(top.path().join("notes-2/m.json").is_file());
}

#[test]
fn an_unknown_revision_is_an_error_and_no_first_install() {
    let folder = repository(&[("a.json", "")]);
    for revision in ["nowhere", "HEAD~1", "--all", "", "HEAD:a.json"] {
        let outcome = OldVersion::at(revision, &folder.path().join("a.json"));
        assert!(matches!(outcome, Err(GitError::UnknownRevision(_))), "{revision}: {outcome:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_stayed_is_followed() {
    let folder = folder_with(&[("store/notes/m.json", "1")]);
    crate::link(folder.path(), "notes", "store/notes");
    git(folder.path(), &["init", "--quiet"]);
    commit(folder.path());
    write(folder.path(), "store/notes/m.json", "2");
    assert_eq!(old_text(&folder, "HEAD", "notes/m.json").as_deref(), Some("1"));
}

#[cfg(unix)]
#[test]
fn a_manifest_that_became_a_link_is_compared_with_itself_and_not_with_its_target() {
    let folder = repository(&[("notes/m.json", "little"), ("drafts/m.json", "everything")]);
    fs::remove_file(folder.path().join("notes/m.json")).unwrap();
    crate::link(folder.path(), "notes/m.json", "../drafts/m.json");
    assert_eq!(old_text(&folder, "HEAD", "notes/m.json").as_deref(), Some("little"));

    fs::remove_dir_all(folder.path().join("notes")).unwrap();
    crate::link(folder.path(), "notes", "drafts");
    crate::link(folder.path(), "fresh", "drafts");
    assert_eq!(old_text(&folder, "HEAD", "notes/m.json").as_deref(), Some("little"));
    assert_eq!(old_text(&folder, "HEAD", "fresh/m.json"), None);
}

#[cfg(unix)]
#[test]
fn a_link_in_the_old_version_cannot_lead_to_todays_files() {
    let folder = folder_with(&[("notes/other", ""), ("today.json", "new")]);
    crate::link(folder.path(), "notes/m.json", folder.path().join("today.json").to_str().unwrap());
    git(folder.path(), &["init", "--quiet"]);
    commit(folder.path());
    let old = OldVersion::at("HEAD", &folder.path().join("notes")).unwrap().unwrap();
    assert_ne!(fs::read_to_string(old.path().join("m.json")).unwrap(), "new");
}
