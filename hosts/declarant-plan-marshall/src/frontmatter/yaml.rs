//! What a YAML parser makes of the same block.

use std::ops::Range;

use declarant::diagnostics::Diagnostic;
use declarant::{Document, Node, Report};
use serde_json::Value;

use super::block::{Block, lines_of};
use super::{Entry, Item};

/// Past these the block is refused, since powers could hide in what was not read.
const LIMITS: [&str; 2] = ["nesting-too-deep", "aliases-too-large"];

pub(super) struct Reading {
    /// `None` if the block is not YAML even with its faulty values quoted.
    pub(super) value: Option<Value>,
    /// Each place that is not YAML, with the parser's words.
    pub(super) faults: Vec<(Range<usize>, String)>,
}

/// A parser stops at the first fault, such as `description: a: b`. So each value that is not YAML on
/// its own is quoted and the block read again, which finds the other faults and the other powers.
pub(super) fn read(block: &Block<'_>, written: &[Entry]) -> Result<Reading, Report> {
    let text = &block.source[block.yaml.clone()];
    if let Ok(value) = load_block(block, text)? {
        return Ok(Reading { value: Some(value), faults: Vec::new() });
    }
    let mut scalars = Vec::new();
    written.iter().for_each(|entry| collect_from_entry(entry, &mut scalars));
    scalars.sort_by_key(|item| item.span.start);

    let has_anchors = text.contains('&');
    let (mut faults, mut mended, mut copied) = (Vec::new(), String::new(), block.yaml.start);
    for item in scalars {
        let (before, value) = (&block.source[..item.span.start], &block.source[item.span.clone()]);
        let line = block.source[before.rfind(['\n', '\r']).unwrap_or(0)..item.span.end].trim_start();
        if let Err(fault) = load(line)
            && !LIMITS.contains(&fault.code.as_str())
            && !(has_anchors && value.starts_with('*'))
        {
            mended += &before[copied..];
            mended += &item.to_json().to_string();
            copied = item.span.end;
            faults.push((item.span.clone(), fault.message));
        }
    }
    mended += &block.source[copied..block.yaml.end];
    let value = load_block(block, &mended)?.map_err(|fault| faults.push(fault)).ok();
    Ok(Reading { value, faults })
}

/// A fault is the inner error, and a limit the outer one.
fn load_block(block: &Block<'_>, text: &str) -> Result<Result<Value, (Range<usize>, String)>, Report> {
    let fault = match load(text) {
        Ok(value) => return Ok(Ok(value)),
        Err(fault) => fault,
    };
    // Quoting moves columns, so only the line is known. The fence stands before the first.
    let line = lines_of(block.source).nth(fault.line).map_or(0..0, |line| line.span());
    if LIMITS.contains(&fault.code.as_str()) {
        return Err(Report::of_text(block.source, line, &fault.code, fault.message));
    }
    Ok(Err((line, fault.message)))
}

fn load(text: &str) -> Result<Value, Box<Diagnostic>> {
    match Document::from_yaml_lossy(text) {
        Ok((document, _doubts)) => Ok(value_of(document.root())),
        Err(report) => Err(Box::new(report.diagnostics()[0].clone())),
    }
}

/// As on the host's side, `1.0` is not `1`, and an integer beyond 64 bits stays text.
fn value_of(node: Node<'_>) -> Value {
    if node.is_list() {
        return node.items().map(value_of).collect();
    }
    if node.is_object() {
        return node.entries().map(|(key, value)| (key, value_of(value))).collect();
    }
    let Some(number) = node.as_f64() else { return node.to_value() };
    let written = &node.document().source()[node.span()];
    if written.contains(['.', 'e', 'E']) && !written.starts_with("0x") {
        return number.into();
    }
    node.as_i64().map_or_else(|| written.into(), Value::from)
}

fn collect_from_entry<'a>(entry: &'a Entry, scalars: &mut Vec<&'a Item>) {
    entry.overridden.iter().chain([entry]).for_each(|entry| collect(&entry.value, scalars));
}

/// The scalars that are whole on their line.
fn collect<'a>(item: &'a Item, scalars: &mut Vec<&'a Item>) {
    if item.scalar().is_some() && !item.continues && !item.span.is_empty() {
        scalars.push(item);
    }
    item.items().iter().for_each(|item| collect(item, scalars));
    item.entries().iter().for_each(|entry| collect_from_entry(entry, scalars));
}
