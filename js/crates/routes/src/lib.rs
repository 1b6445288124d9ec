//! The module behind `declarant/intentic/permissions`.
//!
//! A list of entries arrives as one text, since one long string is much cheaper to pass than many short ones.

use declarant::routes::{Route, RouteSet};
use declarant_intentic::routes::{ExtensionGate, OWN_ROUTES};
use wasm_allocator as _;
use wasm_bindgen::prelude::*;

/// Ends each entry of a list. No valid entry holds it.
const END_OF_ENTRY: char = '#';

/// A compiled list of entries.
#[wasm_bindgen]
pub struct Routes(RouteSet);

#[wasm_bindgen]
impl Routes {
    /// Compiles `count` entries, unless one is malformed.
    pub fn compile(entries: &[u8], count: usize) -> Option<Routes> {
        route_set(entries, count).map(Self)
    }

    /// Whether an entry allows the request.
    pub fn allows(&self, method: &str, path: &str) -> bool {
        self.0.matching(method, path).is_some()
    }
}

/// Whether one of `count` entries allows the request, unless one is malformed.
#[wasm_bindgen]
pub fn sandbox_allows(entries: &[u8], count: usize, method: &str, path: &str) -> Option<bool> {
    Some(Routes::compile(entries, count)?.allows(method, path))
}

/// Whether a backend with `count` entries may make the request, unless one is malformed.
#[wasm_bindgen]
pub fn extension_allows(
    entries: &[u8],
    count: usize,
    listener: Option<String>,
    method: &str,
    path: &str,
) -> Option<bool> {
    let gate = ExtensionGate::new(route_set(entries, count)?, listener.as_deref());
    Some(gate.decide(method, path).is_allowed())
}

/// Why an entry is malformed.
#[wasm_bindgen]
pub fn problem(entry: &str) -> Option<String> {
    Route::validate(entry).err().map(|problem| problem.to_string())
}

/// The routes that every backend may call.
#[wasm_bindgen]
pub fn own_routes() -> Vec<String> {
    OWN_ROUTES.iter().copied().map(str::to_owned).collect()
}

fn route_set(entries: &[u8], count: usize) -> Option<RouteSet> {
    let mut routes = Vec::with_capacity(count);
    for entry in str::from_utf8(entries).ok()?.split_terminator(END_OF_ENTRY) {
        routes.push(Route::parse(entry).ok()?);
    }
    // An entry that holds the mark must not pass for two.
    (routes.len() == count).then(|| routes.into_iter().collect())
}
