//! A manifest whose powers are asked for.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// `Manifest` in manifest.ts, which has checked each part.
    pub type Manifest;

    #[wasm_bindgen(method, getter)]
    pub(crate) fn bytes(this: &Manifest) -> Vec<u8>;

    /// Whether the bytes are a value as JSON, whatever syntax the format's files have.
    #[wasm_bindgen(method, getter, js_name = isValue)]
    pub(crate) fn is_value(this: &Manifest) -> bool;

    #[wasm_bindgen(method, getter)]
    pub(crate) fn syntax(this: &Manifest) -> Option<String>;

    #[wasm_bindgen(method, getter, js_name = documentName)]
    pub(crate) fn document_name(this: &Manifest) -> String;
}
