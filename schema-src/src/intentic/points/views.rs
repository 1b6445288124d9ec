//! `contributes.views`.

use declarant::shape;

use crate::common::Text;
use crate::intentic::values::Slug;

/// A panel that the extension may register.
#[shape]
#[meaning(power(key = "view:{id}", sentence = "shows the \"{label}\" view", level = "low"))]
pub struct View {
    /// Names the view in your code.
    pub id: Slug,
    /// What the owner reads on the view's tile.
    #[meaning(cosmetic)]
    pub label: Text,
    /// Where the view appears.
    #[meaning(cosmetic)]
    pub surface: Surface,
    /// Lets the tile show a count or a status while the view is closed.
    #[rule(default = false)]
    #[meaning(power(key = "view-badge:{id}", sentence = "puts a badge on the \"{label}\" tile", level = "low"))]
    pub badge: Option<bool>,
}

/// Where a view appears.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Surface {
    /// In the side bar, on every page.
    Rail,
    /// Once for each repository.
    Directory,
    /// On the sandbox's own page.
    Sandbox,
}
