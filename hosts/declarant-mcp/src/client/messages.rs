//! Telling JSON-RPC messages from what else a server writes.

use declarant::{Document, Findings, Mode, Node, Report};
use serde_json::Value;

use super::{ListError, ListErrorKind};
use crate::envelope::has_one_reading;

/// The messages in a line, a body or an event: one, a batch, or none if it is only a log.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Value>, ListError> {
    let document = match Document::from_json(without_half_characters(bytes)) {
        Ok(document) => document,
        Err(report) if was_meant_as_message(bytes) => return Err(first_problem(&report)),
        Err(_) => return Ok(Vec::new()),
    };
    let root = document.root();
    let mut messages: Vec<Node<'_>> = if root.is_list() { root.items().collect() } else { vec![root] };
    messages.retain(|message| is_message(*message));
    if messages.is_empty() {
        return Ok(Vec::new());
    }

    // Joining the pages would hide one value of a repeated key.
    let mut findings = Findings::new(&document, Mode::Lenient);
    findings.report_repeated_keys();
    let report = findings.finish();
    if !report.is_valid() {
        return Err(first_problem(&report));
    }
    for message in &messages {
        has_one_reading(*message).map_err(|fault| malformed(&fault))?;
    }
    Ok(messages.into_iter().map(Node::to_value).collect())
}

/// The number of the request that a message answers. Some servers give it back as text.
pub(super) fn answered_id(message: &Value) -> Option<u64> {
    let id = message.get("id").filter(|_| message.get("method").is_none())?;
    id.as_u64().or_else(|| id.as_str()?.parse().ok())
}

pub(super) fn is_error_without_id(message: &Value) -> bool {
    !message["error"].is_null() && message["id"].is_null()
}

/// Some servers leave `jsonrpc` out of an answer.
fn is_message(node: Node<'_>) -> bool {
    let is_object = |key| node.get(key).is_some_and(Node::is_object);
    node.get("jsonrpc").is_some() || (node.get("id").is_some() && (is_object("result") || is_object("error")))
}

/// Python and JavaScript print objects without double quotes around their keys.
fn was_meant_as_message(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let start = text.trim_start_matches(['\u{feff}', '[', ' ', '\t', '\r', '\n']);
    start.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) && text.contains("\"jsonrpc\"")
}

/// A JavaScript server that cuts a text short may leave half of a surrogate pair. That reaches a
/// model as U+FFFD, and becomes it here.
fn without_half_characters(bytes: &[u8]) -> Vec<u8> {
    const ESCAPE: usize = r"\u0000".len();
    let unit_at = |at: usize| {
        let digits = bytes.get(at..at + ESCAPE)?.strip_prefix(br"\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut mended = bytes.to_vec();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        at += match (byte, unit_at(at)) {
            (_, Some(0xd800..=0xdbff)) if matches!(unit_at(at + ESCAPE), Some(0xdc00..=0xdfff)) => 2 * ESCAPE,
            (_, Some(0xd800..=0xdfff)) => {
                mended[at..at + ESCAPE].copy_from_slice(br"\ufffd");
                ESCAPE
            }
            (b'\\', _) => 2,
            _ => 1,
        };
    }
    mended
}

fn first_problem(report: &Report) -> ListError {
    malformed(report.diagnostics().first().map_or("", |found| &found.message))
}

fn malformed(fault: &str) -> ListError {
    ListError::new(ListErrorKind::Malformed, format!("a message from the server cannot be used: {fault}"))
}
