//! A lock on disk is whole at every moment, and loses no entry.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};

use declarant_core::{Format, LockError, Powers, Shape};
use declarant_fs::{LockFile, LockFileError};

use crate::folder_with;

fn powers() -> Powers {
    let schema = r#"{ "type": "boolean", "x-power": { "key": "run", "sentence": "runs" } }"#;
    Format::<()>::new(Shape::from_schema(schema).unwrap()).parse("true").unwrap().powers()
}

#[test]
fn with_no_file_nothing_is_approved_and_a_refused_change_makes_none() {
    let folder = folder_with(&[]);
    let file = LockFile::new(folder.path().join("approvals.lock"));
    assert_eq!(file.read().unwrap().names().count(), 0);
    assert!(matches!(file.update(|lock| lock.revoke("it")), Err(LockFileError::Lock(LockError::UnknownName(_)))));
    assert!(!folder.path().join("approvals.lock").exists());
}

#[test]
fn a_folder_in_the_locks_place_is_an_error() {
    let folder = folder_with(&[("approvals.lock/file", "")]);
    let file = LockFile::new(folder.path().join("approvals.lock"));
    assert!(file.read().is_err());
    assert!(file.update(|lock| lock.approve("it", &powers())).is_err());
}

#[test]
fn concurrent_approvals_lose_no_entry_and_a_reader_sees_only_whole_files() {
    let folder = folder_with(&[]);
    let (file, powers) = (&LockFile::new(folder.path().join("new/approvals.lock")), &powers());
    let is_done = AtomicBool::new(false);
    std::thread::scope(|threads| {
        threads.spawn(|| {
            let mut seen = 0;
            while !is_done.load(Ordering::Relaxed) {
                let now = file.read().unwrap().names().count();
                assert!(now >= seen, "{seen} entries became {now}");
                seen = now;
                std::thread::yield_now();
            }
        });
        let approve_three = |writer: u8| {
            (0..3).try_for_each(|turn| file.update(|lock| lock.approve(&format!("{writer}-{turn}"), powers)))
        };
        let writers: Vec<_> = (0..8).map(|writer| threads.spawn(move || approve_three(writer))).collect();
        let outcomes: Vec<_> = writers.into_iter().map(|writer| writer.join()).collect();
        is_done.store(true, Ordering::Relaxed);
        outcomes.into_iter().for_each(|outcome| outcome.unwrap().unwrap());
    });
    assert_eq!(file.read().unwrap().names().count(), 24);
}

#[cfg(unix)]
#[test]
fn an_update_keeps_the_link_and_the_mode_and_leaves_no_draft() {
    use std::os::unix::fs::PermissionsExt;

    let folder = folder_with(&[]);
    let (real, linked) = (folder.path().join("store/real.lock"), folder.path().join("approvals.lock"));
    LockFile::new(&real).update(|lock| lock.approve("one", &powers())).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    crate::link(folder.path(), "approvals.lock", "store/real.lock");

    LockFile::new(&linked).update(|lock| lock.approve("two", &powers())).unwrap();
    assert!(linked.is_symlink());
    assert_eq!(LockFile::new(&real).read().unwrap().names().collect::<Vec<_>>(), ["one", "two"]);
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(folder.path().join("store")).unwrap().count(), 1);
}

