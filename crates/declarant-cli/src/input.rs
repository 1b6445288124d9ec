//! The flags that say where to look, and by which format to read.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use declarant::Syntax;
use declarant_fs::Walk;
pub use declarant_project::input::{is_stdin, read, try_read};
use declarant_project::{Catalog, Purpose, open_schema};

use crate::failure::{Failure, note};
use crate::session::Session;

/// The flags of the verbs that search folders.
#[derive(clap::Args)]
pub struct Search {
    /// Also search what .gitignore hides; use this on files that others sent in
    #[arg(long)]
    no_ignore: bool,
}

impl Search {
    pub fn walk(&self) -> Walk {
        if self.no_ignore { Walk::default().including_ignored() } else { Walk::default() }
    }
}

/// `--format`, `--schema` and `--syntax`.
#[derive(clap::Args)]
pub struct FormatChoice {
    /// Read the input as this format [default: by its name, `$schema` or shape]
    #[arg(long, value_name = "NAME", conflicts_with = "schema")]
    format: Option<String>,
    /// Read the input by this JSON Schema
    #[arg(long, value_name = "FILE")]
    schema: Option<PathBuf>,
    /// The input's syntax [default: by its ending, or the format's own]
    #[arg(long, value_parser = syntax_parser())]
    syntax: Option<Syntax>,
}

fn syntax_parser() -> impl TypedValueParser<Value = Syntax> {
    PossibleValuesParser::new(Syntax::ALL.iter().map(|syntax| syntax.name())).try_map(|name| name.parse::<Syntax>())
}

impl FormatChoice {
    pub fn catalog(&self, session: &Session, purpose: Purpose) -> Result<Catalog<'static>, Failure> {
        let named = self.format.as_deref().and_then(|name| session.format_named(name));
        let catalog = match (&self.schema, named) {
            (Some(path), _) => Catalog::named(open_schema(path, purpose, &|text| note(text))?),
            (None, Some(format)) => Catalog::named(format.clone()),
            (None, None) => session.catalog.clone(),
        };
        Ok(catalog.in_syntax(self.syntax))
    }

    /// The file given to `--schema`.
    pub fn schema_path(&self) -> Option<&Path> {
        self.schema.as_deref()
    }
}
