//! Reads stop at the size limit and at a folder's edge.

use std::fs::File;
use std::io;

use declarant_core::limits::FILE_BYTES;
use declarant_fs::{Folder, ReadError, read, read_regular, read_stream};

use crate::folder_with;

#[track_caller]
fn code(outcome: Result<Vec<u8>, ReadError>) -> String {
    outcome.map(|bytes| bytes.len()).unwrap_err().to_report().diagnostics()[0].code.to_string()
}

#[test]
fn a_file_is_read_up_to_the_limit_and_no_further() {
    let folder = folder_with(&[]);
    let path = folder.path().join("large.json");
    let file = File::create(&path).unwrap();
    file.set_len(FILE_BYTES as u64).unwrap();
    assert_eq!(read(&path).unwrap().len(), FILE_BYTES);
    file.set_len(FILE_BYTES as u64 + 1).unwrap();
    assert_eq!(read(&path).unwrap_err().to_string(), "the file is over the limit of 16 MB");
}

#[test]
fn an_endless_stream_ends_at_the_limit() {
    assert_eq!(code(read_stream(io::repeat(b' '))), "file-too-large");
    assert_eq!(read_stream(&b"{}"[..]).unwrap(), b"{}");
}

#[test]
fn what_is_absent_or_no_file_says_so() {
    let folder = folder_with(&[("a.json", "")]);
    assert_eq!(code(read(&folder.path().join("b.json"))), "file-not-found");
    assert_eq!(code(read(&folder.path().join("a.json/below"))), "file-not-found");
    assert_eq!(code(read_regular(folder.path())), "not-a-file");
}

#[cfg(unix)]
#[test]
fn a_named_pipe_that_was_found_is_not_waited_on() {
    let folder = folder_with(&[]);
    let pipe = folder.path().join("manifest.json");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    assert_eq!(code(read_regular(&pipe)), "not-a-file");
}

#[test]
fn a_path_may_not_leave_its_folder_whether_or_not_it_exists() {
    let root = folder_with(&[("plugin/docs/a.md", "inside"), ("beside.md", "")]);
    let folder = Folder::open(&root.path().join("plugin")).unwrap();
    assert_eq!(folder.read("./docs/../docs/a.md").unwrap(), b"inside");
    assert_eq!(code(folder.read("docs/b.md")), "file-not-found");
    for outside in ["../beside.md", "../absent.md", "docs/../../plugin/docs/a.md"] {
        assert_eq!(code(folder.read(outside)), "path-escape", "{outside}");
    }
    assert_eq!(code(folder.read(root.path().join("beside.md"))), "path-escape");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_within_the_folder() {
    let root = folder_with(&[("plugin/a.md", "inside"), ("plugin-2/b.md", "")]);
    crate::link(root.path(), "plugin/in", "a.md");
    crate::link(root.path(), "plugin/out", "../plugin-2");
    crate::link(root.path(), "installed", "plugin");
    let folder = Folder::open(&root.path().join("installed")).unwrap();
    assert_eq!(folder.read("in").unwrap(), b"inside");
    assert_eq!(code(folder.read("out/b.md")), "path-escape");
}
