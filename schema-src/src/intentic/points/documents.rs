//! `contributes.documents`.

use declarant::shape;

use crate::common::Text;
use crate::intentic::values::Slug;

/// A page attached to workspace folders.
#[shape]
#[meaning(power(key = "document:{id}", sentence = "attaches the \"{label}\" page to your folders", level = "low"))]
pub struct FolderDocument {
    /// Names the page in your code.
    pub id: Slug,
    /// The page's title.
    #[meaning(cosmetic)]
    pub label: Text,
}
