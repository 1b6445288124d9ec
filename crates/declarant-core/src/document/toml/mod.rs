//! The TOML reader: the `toml` crate's tables, with their spans, onto the tape.

mod first_pass;
mod repeats;

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::builder::{self, Builder};
use super::{Document, Payload, Syntax, causes};
use crate::diagnostic::Report;
use crate::limits;
use crate::text::quoted;
use first_pass::{Excess, first_excess};
pub(super) use repeats::key_repeats;

/// Where the `toml` crate stops, for inline values and for the parts of one key.
const PARSER_NESTING: usize = 80;

/// A larger text is worth a first pass that keeps nothing.
const CHEAP_BYTES: usize = 1024 * 1024;

pub(super) fn read(source: &str) -> Result<Document, Report> {
    if source.len() > CHEAP_BYTES
        && let Some(excess) = first_excess(source)
    {
        return Err(match excess {
            Excess::Nesting(span) => too_deep_for_the_parser(source, span),
            Excess::Memory => too_many_values(),
        });
    }
    let root = DeTable::parse(source).map_err(|error| explain(source, &error))?;
    let mut reader = Reader { source, builder: Builder::new(source) };
    reader.table(root.get_ref(), 0..0, 0)?;
    Ok(reader.builder.finish())
}

struct Reader<'text> {
    source: &'text str,
    builder: Builder,
}

impl Reader<'_> {
    fn value(&mut self, value: &DeValue<'_>, span: Range<usize>, depth: usize) -> Result<(), Report> {
        let payload = match value {
            DeValue::Table(_) | DeValue::Array(_) if depth == limits::NESTING => {
                return Err(causes::too_deep(self.source, span));
            }
            DeValue::Table(table) => return self.table(table, span, depth),
            DeValue::Array(items) => {
                let mut open = self.builder.open(span.start);
                for item in items {
                    self.value(item.get_ref(), item.span(), depth + 1)?;
                    open.len += 1;
                }
                self.builder.close_list(&open, span.end);
                return Ok(());
            }
            DeValue::String(text) => Some(self.string(text, span.clone())),
            DeValue::Boolean(value) => Some(Payload::Bool(*value)),
            DeValue::Datetime(moment) => Some(self.builder.store(&moment.to_string())),
            DeValue::Integer(integer) => builder::number_of(integer.as_str(), integer.radix()),
            DeValue::Float(float) => builder::number_of(float.as_str(), 10),
        };
        let Some(payload) = payload else {
            let message = builder::unreadable_number(&self.source[span.clone()]);
            return Err(Report::of_text(self.source, span, "unreadable-number", message));
        };
        self.builder.push(payload, span);
        Ok(())
    }

    fn table(&mut self, table: &DeTable<'_>, span: Range<usize>, depth: usize) -> Result<(), Report> {
        let mut open = self.builder.open(span.start);
        for (key, value) in table {
            let payload = self.builder.text(self.source, key.get_ref());
            self.builder.push(payload, key.span());
            self.value(value.get_ref(), value.span(), depth + 1)?;
            open.len += 1;
        }
        self.builder.close_object(&open, span.end);
        Ok(())
    }

    /// A line break in a string is `\n` however the file was saved. An escaped `\r` stays.
    fn string(&mut self, text: &str, span: Range<usize>) -> Payload {
        if text.contains('\r') {
            let written = self.source[span].replace("\r\n", "\n");
            if let Ok(DeValue::String(text)) = DeValue::parse(&written).map(toml::Spanned::into_inner) {
                return self.builder.store(&text);
            }
        }
        self.builder.text(self.source, text)
    }
}

fn explain(source: &str, error: &toml::de::Error) -> Report {
    let span = error.span().unwrap_or_default();
    if let Some(report) = causes::accident(source, span.start, Syntax::Toml) {
        return report;
    }
    let (code, message) = match error.message() {
        "duplicate key" => {
            let key = source.get(span.clone()).unwrap_or_default();
            ("repeated-key", format!("the key {} is repeated; TOML defines each key and table once", quoted(key)))
        }
        cause if cause.contains("recurs") => return too_deep_for_the_parser(source, span),
        cause => ("syntax", format!("this is not TOML: {cause}")),
    };
    Report::of_text(source, span, code, message)
}

fn too_many_values() -> Report {
    let limit = limits::TOML_MEMORY >> 20;
    let message = format!("reading this many tables and values would take more memory than the limit of {limit} MB");
    Report::of_file("file-too-large", message)
}

fn too_deep_for_the_parser(source: &str, span: Range<usize>) -> Report {
    let message = format!("a key or an inline value nests deeper than the limit of {PARSER_NESTING} levels");
    Report::of_text(source, span, "nesting-too-deep", message)
}
