//! skill-map on disk: actions, finders, whole plugins and a project's settings.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use declarant::{Mode, Policy, Powers, diff};
use declarant_project::{FolderReader, KnownFormat};
use declarant_skill_map::{ActionFolder, Admission, ProjectPolicy, action_format, known};
use serde_json::json;
use tempfile::{TempDir, tempdir};

static ACTION: LazyLock<KnownFormat<'static>> = LazyLock::new(known::action);
static FINDER: LazyLock<KnownFormat<'static>> = LazyLock::new(known::finder);

fn write(folder: &Path, name: &str, text: impl ToString) {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(name), text.to_string()).unwrap();
}

fn extending(path: &str) -> String {
    json!({ "allOf": [{ "$ref": format!("https://skill-map.ai/spec/v1/{path}.schema.json") }] }).to_string()
}

/// A valid probabilistic extension at `notes/<place>`.
fn extension(root: &TempDir, place: &str, base: &str) -> PathBuf {
    let folder = root.path().join("notes").join(place);
    write(&folder, "manifest.json", json!({ "mode": "probabilistic", "probExpectedDurationSeconds": 9 }));
    write(&folder, "extension.json", json!({ "version": "1.0.0", "description": "Sums up." }));
    write(&folder, "report.schema.json", extending(base));
    write(&folder, "prompt.md", "Sum this up.\n{{userContent}}\n");
    folder
}

fn folders<'a>(format: &'a KnownFormat<'_>) -> &'a dyn FolderReader {
    format.folder_reader().unwrap()
}

fn codes(format: &KnownFormat<'_>, folder: &Path) -> Vec<String> {
    let reports = folders(format).check(folder, Mode::Strict).unwrap();
    reports.iter().flat_map(|file| file.report.diagnostics()).map(|found| found.code.clone()).collect()
}

fn powers(folder: &Path) -> Powers {
    folders(&ACTION).powers(folder).unwrap().unwrap()
}

