//! The files of a new host. Cargo leaves a folder that has a `Cargo.toml` out of a package, hence `.in`.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use declarant_codegen::{Declaration, Generator};

use super::toolkit::Toolkit;
use crate::failure::Failure;

/// Contents, by path within the workspace.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

const WORKSPACE_MANIFEST: &str = include_str!("../../../template/Cargo.toml.in");
const COPIED: [(&str, &str); 18] = [
    (".cargo/config.toml", include_str!("../../../template/cargo-config.toml")),
    (".gitignore", include_str!("../../../template/gitignore")),
    ("README.md", include_str!("../../../template/README.md")),
    ("command/Cargo.toml", include_str!("../../../template/command/Cargo.toml.in")),
    ("command/src/main.rs", include_str!("../../../template/command/src/main.rs")),
    ("generated/Cargo.toml", include_str!("../../../template/generated/Cargo.toml.in")),
    ("generated/README.md", include_str!("../../../template/generated/README.md")),
    ("host/Cargo.toml", include_str!("../../../template/host/Cargo.toml.in")),
    ("host/src/lib.rs", include_str!("../../../template/host/src/lib.rs")),
    ("host/src/main.rs", include_str!("../../../template/host/src/main.rs")),
    ("host/tests/updates.rs", include_str!("../../../template/host/tests/updates.rs")),
    ("plugin.json", include_str!("../../../template/plugin.json")),
    ("rustfmt.toml", include_str!("../../../template/rustfmt.toml")),
    ("schema-src/Cargo.toml", include_str!("../../../template/schema-src/Cargo.toml.in")),
    ("schema-src/src/lib.rs", include_str!("../../../template/schema-src/src/lib.rs")),
    ("xtask/Cargo.toml", include_str!("../../../template/xtask/Cargo.toml.in")),
    ("xtask/src/lib.rs", include_str!("../../../template/xtask/src/lib.rs")),
    ("xtask/src/main.rs", include_str!("../../../template/xtask/src/main.rs")),
];

pub fn files(toolkit: &Toolkit) -> Result<Files, Failure> {
    let manifest =
        WORKSPACE_MANIFEST.replace("{exclude}", &toolkit.exclusion()).replace("{toolkit}\n", &toolkit.dependencies());
    let copied = COPIED.into_iter().chain([("Cargo.toml", manifest.as_str())]);
    let mut files = generated()?;
    files.extend(copied.map(|(name, content)| (name.into(), content.into())));
    Ok(files)
}

/// What the template's xtask would write. Made afresh, it cannot fall behind the generator.
fn generated() -> Result<Files, Failure> {
    let plugin =
        Declaration::of::<crate::template_schema::Manifest>("plugin", "https://example.com/plugin.schema.json");
    let plugin = plugin.schema_at("plugin.schema.json").reference_at("reference.md");
    // The generator replaces and removes files, so it is kept out of the user's folder.
    let scratch = tempfile::tempdir()?;
    let names = Generator::in_folder(scratch.path()).format(plugin).write().map_err(Failure::new)?;
    names.into_iter().map(|name| Ok((name.clone(), fs::read(scratch.path().join(name))?))).collect()
}
