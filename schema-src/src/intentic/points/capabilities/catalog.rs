//! A card's place in the catalogue. Its words are cosmetic; where it sends the owner is not.

use declarant::shape;

use crate::common::Text;
use crate::intentic::values::Art;

/// How a card is presented.
#[shape]
pub struct Catalog {
    /// The title of the card's tile.
    #[meaning(cosmetic)]
    pub name: Text,
    /// The card's mark, as inline SVG. It is preferred to `logo` and `icon`.
    #[meaning(cosmetic)]
    pub art: Option<Art>,
    /// The slug of a brand icon, shown when the card has no `art`.
    #[meaning(cosmetic)]
    pub logo: Option<String>,
    /// The name of a host icon, shown when the card has no `art` or `logo`.
    #[meaning(cosmetic)]
    pub icon: Option<String>,
    /// One line on what the connection gives the agent.
    #[meaning(cosmetic)]
    pub description: Text,
    /// The heading to list the card under.
    #[meaning(cosmetic)]
    pub category: Text,
    /// Longer help, shown with the form.
    #[meaning(cosmetic)]
    pub hint: Option<String>,
    /// How the owner obtains the credential.
    pub guide: Option<Guide>,
    /// Links that are offered once the connection is set up.
    #[rule(default = [])]
    #[meaning(set)]
    pub links: Option<Vec<CatalogLink>>,
}

/// How to obtain a credential.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct Guide {
    /// The page on which the credential is made.
    pub url: Option<String>,
    /// The key of the field whose answer is that page's site, for a self-hosted service.
    pub url_from_field: Option<String>,
    /// The page's path on the site that `urlFromField` gives.
    pub path: Option<String>,
    /// The text of the link to the page.
    #[meaning(cosmetic)]
    pub link_label: Option<String>,
    /// In words, the permissions to give the credential.
    #[meaning(cosmetic)]
    pub scopes: Option<String>,
    /// What the owner does there, one step each.
    #[meaning(cosmetic)]
    pub steps: Option<Vec<String>>,
}

/// A link offered after setup.
#[shape]
pub struct CatalogLink {
    /// The link's text.
    #[meaning(cosmetic)]
    pub label: Text,
    /// Where it leads. It may insert answers with `${key}`, but never a secret one.
    pub url: Text,
}
