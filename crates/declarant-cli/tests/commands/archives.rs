//! A `.zip`, `.xpi` or `.crx` in place of a folder.

use std::io::Write;

use fastrand::Rng;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use serde_json::json;

use crate::workspace::{MANIFEST, Workspace, with_routes};

pub fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for &(name, text) in files {
        let (mut entry, config) =
            archive.new_file(name).compression_method(CompressionMethod::DEFLATE).start().unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(text.as_bytes()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

/// The writer mends bad names, so one is put in afterwards.
fn zip_with_name(name: &str) -> Vec<u8> {
    let stand_in = "x".repeat(name.len());
    let mut bytes = zip(&[("manifest.json", &extension(&[])), (&stand_in, &extension(&["debugger"]))]);
    while let Some(start) = bytes.windows(name.len()).position(|window| window == stand_in.as_bytes()) {
        bytes[start..start + name.len()].copy_from_slice(name.as_bytes());
    }
    bytes
}

fn extension(permissions: &[&str]) -> String {
    json!({ "manifest_version": 3, "name": "Ferns", "version": "1", "permissions": permissions }).to_string()
}

#[test]
fn an_archive_gives_what_its_folder_does() {
    let signature = [b"Cr24".as_slice(), &3_u32.to_le_bytes(), &4_u32.to_le_bytes(), b"sign"].concat();
    let zed = "id = 'a'\nname = 'A'\nversion = '1'\nschema_version = 1\n[context_servers.a]".to_owned();
    for (name, text) in
        [("manifest.json", extension(&["history"])), (MANIFEST, with_routes(&["GET /a"])), ("extension.toml", zed)]
    {
        let workspace = Workspace::with(&[(&format!("folder/{name}"), &text)]);
        workspace.write("a.zip", zip(&[(name, &text), ("package.json", "{}")]));
        workspace.write("a.xpi", zip(&[(&format!("wrapped/{name}"), &text)]));
        workspace.write("a.crx", [signature.clone(), zip(&[(name, &text)])].concat());
        let wanted = workspace.exits(0, "powers folder --output json").json();
        for archive in ["a.zip", "a.xpi", "a.crx"] {
            workspace.exits(0, &format!("check {archive}"));
            workspace.exits(0, &format!("diff folder {archive}"));
            assert_eq!(workspace.exits(0, &format!("powers {archive} --output json")).json(), wanted, "{archive}");
        }
    }
}

#[test]
fn every_verb_sees_an_update_inside_an_archive() {
    let workspace = Workspace::new();
    let pack = |permissions: &[&str], script: &str| {
        workspace.write("sent/a.xpi", zip(&[("manifest.json", &extension(permissions)), ("a.js", script)]));
    };
    let all_exit = |code, flags: &str| {
        for verb in [
            "verify sent/a.xpi --lock lock",
            "review sent --lock lock",
            "diff --base HEAD sent/a.xpi",
            "review --base HEAD",
        ] {
            workspace.exits(code, &format!("{verb}{flags}"));
        }
    };
    pack(&["tabs"], "one()");
    workspace.write("sent/photos.zip", zip(&[("a.png", "")]));
    workspace.exits(0, "approve --all sent --lock lock --pin-files");
    workspace.commit();
    all_exit(0, " --pin-files");
    pack(&["tabs"], "other()");
    all_exit(1, " --pin-files");
    workspace.exits(0, "review --base HEAD sent/a.xpi");
    pack(&["tabs", "history"], "one()");
    all_exit(1, "");
}

#[test]
fn a_name_that_readers_could_take_differently_is_refused() {
    for name in [
        "manifest.json",
        "MANIFEST.json",
        "./manifest.json",
        "manifest.json.",
        "../a.js",
        "a\\..\\..\\b",
        "/etc/a",
        "C:/a.js",
    ] {
        let workspace = Workspace::new();
        workspace.write("a.zip", zip_with_name(name));
        workspace.run("powers a.zip").assert_failed(name);
        assert!(workspace.exits(1, "check a.zip").out.contains(name));
        workspace.exits(1, "review --lock lock");
    }
}

#[test]
fn a_name_that_is_both_a_file_and_a_folder_is_refused() {
    let workspace = Workspace::new();
    let manifest = extension(&[]);
    workspace.write("a.zip", zip(&[("manifest.json", &manifest), ("js/a.js", ""), ("js.map", ""), ("js", "")]));
    workspace.run("approve a.zip --pin-files --lock lock").assert_failed("`js` twice");
}

#[test]
fn an_entry_past_the_size_limit_is_refused_by_name() {
    let workspace = Workspace::new();
    workspace.write("a.zip", zip(&[("manifest.json", &" ".repeat(declarant::limits::FILE_BYTES + 1))]));
    workspace.run("powers a.zip").assert_failed("manifest.json: the file is over the limit of 16 MB");
    workspace.write("a.zip", zip_with_name(&format!("{}b", "a/".repeat(100))));
    workspace.run("powers a.zip").assert_failed("nested past the limit of 100");
}

#[test]
fn a_damaged_archive_is_refused_or_reads_the_same() {
    let (workspace, whole) = (Workspace::new(), zip(&[("manifest.json", &extension(&["history"]))]));
    let mut rng = Rng::with_seed(1);
    for _ in 0..40 {
        let mut bytes = whole.clone();
        bytes[rng.usize(..whole.len())] ^= rng.u8(1..);
        workspace.write("a.zip", bytes);
        let run = workspace.run("powers a.zip");
        assert!(run.code == 2 || (run.code == 0 && run.out.contains("permission:history")), "{run}");
    }
}

#[test]
fn a_packed_extension_needs_its_files_and_is_never_mended() {
    let manifest =
        json!({ "manifest_version": 3, "name": "A", "version": "1", "descripton": "", "options_page": "a.html" });
    let (workspace, packed) = (Workspace::new(), zip(&[("manifest.json", &manifest.to_string())]));
    workspace.write("a.zip", &packed);
    let run = workspace.exits(1, "check a.zip --fix");
    assert!(run.out.contains("missing-file") && run.err.contains("it is in an archive"), "{run}");
    assert_eq!(std::fs::read(workspace.path("a.zip")).unwrap(), packed);
}
