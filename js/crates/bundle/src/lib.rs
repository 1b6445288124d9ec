//! The module behind `declarant/intentic/bundle`.

use declarant_intentic::PUBLISHED_MODULES;
use declarant_intentic::bundle::{self, HostExports, Imports};
use wasm_allocator as _;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// `Modules` in bundle.ts: specifiers in order, each with its list of names if it has one.
    pub type Modules;

    #[wasm_bindgen(method)]
    fn set(this: &Modules, specifier: &str, names: Option<Vec<String>>);

    #[wasm_bindgen(method)]
    fn get(this: &Modules, specifier: &str) -> Option<Vec<String>>;
}

/// Adds each imported module to `found`.
#[wasm_bindgen]
pub fn imports(source: &[u8], is_leading: bool, found: &Modules) {
    for module in scan(source, is_leading).modules() {
        let names = module.names().map(|names| names.iter().map(|name| name.as_ref().to_owned()).collect());
        found.set(module.specifier(), names);
    }
}

/// Adds the imported names that the host does not export to `found`.
#[wasm_bindgen]
pub fn missing(source: &[u8], is_leading: bool, host: &Modules, found: &Modules) {
    let imports = scan(source, is_leading);
    let exports = exports_for(&imports, host);
    for module in imports.modules() {
        let names: Vec<String> = module.missing(&exports).map(|(name, _)| name.to_owned()).collect();
        if !names.is_empty() {
            found.set(module.specifier(), Some(names));
        }
    }
}

/// Why the host cannot load the bundle.
#[wasm_bindgen]
pub fn problem(source: &[u8], host: &Modules) -> Option<String> {
    let imports = scan(source, false);
    imports.problem(PUBLISHED_MODULES, Some(&exports_for(&imports, host))).map(|problem| problem.to_string())
}

/// The modules that the host publishes.
#[wasm_bindgen]
pub fn published() -> Vec<String> {
    PUBLISHED_MODULES.iter().copied().map(str::to_owned).collect()
}

/// The largest bundle, in bytes.
#[wasm_bindgen]
pub fn file_limit() -> usize {
    declarant::limits::FILE_BYTES
}

fn scan(source: &[u8], is_leading: bool) -> Imports<'_> {
    // bundle.ts passes only what it has encoded itself.
    let source = str::from_utf8(source).unwrap_throw();
    if is_leading { bundle::scan_leading(source) } else { bundle::scan(source) }
}

/// The host's exports, of the modules that the bundle imports.
fn exports_for(imports: &Imports<'_>, host: &Modules) -> HostExports {
    let mut exports = HostExports::new();
    for specifier in imports.modules().iter().map(|module| module.specifier()) {
        if let Some(names) = host.get(specifier) {
            // Collecting into the set would link a sort.
            exports.entry(specifier.to_owned()).or_default().extend(names);
        }
    }
    exports
}
