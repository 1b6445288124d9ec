//! A host's own serde types, filled from a document that passed.

mod deserializer;
mod key;
pub(crate) mod untagged;

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{DeserializeOwned, Error, Expected, Unexpected, value};

use super::{Format, Parsed};
use crate::check::Checked;
use crate::diagnostic::{Mode, Report, Severity};
use crate::document::{Document, Node};
use crate::findings::Findings;
use crate::shape::Shape;
use deserializer::Kept;

impl<T: DeserializeOwned> Format<T> {
    /// A format whose value is a serde type, so that its rules and suppliers take that type.
    /// A value that passes the check and that `T` refuses is an error at its place.
    pub fn for_serde(shape: Shape) -> Self {
        Self::building(shape, |root, document| deserialize(root, document))
    }
}

impl<T> Parsed<T> {
    /// The manifest as any serde type. It sees exactly what the powers were read from: no ignored
    /// key and no skipped entry. A value that the type refuses is an error at its place.
    pub fn deserialize<'a, Own: Deserialize<'a>>(&'a self) -> Result<Own, Report> {
        deserialize(self.root(), self.document())
    }
}

fn deserialize<'a, Own: Deserialize<'a>>(root: Checked<'a>, document: &'a Document) -> Result<Own, Report> {
    Kept::checked(root).fill(PhantomData::<Own>).map_err(|refusal| {
        let mut findings = Findings::new(document, Mode::Lenient);
        let place = document.node(refusal.token.unwrap_or_default());
        findings.report(Severity::Error, refusal.code, place, || refusal.message);
        findings.finish()
    })
}

/// Why a type does not take a value.
#[derive(Debug)]
struct Refusal {
    code: &'static str,
    message: String,
    token: Option<u32>,
}

impl Refusal {
    fn new(message: impl fmt::Display) -> Self {
        // serde's messages quote the value, which can be as long as the file.
        let message = crate::text::shortened(&message.to_string(), 300).into_owned();
        Self { code: "refused-value", message, token: None }
    }

    /// Gives it a place, unless a value further in already has.
    fn at(self, node: Node<'_>) -> Self {
        Self { token: self.token.or(Some(node.index)), ..self }
    }
}

/// Each variant before the right one fails on a value's form: its type, its keys or its tag. Any other error is noted.
impl Error for Refusal {
    fn custom<Message: fmt::Display>(message: Message) -> Self {
        untagged::note_refusal();
        Self::new(message)
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        // In its copy of a value, serde cannot read a key as a number or a switch, though the form is right.
        if matches!(found, Unexpected::Str(key) if key.parse::<i128>().is_ok() || key.parse::<bool>().is_ok()) {
            untagged::note_refusal();
        }
        Self::new(value::Error::invalid_type(found, expected))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(value::Error::missing_field(field))
    }

    fn unknown_field(field: &str, expected: &'static [&'static str]) -> Self {
        Self::new(value::Error::unknown_field(field, expected))
    }

    fn unknown_variant(variant: &str, expected: &'static [&'static str]) -> Self {
        Self::new(value::Error::unknown_variant(variant, expected))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}
