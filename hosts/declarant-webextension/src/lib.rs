//! A browser extension's `manifest.json`: what each browser refuses to load, and what its translations hide.

mod chromium;
mod demands;
mod entries;
mod files;
mod firefox;
mod policy;
mod reader;
mod shortcuts;
mod translations;

use std::sync::LazyLock;

use declarant::{Code, Findings, Format, Node};
use declarant_generated::webextension::{self as generated, SCHEMA, SCHEMA_URL};
use declarant_project::KnownFormat;

/// The codes of the rules that are written in Rust.
pub static CODES: &[Code<'static>] = &[
    Code::error(
        "chromium-refuses",
        "Chrome and the other Chromium browsers do not load an extension with this value.",
        "Do as the message says. If it is only for Firefox, name `gecko` under `browser_specific_settings`.",
    ),
    Code::error(
        "firefox-refuses",
        "The manifest names `gecko`, and Firefox does not load an extension with this value.",
        "Do as the message says.",
    ),
    Code::warning(
        "unknown-permission",
        "Neither Chrome nor Firefox offers extensions a permission of this name.",
        "Mend its spelling, or remove it.",
    ),
    Code::warning(
        "misplaced-site",
        "A site stands among the permissions, where version 3 passes it over.",
        "Move it to `host_permissions`, or to `optional_host_permissions`.",
    ),
    Code::warning(
        "malformed-site",
        "This is not a match pattern, so the browser grants nothing for it.",
        "Write `scheme://host/path`, such as `https://example.com/*`.",
    ),
    Code::warning(
        "missing-file",
        "A browser does not load the extension without this file. It is an error where no build can still add it.",
        "Mend the path, or check the folder that your build writes.",
    ),
    Code::error(
        "missing-translation",
        "A setting that the extension changes stands for a translation, which cannot be read.",
        "Give the manifest in its folder or archive, with the message in `_locales`.",
    ),
];

/// The format with its rules. It reads one document, so it does not see into `_locales`.
fn format() -> &'static Format {
    static FORMAT: LazyLock<Format> = LazyLock::new(|| generated::format().with_rule(|(), findings| check(findings)));
    &FORMAT
}

/// The format with its rules and translations, for a catalogue.
pub fn known_format() -> KnownFormat<'static> {
    KnownFormat::read_by("webextension", reader::Reader).with_schema(SCHEMA, SCHEMA_URL).with_codes(CODES)
}

/// Only for authors, so that an update which mends a manifest can still be compared with the broken version.
fn check(findings: &mut Findings<'_>) {
    if !findings.is_strict() {
        return;
    }
    entries::check(findings);
    if names_gecko(findings.document().root()) {
        firefox::check(findings);
    } else {
        chromium::check(findings);
    }
}

fn names_gecko(manifest: Node<'_>) -> bool {
    manifest.at("/browser_specific_settings/gecko").or(manifest.at("/applications/gecko")).is_some()
}

fn is_version_3(manifest: Node<'_>) -> bool {
    manifest.get("manifest_version").and_then(Node::as_i64) == Some(3)
}
