//! `contributes.sideViews`.

use declarant::shape;

use crate::common::Text;
use crate::intentic::values::Slug;

/// A panel that opens beside the main view.
#[shape]
#[meaning(power(key = "side-view:{id}", sentence = "shows the \"{label}\" side panel", level = "low"))]
pub struct SideView {
    /// Names the panel in your code.
    pub id: Slug,
    /// The panel's title.
    #[meaning(cosmetic)]
    pub label: Text,
    /// Lets the panel take over links that the owner clicks in chat.
    #[rule(default = false)]
    #[meaning(power(
        key = "side-view-links:{id}",
        sentence = "opens links that you click in chat in its \"{label}\" panel"
    ))]
    pub links: Option<bool>,
}
