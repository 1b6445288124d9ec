//! `contributes.viewers`.

use declarant::shape;

use crate::common::off_is_narrower;
use crate::intentic::values::Slug;

/// A way to show files of some kinds.
#[shape]
#[meaning(power(key = "viewer:{id}", sentence = "opens {edit?and edits :}your .{extensions|, .} files"))]
pub struct Viewer {
    /// Names the viewer in your code.
    pub id: Slug,
    /// The file suffixes that it opens, without the dot.
    #[rule(min_items = 1, items(pattern = "^[a-z0-9]+$", advice = "use lower-case letters and digits, with no dot"))]
    #[meaning(set, narrows = "subset")]
    pub extensions: Vec<String>,
    /// The form in which the host hands you the file.
    pub fetch: Fetch,
    /// Lets the viewer save the file. It is then preferred to viewers that only read.
    #[rule(default = false)]
    #[meaning(narrows(is = off_is_narrower()))]
    pub edit: Option<bool>,
    /// Says that the viewer can also draw the difference between two versions. Meant for `blob`.
    #[rule(default = false)]
    #[meaning(narrows(is = off_is_narrower()))]
    pub compare: Option<bool>,
}

/// The form in which a viewer gets a file.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Fetch {
    /// Its content, as text.
    Text,
    /// Its content, as bytes.
    Blob,
    /// An address to stream it from.
    Url,
    /// Only its path; you read it yourself.
    Path,
}
