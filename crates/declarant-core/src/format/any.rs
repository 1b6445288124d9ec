//! A format and a parsed manifest without their type, for a tool or a binding that handles any format alike.

use std::any::Any;
use std::sync::Arc;

use super::{Format, Parsed, ServerDetails, Supplier};
use crate::diagnostic::{Mode, Report};
use crate::document::Document;
use crate::powers::{Powers, Server};
use crate::shape::Shape;

/// A [`Format`] of any type. What it parses has every rule and supplier of that format, and no typed value:
/// [`Parsed::deserialize`] gives one.
pub trait AnyFormat: Any + Send + Sync {
    /// As [`Format::shape`].
    fn shape(&self) -> &Shape;
    /// As [`Format::unsupplied`].
    fn unsupplied(&self) -> Vec<&str>;
    /// As [`Format::no_powers`].
    fn no_powers(&self) -> Powers;
    /// As [`Format::check_document`].
    fn check_document(&self, document: Document, mode: Mode) -> Report;
    /// As [`Format::parse_document`].
    fn parse_document(&self, document: Document, mode: Mode) -> Result<Parsed, Report>;
    /// As [`Format::inspect`].
    fn inspect(&self, document: Document, mode: Mode) -> Result<Parsed, Report>;
}

impl<T: Send + Sync + 'static> AnyFormat for Format<T> {
    fn shape(&self) -> &Shape {
        Self::shape(self)
    }

    fn unsupplied(&self) -> Vec<&str> {
        Self::unsupplied(self)
    }

    fn no_powers(&self) -> Powers {
        Self::no_powers(self)
    }

    fn check_document(&self, document: Document, mode: Mode) -> Report {
        Self::check_document(self, document, mode)
    }

    fn parse_document(&self, document: Document, mode: Mode) -> Result<Parsed, Report> {
        Self::parse_document(self, document, mode).map(without_type)
    }

    fn inspect(&self, document: Document, mode: Mode) -> Result<Parsed, Report> {
        Self::inspect(self, document, mode).map(without_type)
    }
}

/// The typed value lives on only inside the format's code that needs it.
fn without_type<T: Send + Sync + 'static>(parsed: Parsed<T>) -> Parsed {
    let Parsed { value, report, tree, declared, suppliers, describe_servers } = parsed;
    let value = Arc::new(value);
    let supplier = |supply: &Supplier<T>| -> Supplier<()> {
        let (supply, value) = (Arc::clone(supply), Arc::clone(&value));
        Arc::new(move |(), powers: &mut Powers| supply(&value, powers))
    };
    let suppliers = suppliers.iter().map(supplier).collect();
    let describe_servers = describe_servers.map(|describe| -> ServerDetails<()> {
        Arc::new(move |(), servers: &mut Vec<Server>| describe(&value, servers))
    });
    Parsed { value: (), report, tree, declared, suppliers, describe_servers }
}
