//! The manual's examples do what it says, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use declarant::{Lock, Mode, Policy, diff};
use declarant_codegen::Declaration;
use declarant_formats::intentic;
use serde_json::{Map, Value, json};

use crate::support::{closed, from_schema, powers};

// Public, as in a host: nothing reads a declaration's fields.
#[path = "../../examples/weather/manifest.rs"]
pub mod weather;

fn json_in(page: &str) -> Value {
    serde_json::from_str(page.split("```json").nth(1).unwrap().split("```").next().unwrap()).unwrap()
}

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(checkout().join(path)).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_readme_shows_a_declaration_and_its_schema() {
    let (readme, schema_path) = (read("README.md"), "examples/weather/plugin.schema.json");
    assert!(readme.contains(&read("examples/weather/manifest.rs")));
    Declaration::of::<weather::Manifest>("plugin", "https://example.com/plugin.schema.json")
        .assert_schema_is_current(checkout().join(schema_path));

    let schema: Value = serde_json::from_str(&read(schema_path)).unwrap();
    for (keyword, shown) in json_in(&readme).as_object().unwrap() {
        assert_eq!(&schema["properties"]["hosts"]["items"][keyword], shown);
    }
}

#[test]
fn the_rules_shown_refuse_a_manifest() {
    let format = from_schema(&json_in(&read("docs/reference/keywords.md")));
    let report = format.check(r#"{ "commands": ["sync"], "start": "stop" }"#, Mode::Strict);
    let mut codes: Vec<_> = report.diagnostics().iter().map(|diagnostic| diagnostic.code.to_string()).collect();
    codes.sort();
    assert_eq!(codes, ["needs-server", "no-command"]);
}

#[test]
fn the_lock_shown_is_the_lock_written() {
    let manifest = json!({
        "publisher": "acme", "name": "notes", "version": "1.0.0", "engines": { "intentic": "^2" },
        "contributes": { "processes": [{ "name": "sync", "command": "node sync.js" }] }
    });
    let mut lock = Lock::default();
    lock.approve("acme.notes", &powers(intentic::format(), &manifest)).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&lock.to_json()).unwrap(), json_in(&read("docs/reference/powers.md")));
}

/// Judges each row of a section's table by a schema with these properties.
fn check_verdicts(section: &str, properties: Value) {
    let format = from_schema(&closed(properties));
    let rows: Vec<Vec<&str>> =
        section.lines().filter(|line| line.starts_with("| `{")).map(|row| row.split('`').collect()).collect();
    assert!(!rows.is_empty(), "{section}");
    for row in rows {
        let [old, new] = [row[1], row[3]].map(|text| format.parse_strict(text).unwrap().powers());
        let asks = diff(Some(&old), &new).needs_approval(Policy::default());
        assert_eq!(asks, row[4].contains("yes"), "{}", row.concat());
    }
}

fn sections_with_json(page: &str) -> impl Iterator<Item = &str> {
    page.split("\n## ").filter(|section| section.contains("```json"))
}

#[test]
fn each_update_in_the_guide_has_the_verdict_shown() {
    let mut grown = Map::new();
    for step in sections_with_json(&read("docs/guide/declaring.md")) {
        grown.append(json_in(step).as_object_mut().unwrap());
        check_verdicts(step, grown.clone().into());
    }
}

#[test]
fn each_update_in_a_recipe_has_the_verdict_shown() {
    for recipe in sections_with_json(&read("docs/guide/recipes.md")) {
        check_verdicts(recipe, json_in(recipe));
    }
}

fn pages_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = entries.flat_map(|path| if path.is_dir() { pages_under(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "md")).collect()
}

/// A page without its code blocks.
fn prose(page: &Path) -> String {
    read(page).split("\n```").step_by(2).collect()
}

/// What GitHub makes of a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&character| character.is_alphanumeric() || "-_".contains(character)).collect()
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (path, fragment) = link.split_once('#').unwrap_or((link, ""));
    let target = if path.is_empty() { page.to_owned() } else { page.parent().unwrap().join(path) };
    let is_named = |line: &str| line.starts_with('#') && anchor(line) == fragment;
    target.exists() && (fragment.is_empty() || prose(&target).lines().any(is_named))
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut pages = pages_under(&checkout().join("docs"));
    pages.extend(["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(|name| checkout().join(name)));
    let mut broken = Vec::new();
    for page in pages {
        let outside_code: String = prose(&page).split('`').step_by(2).collect();
        for link in outside_code.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            if !link.contains("://") && !leads_somewhere(&page, link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
