//! What a server tells a model besides its tools. Both types are open, so unknown keys are pinned too.

use declarant::shape;

use super::tool::Icon;

/// Messages that a user can have the server put before the model.
#[shape(open)]
#[meaning(power(key = "prompt:{name}", sentence = "offers the prompt \"{name}\"", pinned))]
pub struct Prompt {
    /// What a client asks for the prompt by.
    pub name: String,
    /// What the prompt is for.
    #[rule(nullable)]
    pub description: Option<String>,
    /// Pictures that a client may show beside the prompt.
    #[rule(nullable)]
    #[meaning(cosmetic)]
    pub icons: Option<Vec<Icon>>,
}

/// A family of resources that a model may read.
#[shape(open)]
#[serde(rename_all = "camelCase")]
#[meaning(power(key = "resource-template:{uriTemplate}", sentence = "offers the resources {uriTemplate}", pinned))]
pub struct ResourceTemplate {
    /// The addresses of the resources, as in RFC 6570.
    pub uri_template: String,
    /// Tells the model what the resources hold.
    #[rule(nullable)]
    pub description: Option<String>,
    /// Pictures that a client may show beside the resources.
    #[rule(nullable)]
    #[meaning(cosmetic)]
    pub icons: Option<Vec<Icon>>,
}
