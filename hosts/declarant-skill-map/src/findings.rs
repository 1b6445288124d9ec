//! Findings reports: their one rule, what skill-map stores of one, and writing one.

use std::path::Path;
use std::sync::LazyLock;

use declarant::diagnostics::Diagnostic;
use declarant::text::visible;
use declarant::{Findings, Format, Severity};
use serde_json::{Value, json};

use super::{ContentQuality, FindingSeverity, FindingsReport, Safety};

/// A finding that the host derives from `safety`, and whose slug a finder may therefore not use.
struct Derived {
    slug: &'static str,
    message: &'static str,
    applies: fn(&Safety) -> bool,
    detail: fn(&Safety) -> Option<&str>,
}

const DERIVED: [Derived; 3] = [
    Derived {
        slug: "injection-detected",
        message: "The content holds instructions aimed at the agent.",
        applies: |safety| safety.injection_detected,
        detail: |safety| safety.injection_details.as_deref(),
    },
    Derived {
        slug: "content-suspicious",
        message: "The finder judged the content suspicious.",
        applies: |safety| safety.content_quality == ContentQuality::Suspicious,
        detail: |_| None,
    },
    Derived {
        slug: "content-malformed",
        message: "The finder judged the content malformed.",
        applies: |safety| safety.content_quality == ContentQuality::Malformed,
        detail: |_| None,
    },
];

/// One row that skill-map stores for a report.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StoredFinding<'report> {
    /// Who found it.
    pub origin: Origin,
    /// Its `type`.
    pub slug: &'report str,
    /// How much it matters.
    pub severity: FindingSeverity,
    /// Its own confidence, or else the report's.
    pub confidence: f64,
    /// What is wrong.
    pub message: &'report str,
    /// The evidence.
    pub detail: Option<&'report str>,
}

/// Who found something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The finder listed it.
    Extension,
    /// The host derived it from the report's `safety`.
    Kernel,
}

/// Parses a findings report, and refuses one that uses a reserved slug.
pub fn findings_format() -> &'static Format<FindingsReport> {
    static FORMAT: LazyLock<Format<FindingsReport>> =
        LazyLock::new(|| declarant_generated::skill_map_findings::format().with_rule(reserved_slug));
    &FORMAT
}

/// The finder's own findings, then those that the host derives from `safety`.
pub fn stored_findings(report: &FindingsReport) -> Vec<StoredFinding<'_>> {
    let listed = report.findings.iter().map(|finding| StoredFinding {
        origin: Origin::Extension,
        slug: &finding.type_,
        severity: finding.severity,
        confidence: finding.confidence.unwrap_or(report.confidence),
        message: &finding.message,
        detail: finding.detail.as_deref(),
    });
    let derived = DERIVED.iter().filter(|derived| (derived.applies)(&report.safety)).map(|derived| StoredFinding {
        origin: Origin::Kernel,
        slug: derived.slug,
        severity: FindingSeverity::Warn,
        confidence: report.confidence,
        message: derived.message,
        detail: (derived.detail)(&report.safety),
    });
    listed.chain(derived).collect()
}

/// Diagnostics, each with its file, as a valid findings report.
pub fn diagnostics_as_findings<'a>(diagnostics: impl IntoIterator<Item = (&'a Path, &'a Diagnostic)>) -> Value {
    let finding = |(path, diagnostic): (&Path, &Diagnostic)| {
        let Diagnostic { code, severity, message, pointer, line, column, .. } = diagnostic;
        let path = path.to_string_lossy();
        let severity = if *severity == Severity::Error { FindingSeverity::Error } else { FindingSeverity::Warn };
        json!({
            "type": slug_of(code),
            "severity": severity,
            "message": if message.is_empty() { code } else { message },
            "detail": format!("{}:{line}:{column}", visible(&path)),
            "path": path, "pointer": pointer, "line": line, "column": column,
        })
    };
    json!({
        "confidence": 1,
        "safety": { "injectionDetected": false, "contentQuality": ContentQuality::Clean },
        "findings": diagnostics.into_iter().map(finding).collect::<Value>(),
    })
}

fn reserved_slug(report: &FindingsReport, findings: &mut Findings<'_>) {
    for (position, finding) in report.findings.iter().enumerate().filter(|(_, finding)| is_reserved(&finding.type_)) {
        let message =
            format!("skill-map derives `{}` from `safety`, and refuses a report that lists it", finding.type_);
        findings.error("reserved-slug", &format!("/findings/{position}/type"), message);
    }
}

fn is_reserved(slug: &str) -> bool {
    DERIVED.iter().any(|derived| derived.slug == slug)
}

/// A host names its own rules, so a code may be anything.
fn slug_of(code: &str) -> String {
    let slug = code.replace(|character: char| !character.is_ascii_alphanumeric(), "-").to_ascii_lowercase();
    if slug.starts_with(|first: char| first.is_ascii_lowercase()) && !is_reserved(&slug) {
        slug
    } else {
        format!("rule-{slug}")
    }
}
