//! `contributes.tools`.

use declarant::shape;

use crate::intentic::values::{Slug, ToolPath};

/// An MCP server for the agent.
#[shape]
#[serde(rename_all = "camelCase")]
#[meaning(effect = "mcp", mints_server = "{perCard?{perCard}:{../../name}}")]
#[meaning(power(
    key = "tools{perCard?-{perCard}:}",
    sentence = "gives your agent tools{perCard? for each \"{perCard}\" connection:}"
))]
pub struct Tools {
    /// The id of one of your `cli` cards, to get one server for each of its connections. Without
    /// it there is one server, named after the extension.
    pub per_card: Option<Slug>,
    /// The name of the process that serves the tools; it needs `port: "auto"`. Without it the
    /// extension needs a `server`.
    #[rule(requires = "path")]
    pub process: Option<Slug>,
    /// The path at which the process, or else your backend, speaks MCP. With neither this nor
    /// `process`, the host serves the tools for you.
    pub path: Option<ToolPath>,
}
