//! A lock on disk is whole at every moment, and loses no entry.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};

use declarant::{Format, LockError, Powers, Shape};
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
