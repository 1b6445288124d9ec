//! The object of settings that a meaning's keyword holds.

use super::{Context, each, text};
use crate::document::Node;
use crate::shape::ShapeError;
use crate::text::{did_you_mean, quoted};

/// An object of named settings, none of them misspelt.
pub(crate) struct Settings<'doc>(Node<'doc>);

impl<'doc> Settings<'doc> {
    pub(crate) fn new(object: Node<'doc>, known: &[&str]) -> Result<Self, ShapeError> {
        match object.entries().find(|(name, _)| !known.contains(name)) {
            Some((name, value)) => Err(ShapeError::at(
                value,
                format!("unknown setting {}{}", quoted(name), did_you_mean(name, known.iter().copied())),
            )),
            None => Ok(Self(object)),
        }
    }

    pub(crate) fn required(&self, name: &str) -> Result<Node<'doc>, ShapeError> {
        self.0.get(name).ok_or_else(|| ShapeError::at(self.0, format!("expected an object with `{name}`")))
    }

    pub(crate) fn optional<T>(
        &self,
        name: &str,
        read: impl Fn(Node<'doc>) -> Result<T, ShapeError>,
    ) -> Result<Option<T>, ShapeError> {
        self.0.get(name).map(read).transpose()
    }

    pub(super) fn list<T>(
        &self,
        name: &str,
        read: impl Fn(Node<'doc>) -> Result<T, ShapeError>,
    ) -> Result<Vec<T>, ShapeError> {
        self.0.get(name).map_or(Ok(Vec::new()), |value| each(value, read))
    }

    pub(super) fn context(&self) -> Result<Context, ShapeError> {
        let read = |value: Node<'_>| match text(value)? {
            "parent" => Ok(Context::Parent),
            _ => Err(ShapeError::at(value, "the only context to name is `parent`")),
        };
        Ok(self.optional("context", read)?.unwrap_or_default())
    }
}
