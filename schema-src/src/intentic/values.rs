//! Strings and numbers that several fields share.

use declarant::shape;

/// The condition that a path never climbs to the folder above.
pub const NO_PARENT_PART: &str = r"!(value matches '(^|/)\.\.(/|$)')";

/// An id of lower-case letters, digits and hyphens.
#[shape]
#[rule(pattern = "^[a-z0-9][a-z0-9-]*$", advice = "use lower-case letters, digits and hyphens, and no hyphen first")]
pub struct Slug(pub String);

/// The name of an environment variable.
#[shape]
#[rule(pattern = "^[A-Z][A-Z0-9_]*$", advice = "use capitals, digits and underscores, with a capital first")]
pub struct EnvName(pub String);

/// One word, with no blanks.
#[shape]
#[rule(pattern = r"^\S+$", advice = "write one word, with no blanks")]
pub struct Word(pub String);

/// Where a tool server is served.
#[shape]
#[rule(
    pattern = r"^[a-z0-9][a-z0-9-]*(?:\/[a-z0-9][a-z0-9-]*)*$",
    advice = "join lower-case names with `/`, with none at either end"
)]
pub struct ToolPath(pub String);

/// A path in the extension's folder.
#[shape]
#[rule(min_length = 1)]
#[rule(must(
    NO_PARENT_PART,
    code = "no-parent-segment",
    message = "{value} has a `..` part, which could lead out of the folder",
    help = "Move the file into the extension's folder, and name it from there."
))]
pub struct InsidePath(pub String);

/// A condition, such as `mode == 'cloud' && !trial`.
#[shape]
#[rule(check = "when-condition")]
pub struct When(pub String);

/// An inline SVG image.
#[shape]
#[rule(max_length = 4096)]
pub struct Art(pub String);

/// A whole number above zero.
#[shape]
#[rule(minimum = 1)]
pub struct Positive(pub u64);
