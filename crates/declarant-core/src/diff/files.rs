//! Pinned files that are not as they were approved.

use crate::powers::FileHashes;
use crate::sort::Order;

/// A [pinned](crate::Powers::pin_files) file that differs from the approved one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileChange {
    /// From the extension's folder. It may hold any text: print it through [`visible`](crate::text::visible).
    pub path: String,
    /// How it differs.
    pub kind: FileChangeKind,
}

/// How a pinned file differs from the approved one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileChangeKind {
    /// It was not approved.
    Added,
    /// Its contents differ, or other fields name it.
    Changed,
    /// It is gone, or the manifest no longer names it.
    Missing,
    /// It was approved, and the new version's files were not read.
    Unread,
}

impl FileChangeKind {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Changed => "changed",
            Self::Missing => "missing",
            Self::Unread => "unread",
        }
    }
}

/// Sorted by path.
pub(super) fn between(old: Option<&FileHashes>, new: Option<&FileHashes>) -> Vec<FileChange> {
    let mut changes = Vec::new();
    for (path, approved) in old.into_iter().flatten() {
        let kind = match new.map(|new| new.get(path)) {
            None => FileChangeKind::Unread,
            Some(None) => FileChangeKind::Missing,
            Some(Some(hash)) if hash != approved => FileChangeKind::Changed,
            Some(Some(_)) => continue,
        };
        changes.push(FileChange { path: path.clone(), kind });
    }
    for path in new.into_iter().flat_map(FileHashes::keys) {
        if old.is_none_or(|old| !old.contains_key(path)) {
            changes.push(FileChange { path: path.clone(), kind: FileChangeKind::Added });
        }
    }
    changes.order_by(|a, b| a.path.cmp(&b.path));
    changes
}
