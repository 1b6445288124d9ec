//! A parsed file that remembers where each value was written.

mod builder;
mod causes;
mod json;
mod json_errors;
#[cfg(feature = "jsonc")]
mod jsonc;
mod node;
mod respell;
mod syntax;
#[cfg(feature = "toml")]
mod toml;
mod tree;
#[cfg(feature = "yaml")]
mod yaml;

use std::ops::Range;
use std::sync::OnceLock;

use serde_json::Value;
use smallvec::SmallVec;

pub use node::Node;
pub use syntax::{Syntax, UnknownSyntax};
pub use tree::Tree;

use crate::diagnostic::Report;
use crate::limits;
use crate::sort::Order;
use crate::text::without_bom;

/// A tree of JSON-like values with their spans, read in a [`Syntax`] or built from a [`Tree`].
#[derive(Clone, Debug)]
pub struct Document {
    /// The source, followed by the strings that had to be decoded.
    text: String,
    source_len: usize,
    name: String,
    syntax: Option<Syntax>,
    /// Values in source order. An object's members are a key token, then the value's tokens.
    tape: Vec<Token>,
    repeated_keys: Vec<u32>,
    /// Each token's parent and its position there, built when the first pointer is asked for.
    parents: OnceLock<Vec<(u32, u32)>>,
    /// The source that stands for more than one value, as what a YAML alias copies does.
    shared_spans: Vec<Range<usize>>,
    older_readings: Vec<OlderReading>,
    /// Built when the first key is to be renamed.
    #[cfg(feature = "toml")]
    key_repeats: OnceLock<KeyRepeats>,
}

/// For a key's token, the other places where it is written.
#[cfg(feature = "toml")]
type KeyRepeats = std::collections::HashMap<u32, Vec<Range<usize>>>;

#[derive(Clone, Copy, Debug)]
struct Token {
    start: u32,
    end: u32,
    payload: Payload,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Payload {
    Null,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Float(f64),
    Text { start: u32, end: u32 },
    List { len: u32, after: u32 },
    Object { len: u32, after: u32 },
}

impl Payload {
    /// The key that a scalar becomes for readers that first give it a type.
    pub(crate) fn as_key(self) -> String {
        match self {
            Self::Bool(value) => value.to_string(),
            Self::Signed(value) => value.to_string(),
            Self::Unsigned(value) => value.to_string(),
            Self::Float(value) => value.to_string(),
            _ => "null".to_owned(),
        }
    }
}

/// A key or a value that readers of YAML 1.1 take for another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OlderReading {
    pub(crate) token: u32,
    pub(crate) value: Payload,
}

impl Document {
    /// Reads JSON. A byte order mark is skipped; a syntax error is reported with its likely cause.
    pub fn from_json(bytes: impl AsRef<[u8]>) -> Result<Self, Report> {
        Self::read(bytes, Syntax::Json)
    }

    /// Reads a file in a syntax. What two readers of that syntax could take differently is refused, with its cause.
    pub fn read(bytes: impl AsRef<[u8]>, syntax: Syntax) -> Result<Self, Report> {
        let source = causes::after_byte_order_mark(Self::decode(bytes.as_ref())?)?;
        let mut document = match syntax {
            Syntax::Json => json::read(source, limits::NESTING),
            #[cfg(feature = "jsonc")]
            Syntax::JsonWithComments | Syntax::Jsonc => jsonc::read(source, syntax),
            #[cfg(feature = "toml")]
            Syntax::Toml => toml::read(source),
            #[cfg(feature = "yaml")]
            Syntax::Yaml => yaml::read(source),
            #[cfg(not(all(feature = "jsonc", feature = "toml", feature = "yaml")))]
            _ => {
                let feature = if syntax.is_json() { "jsonc" } else { syntax.name() };
                let message = format!("reading {syntax} needs the Cargo feature `{feature}` of `declarant`");
                Err(Report::of_file("syntax-not-built", message))
            }
        }?;
        document.syntax = Some(syntax);
        Ok(document)
    }

