//! The flags that plan-marshall's verbs share.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use declarant::text::{visible, visible_json};
use declarant_formats::plan_marshall::{Error, Reply};

use crate::failure::{Failure, Outcome, Verdict};
use crate::out::Out;

/// `--root`.
#[derive(clap::Args)]
pub struct Root {
    /// The folder that holds `marketplace/bundles` and `.claude`
    #[arg(long, value_name = "DIR", default_value = ".")]
    root: PathBuf,
}

impl Root {
    /// A mistyped root would otherwise look like a tree with nothing in it.
    pub fn open(&self) -> Result<&Path, Failure> {
        self.root.read_dir().map_err(|error| Failure::at(&self.root, error))?;
        Ok(&self.root)
    }
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Output {
    /// As plan-marshall's own scripts print it
    #[default]
    #[value(alias = "human")]
    Toon,
    /// For programs
    Json,
}

impl Output {
    /// A failure is a record too, on standard error.
    pub fn print(self, reply: Result<Reply, Error>, out: &mut Out) -> Outcome {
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
