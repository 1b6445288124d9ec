//! `contributes.files`.

use declarant_macros::shape;

use crate::common::Text;

/// Workspace files whose changes the extension hears of.
#[shape]
#[meaning(power(
    key = "files:{path}",
    sentence = "is told when workspace paths that begin with {path} change",
    scope = "prefix"
))]
pub struct WatchedFiles {
    /// The start of the paths to watch, relative to the workspace. It is plain text and no glob:
    /// `notes` also matches `notes-old/a.md`, so end a folder with `/`.
    #[rule(check = "workspace-path")]
    pub path: Text,
    /// The keys of your cached queries to refresh after a change.
    #[rule(min_items = 1)]
    #[meaning(set)]
    pub invalidates: Vec<Text>,
}
