//! From lines to values. The host has one way for most keys, and one each for two that it searches for.

use std::collections::HashMap;
use std::ops::Range;

use declarant::{Report, limits};

use super::block::{Block, Line};
use super::scalar::unquote;
use super::{Content, Entry, Item, Scalar};

/// The depth of `lane.steps`, whose keys are step ids such as `default:push`.
const DEPTH_OF_STEP_IDS: usize = 2;

/// The unindented keys, with all that is under them.
pub(super) fn entries(block: &Block<'_>) -> Result<Vec<Entry>, Report> {
    map(&block.lines, 0, 0).map_err(|span| too_deep(block.source, span))
}

/// The first `implements:` at any indent.
pub(super) fn implements(block: &Block<'_>) -> Option<Entry> {
    let (key, value, below) = search(block, "implements:")?;
    let point = |line: Line<'_>| {
        Item::new(Content::Scalar(Scalar::Text(unquote(line.text).unwrap_or(line.text).to_owned())), line.span())
    };
    let value = match value.text {
        "" => list(below.iter().filter_map(|line| after_dash(*line)).map(point).collect(), value),
        "[]" => list(Vec::new(), value),
        _ => point(value),
    };
    Some(entry(key, value))
}

/// The first `configurable:` at any indent. What stands on its own line is not read.
pub(super) fn configurable(block: &Block<'_>) -> Option<Entry> {
    let (key, value, below) = search(block, "configurable:")?;
    Some(entry(key, parameters(below, value)))
}

fn too_deep(source: &str, span: Range<usize>) -> Report {
    let message = format!("lists and maps nest deeper than the limit of {} levels", limits::NESTING);
    Report::of_text(source, span, "nesting-too-deep", message)
}

fn search<'a, 'text>(block: &'a Block<'text>, start: &str) -> Option<(Line<'text>, Line<'text>, &'a [Line<'text>])> {
    let position = block.lines.iter().position(|line| line.text.starts_with(start))?;
    let (key, value) = split(block.lines[position], 0)?;
    Some((key, value, under(key, &block.lines[position + 1..])))
}

/// Fails with the place that nests too deep.
fn map(lines: &[Line<'_>], indent: usize, depth: usize) -> Result<Vec<Entry>, Range<usize>> {
    let (mut entries, mut rest) = (Vec::new(), lines);
    while let Some(&line) = rest.split_off_first() {
        if line.indent > indent || line.text.starts_with('-') {
            continue;
        }
        if depth >= limits::NESTING {
            return Err(line.span());
        }
        let Some((key, inline)) = split(line, depth) else { continue };
        let below = under(key, rest);
        rest = &rest[below.len()..];
        let value = match (inline.text, below.first()) {
            ("[]", _) => list(Vec::new(), inline),
            ("", Some(_)) if key.text == "configurable" => parameters(below, inline),
            ("", Some(&first)) if after_dash(first).is_some() => items(below, inline),
            ("", Some(&first)) => match map(below, first.indent, depth + 1)? {
                entries if entries.is_empty() => scalar(inline, true),
                entries => Item::new(Content::Map(entries), first.start..below[below.len() - 1].span().end),
            },
            (_, next) => scalar(inline, next.is_some()),
        };
        entries.push(entry(key, value));
    }
    Ok(last_of_each(entries))
}

fn items(lines: &[Line<'_>], inline: Line<'_>) -> Item {
    let item = |(position, line): (usize, &Line<'_>)| {
        Some(scalar(after_dash(*line)?, lines.get(position + 1).is_some_and(|next| next.indent > line.indent)))
    };
    list(lines.iter().enumerate().filter_map(item).collect(), inline)
}

/// A dash starts an entry, and any line with a colon is a field of it, however it is indented.
fn parameters(lines: &[Line<'_>], inline: Line<'_>) -> Item {
    let mut parameters: Vec<(Range<usize>, Vec<Entry>)> = Vec::new();
    for (position, &line) in lines.iter().enumerate() {
        let is_new = line.text.starts_with('-');
        if is_new {
            parameters.push((line.span(), Vec::new()));
        }
        if let (Some((span, fields)), Some((key, value))) =
            (parameters.last_mut(), split(line.rest(usize::from(is_new)), 0))
        {
            span.end = line.span().end;
            fields
                .push(entry(key, scalar(value, lines.get(position + 1).is_some_and(|next| next.indent > key.indent))));
        }
    }
    let item = |(span, fields)| Item::new(Content::Map(last_of_each(fields)), span);
    list(parameters.into_iter().map(item).collect(), inline)
}

/// The lines that belong to a key: deeper ones, and list items at any indent.
fn under<'a, 'text>(key: Line<'_>, following: &'a [Line<'text>]) -> &'a [Line<'text>] {
    let length = following.iter().take_while(|line| line.indent > key.indent || line.text.starts_with('-')).count();
    &following[..length]
}

fn split(line: Line<'_>, depth: usize) -> Option<(Line<'_>, Line<'_>)> {
    let has_step_ids = depth >= DEPTH_OF_STEP_IDS;
    let colon = line.text.find(": ").filter(|_| has_step_ids).or_else(|| line.text.find(':'))?;
    let key = line.part(0..colon);
    let key = if has_step_ids && unquote(key.text).is_some() { key.part(1..key.text.len() - 1) } else { key };
    Some((Line { indent: line.indent, ..key }, line.rest(colon + 1)))
}

fn after_dash(line: Line<'_>) -> Option<Line<'_>> {
    (line.text == "-" || line.text.starts_with("- ") || line.text.starts_with("-\t")).then(|| line.rest(1))
}

fn last_of_each(entries: Vec<Entry>) -> Vec<Entry> {
    let (mut kept, mut positions) = (Vec::<Entry>::new(), HashMap::new());
    for entry in entries {
        let position = *positions.entry(entry.key.clone()).or_insert(kept.len());
        match kept.get_mut(position) {
            None => kept.push(entry),
            Some(winner) => {
                let mut loser = std::mem::replace(winner, entry);
                winner.overridden = std::mem::take(&mut loser.overridden);
                winner.overridden.push(loser);
            }
        }
    }
    kept
}

fn entry(key: Line<'_>, value: Item) -> Entry {
    Entry { key: key.text.to_owned(), key_span: key.span(), value, overridden: Vec::new() }
}

fn scalar(line: Line<'_>, continues: bool) -> Item {
    Item { continues, ..Item::new(Content::Scalar(Scalar::read(line.text)), line.span()) }
}

fn list(items: Vec<Item>, inline: Line<'_>) -> Item {
    let span = items.first().zip(items.last()).map_or(inline.span(), |(first, last)| first.span.start..last.span.end);
    Item::new(Content::List(items), span)
}
