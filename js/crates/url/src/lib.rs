//! Stands in for `url` in WebAssembly. That crate implements the WHATWG URL standard, which the JavaScript engine
//! around a module already has.

use std::fmt;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = URL)]
    type JsUrl;

    #[wasm_bindgen(constructor, catch, js_class = "URL")]
    fn new(text: &str) -> Result<JsUrl, JsValue>;
}

/// An absolute URL.
#[derive(Debug)]
pub struct Url;

impl Url {
    /// Checks that a text is one.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        JsUrl::new(text).map(|_| Self).map_err(|_| ParseError)
    }
}

/// A text that is not an absolute URL. JavaScript does not say why.
#[derive(Debug)]
pub struct ParseError;

impl fmt::Display for ParseError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("invalid URL")
    }
}
