//! The errors that a call ends in on purpose.

use declarant::{Document, LockError, Report, ShapeError, Syntax};
use serde_json::{Value, json};
use wasm_bindgen::JsValue;

use crate::records;

/// It is thrown as a string of JSON, which tells it from a trap.
pub struct Refusal {
    code: &'static str,
    message: String,
    issues: Value,
}

impl Refusal {
    /// `code` is one of the `ErrorCode`s in errors.ts.
    pub fn new(code: &'static str, message: impl ToString) -> Self {
        Self { code, message: message.to_string(), issues: json!([]) }
    }

    /// Refuses a manifest. Its text is read again, to tell the positions in each path from the keys.
    pub fn of_manifest(report: &Report, text: &[u8], syntax: Syntax) -> Self {
        let document = Document::read(text, syntax).ok();
        Self { issues: records::issues(report, document.as_ref()), ..Self::new("invalid-manifest", "") }
    }
}

impl From<ShapeError> for Refusal {
    fn from(error: ShapeError) -> Self {
        Self::new("invalid-schema", error)
    }
}

impl From<LockError> for Refusal {
    fn from(error: LockError) -> Self {
        let code = match error {
            LockError::Partial | LockError::SkippedRules(_) => "invalid-argument",
            _ => error.code(),
        };
        Self::new(code, error)
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        let Refusal { code, message, issues } = refusal;
        json!({ "code": code, "message": message, "issues": issues }).to_string().into()
    }
}
