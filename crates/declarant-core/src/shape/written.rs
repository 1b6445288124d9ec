//! A keyword's value as the schema has it.

use std::ops::Deref;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::document::Node;

/// The value of a keyword. It is kept as text, since only tools look into it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Written {
    text: String,
    #[serde(skip)]
    value: OnceLock<Value>,
}

impl Written {
    pub(super) fn of(node: Node<'_>) -> Self {
        let value = node.to_value();
        Self { text: value.to_string(), value: value.into() }
    }

    /// Its canonical JSON, which is equal for equal values.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Deref for Written {
    type Target = Value;

    fn deref(&self) -> &Value {
        self.value.get_or_init(|| serde_json::from_str(&self.text).unwrap_or_default())
    }
}
