//! The parser's events as a flat list of nodes, with spans in bytes.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::{HashMap, HashMapExt};
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError, Tag};

use super::Doubts;
use crate::diagnostic::Report;
use crate::document::{Syntax, causes};
use crate::limits;

/// A value as it was written: a list or a map is followed by its contents, and an alias is not yet a copy.
pub(super) struct Written<'text> {
    pub(super) kind: WrittenKind<'text>,
    pub(super) span: Range<usize>,
    /// The position of the first node past this one's contents.
    pub(super) after: usize,
}

pub(super) enum WrittenKind<'text> {
    /// A scalar without quotes, whose spelling tells its type.
    Plain(Cow<'text, str>),
    Text(Cow<'text, str>),
    List,
    Map,
    /// The position of the anchored node.
    Alias(usize),
}

/// The nodes of the first document; none if the text has no document.
pub(super) fn first_document<'text>(
    source: &'text str,
    doubts: &mut Doubts<'_>,
) -> Result<Vec<Written<'text>>, Report> {
    const BYTES_PER_NODE: usize = 16;
    let mut nodes: Vec<Written<'text>> = Vec::with_capacity(source.len() / BYTES_PER_NODE);
    let mut offsets = Offsets { source, is_ascii: source.is_ascii(), characters: 0, bytes: 0 };
    let (mut open, mut anchors) = (Vec::new(), HashMap::new());
    for event in Parser::new_from_str(source) {
        let (event, marks) = event.map_err(|error| explain(source, offsets.of(*error.marker()), &error))?;
        let mut span = offsets.of(marks.start)..offsets.of(marks.end);
        let (kind, anchor, tag) = match event {
            Event::DocumentStart(_) if !nodes.is_empty() => {
                doubts.add(
                    "second-document",
                    span,
                    "a second document starts here, and some readers take only the first",
                );
                break;
            }
            Event::Scalar(text, style, anchor, tag) => {
                span = scalar_span(source, span, &text, style, nodes.last());
                let text = borrowed_if_written(text, &source[span.clone()]);
                let core_type = tag.as_deref().filter(|tag| tag.is_yaml_core_schema());
                let is_text = core_type.map_or(style != ScalarStyle::Plain, |tag| tag.suffix == "str");
                (if is_text { WrittenKind::Text(text) } else { WrittenKind::Plain(text) }, anchor, tag)
            }
            Event::SequenceStart(anchor, tag) => (WrittenKind::List, anchor, tag),
            Event::MappingStart(anchor, tag) => (WrittenKind::Map, anchor, tag),
            Event::Alias(anchor) => (WrittenKind::Alias(anchors.get(&anchor).copied().unwrap_or_default()), 0, None),
            Event::SequenceEnd | Event::MappingEnd => {
                if let Some(position) = open.pop() {
                    close(source, &mut nodes, position, span);
                }
                continue;
            }
            _ => continue,
        };
        if let Some(tag) = tag {
            doubts.add("yaml-tag", tag_span(source, &span, nodes.last()), &tag_message(&tag));
        }
        if anchor != 0 {
            anchors.insert(anchor, nodes.len());
        }
        if matches!(kind, WrittenKind::List | WrittenKind::Map) {
            if open.len() == limits::NESTING {
                return Err(causes::too_deep(source, span));
            }
            open.push(nodes.len());
        }
        nodes.push(Written { kind, span, after: nodes.len() + 1 });
    }
    Ok(nodes)
}

/// The parser copies every scalar, though most stand in the source as they are.
fn borrowed_if_written<'text>(text: Cow<'text, str>, written: &'text str) -> Cow<'text, str> {
    let has_quotes = written.len() == text.len() + 2;
    let inside = if has_quotes { written.get(1..=text.len()) } else { Some(written) };
    inside.filter(|inside| *inside == text).map_or(text, Cow::Borrowed)
}

