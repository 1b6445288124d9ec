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

    #[wasm_bindgen(method, getter, js_class = "URL")]
    fn hostname(this: &JsUrl) -> String;
}

/// An absolute URL.
#[derive(Debug)]
pub struct Url {
    host: String,
}

impl Url {
    /// Checks that a text is one.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        JsUrl::new(text).map(|url| Self { host: url.hostname() }).map_err(|_| ParseError)
    }

    /// Its host, if it has one.
    pub fn host_str(&self) -> Option<&str> {
        Some(self.host.as_str()).filter(|host| !host.is_empty())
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
