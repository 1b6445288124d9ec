//! An archive: no name leads outside it, and a file is pinned by the very bytes that are read from it.
#![no_main]

use std::path::{Component, Path};

use declarant::approvals::file_hash;
use declarant::fs::Archive;
use declarant_fuzz::assert_printable;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let saved = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&saved, bytes).unwrap();
    let archive = match Archive::open(saved.path()) {
        Ok(archive) => archive,
        Err(error) => return assert_printable(&error.to_report()),
    };
    for file in archive.files() {
        assert!(file.components().all(|part| matches!(part, Component::Normal(_))), "{file:?}");
    }
    let pinned = match archive.fingerprints(Path::new(""), ["."]) {
        Ok(pinned) => pinned,
        Err(error) => return assert_printable(&error.to_report()),
    };
    for file in archive.files() {
        let fingerprint = pinned.get(file.to_str().unwrap()).expect("every file is under the top folder");
        match archive.read(file) {
            Ok(contents) => assert_eq!(fingerprint.to_string(), file_hash(&contents)),
            Err(error) => assert_printable(&error.to_report()),
        }
    }
});
