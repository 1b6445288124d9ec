//! `contributes.files`.

use declarant::shape;

use crate::common::Text;
use crate::intentic::values::NO_PARENT_PART;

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
    #[rule(must(
        "!(value matches '^/')",
        code = "workspace-path",
        message = "{value} must be relative to the workspace: drop the leading `/`",
        help = "Write the path from the workspace's root, with no `..` part."
    ))]
    #[rule(must(
        NO_PARENT_PART,
        code = "workspace-path",
        message = "{value} has a `..` part, which could lead out of the workspace"
    ))]
    #[rule(must(
        "!(value matches '[*]')",
        warn,
        code = "literal-glob",
        message = "{value} is compared as plain text, so its `*` matches only a `*`",
        help = "Write how the paths begin, such as `notes/`."
    ))]
    pub path: Text,
    /// The keys of your cached queries to refresh after a change.
    #[rule(min_items = 1)]
    #[meaning(set, narrows = "subset")]
    pub invalidates: Vec<Text>,
}
