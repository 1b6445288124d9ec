//! A client's configuration: which servers it has, and how each is reached.
//!
//! The file holds secrets, so it is read by hand, and no message here shows a value or a line of it.

mod entry;
mod launch;
mod pin;
mod review;
mod variables;

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};

use declarant::text::{did_you_mean, quoted};
use declarant::{Document, Node, Report, Syntax};
use declarant_project::Failure;

use entry::Entry;
use variables::Variables;

/// Where clients keep their servers. The last two are those of VS Code's settings.
const SECTIONS: [&str; 4] = ["/mcpServers", "/servers", "/mcp/servers", "/mcp.servers"];

/// The servers in an MCP client's configuration file.
pub struct ClientConfig {
    path: PathBuf,
    variables: Variables,
    servers: Vec<ConfiguredServer>,
    /// Whether [`only`](Self::only) left some out.
    is_narrowed: bool,
}

struct ConfiguredServer {
    name: String,
    /// The error says why it cannot be used.
    entry: Result<Entry, String>,
}

impl ClientConfig {
    /// Reads `mcpServers`, or VS Code's `servers`, from JSON that may have comments. Nothing is started.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let bytes = declarant_fs::read_regular(path).map_err(|error| Failure::at(path, error))?;
        let document = Document::read(bytes, Syntax::Jsonc).map_err(|report| Failure::at(path, unreadable(&report)))?;
        let servers = servers_of(document.root()).map_err(|fault| Failure::at(path, fault))?;
        let variables = Variables::around(path).map_err(|error| Failure::at(path, error))?;
        Ok(Self { path: path.to_owned(), variables, servers, is_narrowed: false })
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

fn servers_of(root: Node<'_>) -> Result<Vec<ConfiguredServer>, String> {
    for holder in [Some(root), root.get("mcp"), root.get("projects")].into_iter().flatten() {
        refuse_repeated_keys(holder)?;
    }
    let mut sections: Vec<(String, Node<'_>)> = Vec::new();
    sections.extend(SECTIONS.into_iter().filter_map(|pointer| Some((String::new(), root.at(pointer)?))));
    // Claude Code keeps the servers of each folder apart, and their names may be equal.
    for (folder, project) in root.get("projects").into_iter().flat_map(Node::entries) {
        refuse_repeated_keys(project)?;
        sections.extend(project.get("mcpServers").map(|section| (format!("{folder}:"), section)));
    }
    if sections.is_empty() {
        return Err("this has no `mcpServers` and no `servers`, so it is not a client's configuration".to_owned());
    }

    let mut servers = Vec::new();
    let mut names = HashSet::new();
    for (prefix, section) in sections {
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
            servers.push(ConfiguredServer { name, entry: Entry::read(node) });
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
fn unreadable(report: &Report) -> String {
    let Some(found) = report.diagnostics().first() else { return "this is not JSON".to_owned() };
    format!("this is not JSON at line {}, column {}; see `declarant explain {}`", found.line, found.column, found.code)
}
