//! The variables that clients fill in before they start a server.

use std::env;
use std::path::{MAIN_SEPARATOR_STR, PathBuf};

use super::client::Client;

#[derive(Clone)]
pub(super) struct Variables {
    pub(super) client: Client,
    /// Where servers start, and what `${workspaceFolder}` is.
    pub(super) workspace: PathBuf,
}

/// A text with its variables filled in.
#[derive(Default)]
pub(super) struct Expanded {
    pub(super) text: String,
    /// What was taken from the environment, by name.
    pub(super) taken: Vec<(String, String)>,
    /// Why the first variable that only a client could fill in was left as it is.
    pub(super) unfilled: Option<String>,
}

impl Variables {
    pub(super) fn expand(&self, text: &str) -> Expanded {
        let mut expanded = Expanded::default();
        let mut rest = text;
        while let Some(start) = rest.find('$') {
            let (reference, after) = self.split_reference(&rest[start + 1..]);
            let value = reference.and_then(|reference| self.value_of(reference, &mut expanded));
            expanded.text += &rest[..start];
            expanded.text += value.as_deref().unwrap_or(&rest[start..rest.len() - after.len()]);
            rest = after;
        }
        expanded.text += rest;
        expanded
    }

    /// A program, an argument or a folder, with the home folder for a leading `~` if the client reads it so.
    pub(super) fn with_home(&self, text: String) -> String {
        let below = text.strip_prefix('~').filter(|below| below.is_empty() || below.starts_with(['/', '\\']));
        match (self.client, below, env::home_dir()) {
            (Client::VsCode, Some(below), Some(home)) => format!("{}{below}", home.display()),
            _ => text,
        }
    }

    /// What a `$` refers to, if anything, and the text after that.
    fn split_reference<'a>(&self, after_dollar: &'a str) -> (Option<&'a str>, &'a str) {
        match (self.client, after_dollar.strip_prefix('{')) {
            (Client::Codex, _) => (None, ""),
            (_, Some(opened)) => opened.split_once('}').map_or((None, ""), |(inside, after)| (Some(inside), after)),
            (Client::Gemini, None) => {
                let length = after_dollar.find(is_not_in_identifier).unwrap_or(after_dollar.len());
                (Some(&after_dollar[..length]), &after_dollar[length..])
            }
            (_, None) => (None, after_dollar),
        }
    }

    /// `None` leaves it as written, which is right for one that a shell or the server itself reads.
    fn value_of(&self, inside: &str, expanded: &mut Expanded) -> Option<String> {
        if let Some(value) = self.built_in(inside) {
            return Some(value);
        }
        let (name, default) = inside.split_once(":-").map_or((inside, None), |(name, default)| (name, Some(default)));
        match name.split_once(':') {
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
            _ => None,
        }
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
