//! From a path on the command line to its bytes, its format and its powers.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use declarant::{Document, Powers};
use declarant_formats::{FileReport, Formats, Judge, built_in};
use declarant_fs::{ReadError, Walk};

use crate::failure::Failure;
use crate::schema_file::SchemaFile;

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

/// `--format` and `--schema`.
#[derive(clap::Args)]
pub struct FormatChoice {
    /// Read the input as this built-in format [default: by its name, `$schema` or shape]
    #[arg(long, value_name = "NAME", value_parser = format_names(), conflicts_with = "schema")]
    format: Option<String>,
    /// Read the input by this JSON Schema
    #[arg(long, value_name = "FILE")]
    schema: Option<PathBuf>,
}

impl FormatChoice {
    /// The formats to check against.
    pub fn formats(&self) -> Result<Formats<'static>, Failure> {
        self.resolve(Ok)
    }

    /// The formats to read powers by, which takes more of a schema.
    pub fn formats_with_powers(&self) -> Result<Formats<'static>, Failure> {
        self.resolve(SchemaFile::with_powers)
    }

    /// The file given to `--schema`.
    pub fn schema_path(&self) -> Option<&Path> {
        self.schema.as_deref()
    }

    fn resolve(&self, admit: fn(SchemaFile) -> Result<SchemaFile, Failure>) -> Result<Formats<'static>, Failure> {
        Ok(match (&self.schema, self.format.as_deref().and_then(format_named)) {
            // It is needed until the process ends.
            (Some(path), _) => Formats::named(Box::leak(Box::new(admit(SchemaFile::open(path)?)?))),
            (None, Some(judge)) => Formats::named(judge),
            (None, None) => Formats::any_of(built_in()),
        })
    }
}

pub fn format_names() -> PossibleValuesParser {
    PossibleValuesParser::new(built_in().into_iter().map(Judge::name))
}

pub fn format_named(name: &str) -> Option<&'static dyn Judge> {
    built_in().into_iter().find(|judge| judge.name() == name)
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads a file, or standard input for `-`, up to the size limit.
pub fn try_read(path: &Path) -> Result<Vec<u8>, ReadError> {
    if is_stdin(path) { declarant_fs::read_stream(std::io::stdin().lock()) } else { declarant_fs::read(path) }
}

/// As [`try_read`], for a verb that cannot go on without the file.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    try_read(path).map_err(|error| Failure::at(path, error))
}

/// Names a syntax error too, since that may be why nothing could be told.
pub fn unknown_format(path: &Path, bytes: Option<&[u8]>) -> Failure {
    let names: Vec<&str> = built_in().into_iter().map(Judge::name).collect();
    let message =
        format!("its format cannot be told; give --schema FILE, or --format with one of: {}", names.join(", "));
    let is_json = is_stdin(path) || path.extension().is_some_and(|ending| ending == "json");
    let syntax = bytes.filter(|_| is_json).and_then(|bytes| Document::from_json(bytes).err());
    Failure::at(path, message).because_of(syntax.map(|report| FileReport::new(path, report)).into_iter().collect())
}

/// One manifest: a file, standard input, or a folder.
pub struct Input {
    path: PathBuf,
    /// `None` for a folder that is read whole.
    bytes: Option<Vec<u8>>,
}

impl Input {
    /// A folder stands for the manifest directly in it, unless its format reads it whole.
    pub fn open(path: &Path, formats: &Formats<'_>) -> Result<Self, Failure> {
        if is_stdin(path) || !path.is_dir() {
            return Ok(Self { path: path.to_owned(), bytes: Some(read(path)?) });
        }
        let entries = path.read_dir().map_err(|error| Failure::at(path, error))?;
        let mut manifests = entries
            .flatten()
            .map(|entry| entry.path())
            .filter(|file| formats.of_file_name(file).is_some_and(|judge| judge.powers_of_folder(path).is_none()));
        let (Some(file), None) = (manifests.next(), manifests.next()) else {
            return Ok(Self { path: path.to_owned(), bytes: None });
        };
        let bytes = declarant_fs::read_regular(&file).map_err(|error| Failure::at(&file, error))?;
        Ok(Self { path: file, bytes: Some(bytes) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn format<'a>(&self, formats: &Formats<'a>) -> Result<&'a dyn Judge, Failure> {
        let judge = match &self.bytes {
            Some(bytes) => formats.of_file(&self.path, bytes),
            None => formats.of_folder(&self.path),
        };
        judge.ok_or_else(|| unknown_format(&self.path, self.bytes.as_deref()))
    }

    pub fn powers(&self, judge: &dyn Judge) -> Result<Powers, Failure> {
        self.powers_as(&self.path, judge)
    }

    /// What a file would ask for if it were at `path`.
    pub fn powers_as(&self, path: &Path, judge: &dyn Judge) -> Result<Powers, Failure> {
        let Some(bytes) = &self.bytes else {
            let absent = || {
                Failure::at(
                    &self.path,
                    format!("`{}` cannot read this folder as a whole; name the manifest's file", judge.name()),
                )
            };
            let invalid = |files| Failure::invalid_files(&self.path, files);
            return judge.powers_of_folder(&self.path).ok_or_else(absent)?.map_err(invalid);
        };
        judge.powers(path, bytes).map_err(|report| Failure::invalid(&self.path, report))
    }
}

/// What the manifest at a path asks for.
pub fn powers_at(path: &Path, choice: &FormatChoice) -> Result<Powers, Failure> {
    let formats = choice.formats_with_powers()?;
    let input = Input::open(path, &formats)?;
    input.powers(input.format(&formats)?)
}
