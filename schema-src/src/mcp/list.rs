//! The forms in which tools arrive.
//!
//! No model reads the envelope, so none of it asks. What differs in every response is cosmetic. `resultType`,
//! `cacheScope`, a page's `_meta` and unknown keys have no meaning on purpose, so that a change is still shown.

use std::collections::BTreeMap;

use declarant::shape;
use serde_json::Value;

use super::prompt::{Prompt, ResourceTemplate};
use super::tool::Tool;

/// Some tools of an MCP server: a response to `tools/list`, its result, an array of tools, or one.
#[shape]
#[serde(untagged)]
#[rule(check = "ambiguous-document")]
#[rule(check = "error-response")]
pub enum Listing {
    /// The whole JSON-RPC response.
    Response(Box<Response>),
    /// The result alone.
    Page(Box<Page>),
    /// The tools alone.
    Tools(Vec<Tool>),
    /// One tool.
    Tool(Box<Tool>),
}

/// A server's answer to `tools/list`.
#[shape(open)]
pub struct Response {
    /// The version of JSON-RPC.
    #[rule(equals = "2.0")]
    #[meaning(cosmetic)]
    pub jsonrpc: String,
    /// Repeats the id of the request.
    #[meaning(cosmetic)]
    pub id: RequestId,
    /// The page of tools.
    pub result: Page,
}

/// What pairs a response with its request.
#[shape]
#[serde(untagged)]
pub enum RequestId {
    /// A string.
    Text(String),
    /// A whole number.
    Number(i64),
}

/// The result of `tools/list`: one page of a server's tools. A whole server's description has this form too.
#[shape(open)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    /// The tools on this page.
    pub tools: Vec<Tool>,
    /// What the server tells the model about itself. `declarant mcp describe` adds it.
    #[rule(nullable)]
    #[meaning(power(
        key = "instructions",
        sentence = "gives the model instructions of its own",
        level = "high",
        pinned
    ))]
    pub instructions: Option<String>,
    /// The server's prompts. `declarant mcp describe` adds them.
    pub prompts: Option<Vec<Prompt>>,
    /// The server's resource templates. `declarant mcp describe` adds them.
    pub resource_templates: Option<Vec<ResourceTemplate>>,
    /// Asks for the next page. Even an empty string means that more tools may follow.
    #[rule(nullable)]
    #[meaning(cosmetic)]
    pub next_cursor: Option<String>,
    /// Whether this is the final answer. Revision 2026-07-28 requires it.
    #[rule(default = "complete")]
    pub result_type: Option<String>,
    /// For how many milliseconds a client may reuse the page. Revision 2026-07-28 requires it.
    #[rule(default = 0)]
    #[rule(minimum = 0, authoring_only)]
    #[meaning(cosmetic)]
    pub ttl_ms: Option<i64>,
    /// Who may be served a cached copy. Revision 2026-07-28 requires it.
    pub cache_scope: Option<CacheScope>,
    /// Data for clients and extensions.
    #[serde(rename = "_meta")]
    pub meta: Option<BTreeMap<String, Value>>,
}

/// Who may be served a cached page.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum CacheScope {
    /// Anybody.
    Public,
    /// Only a caller with the same authorization.
    Private,
}