    /// Turns a file into text, or says that it is too large or not UTF-8.
    pub fn decode(bytes: &[u8]) -> Result<&str, Report> {
        causes::decode(bytes, limits::FILE_BYTES)
    }

    /// A lock holds many manifests, so it may be larger than one.
    pub(crate) fn decode_lock(bytes: &[u8]) -> Result<&str, Report> {
        causes::decode(bytes, limits::LOCK_BYTES).map(without_bom)
    }

    /// A lock nests a manifest's values some levels further down.
    pub(crate) fn from_lock(text: &str) -> Result<Self, Report> {
        json::read(text, limits::NESTING + 16)
    }

    /// Names the document, for templates that insert `{$document}`.
    #[must_use]
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.name = name.into();
        self
    }

    /// The name given to [`Document::named`], or `""`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The syntax that it was read in; `None` if it was built from a [`Tree`].
    pub fn syntax(&self) -> Option<Syntax> {
        self.syntax
    }

    /// The text that spans refer to.
    pub fn source(&self) -> &str {
        &self.text[..self.source_len]
    }

    /// The outermost value.
    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    #[inline]
    pub(crate) fn node(&self, index: u32) -> Node<'_> {
        Node { document: self, index }
    }

    /// No text in it is longer than this.
    #[cfg(feature = "foreign")]
    pub(crate) fn text_bytes(&self) -> usize {
        self.text.len()
    }

    pub(crate) fn token_count(&self) -> usize {
        self.tape.len()
    }

    /// The keys that repeat an earlier key of their object.
    pub(crate) fn repeated_keys(&self) -> impl Iterator<Item = Node<'_>> {
        self.repeated_keys.iter().map(|&index| self.node(index))
    }

    pub(crate) fn older_readings(&self) -> &[OlderReading] {
        &self.older_readings
    }

    /// A copy with the values that a reader of YAML 1.1 sees. The keys stay.
    pub(crate) fn as_older_yaml(&self) -> Self {
        let mut older = self.clone();
        for reading in self.older_readings.iter().filter(|reading| !self.node(reading.token).is_key()) {
            older.tape[reading.token as usize].payload = reading.value;
        }
        older
    }

    /// Gives a key or a string another text. It keeps its place in the source.
    pub(crate) fn rename(&mut self, token: u32, text: &str) {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        self.tape[token as usize].payload = Payload::Text { start, end: self.text.len() as u32 };
    }

    fn parents(&self) -> &[(u32, u32)] {
        self.parents.get_or_init(|| {
            let mut parents = vec![(0, 0); self.tape.len()];
            for parent in (0..self.tape.len() as u32).map(|index| self.node(index)) {
                for (position, item) in (0..).zip(parent.items()) {
                    parents[item.index as usize] = (parent.index, position);
                }
                for (key, value) in parent.members() {
                    parents[key.index as usize] = (parent.index, key.index);
                    parents[value.index as usize] = (parent.index, key.index);
                }
            }
            parents
        })
    }
}

/// An object with its keys in order. To sort one that is built would hash each key again.
pub(crate) fn sorted_object(mut entries: SmallVec<[(String, Value); 4]>) -> Value {
    entries.order_by(|(one, _), (other, _)| one.cmp(other));
    Value::Object(entries.into_iter().collect())
}

/// Appends one step to a JSON Pointer, escaping `~` and `/`.
pub fn pointer_to(parent: &str, step: &str) -> String {
    let mut pointer = String::with_capacity(parent.len() + 1 + step.len());
    pointer.push_str(parent);
    push_step(&mut pointer, step);
    pointer
}

pub(crate) fn push_step(pointer: &mut String, step: &str) {
    pointer.push('/');
    if step.bytes().any(|byte| matches!(byte, b'~' | b'/')) {
        pointer.push_str(&step.replace('~', "~0").replace('/', "~1"));
    } else {
        pointer.push_str(step);
    }
}

pub(crate) fn pointer_steps(pointer: &str) -> impl Iterator<Item = String> {
    pointer.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~"))
}
