//! The `${…}` that clients fill in before they start a server.

use std::env;
use std::io;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

/// A configuration in one of these belongs to the folder above.
const EDITOR_FOLDERS: [&str; 4] = [".vscode", ".cursor", ".roo", ".gemini"];

pub(super) struct Variables {
    /// Where servers start, and what `${workspaceFolder}` is.
    pub(super) workspace: PathBuf,
}

/// A text with its variables filled in.
#[derive(Default)]
pub(super) struct Expanded {
    pub(super) text: String,
    /// The name of each variable that it refers to, without any default.
    pub(super) references: Vec<String>,
    /// What was taken from the environment, by name.
    pub(super) taken: Vec<(String, String)>,
    /// Why the first variable that only a client could fill in was left as it is.
    pub(super) unfilled: Option<String>,
}

impl Variables {
    pub(super) fn around(config: &Path) -> io::Result<Self> {
        let config = std::path::absolute(config)?;
        let editor_folder = config.parent().filter(|folder| EDITOR_FOLDERS.iter().any(|name| folder.ends_with(name)));
        let workspace = match editor_folder.and_then(Path::parent) {
            Some(folder) => folder.to_owned(),
            None => env::current_dir()?,
        };
        Ok(Self { workspace })
    }

    pub(super) fn expand(&self, text: &str) -> Expanded {
        let mut expanded = Expanded::default();
        let mut rest = text;
        while let Some((before, opened)) = rest.split_once("${")
            && let Some((inside, after)) = opened.split_once('}')
        {
            let value = self.value_of(inside, &mut expanded).unwrap_or_else(|| format!("${{{inside}}}"));
            expanded.text += before;
            expanded.text += &value;
            rest = after;
        }
        expanded.text += rest;
        expanded
    }

    /// `None` leaves it as written, which is right for one that a shell or the server itself reads.
    fn value_of(&self, inside: &str, expanded: &mut Expanded) -> Option<String> {
        if let Some(value) = self.built_in(inside) {
            return Some(value);
        }
        let (name, default) = inside.split_once(":-").map_or((inside, None), |(name, default)| (name, Some(default)));
        let value = match name.split_once(':') {
            None if is_identifier(name) => expanded.take(name).or(default.map(str::to_owned)),
            Some(("env", variable)) => Some(expanded.take(variable).or(default.map(str::to_owned)).unwrap_or_default()),
            Some(("input", id)) => {
                let variable =
                    format!("DECLARANT_INPUT_{}", id.to_ascii_uppercase().replace(is_not_in_identifier, "_"));
                let value = expanded.take(&variable);
                if value.is_none() {
                    expanded.unfilled.get_or_insert(format!("`${{{name}}}` has no value; set {variable}"));
                }
                value
            }
            Some(("command" | "config" | "workspaceFolder", _)) => {
                expanded.unfilled.get_or_insert(format!("only the editor can fill in `${{{name}}}`"));
                None
            }
            _ => return None,
        };
        expanded.references.push(name.to_owned());
        value
    }

    fn built_in(&self, name: &str) -> Option<String> {
        let path = match name {
            "workspaceFolder" | "workspaceRoot" => self.workspace.clone(),
            "workspaceFolderBasename" => self.workspace.file_name()?.into(),
            "userHome" => env::home_dir()?,
            "pathSeparator" | "/" => MAIN_SEPARATOR_STR.into(),
            _ => return None,
        };
        Some(path.to_string_lossy().into_owned())
    }
}

impl Expanded {
    fn take(&mut self, variable: &str) -> Option<String> {
        let value = env::var(variable).ok()?;
        self.taken.push((variable.to_owned(), value.clone()));
        Some(value)
    }
}

fn is_identifier(name: &str) -> bool {
    !name.is_empty() && !name.contains(is_not_in_identifier)
}

fn is_not_in_identifier(character: char) -> bool {
    !character.is_ascii_alphanumeric() && character != '_'
}
