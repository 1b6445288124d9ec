//! The owner's step: the command that approves what was shown, and the question before anything is approved.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::builder::NonEmptyStringValueParser;
use declarant_project::{FormatChoice, ProjectOptions};

use crate::failure::note;

/// The flags of the verbs that ask first.
#[derive(clap::Args)]
pub struct ConsentFlags {
    /// Approve only if this is still the fingerprint of what would be approved, and do not ask
    #[arg(long, value_name = "FINGERPRINT", value_parser = NonEmptyStringValueParser::new())]
    pub expect: Option<String>,
    /// Do not ask first, even on a terminal
    #[arg(long)]
    yes: bool,
}

impl ConsentFlags {
    /// Whether somebody can see a question and answer it, and has not answered already.
    pub fn asks(&self) -> bool {
        !self.yes && self.expect.is_none() && io::stdin().is_terminal() && io::stderr().is_terminal()
    }
}

/// Whether the owner agrees.
pub fn ask() -> io::Result<bool> {
    write!(io::stderr(), "Approve all this? [y/N] ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_ascii_lowercase().as_str(), "y" | "yes"))
}

/// The `approve` command for what a verb has shown, with the flags that decide what is read and stored.
pub struct ApproveCommand(Vec<String>);

impl ApproveCommand {
    pub fn new(program: &str, path: &Path, options: &ProjectOptions) -> Self {
        let mut command = Self(vec![program.to_owned(), "approve".to_owned()]);
        let path = if path.as_os_str() != "-" && path.to_string_lossy().starts_with('-') {
            &Path::new(".").join(path)
        } else {
            path
        };
        command.0.push(path.to_string_lossy().into_owned());
        match &options.format {
            Some(FormatChoice::Named(name)) => command.add("--format", name),
            Some(FormatChoice::Schema(path)) => command.add("--schema", &path.to_string_lossy()),
            _ => {}
        }
        if let Some(syntax) = options.syntax {
            command.add("--syntax", syntax.name());
        }
        if let Some(lock) = &options.lock {
            command.add("--lock", &lock.to_string_lossy());
        }
        options.policy.pin.iter().for_each(|pattern| command.add("--pin", pattern));
        options.policy.deny.iter().for_each(|pattern| command.add("--deny", pattern));
        command.add_switch("--pin-files", options.policy.pin_files);
        command.add_switch("--no-settings", options.ignores_settings);
        command
    }

    /// For another verb that approves.
    #[cfg(feature = "toolkit")]
    pub fn of_words(words: &[&str]) -> Self {
        Self(words.iter().map(|&word| word.to_owned()).collect())
    }

    pub fn add(&mut self, flag: &str, value: &str) {
        self.0.extend([flag, value].map(str::to_owned));
    }

    pub fn add_switch(&mut self, flag: &str, is_on: bool) {
        self.0.extend(is_on.then(|| flag.to_owned()));
    }

    /// Tells the user, in words that a shell reads back as they are.
    pub fn suggest(mut self, fingerprint: &str) {
        self.add("--expect", fingerprint);
        if let Ok(line) = shlex::try_join(self.0.iter().map(String::as_str)) {
            note(format!("to approve exactly this, run: {line}"));
        }
    }
}