#[test]
fn a_refused_change_leaves_no_new_folder() {
    let folder = folder_with(&[]);
    assert!(LockFile::new(folder.path().join("a/b/approvals.lock")).update(|lock| lock.revoke("it")).is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn the_draft_of_a_writer_that_was_killed_is_cleared_away() {
    let folder = folder_with(&[("a.lock.declarant-draft", "{")]);
    LockFile::new(folder.path().join("a.lock")).update(|lock| lock.approve("it", &powers())).unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_writer_says_that_it_waits_and_outlives_the_failure_of_the_one_before() {
    let folder = folder_with(&[]);
    let file = &LockFile::new(folder.path().join("new/a.lock"));
    let (announce, announced) = std::sync::mpsc::channel();
    std::thread::scope(|threads| {
        let first = file.update_announcing(
            || panic!("there is nobody to wait for"),
            |lock| {
                let second =
                    move || file.update_announcing(|| announce.send(()).unwrap(), |lock| lock.approve("it", &powers()));
                threads.spawn(second);
                announced.recv().unwrap();
                lock.revoke("absent")
            },
        );
        assert!(first.is_err());
    });
    assert_eq!(file.read().unwrap().names().collect::<Vec<_>>(), ["it"]);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_lock_that_is_not_there_yet_and_a_hard_link_are_kept() {
    let folder = folder_with(&[]);
    let path = |name: &str| folder.path().join(name);
    crate::link(folder.path(), "first.lock", "second.lock");
    crate::link(folder.path(), "second.lock", "store/real.lock");
    LockFile::new(path("first.lock")).update(|lock| lock.approve("it", &powers())).unwrap();
    assert!(path("first.lock").is_symlink() && path("second.lock").is_symlink());

    fs::hard_link(path("store/real.lock"), path("hard.lock")).unwrap();
    LockFile::new(path("first.lock")).update(|lock| lock.revoke("it")).unwrap();
    assert_eq!(LockFile::new(path("hard.lock")).read().unwrap().names().count(), 0);
    assert_eq!(fs::read_dir(path("store")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn an_update_keeps_the_owner() {
    use std::os::unix::fs::{MetadataExt, chown};

    let folder = folder_with(&[]);
    let path = folder.path().join("a.lock");
    let owner = || fs::metadata(&path).map(|file| (file.uid(), file.gid())).unwrap();
    LockFile::new(&path).update(|lock| lock.approve("one", &powers())).unwrap();
    // Only root may give a file away.
    if owner().0 == 0 {
        chown(&path, Some(65534), Some(65533)).unwrap();
    }
    let before = owner();
    LockFile::new(&path).update(|lock| lock.approve("two", &powers())).unwrap();
    assert_eq!(owner(), before);
}

#[cfg(unix)]
#[test]
fn a_named_pipe_and_a_loop_of_links_are_refused() {
    let folder = folder_with(&[]);
    assert!(std::process::Command::new("mkfifo").arg(folder.path().join("pipe")).status().unwrap().success());
    crate::link(folder.path(), "loop", "loop");
    for name in ["pipe", "loop"] {
        let file = LockFile::new(folder.path().join(name));
        assert!(file.read().is_err() && file.update(|lock| lock.approve("it", &powers())).is_err(), "{name}");
    }
}

#[test]
fn a_read_only_lock_is_refused() {
    let folder = folder_with(&[]);
    let path = folder.path().join("a.lock");
    LockFile::new(&path).update(|lock| lock.approve("it", &powers())).unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(matches!(LockFile::new(&path).update(|lock| lock.revoke("it")), Err(LockFileError::Write(_))));
    assert!(LockFile::new(&path).read().unwrap().has("it"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_keeps_the_access_list_and_gains_none_from_the_folder() {
    const ACCESS: &str = "system.posix_acl_access";
    // Version 2, then a tag, rights and an id for the owner, one more user, the group, the mask and all others.
    let entries: [(u16, u16, i32); 5] = [(1, 6, -1), (2, 6, 1234), (4, 4, -1), (16, 6, -1), (32, 0, -1)];
    let entries =
        entries.map(|(tag, rights, id)| [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
    let list = [2_u32.to_le_bytes().to_vec(), entries.concat()].concat();

    let folder = folder_with(&[("listed", "old"), ("plain", "old")]);
    let (listed, plain) = (folder.path().join("listed"), folder.path().join("plain"));
    match xattr::set(&listed, ACCESS, &list).and_then(|()| xattr::set(&listed, "user.note", b"kept")) {
        Err(error) if error.kind() == std::io::ErrorKind::Unsupported => return,
        outcome => outcome.unwrap(),
    }
    xattr::set(folder.path(), "system.posix_acl_default", &list).unwrap();
    for path in [&listed, &plain] {
        declarant_fs::replace_file(path, b"new").unwrap();
    }
    assert_eq!(xattr::get(&listed, ACCESS).unwrap(), Some(list));
    assert_eq!(xattr::get(&listed, "user.note").unwrap().unwrap(), b"kept");
    assert_eq!(xattr::get(&plain, ACCESS).unwrap(), None);
}

#[cfg(unix)]
#[test]
fn a_file_with_two_names_is_never_short() {
    let (short, long) = ("s".repeat(10_000), "l".repeat(30_000));
    let folder = folder_with(&[("one", &short)]);
    let (one, other) = (folder.path().join("one"), folder.path().join("other"));
    fs::hard_link(&one, &other).unwrap();
    std::thread::scope(|threads| {
        let writer = threads.spawn(|| {
            for text in [&long, &short].repeat(10) {
                declarant_fs::replace_file(&one, text.as_bytes()).unwrap();
                assert_eq!(&fs::read_to_string(&other).unwrap(), text);
            }
        });
        while !writer.is_finished() {
            assert!(fs::metadata(&other).unwrap().len() >= 10_000);
        }
    });
}
