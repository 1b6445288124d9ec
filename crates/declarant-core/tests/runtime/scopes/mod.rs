//! Each scope against a plain matcher that was written apart from it.

mod cases;
mod gates;
pub mod plain;
mod properties;

use declarant_core::internal::{ScopeDeclaration, SetIndex};
use serde_json::Value;

fn scope(declared: &Value) -> ScopeDeclaration {
    ScopeDeclaration::read(declarant_core::Document::from_json(declared.to_string()).unwrap().root()).unwrap()
}

/// Each set's id is its position.
fn index(scopes: &[Value], sets: &[Vec<Value>]) -> SetIndex {
    SetIndex::new(scopes.iter().map(scope).collect(), sets.iter().cloned().enumerate().collect())
}
