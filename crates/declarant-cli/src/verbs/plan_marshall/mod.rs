//! `declarant plan-marshall`. These verbs keep the habits of the host's scripts: TOON, and status 1 for a bad document.

mod implementors;
mod parse;
mod resolve;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use declarant::text::{visible, visible_json};
use declarant_formats::plan_marshall::{Error, Reply};

use crate::failure::{Failure, Outcome, Verdict};
use crate::out::Out;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// List the documents that fill an extension point
    Implementors(implementors::Args),
    /// List the parameters in a document's `configurable:` block
    Parse(parse::Args),
    /// Print a step's parameters with their defaults
    Resolve(resolve::Args),
}

impl Verb {
    pub fn run(self, out: &mut Out) -> Outcome {
        match self {
            Self::Implementors(args) => implementors::run(&args, out),
            Self::Parse(args) => parse::run(&args, out),
            Self::Resolve(args) => resolve::run(&args, out),
        }
    }
}

/// `--root`.
#[derive(clap::Args)]
struct Root {
    /// The folder that holds `marketplace/bundles` and `.claude`
    #[arg(long, value_name = "DIR", default_value = ".")]
    root: PathBuf,
}

impl Root {
    /// A mistyped root would otherwise look like a tree with nothing in it.
    fn open(&self) -> Result<&Path, Failure> {
        self.root.read_dir().map_err(|error| Failure::at(&self.root, error))?;
        Ok(&self.root)
    }
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Output {
    /// As plan-marshall's own scripts print it
    #[default]
    #[value(alias = "human")]
    Toon,
    /// For programs
    Json,
}

impl Output {
    /// A failure is a record too, on standard error.
    fn print(self, reply: Result<Reply, Error>, out: &mut Out) -> Outcome {
        match &reply {
            Ok(reply) => self.write(reply, out)?,
            Err(error) => self.write(&Reply::of_error(error), &mut crate::out::standard_error())?,
        }
        Ok(Verdict::clear_if(reply.is_ok()))
    }

    fn write(self, reply: &Reply, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Json => writeln!(out, "{}", visible_json(&serde_json::to_string_pretty(&reply.to_json())?)),
            Self::Toon => reply
                .to_toon()
                .split_terminator('\n')
                .try_for_each(|line| writeln!(out, "{}", line.split('\t').map(visible).collect::<Vec<_>>().join("\t"))),
        }
    }
}
