//! A manifest's text as it was written, for a model to validate.

use declarant::{Document, Findings, Mode};
use pyo3::prelude::*;
use serde_json::Value;

use crate::refusal::diagnostics;

/// A text that could be read, and that no schema has checked.
#[pyclass(frozen)]
pub struct Source(pub Document);

#[pymethods]
impl Source {
    /// Its value as JSON, with the keys in their order.
    fn json(&self) -> String {
        in_order(self.0.root()).to_string()
    }

    /// Gives each error its line and column. An error is a code, a pointer and a message.
    fn locate(&self, errors: Vec<(String, String, String)>) -> String {
        let mut findings = Findings::new(&self.0, Mode::Lenient);
        for (code, pointer, message) in errors {
            findings.error(&code, &pointer, message);
        }
        diagnostics(&findings.finish())
    }
}

/// `Node::to_value` sorts keys, and a host may depend on their order.
pub fn in_order(node: declarant::Node<'_>) -> Value {
    if node.is_list() {
        node.items().map(in_order).collect()
    } else if node.is_object() {
        node.entries().map(|(key, value)| (key, in_order(value))).collect()
    } else {
        node.to_value()
    }
}
