//! The `schema` command: one code path for writing and for checking.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use declarant::Document;
use declarant::text::visible;
use declarant_compat::Compatibility;
use declarant_fs::Repository;

use crate::declared::DeclaredShape;
use crate::outputs::{GENERATED_SOURCES, Outputs};
use crate::{Declaration, publish, reference, runtime, typescript};

const EMBEDDED_SCHEMA: &str = "schema.json";

/// The formats of one workspace.
#[derive(Clone, Debug)]
pub struct Generator {
    root: PathBuf,
    formats: Vec<Declaration>,
}

/// The flags of `cargo xtask schema`.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct SchemaOptions {
    /// Write nothing; fail if an output is stale, missing or left over
    #[arg(long)]
    pub check: bool,
    /// Also say what changed in each format since this git revision, and fail if that breaks something
    #[arg(long, value_name = "REV", requires = "check")]
    pub base: Option<String>,
}

/// Why generating or checking failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A format's types hold a mistake.
    #[error("in the format `{format}`: {problem}")]
    #[non_exhaustive]
    Declaration {
        /// The format's name.
        format: String,
        /// The mistake, and where it is.
        problem: String,
    },
    /// Some outputs are not what would be written; the text names each, with a diff.
    #[error("{0}\nrun `cargo xtask schema` to repair this")]
    Stale(String),
    /// A file could not be read or written.
    #[error("{}: {source}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// The cause.
        source: std::io::Error,
    },
    /// The base revision could not be read.
    #[error(transparent)]
    Git(#[from] declarant_fs::GitError),
}

impl Generator {
    /// For the workspace that Cargo is running in: the nearest folder that has `generated/Cargo.toml`.
    pub fn in_workspace() -> Self {
        let start = std::env::var_os("CARGO_MANIFEST_DIR")
            .map(PathBuf::from)
            .or_else(|| std::env::current_dir().ok())
            .unwrap_or_default();
        Self::in_folder(
            start.ancestors().find(|folder| folder.join("generated/Cargo.toml").is_file()).unwrap_or(&start),
        )
    }

    /// For the workspace in this folder.
    pub fn in_folder(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), formats: Vec::new() }
    }

    /// Adds a format.
    #[must_use]
    pub fn format(mut self, format: Declaration) -> Self {
        self.formats.push(format);
        self
    }

    /// Writes what is stale or missing and removes what is left over. Returns the files it touched.
    pub fn write(&self) -> Result<Vec<PathBuf>, Error> {
        self.outputs()?.write(&self.root)
    }

    /// Fails if [`write`](Self::write) would touch a file. Line endings do not count.
    pub fn check(&self) -> Result<(), Error> {
        self.outputs()?.check(&self.root)
    }

    /// What changed in each format since a git revision, by the format's name; `None` for a format
    /// that is new. The outputs must be current.
    pub fn changes_since(&self, base: &str) -> Result<Vec<(String, Option<Compatibility>)>, Error> {
        let sources = self.root.join(GENERATED_SOURCES);
        let repository = Repository::around(&sources)?;
        let old_sources = repository.at(base)?.copy(&repository.relative(&sources)?)?;
        let mut old_schemas =
            old_sources.as_ref().map(|old| embedded_schemas(old.path())).transpose()?.unwrap_or_default();
        let mut formats = Vec::new();
        for format in &self.formats {
            let new = Document::from_json(format.schema()?).map_err(|report| format.mistake(report.to_string()))?;
            let old = old_schemas.remove(&runtime::module_name(format)).map(Document::from_json).transpose();
            let old =
                old.map_err(|report| format.mistake(format!("its schema at {} is not JSON: {report}", visible(base))))?;
            formats.push((format.name.clone(), old.map(|old| Compatibility::between_schemas(&old, &new))));
        }
        formats.extend(old_schemas.into_keys().map(|name| (name, Some(Compatibility::of_removed_format()))));
        Ok(formats)
    }

    /// Does what the flags ask, and reports on the terminal.
    pub fn run(&self, options: &SchemaOptions) -> ExitCode {
        for format in &self.formats {
            // A mistake is reported below.
            for warning in format.warnings().unwrap_or_default() {
                eprintln!("warning: in the format `{}`: {warning}", format.name);
            }
        }
        let outcome = if options.check {
            self.check().and_then(|()| options.base.as_deref().map_or(Ok(true), |base| self.report_changes_since(base)))
        } else {
            self.write()
                .map(|touched| touched.iter().for_each(|path| println!("updated {}", path.display())))
                .map(|()| true)
        };
        match outcome {
            Ok(true) => ExitCode::SUCCESS,
            Ok(false) => ExitCode::FAILURE,
            Err(error) => {
                eprintln!("error: {error}");
                ExitCode::from(if matches!(error, Error::Stale(_)) { 1 } else { 2 })
            }
        }
    }

    /// Prints each format's changes, and says whether none of them breaks anything.
    fn report_changes_since(&self, base: &str) -> Result<bool, Error> {
        let formats = self.changes_since(base)?;
        for (name, changes) in &formats {
            match changes {
                Some(changes) => println!("{name}, since {}:\n{changes}", visible(base)),
                None => println!("{name} is new since {}\n", visible(base)),
            }
        }
        Ok(!formats.iter().flat_map(|(_, changes)| changes).any(Compatibility::is_breaking))
    }

    fn outputs(&self) -> Result<Outputs, Error> {
        let mut outputs = Outputs::default();
        let sources = Path::new(GENERATED_SOURCES);
        for format in &self.formats {
            let declared = DeclaredShape::read(format)?;
            let schema = publish::generate(format, &declared)?;
            for path in format.schema_paths.iter().chain([&embedded_schema(format)]) {
                outputs.add(path, schema.clone());
            }
            if let Some(path) = &format.reference_path {
                outputs.add(path, reference::generate(format, &declared));
            }
            for path in &format.typescript_paths {
                outputs.add(path, typescript::generate(format, &declared)?);
            }
            for (name, code) in runtime::generate(format, &declared, &schema)? {
                outputs.add(&sources.join(runtime::module_name(format)).join(name), code);
            }
        }
        for (name, code) in runtime::generate_crate_root(&self.formats) {
            outputs.add(&sources.join(name), code);
        }
        Ok(outputs)
    }
}

fn embedded_schema(format: &Declaration) -> PathBuf {
    Path::new(GENERATED_SOURCES).join(runtime::module_name(format)).join(EMBEDDED_SCHEMA)
}

/// The schemas in a copy of the generated sources, by module. Every format has one there.
fn embedded_schemas(sources: &Path) -> Result<BTreeMap<String, Vec<u8>>, Error> {
    let read = || {
        let mut schemas = BTreeMap::new();
        for module in std::fs::read_dir(sources)? {
            let module = module?;
            let path = module.path().join(EMBEDDED_SCHEMA);
            if path.is_file() {
                schemas.insert(module.file_name().to_string_lossy().into_owned(), std::fs::read(path)?);
            }
        }
        Ok(schemas)
    };
    read().map_err(|source| Error::Io { path: sources.to_owned(), source })
}
