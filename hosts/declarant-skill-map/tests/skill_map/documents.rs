//! skill-map's documents: an action's manifest, report schemas and findings reports.

use std::path::Path;

use declarant::{Diff, Mode, Policy, Report, diff};
use declarant_skill_map::{
    Origin, Role, action_format, diagnostics_as_findings, findings_format, roles, stored_findings,
};
use serde_json::{Value, json};

fn codes(manifest: &Value, mode: Mode) -> Vec<String> {
    action_format().check(manifest.to_string(), mode).diagnostics().iter().map(|found| found.code.clone()).collect()
}

fn keys(manifest: &Value) -> Vec<String> {
    action_format().parse(manifest.to_string()).unwrap().power_keys()
}

fn update(old: Value, new: Value) -> Diff {
    let [old, new] = [old, new].map(|manifest| action_format().parse(manifest.to_string()).unwrap().powers());
    diff(Some(&old), &new)
}

fn report(safety: Value, findings: Value) -> String {
    json!({ "confidence": 0.6, "safety": safety, "findings": findings }).to_string()
}

#[test]
fn powers_use_the_defaults() {
    assert_eq!(keys(&json!({})), ["mode:deterministic"]);
    let mut fixer = json!({ "probExpectedDurationSeconds": 30.0, "precondition": { "analyzerIds": ["core/typos"] } });
    assert_eq!(keys(&fixer), ["mode:deterministic"]);
    fixer["mode"] = "probabilistic".into();
    assert_eq!(keys(&fixer), ["fixes:core/typos", "mode:probabilistic", "reads-node-content"]);
    fixer["probNodeless"] = true.into();
    assert_eq!(keys(&fixer), ["fixes:core/typos", "mode:probabilistic"]);
    let keeper = json!({ "writes": ["sidecar"], "annotation": { "schema": {} } });
    assert_eq!(keys(&keeper), ["annotation:namespaced", "mode:deterministic", "writes:sidecar"]);
}

#[test]
fn camel_case_keys_and_long_descriptions_fail_only_the_author_and_keep_their_powers() {
    let manifest = json!({
        "ui": { "runButton": { "slot": "inspector.action.button" } },
        "settings": { "apiToken": { "type": "secret", "label": "Token", "description": "x".repeat(300), "envVar": "API_TOKEN" } },
    });
    assert!(!action_format().check(manifest.to_string(), Mode::Strict).is_valid());
    assert_eq!(
        keys(&manifest),
        ["env:API_TOKEN", "mode:deterministic", "secret:apiToken", "ui:inspector.action.button"]
    );
}

#[test]
fn rules_that_span_fields_hold_in_both_modes() {
    for (manifest, code) in [
        (json!({ "mode": "probabilistic" }), "requires-field"),
        (json!({ "ui": { "a": { "slot": "card.footer.left" } } }), "requires-field"),
        (json!({ "annotation": { "schema": {}, "location": "root" } }), "root-needs-exclusive"),
        (json!({ "annotation": { "schema": { "type": "text" } } }), "annotation-schema-compiles"),
        (json!({ "annotation": { "schema": { "$ref": "#" } } }), "annotation-schema-compiles"),
        (json!({ "annotation": { "schema": { "$ref": "https://a.invalid/b" } } }), "annotation-schema-compiles"),
    ] {
        assert_eq!(codes(&manifest, Mode::Strict), [code]);
        assert_eq!(codes(&manifest, Mode::Lenient), [code]);
    }
}

#[test]
fn a_wider_precondition_is_a_change_and_a_renamed_view_is_none() {
    let wider = update(json!({ "precondition": { "provider": ["claude"] } }), json!({}));
    assert_eq!((wider.changed[0].power.key(), wider.needs_approval(Policy::Added)), ("mode:deterministic", false));
    let view =
        |name: &str| json!({ "ui": { name: { "slot": "topbar.nav.start", "label": name } }, "order": name.len() });
    assert!(!update(view("go"), view("start")).needs_approval(Policy::Changed));
}

#[test]
fn a_role_needs_an_absolute_reference_to_its_folder() {
    let of = |reference: &str| roles(&json!({ "$defs": { "a": { "anyOf": [{ "$ref": reference }] } } }));
    let under_base = |path: &str| of(&format!("https://skill-map.ai/spec/v1/{path}"));
    assert_eq!(under_base("summaries/markdown.schema.json#"), [Role::Summarizer]);
    assert_eq!(under_base("tags/markdown.schema.json"), [Role::Tagger]);
    assert_eq!(under_base("enrichments/mine.schema.json"), [Role::Enricher]);
    assert_eq!(under_base("findings/report.schema.json"), [Role::Finder]);
    assert_eq!(under_base("summaries/deep/markdown.schema.json"), []);
    assert_eq!(of("../summaries/markdown.schema.json"), []);
}

#[test]
fn stored_findings_fall_back_on_confidence_and_end_with_the_hosts_own() {
    let safety = json!({ "injectionDetected": true, "injectionType": null, "contentQuality": "malformed" });
    let findings = json!([
        { "type": "typo", "severity": "info", "message": "teh" },
        { "type": "guess", "severity": "warn", "message": "maybe", "confidence": 0, "mine": true },
    ]);
    let parsed = findings_format().parse_strict(report(safety, findings)).unwrap();
    let rows: Vec<_> =
        stored_findings(parsed.value()).iter().map(|row| (row.origin, row.slug, row.confidence)).collect();
    assert_eq!(
        rows,
        [
            (Origin::Extension, "typo", 0.6),
            (Origin::Extension, "guess", 0.0),
            (Origin::Kernel, "injection-detected", 0.6),
            (Origin::Kernel, "content-malformed", 0.6),
        ]
    );
}

#[test]
fn a_reserved_slug_refuses_the_whole_report() {
    let safety = json!({ "injectionDetected": false, "contentQuality": "clean" });
    let findings = json!([{ "type": "content-suspicious", "severity": "warn", "message": "odd" }]);
    let refusal = findings_format().parse(report(safety, findings)).unwrap_err();
    assert_eq!(refusal.diagnostics()[0].code, "reserved-slug");
}

#[test]
fn any_diagnostics_make_a_valid_findings_report() {
    let reports = ["unknown-key", "Shoe_Size", "3d", "content-malformed"].map(|code| Report::of_file(code, "wrong"));
    let diagnostics = reports.iter().flat_map(Report::diagnostics).map(|found| (Path::new("a.json"), found));
    let parsed = findings_format().parse_strict(diagnostics_as_findings(diagnostics).to_string()).unwrap();
    let slugs: Vec<&str> = parsed.value().findings.iter().map(|finding| finding.type_.as_str()).collect();
    assert_eq!(slugs, ["unknown-key", "shoe-size", "rule-3d", "rule-content-malformed"]);
    assert_eq!(parsed.value().findings[0].detail.as_deref(), Some("a.json:1:1"));
}

#[test]
fn an_old_name_and_a_longer_word_get_a_suggestion() {
    let suggested = |report: Report| report.diagnostics()[0].suggestion.clone();
    let old_name = action_format().check(r#"{ "expectedDurationSeconds": 30 }"#, Mode::Strict);
    assert_eq!(suggested(old_name).as_deref(), Some("probExpectedDurationSeconds"));
    let safety = json!({ "injectionDetected": false, "contentQuality": "clean" });
    let findings = json!([{ "type": "typo", "severity": "warning", "message": "m" }]);
    assert_eq!(suggested(findings_format().check(report(safety, findings), Mode::Strict)).as_deref(), Some("warn"));
}
