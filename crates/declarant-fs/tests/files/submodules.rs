//! A revision of a registry says which commit of each submodule was accepted.

use std::fs;
use std::path::{Path, PathBuf};

use declarant_fs::{GitError, Repository};
use tempfile::TempDir;

use crate::{commit, git, old_copy, repository, write};

/// `HEAD~1` has the submodule `ext` with a narrow manifest, and `HEAD` has moved it to a wide one.
fn registry() -> TempDir {
    let extension = repository(&[("m.json", "narrow")]);
    let registry = repository(&[("README", "")]);
    let root = registry.path();
    git(root, &["submodule", "--quiet", "add", extension.path().to_str().unwrap(), "ext"]);
    commit(root);
    write(root, "ext/m.json", "wide");
    commit(&root.join("ext"));
    commit(root);
    registry
}

fn old_manifest(registry: &TempDir, revision: &str) -> Result<String, GitError> {
    let old = old_copy(revision, &registry.path().join("ext/m.json"))?.unwrap();
    Ok(fs::read_to_string(old.path()).unwrap())
}

fn files(registry: &TempDir, revision: &str) -> Result<Vec<PathBuf>, GitError> {
    Repository::around(registry.path())?.at(revision)?.files_under(Path::new("ext"))
}

#[test]
fn the_old_version_is_at_the_commit_that_the_registry_recorded() {
    let registry = registry();
    git(registry.path(), &["config", "--file", ".gitmodules", "submodule.ext.ignore", "all"]);
    assert_eq!(old_manifest(&registry, "HEAD~1").unwrap(), "narrow");
    assert_eq!(old_manifest(&registry, "HEAD").unwrap(), "wide");
    assert_eq!(files(&registry, "HEAD~1").unwrap(), [Path::new("ext/m.json")]);

    let repository = Repository::around(registry.path()).unwrap();
    assert_eq!(repository.tracked_under(Path::new("ext")).unwrap().files, [Path::new("ext/m.json")]);
    assert!(repository.at("HEAD~1").unwrap().holds(Path::new("ext/m.json"), b"narrow"));
}

#[test]
fn a_submodule_that_became_a_folder_is_read_from_its_stored_history_or_is_an_error() {
    let registry = registry();
    git(registry.path(), &["rm", "--quiet", "--force", "ext"]);
    write(registry.path(), "ext/m.json", "wider");
    commit(registry.path());
    assert_eq!(old_manifest(&registry, "HEAD~2").unwrap(), "narrow");

    fs::remove_dir_all(registry.path().join(".git/modules")).unwrap();
    assert!(matches!(old_manifest(&registry, "HEAD~2"), Err(GitError::AbsentSubmodule(_))));
    assert!(matches!(files(&registry, "HEAD~2"), Err(GitError::AbsentSubmodule(_))));
}

#[test]
fn a_submodule_that_is_not_checked_out_is_an_error_if_it_was_added_or_moved() {
    let registry = registry();
    git(registry.path(), &["submodule", "--quiet", "deinit", "--force", "ext"]);
    assert!(files(&registry, "HEAD").unwrap().is_empty());
    for revision in ["HEAD~1", "HEAD~2"] {
        assert!(matches!(files(&registry, revision), Err(GitError::AbsentSubmodule(_))), "{revision}");
    }
    let tracked = Repository::around(registry.path()).unwrap().tracked_under(Path::new("")).unwrap();
    assert_eq!(tracked.absent_submodules, [Path::new("ext")]);
}
