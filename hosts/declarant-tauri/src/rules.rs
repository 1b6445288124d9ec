//! What stops an app's build or its plugins, and no declaration can say.

use std::collections::HashSet;

use declarant::text::quoted;
use declarant::{Findings, Node, Severity, Syntax};

use super::url_pattern;

/// Says why a pattern cannot be read, if it cannot.
type FaultIn = fn(&str) -> Option<String>;

pub(super) fn check_file(findings: &mut Findings<'_>) {
    refuse_line_separators(findings);
    let root = findings.document().root();
    match root.get("capabilities").unwrap_or(root) {
        list if list.is_list() => list.items().for_each(|capability| check_capability(capability, findings)),
        capability => check_capability(capability, findings),
    }
}

pub(super) fn check_configuration(findings: &mut Findings<'_>) {
    refuse_line_separators(findings);
    let mut identifiers = HashSet::new();
    for listed in items(findings.document().root().at("/app/security/capabilities")) {
        check_capability(listed, findings);
        let identifier = listed.get("identifier").unwrap_or(listed);
        // The earlier one's denies would seem to hold.
        if !identifiers.insert(identifier.as_str()) {
            let message = || "this identifier is listed already, and Tauri keeps only one capability of it";
            findings.report(Severity::Error, "repeated-capability", identifier, message);
        }
    }
}

/// JSON5 ends a comment at these, so Tauri would read what follows as a part of the file.
fn refuse_line_separators(findings: &mut Findings<'_>) {
    let document = findings.document();
    if document.syntax() == Some(Syntax::Jsonc)
        && let Some((start, separator)) = document.source().match_indices(['\u{2028}', '\u{2029}']).next()
    {
        findings.report_span(Severity::Error, "line-separator", start..start + separator.len(), || {
            "readers disagree on whether this character ends a line".to_owned()
        });
    }
}

/// Only for authors, so that an update which mends a pattern can still be compared with the broken version.
fn check_capability(capability: Node<'_>, findings: &mut Findings<'_>) {
    if !findings.is_strict() {
        return;
    }
    for label in items(capability.get("windows")).chain(items(capability.get("webviews"))) {
        check_pattern(label, fault_in_glob, findings);
    }
    for url in items(capability.at("/remote/urls")) {
        check_pattern(url, url_pattern::fault_in, findings);
    }
    for entry in items(capability.get("permissions")) {
        let (field, fault_in): (&str, FaultIn) = match entry.get("identifier").and_then(Node::as_str) {
            Some(name) if name.starts_with("fs:") => ("path", fault_in_glob),
            Some(name) if name.starts_with("http:") => ("url", url_pattern::fault_in),
            _ => continue,
        };
        for target in items(entry.get("allow")).chain(items(entry.get("deny"))) {
            let pattern = target.get(field).unwrap_or(target);
            if pattern.as_str().is_some() {
                check_pattern(pattern, fault_in, findings);
            } else {
                let message = || format!("expected a string, or an object whose `{field}` is one");
                findings.report(Severity::Error, "malformed-target", pattern, message);
            }
        }
    }
}

fn check_pattern(pattern: Node<'_>, fault_in: FaultIn, findings: &mut Findings<'_>) {
    let text = pattern.as_str().unwrap_or_default();
    if let Some(fault) = fault_in(text) {
        let message = || format!("Tauri cannot read the pattern {}: {fault}", quoted(text));
        findings.report(Severity::Error, "malformed-pattern", pattern, message);
    }
}

fn fault_in_glob(pattern: &str) -> Option<String> {
    glob::Pattern::new(pattern).err().map(|error| error.msg.to_owned())
}

fn items(list: Option<Node<'_>>) -> impl Iterator<Item = Node<'_>> {
    list.into_iter().flat_map(Node::items)
}
