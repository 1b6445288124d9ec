//! Listing and reading a whole revision.

use std::fs;
use std::path::{Path, PathBuf};

use declarant_core::limits::FILE_BYTES;
use declarant_fs::{GitError, ReadError, Repository, path_in_repository};

use crate::{commit, folder_with, git, repository, write};

/// The listing starts from the index, so it is compared with `ls-tree` under many states of that.
#[test]
fn a_revision_lists_and_holds_what_git_committed_whatever_is_staged() {
    let mut random = fastrand::Rng::with_seed(10);
    let folder = repository(&[("first", "")]);
    let root = folder.path();
    for round in 0..12 {
        for _ in 0..5 {
            let names = (0..random.usize(1..4)).map(|_| random.choice(["a", "a.b", "a b", "ż"]).unwrap());
            let path = names.collect::<Vec<_>>().join("/");
            // A file takes a folder's place, and the other way round.
            let _ = fs::remove_dir_all(root.join(&path));
            for ancestor in Path::new(&path).ancestors() {
                let _ = fs::remove_file(root.join(ancestor));
            }
            write(root, &path, &random.u64(..).to_string());
        }
        match round % 4 {
            0 => assert_eq!(git(root, &["add", "--all"]), ""),
            1 => assert_eq!(git(root, &["add", "--intent-to-add", "."]), ""),
            _ => commit(root),
        }

        let commits = git(root, &["rev-list", "HEAD"]);
        let commit = random.choice(commits.lines().collect::<Vec<_>>()).unwrap();
        let revision = Repository::around(root).unwrap().at(commit).unwrap();
        let listed = git(root, &["ls-tree", "-r", "-z", "--name-only", commit]);
        let mut expected: Vec<PathBuf> = listed.split_terminator('\0').map(PathBuf::from).collect();
        expected.sort();
        assert_eq!(revision.files_under(Path::new("")).unwrap(), expected);
        for file in &expected {
            let contents = git(root, &["show", &format!("{commit}:{}", file.display())]);
            assert_eq!(revision.read(file).unwrap().unwrap(), contents.as_bytes());
            assert!(revision.holds(file, contents.as_bytes()) && !revision.holds(file, b"other"));
        }
    }
}

#[test]
fn a_file_in_conflict_is_read_as_it_was_committed() {
    let folder = repository(&[("m.json", "base")]);
    let root = folder.path();
    for branch in ["ours", "theirs"] {
        git(root, &["switch", "--quiet", "--create", branch]);
        write(root, "m.json", branch);
        commit(root);
        git(root, &["switch", "--quiet", "--detach", "HEAD~1"]);
    }
    git(root, &["switch", "--quiet", "ours"]);
    git(root, &["read-tree", "-m", "ours~1", "ours", "theirs"]);
    let revision = Repository::around(root).unwrap().at("ours").unwrap();
    assert_eq!(revision.read(Path::new("m.json")).unwrap().unwrap(), b"ours");
}

#[test]
fn a_repository_may_hash_with_sha_256() {
    let folder = folder_with(&[("m.json", "1")]);
    git(folder.path(), &["init", "--quiet", "--object-format=sha256"]);
    commit(folder.path());
    let revision = Repository::around(folder.path()).unwrap().at("HEAD").unwrap();
    assert!(revision.holds(Path::new("m.json"), b"1") && !revision.holds(Path::new("m.json"), b"2"));
}

#[test]
fn reading_goes_on_after_a_file_that_cannot_be_a_manifest() {
    let folder = repository(&[("ext/large", &" ".repeat(FILE_BYTES + 2)), ("ext/m.json", "1")]);
    let revision = Repository::around(folder.path()).unwrap().at("HEAD").unwrap();
    let read = |path| revision.read(Path::new(path)).unwrap();
    assert!(matches!(read("ext/large"), Err(ReadError::TooLarge(_))));
    assert!(matches!(read("ext"), Err(ReadError::NotRegular)));
    assert!(matches!(read("ext/m.json/below"), Err(ReadError::Absent)));
    assert_eq!(read("ext/m.json").unwrap(), b"1");
}

#[test]
fn a_tracked_file_is_listed_though_it_is_ignored() {
    let folder = repository(&[("ext/a", ""), ("ext-2/b", ""), (".gitignore", "*.json")]);
    write(folder.path(), "ext/shy.json", "");
    write(folder.path(), "ext/untracked.json", "");
    git(folder.path(), &["add", "--force", "ext/shy.json"]);
    let tracked = Repository::around(folder.path()).unwrap().tracked_under(Path::new("ext")).unwrap();
    assert_eq!(tracked.files, ["ext/a", "ext/shy.json"].map(PathBuf::from));
}

#[test]
fn a_path_counts_from_the_root_even_if_it_is_gone() {
    let folder = repository(&[("ext/m.json", "")]);
    let gone = folder.path().join("ext/../gone/m.json");
    assert_eq!(Repository::around(&gone).unwrap().relative(&gone).unwrap(), Path::new("gone/m.json"));
    assert_eq!(path_in_repository(&folder.path().join("ext/./m.json")).unwrap(), Path::new("ext/m.json"));

    let elsewhere = folder_with(&[("m.json", "")]);
    assert_eq!(path_in_repository(&elsewhere.path().join("m.json")), None);
    assert!(matches!(Repository::around(elsewhere.path()), Err(GitError::NoRepository)));
}
