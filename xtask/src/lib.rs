//! The formats of this workspace, and where their outputs go.

use declarant_codegen::{Declaration, Generator};

/// The generator that `cargo xtask schema` and the staleness test run.
pub fn generator() -> Generator {
    let intentic = Declaration::of::<schema_src::intentic::Manifest>(
        "intentic",
        "https://intentic.dev/intentic-extension.schema.json",
    )
    .schema_at("authoring-schema.json")
    .schema_at("site/public/intentic-extension.schema.json")
    .reference_at("docs/reference/intentic.md")
    .behind_feature("intentic");
    Generator::in_workspace().format(intentic)
}
