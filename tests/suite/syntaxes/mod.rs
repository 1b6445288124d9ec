//! TOML, YAML and JSON with comments, and the help that an author gets in each.

mod codes;
mod files;
mod fixes;
mod hints;
mod older_yaml;
mod refusals;
mod same_data;
mod writers;

use declarant::{Document, Format, Mode, Report, Syntax};
use serde_json::json;

use crate::support::from_schema;

fn jobs_format() -> Format {
    let power = |key: &str| json!({ "key": key, "sentence": "does something" });
    from_schema(&json!({
        "type": "object",
        "additionalProperties": false,
        "properties": {
            "name": { "type": "string" },
            "root": { "type": "boolean", "x-power": power("root") },
            "level": { "enum": ["quiet", "very loud", "true"] },
            "extra": { "x-power": power("extra") },
            "network": { "type": "object", "additionalProperties": false, "properties": { "hosts": {}, "proxy": {} } },
            "jobs": { "type": "array", "items": {
                "type": "object",
                "additionalProperties": false,
                "required": ["run"],
                "properties": { "run": { "type": "string" }, "every": { "type": "integer" } },
                "x-power": power("job:{run}")
            } }
        }
    }))
}

/// The code, line and column of each problem.
fn places(report: &Report) -> Vec<String> {
    report.diagnostics().iter().map(|found| format!("{} {}:{}", found.code, found.line, found.column)).collect()
}

fn as_saved(text: &str) -> [String; 4] {
    let crlf = text.replace('\n', "\r\n");
    [text.to_owned(), format!("\u{feff}{text}"), format!("\u{feff}{crlf}"), crlf]
}

fn check_in(format: &Format, syntax: Syntax, text: impl AsRef<[u8]>, mode: Mode) -> Report {
    Document::read(text, syntax).map_or_else(|report| report, |document| format.check_document(document, mode))
}
