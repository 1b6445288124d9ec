//! Values that one version accepts and the other may not. `ours` is the version that accepts
//! them: the old one in a search for what breaks, and the new one in a search for what is new.

use declarant::Mode;
use serde_json::Value;

use crate::model::form::{Form, Step};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reason {
    Value,
    Type,
    Field,
    Required,
    Keys,
    Limit,
    /// `not`, `if`, `contains` and their kin.
    Logic,
    Rule,
    Sealed,
    Tolerance,
    AuthoringOnly,
}

impl Reason {
    /// The codes of the change that narrows a format, and of the one that widens it.
    pub(crate) fn codes(self) -> (&'static str, &'static str) {
        match self {
            Self::Value => ("value-removed", "value-added"),
            Self::Type => ("type-narrowed", "type-widened"),
            Self::Field => ("field-removed", "field-added"),
            Self::Required => ("field-required", "field-optional"),
            Self::Keys => ("object-closed", "object-opened"),
            Self::Limit => ("limit-tightened", "limit-loosened"),
            Self::Logic => ("condition-tightened", "condition-loosened"),
            Self::Rule => ("rule-tightened", "rule-loosened"),
            Self::Sealed => ("object-sealed", "object-unsealed"),
            Self::Tolerance => ("tolerance-removed", "tolerance-added"),
            Self::AuthoringOnly => ("limit-enforced", "limit-relaxed"),
        }
    }

    /// Some changes show only at run time, since authors were told of an error all along.
    pub(crate) fn mode(self) -> Mode {
        if matches!(self, Self::Sealed | Self::Tolerance | Self::AuthoringOnly) { Mode::Lenient } else { Mode::Strict }
    }
}

pub(crate) struct Gap<'a> {
    pub(crate) reason: Reason,
    /// The values in words, such as "a string of more than 8 characters".
    pub(crate) what: String,
    pub(crate) way: Way<'a>,
    /// The field that it is about, if the values are the objects around it.
    pub(crate) field: Option<&'a str>,
    /// Values that may show it. Most gaps are met in a union's other members and never reported.
    pub(crate) candidates: Box<dyn Fn() -> Vec<Value> + 'a>,
}

impl<'a> Gap<'a> {
    pub(crate) fn new(reason: Reason, what: impl Into<String>, candidates: impl Fn() -> Vec<Value> + 'a) -> Self {
        Self { reason, what: what.into(), way: Way::Here, field: None, candidates: Box::new(candidates) }
    }

    pub(crate) fn shown_by(reason: Reason, what: impl Into<String>, values: Vec<Value>) -> Self {
        Self::new(reason, what, move || values.clone())
    }

    pub(crate) fn about(self, field: &'a str) -> Self {
        Self { field: Some(field), ..self }
    }
}

/// From a form to the place of some values.
#[derive(Clone)]
pub(crate) enum Way<'a> {
    Here,
    Field(&'a str),
    /// Under a key that neither version names, such as this one.
    Entry(Option<String>),
    Key,
    Item {
        step: Step<'a>,
        position: usize,
    },
    /// To a further schema for the same value.
    Beside,
}

/// The forms that both versions have at the end of a way.
pub(crate) struct Descent<'a> {
    pub(crate) way: Way<'a>,
    pub(crate) ours: Vec<Form<'a>>,
    pub(crate) theirs: Vec<Form<'a>>,
}

impl Way<'_> {
    pub(crate) fn after(&self, pointer: &str) -> String {
        match *self {
            Self::Here | Self::Beside => pointer.to_owned(),
            Self::Field(name) => Step::Field(name).after(pointer),
            Self::Entry(_) | Self::Key => Step::Key.after(pointer),
            Self::Item { step, .. } => step.after(pointer),
        }
    }
}
