//! The manual's lists of codes are written from the tables that `explain` reads.

use std::fmt::Write;
use std::path::Path;

use declarant::diagnostics::CODES;
use declarant::{Code, Shape};
use declarant_formats::{intentic, mcp, plan_marshall, skill_map, tauri, webextension};

const PAGE: &str = "../docs/reference/generated/diagnostics.md";
const HEAD: &str = "\
<!-- Generated from the tables of codes by `INSTA_UPDATE=always cargo test --workspace`. Do not edit. -->

# Diagnostics

Codes are stable, and messages may be reworded. The severities are those of a strict check; a lenient one may say less.
";

fn tables() -> Vec<(&'static str, Vec<Code<'static>>)> {
    vec![
        ("every format", CODES.to_vec()),
        ("a review", declarant_project::REVIEW_CODES.to_vec()),
        ("intentic", with_declared(intentic::CODES, intentic::format().shape())),
        ("mcp", mcp::CODES.to_vec()),
        ("plan-marshall", plan_marshall::CODES.to_vec()),
        ("skill-map", skill_map::CODES.to_vec()),
        ("Tauri", tauri::CODES.to_vec()),
        ("webextension", webextension::CODES.to_vec()),
    ]
}

fn with_declared(in_code: &[Code<'static>], shape: &'static Shape) -> Vec<Code<'static>> {
    let declared = shape.codes().into_iter().filter(|code| in_code.iter().all(|other| other.name != code.name));
    let mut codes: Vec<_> = in_code.iter().copied().chain(declared).collect();
    codes.sort_by_key(|code| (code.severity, code.name));
    codes
}

/// A declared rule's meaning is its message, which has no capital and no full stop.
fn as_sentence(text: &str) -> String {
    let mut characters = text.trim_end_matches('.').chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).chain(['.']).collect()
}

#[test]
fn the_manual_lists_every_code() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(PAGE);
    let saved = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let mut page = HEAD.to_owned();
    for (owner, codes) in tables() {
        write!(page, "\n## Codes of {owner}\n\n| Code | Severity | Meaning | What to do |\n|---|---|---|---|\n")
            .unwrap();
        for Code { name, severity, meaning, advice, .. } in codes {
            let [meaning, advice] = [meaning, advice].map(|text| as_sentence(text).replace('|', "\\|"));
            writeln!(page, "| `{name}` | {} | {meaning} | {advice} |", severity.as_str()).unwrap();
        }
    }
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        return std::fs::write(path, page).unwrap();
    }
    assert!(saved == page, "{PAGE} is stale; run `INSTA_UPDATE=always cargo test --workspace`");
}
