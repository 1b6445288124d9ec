//! The paths that a manifest gives into its own folder.

use declarant::Findings;
use declarant::text::quoted;

use crate::Manifest;
use crate::lists::{card_pointer, cards, contributed};
use crate::types::Card;

/// A path as the manifest gives it.
pub struct DeclaredPath<'a> {
    /// The JSON Pointer of the field.
    pub pointer: String,
    /// The path as written.
    pub path: &'a str,
    /// Whether the host's readiness check wants it to exist.
    pub is_promised: bool,
}

/// Every such path of a manifest.
pub fn declared_paths(manifest: &Manifest) -> Vec<DeclaredPath<'_>> {
    let mut paths = Vec::new();
    let mut add = |pointer: String, path, is_promised| {
        paths.extend(Option::map(path, |path| DeclaredPath { pointer, path: String::as_str(path), is_promised }));
    };
    add("/entry".to_owned(), manifest.entry.as_ref(), true);
    add("/server".to_owned(), manifest.server.as_ref(), false);
    if let Some(points) = &manifest.contributes {
        add("/contributes/bin".to_owned(), points.bin.as_ref(), true);
        add("/contributes/agent/path".to_owned(), points.agent.as_ref().and_then(|agent| agent.path.as_ref()), true);
        let fragment = points.environment.as_ref().map(|environment| &environment.fragment);
        add("/contributes/environment/fragment".to_owned(), fragment, true);
    }
    for (position, process) in contributed(manifest, |points| &points.processes).iter().enumerate() {
        add(format!("/contributes/processes/{position}/cwd"), process.cwd.as_ref(), false);
    }
    for (position, card) in cards(manifest).iter().enumerate() {
        let (skill, fragment) = match card {
            Card::Cli(card) => (Some(&card.skill), card.fragment.as_ref()),
            Card::Browser(card) => (Some(&card.skill), None),
            Card::Device(card) => (Some(&card.skill), None),
            Card::Webext(card) => (Some(&card.skill), None),
            Card::Phone(card) => (Some(&card.skill), None),
            _ => (None, None),
        };
        add(card_pointer(position) + "/skill", skill, true);
        add(card_pointer(position) + "/fragment", fragment, true);
    }
    paths
}

/// The format lets these through, so they are warnings, and only for the author.
pub(crate) fn warn_of_escapes(manifest: &Manifest, findings: &mut Findings<'_>) {
    if !findings.is_strict() {
        return;
    }
    for DeclaredPath { pointer, path, .. } in declared_paths(manifest) {
        if leaves_folder(path) {
            findings.warning("path-escape", &pointer, format!("{} leads outside the extension's folder", quoted(path)));
        }
    }
}

/// Judged by the spelling, as any system could read it: Windows has drives and takes `\` for `/`.
pub fn leaves_folder(path: &str) -> bool {
    let has_drive = matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    let climbs_out = |separators: &[char]| {
        let depth = path.split(separators).try_fold(0_usize, |depth, part| match part {
            ".." => depth.checked_sub(1),
            "" | "." => Some(depth),
            _ => Some(depth + 1),
        });
        depth.is_none()
    };
    has_drive || path.starts_with(['/', '\\']) || climbs_out(&['/']) || climbs_out(&['/', '\\'])
}
