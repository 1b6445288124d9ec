//! Old versions, from repositories made here.

use std::fs;

use declarant_fs::GitError;
use tempfile::TempDir;

use crate::{commit, folder_with, git, old_copy, repository, write};

fn old_text(folder: &TempDir, revision: &str, path: &str) -> Option<String> {
    old_copy(revision, &folder.path().join(path)).unwrap().map(|old| fs::read_to_string(old.path()).unwrap())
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
    let old = old_copy("HEAD", &folder.path().join("notes")).unwrap().unwrap();
    let copy = old.path().to_owned();
    assert!(copy.ends_with("notes") && copy.join("gone/prompt.md").is_file() && !copy.join("new.md").exists());
    drop(old);
    assert!(!copy.exists());

    let top = old_copy("HEAD", folder.path()).unwrap().unwrap();
    assert_eq!(top.path().file_name(), folder.path().file_name());
    assert!(top.path().join("notes-2/m.json").is_file());
}

#[test]
fn an_unknown_revision_is_an_error_and_no_first_install() {
    let folder = repository(&[("a.json", "")]);
    for revision in ["nowhere", "HEAD~1", "--all", "", "HEAD:a.json"] {
        let outcome = old_copy(revision, &folder.path().join("a.json"));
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
    let old = old_copy("HEAD", &folder.path().join("notes")).unwrap().unwrap();
    assert_ne!(fs::read_to_string(old.path().join("m.json")).unwrap(), "new");
}

#[test]
fn attributes_filters_and_replacements_do_not_change_what_was_committed() {
    let committed = "DELETE /notes/\u{ff0a} $Id$\n";
    let folder = repository(&[("m.json", committed), ("wide.json", "DELETE /*")]);
    write(folder.path(), ".gitattributes", "*.json working-tree-encoding=UTF-16 ident eol=crlf filter=shout\n");
    git(folder.path(), &["config", "filter.shout.smudge", "tr a-z A-Z"]);
    git(folder.path(), &["replace", "HEAD:m.json", "HEAD:wide.json"]);
    assert_eq!(old_text(&folder, "HEAD", "m.json").as_deref(), Some(committed));
}

#[test]
fn a_folder_that_looks_like_a_repository_is_not_taken_for_one() {
    let config = "[core]\nbare = false\nworktree = .\n";
    let files =
        [("HEAD", "ref: refs/heads/main"), ("config", config), ("objects/x", ""), ("refs/x", ""), ("m.json", "1")];
    let folder = folder_with(&[]);
    for (name, text) in files {
        write(&folder.path().join("notes"), name, text);
    }
    git(folder.path(), &["init", "--quiet"]);
    commit(folder.path());
    assert_eq!(old_text(&folder, "HEAD", "notes/m.json").as_deref(), Some("1"));
}

#[test]
fn a_way_through_a_new_folder_still_finds_the_old_version() {
    let folder = repository(&[("m.json", "1")]);
    write(folder.path(), "new/other", "");
    assert_eq!(old_text(&folder, "HEAD", "new/../m.json").as_deref(), Some("1"));
}

#[test]
fn an_object_that_is_missing_is_an_error() {
    let folder = repository(&[("m.json", "1")]);
    let id = git(folder.path(), &["rev-parse", "HEAD:m.json"]);
    fs::remove_file(folder.path().join(".git/objects").join(&id[..2]).join(id[2..].trim_end())).unwrap();
    let error = old_copy("HEAD", &folder.path().join("m.json")).unwrap_err();
    assert!(error.to_string().contains("is missing"), "{error}");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_as_it_was_then() {
    let folder = folder_with(&[("little.json", "little"), ("all.json", "everything")]);
    crate::link(folder.path(), "m.json", "little.json");
    crate::link(folder.path(), "out.json", folder.path().join("all.json").to_str().unwrap());
    git(folder.path(), &["init", "--quiet"]);
    commit(folder.path());
    fs::remove_file(folder.path().join("m.json")).unwrap();
    crate::link(folder.path(), "m.json", "all.json");
    assert_eq!(old_text(&folder, "HEAD", "m.json").as_deref(), Some("little"));
    assert!(matches!(old_copy("HEAD", &folder.path().join("out.json")), Err(GitError::BrokenLink(_))));
}
