//! Making a configured server ready to be asked. Nothing is started here.

use std::collections::BTreeSet;
use std::process::Command;

use declarant::Power;
use declarant::text::quoted;

use super::entry::{Entry, Program, Remote, Settings, Target};
use super::pin::Pin;
use super::variables::{Expanded, Variables};
use crate::mcp::Endpoint;
use crate::mcp::client::Secrets;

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
    /// The variables that `env` and `headers` refer to.
    references: BTreeSet<String>,
    unfilled: Vec<String>,
}

impl Launch {
    pub(super) fn prepare(entry: &Entry, variables: &Variables) -> Result<Self, String> {
        let mut filler =
            Filler { variables, secrets: Secrets::default(), references: BTreeSet::new(), unfilled: Vec::new() };
        let (pin, endpoint) = match &entry.target {
            Target::Program(program) => {
                let mut env = filler.env_file(program)?;
                env.extend(filler.settings(&program.env));
                let pin = Pin::of_program(program, &env, &filler.secrets);
                (pin, filler.program(program, &env))
            }
            Target::Remote(remote) => {
                let headers = filler.settings(&remote.headers);
                let pin = Pin::of_remote(remote, &filler.secrets);
                (pin, filler.remote(remote, headers))
            }
        };
        Ok(Self {
            power: pin.into_power(entry, filler.references),
            endpoint: endpoint.map(|endpoint| endpoint.hiding_only(filler.secrets)),
            unfilled: filler.unfilled,
        })
    }
}

impl Filler<'_> {
    fn program(&mut self, program: &Program, env: &Settings) -> Result<Endpoint, String> {
        let mut folder = self.variables.workspace.clone();
        if let Some(cwd) = &program.cwd {
            folder.push(self.whole(cwd)?);
            if !folder.is_dir() {
                return Err(format!("its `cwd`, {}, is not a folder", quoted(cwd)));
            }
        }
        let name = self.whole(&program.command)?;
        // Systems differ in which folder a program's relative path counts from.
        let mut command =
            if name.contains(std::path::is_separator) { Command::new(folder.join(name)) } else { Command::new(name) };
        command.current_dir(folder);
        for argument in &program.args {
            command.arg(self.whole(argument)?);
        }
        for (name, value) in env {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        Ok(Endpoint::stdio(command))
    }

    fn remote(&mut self, remote: &Remote, headers: Settings) -> Result<Endpoint, String> {
        let headers: Vec<_> = headers.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        Endpoint::http(&self.whole(&remote.url)?, &headers).map_err(|error| error.message)
    }

    fn env_file(&mut self, program: &Program) -> Result<Settings, String> {
        let Some(written) = &program.env_file else { return Ok(Settings::new()) };
        let unusable = |cause: String| format!("its `envFile`, {}: {cause}", quoted(written));
        let path = self.variables.workspace.join(self.whole(written)?);
        let bytes = declarant_fs::read_regular(&path).map_err(|error| unusable(error.to_string()))?;
        let mut env = Settings::new();
        for line in dotenvy::from_read_iter(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)) {
            let (name, value) =
                line.map_err(|_| unusable("a line is not `NAME=value`; quote a value that has spaces".to_owned()))?;
            self.secrets.add(&name, &value);
            env.insert(name, Some(value));
        }
        Ok(env)
    }

    /// Most servers say what they offer without their credentials, so one that is missing stops nothing.
    fn settings(&mut self, written: &Settings) -> Settings {
        let mut filled = written.clone();
        for (name, value) in &mut filled {
            let Some(value) = value else { continue };
            let expanded = self.expand(value);
            self.references.extend(expanded.references);
            self.unfilled.extend(expanded.unfilled);
            self.secrets.add(name, &expanded.text);
            *value = expanded.text;
        }
        filled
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
