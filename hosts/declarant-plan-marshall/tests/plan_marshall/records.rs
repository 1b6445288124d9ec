//! Module and domain records, canonical commands and config defaults.

use declarant::Mode;
use declarant_plan_marshall::{apply_config_defaults, command_for_profile, domain, module};
use serde_json::{Value, json};

use crate::fixtures::codes;

fn module_problems(metadata: Value, test_files: u32, commands: Value) -> Vec<String> {
    let record = json!({
        "name": "kit", "build_systems": ["maven"], "paths": { "module": "kit" }, "metadata": metadata,
        "stats": { "source_files": 1, "test_files": test_files }, "commands": commands,
    });
    codes(&module::format().check(record.to_string(), Mode::Strict))
}

#[test]
fn required_commands_follow_packaging_and_tests() {
    for (metadata, test_files, missing) in
        [(json!({ "packaging": "pom" }), 4, 1), (json!({}), 0, 2), (json!({ "packaging": "war" }), 1, 3)]
    {
        assert_eq!(module_problems(metadata, test_files, json!({ "own": "x" })), vec!["missing-command"; missing]);
    }
    assert_eq!(module_problems(json!({}), 0, json!({ "quality-gate": "x", "verify": "x" })), [""; 0]);
}

#[test]
fn profiles_map_to_commands() {
    assert_eq!(
        ["jmh", "integrationTest", "release"].map(command_for_profile),
        [Some("benchmark"), Some("integration-tests"), None]
    );
    let profiles =
        json!([{ "id": "jacoco", "canonical": "NO-MATCH-FOUND" }, { "id": "release", "canonical": "NO-MATCH-FOUND" }]);
    let metadata = json!({ "artifactId": "kit", "packaging": "pom", "profiles": profiles });
    assert_eq!(module_problems(metadata, 0, json!({ "quality-gate": "x" })), ["not-snake-case?", "profile-mapping?"]);
}

#[test]
fn a_domain_is_warned_of_what_it_lacks() {
    let whole = json!({ "defaults": ["kit:a"], "optionals": [{ "skill": "kit:b" }] });
    let record = json!({
        "domain": { "key": "kit", "name": "Kit" },
        "profiles": { "core": whole, "implementation": whole, "quality": { "defaults": [] } },
    });
    assert_eq!(
        codes(&domain::format().check(record.to_string(), Mode::Strict)),
        ["missing-profile?", "missing-skill-list?"]
    );
}

#[test]
fn a_config_default_is_written_once() {
    let mut config = json!({ "other": 1 });
    assert_eq!(apply_config_defaults(&mut config, [("a.b", Value::Null), ("a.b", json!(2))]).unwrap(), ["a.b"]);
    assert_eq!(apply_config_defaults(&mut config, [("a.b", 3)]).unwrap(), [""; 0]);
    assert_eq!(config, json!({ "other": 1, "extension_defaults": { "a.b": null } }));

    let mut broken = json!({ "extension_defaults": [1] });
    assert!(apply_config_defaults(&mut broken, [("a", 1)]).is_err());
    assert_eq!(broken, json!({ "extension_defaults": [1] }));
}

#[test]
fn only_a_cleaning_command_cleans() {
    let commands = |line| json!({ "quality-gate": line, "verify": "x", "clean": "mvn clean", "clean-install": "mvn clean install" });
    assert_eq!(module_problems(json!({}), 0, commands("run --args \"clean verify\"")), ["clean-inside-command?"]);
    assert_eq!(module_problems(json!({}), 0, commands("run -pl clean-code verify")), [""; 0]);
}

#[test]
fn each_domain_of_a_list_is_checked() {
    let record = json!({ "domain": { "key": "kit", "name": "Kit" }, "profiles": {} });
    let report = domain::one_or_many().check(json!([record, record]).to_string(), Mode::Strict);
    assert_eq!(codes(&report), ["missing-profile?"; 8]);
    assert_eq!(report.diagnostics()[4].pointer, "/1/profiles");
    let misspelt = json!([{ "domain": { "key": "kit", "name": "Kit" }, "profiles": {}, "profile": 1 }]);
    assert!(!domain::one_or_many().check(misspelt.to_string(), Mode::Strict).is_valid());
}
