//! A client's configuration: which servers it has, and how each is reached.
//!
//! The file holds secrets, so it is read by hand, and no message here shows a value or a line of it.

mod client;
mod entry;
mod env_file;
mod launch;
mod masking;
mod pin;
mod review;
mod variables;

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};

use declarant::text::{did_you_mean, quoted};
use declarant::{Document, Node, Report, Syntax};
use declarant_project::Failure;

use client::{Client, workspace_of};
use entry::Entry;
use variables::Variables;

/// Where a client keeps its servers, if not in `mcpServers`.
const OWN_SECTIONS: [(&str, Client); 4] = [
    ("/servers", Client::VsCode),
    ("/mcp/servers", Client::VsCode),
    ("/mcp.servers", Client::VsCode),
    ("/mcp_servers", Client::Codex),
];

/// The servers in an MCP client's configuration file.
pub struct ClientConfig {
    path: PathBuf,
    servers: Vec<ConfiguredServer>,
    /// Whether [`only`](Self::only) left some out.
    is_narrowed: bool,
}

struct ConfiguredServer {
    name: String,
    variables: Variables,
    /// The error says why it cannot be used.
    entry: Result<Entry, String>,
}

impl ClientConfig {
    /// Reads `mcpServers` or VS Code's `servers` from JSON that may have comments, or Codex's `mcp_servers`
    /// from a `.toml` file. Nothing is started.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let bytes = declarant_fs::read_regular(path).map_err(|error| Failure::at(path, error))?;
        let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let (syntax, language) = if is_toml { (Syntax::Toml, "TOML") } else { (Syntax::Jsonc, "JSON") };
        let document =
            Document::read(bytes, syntax).map_err(|report| Failure::at(path, unreadable(&report, language)))?;
        let absolute = std::path::absolute(path).map_err(|error| Failure::at(path, error))?;
        let workspace = workspace_of(&absolute).map_err(|error| Failure::at(path, error))?;
        let variables = Variables { client: Client::of_file(&absolute), workspace };
        let servers = servers_of(document.root(), &variables).map_err(|fault| Failure::at(path, fault))?;
        Ok(Self { path: path.to_owned(), servers, is_narrowed: false })
    }

    /// Leaves out every server but these.
    pub fn only(mut self, names: &[String]) -> Result<Self, Failure> {
        if let Some(unknown) = names.iter().find(|name| !self.has(name)) {
            let hint = did_you_mean(unknown, self.names());
            return Err(Failure::at(&self.path, format!("no server is named {}{hint}", quoted(unknown))));
        }
        self.servers.retain(|server| names.contains(&server.name));
        self.is_narrowed = true;
        Ok(self)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.servers.iter().map(|server| server.name.as_str())
    }

    fn has(&self, name: &str) -> bool {
        self.names().any(|known| known == name)
    }
}

impl fmt::Debug for ClientConfig {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("ClientConfig").field("path", &self.path).finish_non_exhaustive()
    }
}

fn servers_of(root: Node<'_>, of_file: &Variables) -> Result<Vec<ConfiguredServer>, String> {
    for holder in [Some(root), root.get("mcp"), root.get("projects")].into_iter().flatten() {
        refuse_repeated_keys(holder)?;
    }
    let mut sections: Vec<(String, Node<'_>, Variables)> = Vec::new();
    for (pointer, client) in [("/mcpServers", of_file.client)].into_iter().chain(OWN_SECTIONS) {
        let variables = Variables { client, ..of_file.clone() };
        sections.extend(root.at(pointer).map(|section| (String::new(), section, variables)));
    }
    // Claude Code keeps the servers of each folder apart, and their names may be equal.
    for (folder, project) in root.get("projects").into_iter().flat_map(Node::entries) {
        refuse_repeated_keys(project)?;
        let variables = Variables { client: Client::Other, workspace: of_file.workspace.join(folder) };
        sections.extend(project.get("mcpServers").map(|section| (format!("{folder}:"), section, variables)));
    }
    if sections.is_empty() {
        return Err(
            "this has no `mcpServers`, `servers` or `mcp_servers`, so it is not a client's configuration".to_owned()
        );
    }

    let mut servers = Vec::new();
    let mut names = HashSet::new();
    for (prefix, section, variables) in sections {
        if !section.is_object() {
            return Err(format!(
                "{} must be an object that has each server under its name",
                quoted(&section.pointer())
            ));
        }
        for (name, node) in section.entries() {
            let name = format!("{prefix}{name}");
            if !names.insert(name.clone()) {
                return Err(format!("two servers are named {}, and clients differ in which they start", quoted(&name)));
            }
            servers.push(ConfiguredServer {
                name,
                variables: variables.clone(),
                entry: Entry::read(node, variables.client),
            });
        }
    }
    Ok(servers)
}

fn refuse_repeated_keys(object: Node<'_>) -> Result<(), String> {
    let mut seen = HashSet::new();
    match object.entries().find(|(key, _)| !seen.insert(*key)) {
        Some((key, _)) => Err(format!("{} is written twice, and clients differ in which they read", quoted(key))),
        None => Ok(()),
    }
}

/// A parser's own words may quote a secret that lacks its quotation marks.
fn unreadable(report: &Report, language: &str) -> String {
    let Some(found) = report.diagnostics().first() else { return format!("this is not {language}") };
    let (line, column, code) = (found.line, found.column, &found.code);
    format!("this is not {language} at line {line}, column {column}; see `declarant explain {code}`")
}
