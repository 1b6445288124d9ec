//! The capabilities of a Tauri 2 app, in their own files and in its configuration.

mod rules;
mod url_pattern;

use std::path::Path;
use std::sync::LazyLock;

use declarant::{Code, Format};
use declarant_generated::{tauri_capability, tauri_config};
use declarant_project::{Clue, KnownFormat};

/// The codes of the rules that are written in Rust.
pub static CODES: &[Code<'static>] = &[
    Code::error(
        "malformed-pattern",
        "Tauri cannot read this pattern of labels, URLs or paths.",
        "A URL pattern starts with its scheme, a `[` needs its `]`, and `**` stands alone between slashes.",
    ),
    Code::error(
        "malformed-target",
        "The plugin cannot read this entry of `allow` or `deny`.",
        "Write a string, or an object whose `path` (for `fs`) or `url` (for `http`) is one.",
    ),
    Code::error(
        "line-separator",
        "The file holds U+2028 or U+2029, which end a comment in JSON5 and not in most editors.",
        "Remove the character, or in a string write it as an escape.",
    ),
    Code::error(
        "repeated-capability",
        "The configuration lists one identifier twice, and Tauri keeps only the last.",
        "Rename or remove one of them.",
    ),
];

const CONFIGURATIONS: [&str; 3] = ["tauri.conf.json", "tauri.conf.json5", "Tauri.toml"];

/// The format of a capability file, with its rules.
pub fn capability_format() -> &'static Format {
    static FORMAT: LazyLock<Format> =
        LazyLock::new(|| tauri_capability::format().with_rule(|(), findings| rules::check_file(findings)));
    &FORMAT
}

/// The format of an app's configuration, with its rules.
pub fn configuration_format() -> &'static Format {
    static FORMAT: LazyLock<Format> =
        LazyLock::new(|| tauri_config::format().with_rule(|(), findings| rules::check_configuration(findings)));
    &FORMAT
}

/// A capability file, for a catalogue.
pub fn known_capabilities() -> KnownFormat<'static> {
    KnownFormat::on_first_use("tauri-capability", capability_format)
        .with_schema(tauri_capability::SCHEMA, tauri_capability::SCHEMA_URL)
        .with_codes(CODES)
        .claiming(|clue| matches!(clue, Clue::FileName(path) if is_loaded_by_an_app(path)))
}

/// An app's configuration, for a catalogue.
pub fn known_configuration() -> KnownFormat<'static> {
    KnownFormat::on_first_use("tauri-config", configuration_format)
        .with_schema(tauri_config::SCHEMA, tauri_config::SCHEMA_URL)
        .with_codes(CODES)
}

/// Tauri loads `capabilities/**` beside its configuration, whatever a file holds, except from a folder `schemas`.
fn is_loaded_by_an_app(file: &Path) -> bool {
    if !file.extension().is_some_and(|ending| ["json", "json5", "toml"].iter().any(|known| ending == *known)) {
        return false;
    }
    let Ok(file) = std::path::absolute(file) else { return false };
    let is_in_schemas = file.parent().is_some_and(|folder| folder.ends_with("schemas"));
    let mut apps = file.ancestors().filter(|folder| folder.ends_with("capabilities")).filter_map(Path::parent);
    !is_in_schemas && apps.any(|app| CONFIGURATIONS.iter().any(|name| app.join(name).is_file()))
}
