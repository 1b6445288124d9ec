//! What a host asks about a card when the owner sets up a connection.

use serde_json::{Map, Value};

use crate::manifest::when::{InvalidCondition, when_holds};
use crate::types::CardField;

/// Whether a field of a card's form is in use, given the form's values: it has no `when`, or its `when` holds.
/// A field of a parsed manifest never gives the error.
pub fn field_applies(field: &CardField, values: &Map<String, Value>) -> Result<bool, InvalidCondition> {
    match &field.when {
        Some(condition) => when_holds(condition, values),
        None => Ok(true),
    }
}

/// The key of a connection's configuration that names its card, for a kind of card that has one.
///
/// `device` and `phone` are taken to be like `browser`. That is not confirmed by intentic's source.
pub fn discriminator(kind: &str) -> Option<&'static str> {
    match kind {
        "cli" => Some("provider"),
        "browser" | "webext" | "device" | "phone" => Some("platform"),
        _ => None,
    }
}
