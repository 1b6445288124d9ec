//! The MCP servers that an extension brings, and the names that they cannot take.

use std::collections::HashSet;

use declarant::Shape;
use declarant::meanings::Server;
use serde_json::{Map, Value};

use crate::Manifest;
use crate::manifest::lists::{card_pointer, cli_cards};

/// The host's own servers. A connection that mints a server cannot have one of these ids.
pub const RESERVED_NAMES: &[&str] = &[
    "ui",
    "accounts",
    "terminal",
    "code",
    "secrets",
    "hashline",
    "subagents",
    "watch",
    "deps",
    "diagnostics",
    "web",
    "browser",
];

/// The kind of connection that the host adds itself, with no card.
const HOST_KIND: &str = "mcp";

/// A server of tools for the agent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ToolServer<'a> {
    /// The card's id, or else the extension's name.
    pub name: &'a str,
    /// Whether there is one server for each connection of the card.
    pub is_per_card: bool,
    /// Who answers its requests.
    pub served_by: ServedBy<'a>,
    /// The JSON Pointer of its declaration.
    pub pointer: String,
}

/// Who answers a tool server's requests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ServedBy<'a> {
    /// One of the extension's processes.
    Process {
        /// The process.
        name: &'a str,
        /// Where it speaks MCP.
        path: &'a str,
    },
    /// The extension's backend.
    Backend {
        /// Where it speaks MCP.
        path: &'a str,
    },
    /// The host.
    Host,
}

/// The server of `contributes.tools`, then one for each other card with the older `mcp`.
pub fn tool_servers(manifest: &Manifest) -> Vec<ToolServer<'_>> {
    let tools = manifest.contributes.as_ref().and_then(|points| points.tools.as_ref());
    let per_card = tools.and_then(|tools| tools.per_card.as_deref());
    let declared = tools.map(|tools| ToolServer {
        name: per_card.unwrap_or(&manifest.name),
        is_per_card: per_card.is_some(),
        served_by: match (&tools.process, &tools.path) {
            (Some(name), Some(path)) => ServedBy::Process { name, path },
            (None, Some(path)) => ServedBy::Backend { path },
            (_, None) => ServedBy::Host,
        },
        pointer: "/contributes/tools".to_owned(),
    });
    let aliased = cli_cards(manifest).filter(|(_, card)| per_card != Some(&card.id)).filter_map(|(position, card)| {
        let served_by = ServedBy::Backend { path: card.mcp.as_ref()? };
        Some(ToolServer { name: &card.id, is_per_card: true, served_by, pointer: card_pointer(position) + "/mcp" })
    });
    declared.into_iter().chain(aliased).collect()
}

/// The kinds of connection that become an `mcp__<id>__` server: the cards that declare
/// `mints_server`, and the host's own `mcp`.
pub fn minting_kinds() -> Vec<&'static str> {
    minting_kinds_of(crate::format().shape())
}

/// [`minting_kinds`], for a caller that has read the manifest's Shape itself.
pub fn minting_kinds_of(shape: &Shape) -> Vec<&str> {
    let mut kinds = shape.minting_tags("/contributes/capabilities/*");
    kinds.push(HOST_KIND);
    kinds
}

/// Whether the host must refuse this id for a connection of this kind.
pub fn is_name_reserved(kind: &str, id: &str) -> bool {
    is_name_reserved_in(crate::format().shape(), kind, id)
}

/// [`is_name_reserved`], for a caller that has read the manifest's Shape itself.
pub fn is_name_reserved_in(shape: &Shape, kind: &str, id: &str) -> bool {
    RESERVED_NAMES.contains(&id) && minting_kinds_of(shape).contains(&kind)
}

/// Puts the tool servers first, each with who serves it.
pub(crate) fn describe(manifest: &Manifest, minted: &mut Vec<Server>) {
    let tools = tool_servers(manifest);
    let names: HashSet<&str> = tools.iter().map(|server| server.name).collect();
    minted.retain(|server| !names.contains(server.id.as_str()));
    minted.splice(..0, tools.iter().map(|server| Server::new(server.name, &server.pointer, details(server))));
}

fn details(server: &ToolServer<'_>) -> Map<String, Value> {
    let (served_by, process, path) = match server.served_by {
        ServedBy::Process { name, path } => ("process", Some(name), Some(path)),
        ServedBy::Backend { path } => ("backend", None, Some(path)),
        ServedBy::Host => ("host", None, None),
    };
    let texts = [("served_by", Some(served_by)), ("process", process), ("path", path)];
    let texts = texts.into_iter().filter_map(|(name, text)| Some((name.to_owned(), text?.into())));
    texts.chain([("per_card".to_owned(), server.is_per_card.into())]).collect()
}
