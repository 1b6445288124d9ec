//! Diagnostics as SARIF 2.1.0.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use declarant::Code;
use declarant::diagnostics::Diagnostic;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::CheckedFile;

const ENCODED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// A log with a result for each problem. The first of the `codes` with a problem's name gives its rule's texts.
pub fn files(out: &mut impl Write, files: &[CheckedFile<'_>], codes: &[Code<'_>]) -> io::Result<()> {
    let mut rules = BTreeMap::new();
    let mut results = Vec::new();
    for file in files.iter().filter(|file| !file.report.diagnostics().is_empty()) {
        let uri = uri(&file.path);
        for diagnostic in file.report.diagnostics() {
            rules.entry(&diagnostic.code).or_insert_with(|| rule(diagnostic, codes));
            results.push(result(&uri, diagnostic));
        }
    }
    let rules: Value = rules.into_values().collect();
    let mut log = json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "declarant", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "columnKind": "unicodeCodePoints",
        }],
    });
    log["runs"][0]["results"] = results.into();
    super::json::write(out, &log)
}

/// Code scanning asks for both descriptions and the help of every rule.
fn rule(example: &Diagnostic, codes: &[Code<'_>]) -> Value {
    let code = codes.iter().find(|code| code.name == example.code);
    let unexplained = format!("The manifest breaks its format's rule `{}`.", example.code);
    let meaning = code.map_or(unexplained.as_str(), |code| code.meaning);
    let advice = code.map(|code| code.advice).filter(|advice| !advice.is_empty());
    json!({
        "id": example.code,
        "shortDescription": { "text": plain(meaning) },
        "fullDescription": { "text": plain(meaning) },
        "help": { "text": plain(advice.unwrap_or("The message says what to change.")) },
        "defaultConfiguration": { "level": code.map_or(example.severity, |code| code.severity).as_str() },
    })
}

fn result(uri: &str, diagnostic: &Diagnostic) -> Value {
    let region = json!({
        "startLine": diagnostic.line,
        "startColumn": diagnostic.column,
        "endLine": diagnostic.end_line,
        "endColumn": diagnostic.end_column,
    });
    let mut result = json!({
        "ruleId": diagnostic.code,
        "level": diagnostic.severity.as_str(),
        "message": { "text": plain(&diagnostic.message) },
        "locations": [{ "physicalLocation": { "artifactLocation": { "uri": uri }, "region": region } }],
    });
    if let Some(replacement) = &diagnostic.replacement {
        let replacements = json!([{ "deletedRegion": region, "insertedContent": { "text": replacement } }]);
        result["fixes"] =
            json!([{ "artifactChanges": [{ "artifactLocation": { "uri": uri }, "replacements": replacements }] }]);
    }
    result
}

fn uri(path: &Path) -> String {
    let uri = utf8_percent_encode(&super::repository_path(path), ENCODED_IN_PATH).to_string();
    if uri.starts_with('/') { format!("file://{uri}") } else { uri }
}

/// Even in SARIF's plain text, `[a](b)` is a link and `{0}` is a placeholder. An author's own `\` would undo the escape.
fn plain(message: &str) -> String {
    message.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]").replace('{', "{{").replace('}', "}}")
}
