//! Whose command this is: its name, its verbs and its formats.

use clap::builder::PossibleValuesParser;
use clap::{Command, Subcommand};
use declarant_project::{Catalog, KnownFormat, Project, ProjectOptions};

use crate::failure::{Failure, note};

const ABOUT: &str = "Check plugin manifests, and see exactly what an update asks for";
const EXIT_STATUS: &str =
    "Exit status: 0 all is well, 1 a finding, 2 the command could not do its job. `-` is standard input.";

pub struct Session {
    pub name: &'static str,
    version: &'static str,
    add_verbs: fn(Command) -> Command,
    /// What an input may be of, unless a flag says.
    pub catalog: Catalog<'static>,
}

impl Session {
    pub fn new<Verb: Subcommand>(name: &'static str, version: &'static str, catalog: Catalog<'static>) -> Self {
        Self { name, version, add_verbs: Verb::augment_subcommands, catalog }
    }

    pub fn command(&self) -> Command {
        let names: Vec<String> = self.catalog.formats().iter().map(|format| format.name().to_owned()).collect();
        let with_format_names = |verb: Command| {
            verb.mut_args(|flag| match flag.get_id().as_str() {
                "format" => flag.value_parser(PossibleValuesParser::new(names.clone())),
                _ => flag,
            })
        };
        (self.add_verbs)(Command::new(self.name))
            .bin_name(self.name)
            .version(self.version)
            .about(ABOUT)
            .after_help(EXIT_STATUS)
            .subcommand_required(true)
            .arg_required_else_help(true)
            .mut_subcommands(with_format_names)
    }

    /// The project around the working folder.
    pub fn project(&self, options: ProjectOptions) -> Result<Project<'_>, Failure> {
        Project::open(&self.catalog, options, &|text| note(text))
    }

    pub fn format_named(&self, name: &str) -> Option<&KnownFormat<'static>> {
        self.catalog.formats().iter().find(|format| format.name() == name)
    }
}