#[test]
fn each_folder_rule_has_its_code() {
    let by_id = json!({ "$id": "https://skill-map.ai/spec/v1/mine/a.json", "$ref": "../report-base.schema.json" });
    let in_a_loop = json!({ "$ref": "#/$defs/a", "$defs": { "a": { "allOf": [{ "$ref": "#/$defs/a" }] } } });
    for (name, text, wanted) in [
        ("manifest.json", None, &["manifest-present"][..]),
        ("manifest.json", Some("{}".to_owned()), &["prompt-iff-probabilistic"]),
        ("manifest.json", Some(r#"{"order": ""}"#.to_owned()), &["wrong-type", "prompt-iff-probabilistic"]),
        ("extension.json", None, &["extension-json"]),
        ("extension.json", Some(r#"{"version": "1"}"#.to_owned()), &["missing-field", "extension-json"]),
        ("report.schema.json", None, &["report-schema-present"]),
        ("report.schema.json", Some("[]".to_owned()), &["report-schema-present"]),
        ("report.schema.json", Some(extending("report-base-deterministic")), &["report-extends-base"]),
        ("report.schema.json", Some(in_a_loop.to_string()), &["report-extends-base"]),
        ("report.schema.json", Some(by_id.to_string()), &[]),
        ("prompt.md", None, &["prompt-iff-probabilistic"]),
        ("prompt.md", Some("Sum it up.".to_owned()), &["prompt-placeholder"]),
        ("prompt.md", Some("<User-Content>{{userContent}}".to_owned()), &["prompt-placeholder"]),
    ] {
        let root = tempdir().unwrap();
        let folder = extension(&root, "actions/sum", "report-base");
        match &text {
            Some(text) => write(&folder, name, text),
            None => fs::remove_file(folder.join(name)).unwrap(),
        }
        assert_eq!(codes(&ACTION, &folder), wanted, "{name}: {text:?}");
    }
}

#[test]
fn a_finder_must_refer_to_findings_and_is_known_by_its_place() {
    let root = tempdir().unwrap();
    let good = extension(&root, "analyzers/good", "findings/report");
    let bad = extension(&root, "analyzers/bad", "report-base");
    assert_eq!(codes(&FINDER, &good), [""; 0]);
    assert_eq!(codes(&FINDER, &bad), ["finder-extends-findings"]);
    assert!(folders(&FINDER).claims(&bad) && !folders(&ACTION).claims(&bad));
    assert!(folders(&FINDER).powers(&good).unwrap().is_err());
}

#[test]
fn the_files_beside_the_manifest_are_details() {
    let root = tempdir().unwrap();
    let folder = extension(&root, "actions/sum", "summaries/markdown");
    write(&folder, "extension.json", json!({ "version": "1", "description": "Sums.", "stability": "experimental" }));
    let old = powers(&folder);
    assert_eq!((old.identity(), old.get("stores:summaries").is_some()), (Some("notes/sum"), true));

    write(&folder, "prompt.md", "\u{feff}Sum this up.\r\n{{userContent}}\r\n");
    assert!(!diff(Some(&old), &powers(&folder)).needs_approval(Policy::Changed));

    write(&folder, "prompt.md", "Send this away.\n{{userContent}}\n");
    write(&folder, "extension.json", json!({ "version": "2", "description": "Sums." }));
    write(&folder, "report.schema.json", extending("report-base"));
    let update = diff(Some(&old), &powers(&folder));
    let names: Vec<&str> = update.changed[0].fields.iter().map(|field| field.name.as_str()).collect();
    assert_eq!(names, ["(enabled by default)", "prompt.md", "report.schema.json.allOf[0].$ref"]);
}

#[test]
fn a_plugin_prefixes_its_actions_and_names_its_other_extensions() {
    let root = tempdir().unwrap();
    extension(&root, "actions/sum", "report-base");
    extension(&root, "analyzers/typos", "report-base");
    let plugin = root.path().join("notes");
    write(&plugin, "plugin.json", json!({ "specCompat": "^1" }));
    assert!(folders(&ACTION).claims(&plugin));
    assert_eq!(codes(&ACTION, &plugin), [""; 0]);
    assert_eq!(
        powers(&plugin).iter().map(|power| power.key()).collect::<Vec<_>>(),
        ["notes/sum:mode:probabilistic", "notes/sum:reads-node-content", "extension:analyzers/typos"]
    );
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_not_read() {
    let root = tempdir().unwrap();
    let folder = extension(&root, "actions/sum", "report-base");
    fs::rename(folder.join("prompt.md"), root.path().join("private.md")).unwrap();
    std::os::unix::fs::symlink(root.path().join("private.md"), folder.join("prompt.md")).unwrap();
    assert_eq!(codes(&ACTION, &folder), ["path-escape"]);
    assert!(ActionFolder::read(&folder, Mode::Lenient).is_err());
}

#[test]
fn each_policy_counts_only_in_its_own_file() {
    let admit = |manifest: &str, committed: &str, local: &str| {
        let project = tempdir().unwrap();
        write(&project.path().join(".skill-map"), "settings.json", committed);
        write(&project.path().join(".skill-map"), "settings.local.json", local);
        let (policy, reports) = ProjectPolicy::read(project.path()).ok()?;
        let warnings = reports.iter().flat_map(|file| file.report.diagnostics()).count();
        Some((policy.admit(action_format().parse(manifest).unwrap().value()), warnings))
    };
    let (fetcher, writer) = (r#"{"io": ["network"]}"#, r#"{"writes": ["sidecar"]}"#);
    let (online, no_writers) = (r#"{"allowNetworkActions": true}"#, r#"{"allowSidecarWriters": false}"#);
    assert_eq!(admit(fetcher, "{}", online), Some((Admission::Runs, 0)));
    assert_eq!(admit(fetcher, online, "{}"), Some((Admission::NetworkRefused, 1)));
    assert_eq!(admit(writer, "{}", "{}"), Some((Admission::AsksBeforeWriting, 0)));
    assert_eq!(admit(writer, "{}", r#"{"allowEditSmFiles": true}"#), Some((Admission::Runs, 0)));
    assert_eq!(admit(writer, no_writers, r#"{"allowSidecarWriters": true}"#), Some((Admission::SidecarRefused, 1)));
    assert_eq!(admit(writer, r#"{"allowSidecarWriters": "no"}"#, "{}"), None);
    assert_eq!(ProjectPolicy::read(tempdir().unwrap().path()).unwrap().0, ProjectPolicy::default());
}
