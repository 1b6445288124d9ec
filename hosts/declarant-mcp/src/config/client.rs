//! Whose configuration a file is, which decides how its texts are read and where its servers start.

use std::env;
use std::io;
use std::path::{Path, PathBuf};

/// A configuration in one of these belongs to the folder above.
const EDITOR_FOLDERS: [&str; 3] = [".vscode", ".cursor", ".roo"];
/// So does one in these, unless that is the home folder. It then serves whichever folder the user works in.
const AGENT_FOLDERS: [&str; 2] = [".gemini", ".codex"];
/// Claude Code's, at the root of a project.
const PROJECT_FILE: &str = ".mcp.json";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Client {
    /// Reads `~` as the home folder, and adds a server's `PATH` to its own.
    VsCode,
    /// Also fills in `$NAME`.
    Gemini,
    /// Fills in nothing.
    Codex,
    Other,
}

impl Client {
    /// The client whose `mcpServers` a file holds.
    pub(super) fn of_file(config: &Path) -> Self {
        let is_in_its_folder = config.parent().is_some_and(|folder| folder.ends_with(".gemini"));
        if is_in_its_folder || config.ends_with("gemini-extension.json") { Self::Gemini } else { Self::Other }
    }
}

/// The folder that a configuration belongs to. Its path must be absolute.
pub(super) fn workspace_of(config: &Path) -> io::Result<PathBuf> {
    let folder = config.parent().unwrap_or(config);
    let above = folder.parent().unwrap_or(folder);
    let is_among = |names: &[&str]| names.iter().any(|name| folder.ends_with(name));
    if is_among(&EDITOR_FOLDERS) || (is_among(&AGENT_FOLDERS) && env::home_dir().as_deref() != Some(above)) {
        Ok(above.to_owned())
    } else if config.ends_with(PROJECT_FILE) {
        Ok(folder.to_owned())
    } else {
        env::current_dir()
    }
}
