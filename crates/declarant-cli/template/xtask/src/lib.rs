//! The host's format, and where its outputs go.

use declarant_codegen::{Declaration, Generator};

/// The generator that `cargo xtask schema` and the staleness test run.
pub fn generator() -> Generator {
    let plugin = Declaration::of::<schema_src::Manifest>("plugin", "https://example.com/plugin.schema.json");
    Generator::in_workspace().format(plugin.schema_at("plugin.schema.json").reference_at("reference.md"))
}
