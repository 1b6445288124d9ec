//! The files and folders that a manifest names, and pinning their contents.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

use super::Powers;
use super::keys::hex_digest;
use super::site::{Site, SiteStep};
use crate::check::Checked;
use crate::diagnostic::Severity;
use crate::findings::Findings;
use crate::shape::meanings::{Meanings, PathKind};
use crate::text::quoted;

/// A path that a manifest gives into its own folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct NamedPath {
    /// As the author wrote it. It may [lead outside](Self::leaves_folder).
    pub path: String,
    /// The JSON Pointer of the value.
    pub pointer: String,
    /// What it should name.
    pub kind: PathKind,
    /// Whether it must exist.
    pub is_required: bool,
}

impl NamedPath {
    /// Whether its spelling leads outside the folder on some system. Links are not followed.
    pub fn leaves_folder(&self) -> bool {
        leaves_folder(&self.path)
    }

    pub(super) fn at(site: &Site<'_>, meanings: &Meanings) -> Option<Self> {
        let declared = meanings.path?;
        let written = site.value.and_then(|value| value.node().as_str());
        let is_own_folder = declared.is_root_when_absent || matches!(site.step, SiteStep::Root(_));
        let path = written.or(is_own_folder.then_some("."))?.to_owned();
        Some(Self { path, pointer: site.pointer(), kind: declared.kind, is_required: declared.required })
    }
}

/// The hash under which a file's contents are [pinned](Powers::pin_files): `sha256:` and the digest in hex.
pub fn file_hash(contents: &[u8]) -> String {
    format!("sha256:{}", hex_digest(contents))
}

impl Powers {
    /// The files and folders that the manifest names.
    pub fn paths(&self) -> &[NamedPath] {
        &self.paths
    }

    /// Makes the contents of files part of what is approved, so that a changed, added or missing one asks.
    ///
    /// Give each file that [`paths`](Self::paths) names, or that lies in a folder it names: its path from the
    /// extension's folder, with `/` between the parts, and its [hash](file_hash). A file that another field comes
    /// to name counts as changed, since the host may trust that field more.
    pub fn pin_files(&mut self, files: impl IntoIterator<Item = (String, String)>) {
        let uses = uses_by_path(&self.paths);
        let pinned = Arc::make_mut(self.files.get_or_insert_default());
        for (path, mut hash) in files {
            let parts = plain_parts(&path);
            for fields in (0..=parts.len()).filter_map(|depth| uses.get(&parts[..depth].join("/"))) {
                hash = format!("{hash} for {fields}");
            }
            pinned.insert(path, hash);
        }
    }
}

/// The fields that name each path, as one short text. A position in a list does not count.
fn uses_by_path(paths: &[NamedPath]) -> HashMap<String, String> {
    const LONGEST: usize = 200;
    let mut fields = HashMap::<String, BTreeSet<String>>::new();
    for named in paths {
        let steps = named.pointer.split('/').map(|step| if step.parse::<usize>().is_ok() { "*" } else { step });
        fields.entry(plain_parts(&named.path).join("/")).or_default().insert(steps.collect::<Vec<_>>().join("/"));
    }
    let in_short = |fields: BTreeSet<String>| {
        let listed = Vec::from_iter(fields).join(" ");
        if listed.len() > LONGEST { hex_digest(listed.as_bytes()) } else { listed }
    };
    fields.into_iter().map(|(path, fields)| (path, in_short(fields))).collect()
}

/// The parts of a path, with `.` and `..` followed by their spelling.
fn plain_parts(path: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts
}

pub(crate) fn named_paths(root: Checked<'_>, document_name: &str) -> Vec<NamedPath> {
    let mut paths = Vec::new();
    each_path(&Site::root(root, document_name), &mut |site, meanings| paths.extend(NamedPath::at(site, meanings)));
    // Several subschemas may say the same of one value.
    let mut known = HashSet::new();
    paths.retain(|path| known.insert(path.clone()));
    paths
}

/// A format may let such a path through, so this is a warning.
pub(crate) fn warn_of_escapes(root: Checked<'_>, findings: &mut Findings<'_>) {
    if !root.parts().any(|part| part.has_paths) {
        return;
    }
    let mut warned = HashSet::new();
    each_path(&Site::root(root, ""), &mut |site, _| {
        let written = site.value.filter(|_| site.is_written).map(Checked::node);
        if let Some(node) = written.filter(|node| node.as_str().is_some_and(leaves_folder) && warned.insert(node.index))
        {
            findings.report(Severity::Warning, "path-escape", node, || {
                format!("{} leads outside the extension's folder", quoted(node.text()))
            });
        }
    });
}

fn each_path(site: &Site<'_>, visit: &mut dyn FnMut(&Site<'_>, &Meanings)) {
    for part in site.parts().filter(|part| part.meanings.path.is_some()) {
        visit(site, &part.meanings);
    }
    site.each_child(|part| part.has_paths, |child| each_path(child, visit));
    site.each_view(|view| each_path(view, visit));
}

/// Windows has drives, and takes `\` for `/`.
fn leaves_folder(path: &str) -> bool {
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
