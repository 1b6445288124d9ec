//! Diagnostics as SARIF 2.1.0.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use declarant::Diagnostic;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::CheckedFile;

const ENCODED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// A log with a result for each problem.
pub fn files(out: &mut impl Write, files: &[CheckedFile<'_>]) -> io::Result<()> {
    let all =
        || files.iter().flat_map(|file| file.report.diagnostics().iter().map(move |diagnostic| (file, diagnostic)));
    let codes: BTreeSet<&str> = all().map(|(_, diagnostic)| diagnostic.code.as_str()).collect();
    let rules: Value = codes.into_iter().map(|code| json!({ "id": code })).collect();
    let mut log = json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "declarant", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "columnKind": "unicodeCodePoints",
        }],
    });
    log["runs"][0]["results"] = all().map(|(file, diagnostic)| result(&file.path, diagnostic)).collect();
    super::json::write(out, &log)
}

fn result(path: &Path, diagnostic: &Diagnostic) -> Value {
    let uri = utf8_percent_encode(&super::repository_path(path), ENCODED_IN_PATH).to_string();
    let uri = if uri.starts_with('/') { format!("file://{uri}") } else { uri };
    json!({
        "ruleId": diagnostic.code,
        "level": diagnostic.severity.as_str(),
        "message": { "text": plain(&diagnostic.message) },
        "locations": [{ "physicalLocation": {
            "artifactLocation": { "uri": uri },
            "region": { "startLine": diagnostic.line, "startColumn": diagnostic.column },
        } }],
    })
}

/// Even in SARIF's plain text, `[a](b)` is a link and `{0}` is a placeholder.
fn plain(message: &str) -> String {
    message.replace('[', r"\[").replace(']', r"\]").replace('{', "{{").replace('}', "}}")
}
