//! What a YAML parser makes of the same block.

mod load;

use std::ops::Range;

use declarant::Report;
use serde_json::Value;

use super::block::{Block, lines_of};
use super::lines::too_deep;
use super::{Entry, Item};
use load::{Failure, load};

pub(super) struct Reading {
    /// `None` if the block is no YAML even with its faulty values quoted.
    pub(super) value: Option<Value>,
    /// Each place that is no YAML, with the parser's words.
    pub(super) faults: Vec<(Range<usize>, String)>,
}

/// A parser stops at the first fault, such as `description: a: b`. So each value that is no YAML on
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
        if let Err(Failure::Syntax { message, .. }) = load(line)
            && !(has_anchors && value.starts_with('*'))
        {
            mended += &before[copied..];
            mended += &item.to_json().to_string();
            copied = item.span.end;
            faults.push((item.span.clone(), message));
        }
    }
    mended += &block.source[copied..block.yaml.end];
    let value = load_block(block, &mended)?.map_err(|fault| faults.push(fault)).ok();
    Ok(Reading { value, faults })
}

/// A fault is the inner error. A limit is the outer one, since powers could hide beyond it.
fn load_block(block: &Block<'_>, text: &str) -> Result<Result<Value, (Range<usize>, String)>, Report> {
    let span_of = |line: usize| lines_of(block.source).nth(line).map_or(0..0, |line| line.span());
    match load(text) {
        Ok(value) => Ok(Ok(value)),
        Err(Failure::Syntax { line, message }) => Ok(Err((span_of(line), message))),
        Err(Failure::TooDeep { line }) => Err(too_deep(block.source, span_of(line))),
        Err(Failure::TooLarge { line }) => {
            let message = "the YAML anchors and aliases here expand beyond the limit of 1 MB; write the values out";
            Err(Report::of_text(block.source, span_of(line), "aliases-too-large", message))
        }
    }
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
