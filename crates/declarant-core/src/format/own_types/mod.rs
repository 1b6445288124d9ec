//! A host's own serde types, filled from a document that passed.

#[cfg(feature = "derive")]
pub(crate) mod declared;
mod deserializer;
mod kept;
mod key;
pub(crate) mod undeclared;
mod variant;

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{DeserializeOwned, Error};

use super::{Format, Parsed};
use crate::check::Checked;
use crate::diagnostic::{Mode, Report, Severity};
use crate::document::{Document, Node};
use crate::findings::Findings;
use crate::shape::Shape;
use kept::Kept;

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
    undeclared::watching(|| Kept::checked(root).fill(PhantomData::<Own>)).map_err(|refusal| {
        let mut findings = Findings::new(document, Mode::Lenient);
        let place = document.node(refusal.token.unwrap_or_default());
        findings.report(Severity::Error, refusal.code, place, || refusal.message);
        findings.finish()
    })
}

/// Why a type does not take a value.
#[derive(Debug)]
pub(crate) struct Refusal {
    code: &'static str,
    message: String,
    token: Option<u32>,
}

impl Refusal {
    /// Gives it a place, unless a value further in already has.
    fn at(self, node: Node<'_>) -> Self {
        Self { token: self.token.or(Some(node.index)), ..self }
    }
}

impl Error for Refusal {
    fn custom<Message: fmt::Display>(message: Message) -> Self {
        undeclared::note_failure();
        // serde's messages quote the value, which can be as long as the file.
        let message = crate::text::shortened(&message.to_string(), 300).into_owned();
        Self { code: "refused-value", message, token: None }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}
