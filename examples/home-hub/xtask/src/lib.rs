//! The hub's format, and where its outputs go.

use declarant_codegen::{Declaration, Generator};

/// The generator that `cargo xtask schema` and the staleness test run.
pub fn generator() -> Generator {
    let addon = Declaration::of::<hub_schema_src::Manifest>("addon", "https://hub.example/addon.schema.json");
    Generator::in_workspace().format(addon.schema_at("addon.schema.json").reference_at("reference.md"))
}
