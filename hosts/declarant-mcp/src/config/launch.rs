//! Making a configured server ready to be asked. Nothing is started here.

use std::env;
use std::process::Command;

use declarant::Power;
use declarant::text::quoted;

use super::client::Client;
use super::entry::{Entry, Forwarded, Program, Remote, Settings, Target};
use super::env_file;
use super::pin::pin;
use super::variables::{Expanded, Variables};
use crate::Endpoint;
use crate::secrets::Secrets;

const PATH_SEPARATOR: char = if cfg!(windows) { ';' } else { ':' };

pub(super) struct Launch {
    /// How the server is reached, as the owner approves it.
    pub(super) power: Power,
    /// The error says why it cannot be reached from here. That matters only once it is to be asked.
    pub(super) endpoint: Result<Endpoint, String>,
    /// Why a variable or a header is passed on as it is written.
    pub(super) unfilled: Vec<String>,
}

/// Fills in one server's texts, and remembers what went into them.
struct Filler<'a> {
    variables: &'a Variables,
    secrets: Secrets,
    unfilled: Vec<String>,
}

impl Launch {
    pub(super) fn prepare(name: &str, entry: &Entry, variables: &Variables) -> Result<Self, String> {
        let mut filler = Filler { variables, secrets: Secrets::default(), unfilled: Vec::new() };
        let settings = filler.settings(entry);
        let (in_file, endpoint) = match &entry.target {
            Target::Program(program) => {
                let in_file = filler.env_file(program)?;
                let endpoint = filler.program(program, &in_file, settings);
                (in_file, endpoint)
            }
            Target::Remote(remote) => (Settings::new(), filler.remote(remote, settings)),
        };
        Ok(Self {
            power: pin(name, entry, &in_file, variables.client)?,
            endpoint: endpoint.map(|endpoint| endpoint.hiding_only(filler.secrets)),
            unfilled: filler.unfilled,
        })
    }
}

impl Filler<'_> {
    fn program(&mut self, program: &Program, in_file: &Settings, mut env: Settings) -> Result<Endpoint, String> {
        let mut folder = self.variables.workspace.clone();
        if let Some(cwd) = &program.cwd {
            folder.push(self.word(cwd)?);
        }
        if !folder.is_dir() {
            return Err(match &program.cwd {
                Some(cwd) => format!("its `cwd`, {}, is not a folder", quoted(cwd)),
                None => format!("its project, {}, is not a folder", quoted(&folder.to_string_lossy())),
            });
        }
        let written = [&program.command].into_iter().chain(&program.args);
        let words = written.map(|word| self.word(word)).collect::<Result<Vec<String>, String>>()?;
        self.secrets.add_words(&words);

        let name = &words[0];
        // Systems differ in which folder a program's relative path counts from.
        let mut command =
            if name.contains(std::path::is_separator) { Command::new(folder.join(name)) } else { Command::new(name) };
        command.args(&words[1..]).current_dir(folder);
        if self.variables.client == Client::VsCode {
            add_inherited_path(&mut env, in_file);
        }
        for (name, value) in in_file.iter().chain(&env) {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        Ok(Endpoint::stdio(command))
    }

    fn remote(&mut self, remote: &Remote, headers: Settings) -> Result<Endpoint, String> {
        let headers: Vec<_> = headers.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        let url = self.whole(&remote.url)?;
        self.secrets.add_words(&[&url]);
        Endpoint::http(&url, &headers).map_err(|error| error.message)
    }

    fn env_file(&mut self, program: &Program) -> Result<Settings, String> {
        let Some(written) = &program.env_file else { return Ok(Settings::new()) };
        let unusable = |cause: String| format!("its `envFile`, {}: {cause}", quoted(written));
        let path = self.variables.workspace.join(self.whole(written)?);
        let bytes = declarant_fs::read_regular(&path).map_err(|error| unusable(error.to_string()))?;
        if bytes.contains(&0) {
            return Err(unusable("it is not UTF-8 text".to_owned()));
        }
        let mut env = Settings::new();
        for (name, value) in env_file::variables(&String::from_utf8_lossy(&bytes)) {
            self.secrets.add_setting(&name, &value);
            env.insert(name, Some(value));
        }
        Ok(env)
    }

    /// The variables or the headers. Most servers say what they offer without their credentials, so one that
    /// is missing stops nothing.
    fn settings(&mut self, entry: &Entry) -> Settings {
        let mut filled = entry.target.settings().clone();
        for value in filled.values_mut().flatten() {
            let expanded = self.expand(value);
            self.unfilled.extend(expanded.unfilled);
            *value = expanded.text;
        }
        for Forwarded { name, prefix, variable } in &entry.forwarded {
            // Codex lets `env` replace a forwarded variable, and a forwarded header replace a written one.
            let is_replaced = matches!(entry.target, Target::Program(_)) && filled.contains_key(name);
            if let (Ok(value), false) = (env::var(variable), is_replaced) {
                self.secrets.add(variable, &value);
                filled.insert(name.clone(), Some(format!("{prefix}{value}")));
            }
        }
        for (name, value) in &filled {
            self.secrets.add_setting(name, value.as_deref().unwrap_or_default());
        }
        filled
    }

    /// A program, an argument or a folder.
    fn word(&mut self, written: &str) -> Result<String, String> {
        Ok(self.variables.with_home(self.whole(written)?))
    }

    /// A text that decides what is reached, and so must be filled in completely.
    fn whole(&mut self, written: &str) -> Result<String, String> {
        let expanded = self.expand(written);
        expanded.unfilled.map_or(Ok(expanded.text), Err)
    }

    fn expand(&mut self, written: &str) -> Expanded {
        let expanded = self.variables.expand(written);
        for (name, value) in &expanded.taken {
            self.secrets.add(name, value);
        }
        expanded
    }
}

/// Puts the folders that a server would have had before those of its own `PATH`.
fn add_inherited_path(env: &mut Settings, in_file: &Settings) {
    for (name, value) in env.iter_mut().filter(|(name, _)| name.eq_ignore_ascii_case("PATH")) {
        let inherited = in_file.get(name).cloned().flatten().or_else(|| env::var(name).ok());
        if let (Some(own), Some(inherited)) = (value, inherited.filter(|folders| !folders.is_empty())) {
            *own = format!("{inherited}{PATH_SEPARATOR}{own}");
        }
    }
}
