//! How a reader of another syntax builds a document.

use std::ops::Range;

use serde_json::Value;

use super::builder::{self, Builder};
use super::{Document, Payload, causes};
use crate::diagnostic::Report;
use crate::limits;

/// A value with the bytes of the source that it came from.
#[derive(Clone, Debug)]
pub struct Tree {
    span: Range<usize>,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Plain(Value),
    List(Vec<Tree>),
    Object(Vec<(String, Range<usize>, Tree)>),
}

impl Tree {
    /// A scalar, or a whole value whose parts all share one span.
    pub fn value(value: impl Into<Value>, span: Range<usize>) -> Self {
        Self { span, content: Content::Plain(value.into()) }
    }

    /// A list.
    pub fn list(items: Vec<Self>, span: Range<usize>) -> Self {
        Self { span, content: Content::List(items) }
    }

    /// An object, from each key, the key's span and its value.
    pub fn object(entries: Vec<(String, Range<usize>, Self)>, span: Range<usize>) -> Self {
        Self { span, content: Content::Object(entries) }
    }

    /// Builds the document. It fails only past a [limit](crate::limits).
    pub fn into_document(self, source: &str) -> Result<Document, Report> {
        Document::decode(source.as_bytes())?;
        let mut builder = Builder::new(source);
        self.write(&mut builder, source, limits::NESTING)?;
        Ok(builder.finish())
    }

    fn write(self, builder: &mut Builder, source: &str, nesting: usize) -> Result<(), Report> {
        let span = self.span;
        let deeper = || nesting.checked_sub(1).ok_or_else(|| causes::too_deep(source, span.clone()));
        let part = |value| Self::value(value, span.clone());
        let payload = match self.content {
            Content::List(items) => {
                let (nesting, mut open) = (deeper()?, builder.open(span.start));
                for item in items {
                    item.write(builder, source, nesting)?;
                    open.len += 1;
                }
                builder.close_list(&open, span.end);
                return Ok(());
            }
            Content::Object(entries) => {
                let (nesting, mut open) = (deeper()?, builder.open(span.start));
                for (key, key_span, value) in entries {
                    open.count_key(key.as_bytes());
                    let payload = builder.store(&key);
                    builder.push(payload, key_span);
                    value.write(builder, source, nesting)?;
                }
                builder.close_object(&open, span.end);
                return Ok(());
            }
            Content::Plain(Value::Array(items)) => {
                return Self::list(items.into_iter().map(part).collect(), span).write(builder, source, nesting);
            }
            Content::Plain(Value::Object(entries)) => {
                let entries = entries.into_iter().map(|(key, value)| (key, span.clone(), part(value)));
                return Self::object(entries.collect(), span).write(builder, source, nesting);
            }
            Content::Plain(Value::Null) => Payload::Null,
            Content::Plain(Value::Bool(value)) => Payload::Bool(value),
            Content::Plain(Value::String(text)) => builder.store(&text),
            Content::Plain(Value::Number(number)) => (number.as_i64().map(Payload::Signed))
                .or_else(|| number.as_u64().map(Payload::Unsigned))
                .unwrap_or_else(|| builder::number(number.as_f64().unwrap_or_default())),
        };
        builder.push(payload, span);
        Ok(())
    }
}