/// A collection ends with its bracket, or else with its last value.
fn close(source: &str, nodes: &mut [Written<'_>], position: usize, end: Range<usize>) {
    let has_brackets = !nodes[position].span.is_empty() && source[end.start..].starts_with([']', '}']);
    let mut last = position;
    let mut next = position + 1;
    while next < nodes.len() {
        (last, next) = (next, nodes[next].after);
    }
    nodes[position].span.end = if has_brackets { end.start + 1 } else { nodes[last].span.end };
    nodes[position].after = nodes.len();
}

/// The parser's span runs on over the blanks and the comment after a closing quote, and for an absent value it
/// is that of the next token.
fn scalar_span(
    source: &str,
    span: Range<usize>,
    text: &str,
    style: ScalarStyle,
    previous: Option<&Written<'_>>,
) -> Range<usize> {
    let quote = match style {
        ScalarStyle::Plain if text.is_empty() => {
            let end = previous.map_or(span.start, |previous| previous.span.end);
            return end..end;
        }
        ScalarStyle::SingleQuoted => b'\'',
        ScalarStyle::DoubleQuoted => b'"',
        _ => return span,
    };
    let bytes = source.as_bytes();
    // A span that ends at a quote and holds no `#` cannot include a comment.
    if bytes[span.clone()].ends_with(&[quote]) && !bytes[span.clone()].contains(&b'#') {
        return span;
    }
    let mut at = span.start + 1;
    while at < span.end {
        match (quote, bytes[at], bytes.get(at + 1)) {
            (b'"', b'\\', _) | (b'\'', b'\'', Some(b'\'')) => at += 2,
            (_, byte, _) if byte == quote => return span.start..at + 1,
            _ => at += 1,
        }
    }
    span
}

/// The parser gives only the place of the tagged value, and the tag stands before it.
fn tag_span(source: &str, value: &Range<usize>, previous: Option<&Written<'_>>) -> Range<usize> {
    let from = previous.map_or(0, |previous| previous.span.end).min(value.start);
    let Some(last_mark) = source[from..value.start].rfind('!') else { return value.clone() };
    let start = source[..from + last_mark].trim_end_matches('!').len();
    start..source[start..value.start].find(char::is_whitespace).map_or(value.start, |length| start + length)
}

fn tag_message(tag: &Tag) -> String {
    let written = if tag.is_yaml_core_schema() { format!("!!{}", tag.suffix) } else { tag.to_string() };
    format!("readers disagree on what the tag {} means; write the value itself", crate::text::quoted(&written))
}

fn explain(source: &str, at: usize, error: &ScanError) -> Report {
    let span = causes::character_at(source, at);
    // The scanner reads ahead through brackets, so it can reach its own limit before ours.
    if error.info().contains("recursion limit") {
        return causes::too_deep(source, span);
    }
    causes::accident(source, at, Syntax::Yaml)
        .or_else(|| causes::false_space_before(source, at))
        .unwrap_or_else(|| Report::of_text(source, span, "syntax", format!("this is not YAML: {}", error.info())))
}

/// The parser counts characters. Its marks lie close together, so each is found from the one before.
struct Offsets<'text> {
    source: &'text str,
    is_ascii: bool,
    characters: usize,
    bytes: usize,
}

impl Offsets<'_> {
    #[inline]
    fn of(&mut self, mark: Marker) -> usize {
        if self.is_ascii {
            return mark.index().min(self.source.len());
        }
        while self.characters < mark.index() && self.bytes < self.source.len() {
            // Each character takes at least one byte, so this step cannot pass the mark.
            let end = self.source.ceil_char_boundary(self.bytes + mark.index() - self.characters);
            let passed = &self.source[self.bytes..end];
            self.characters += if passed.is_ascii() { passed.len() } else { passed.chars().count() };
            self.bytes = end;
        }
        while self.characters > mark.index() {
            self.bytes = self.source.floor_char_boundary(self.bytes - 1);
            self.characters -= 1;
        }
        self.bytes
    }
}
