//! A format as a tool knows it: by name, with its ways to read files and folders.

mod declared;
mod readers;
#[cfg(feature = "tools")]
mod time_limit;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use declarant::formats::Files;
use declarant::{Code, Format, Shape};

use declared::DeclaredReader;
pub use readers::{Clue, FileContents, FileReader, FolderReader};

/// A format, whatever its types and its syntax.
#[derive(Clone)]
pub struct KnownFormat<'a> {
    name: Cow<'a, str>,
    schema: Option<&'a str>,
    schema_url: Option<&'a str>,
    claims: Arc<dyn Fn(Clue<'_>) -> bool + Send + Sync + 'a>,
    /// Read from the schema on first use.
    files: OnceLock<Files>,
    codes: &'a [Code<'a>],
    /// How the keys start that its code supplies.
    key_starts: &'a [&'a str],
    file_reader: Arc<dyn FileReader + 'a>,
    folder_reader: Option<Arc<dyn FolderReader + 'a>>,
}

impl<'a> KnownFormat<'a> {
    /// A host's format, with its rules and scopes. `--format` takes the name.
    pub fn new<T: Send + Sync + 'static>(name: impl Into<Cow<'a, str>>, format: Format<T>) -> Self {
        let files = OnceLock::from(format.shape().files().clone());
        Self { files, ..Self::read_by(name, DeclaredReader::Built(Box::new(format))) }
    }

    /// The same, for one of many: `format` is called only once there is something to parse.
    pub fn on_first_use<T: Send + Sync + 'static>(name: &'a str, format: fn() -> &'static Format<T>) -> Self {
        Self::read_by(name, DeclaredReader::Shared(Box::new(move || format())))
    }

    /// A format whose files are read by code of its own.
    pub fn read_by(name: impl Into<Cow<'a, str>>, reader: impl FileReader + 'a) -> Self {
        Self {
            name: name.into(),
            schema: None,
            schema_url: None,
            claims: Arc::new(|_| false),
            files: OnceLock::new(),
            codes: &[],
            key_starts: &[],
            file_reader: Arc::new(reader),
            folder_reader: None,
        }
    }

    /// Gives the authoring schema, and the URL by which a document's `$schema` names it.
    #[must_use]
    pub fn with_schema(self, schema: &'a str, url: &'a str) -> Self {
        Self { schema: Some(schema), schema_url: Some(url), ..self }
    }

    /// Explains the codes of the rules that are written in Rust.
    #[must_use]
    pub fn with_codes(self, codes: &'a [Code<'a>]) -> Self {
        Self { codes, ..self }
    }

    /// Says how the keys start that its code supplies and no declaration has, such as `"store:"`. An operator's
    /// pattern for them is otherwise refused, as one that can match nothing.
    #[must_use]
    pub fn with_key_starts(self, key_starts: &'a [&'a str]) -> Self {
        Self { key_starts, ..self }
    }

    /// Gives the code that says whether an input is plainly of this format, where `x-files` cannot.
    #[must_use]
    pub fn claiming(self, claims: impl Fn(Clue<'_>) -> bool + Send + Sync + 'a) -> Self {
        Self { claims: Arc::new(claims), ..self }
    }

    /// Gives the code that reads a folder as one input.
    #[must_use]
    pub fn with_folders(self, reader: impl FolderReader + 'a) -> Self {
        Self { folder_reader: Some(Arc::new(reader)), ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The authoring schema, if it has one.
    pub fn schema(&self) -> Option<&'a str> {
        self.schema
    }

    /// The URL by which a document's `$schema` names it.
    pub fn schema_url(&self) -> Option<&'a str> {
        self.schema_url
    }

    /// What its schema says about its files: their names, syntaxes and signs.
    pub fn files(&self) -> &Files {
        self.files.get_or_init(|| self.schema.and_then(Files::of_schema_text).unwrap_or_default())
    }

    /// The codes of its own rules.
    pub fn codes(&self) -> Vec<Code<'_>> {
        let mut codes = self.codes.to_vec();
        codes.extend(self.file_reader.codes());
        codes
    }

    /// Whether its own code says that an input is plainly of this format.
    pub fn claims(&self, clue: Clue<'_>) -> bool {
        (self.claims)(clue)
    }

    /// Whether an operator's pattern could match one of its keys. `None` if its reader is code and it has no schema.
    pub fn could_match(&self, pattern: &str) -> Option<bool> {
        let has_start = |start: &&str| match pattern.split_once('*') {
            Some((before_star, _)) => before_star.starts_with(start) || start.starts_with(before_star),
            None => pattern.starts_with(start),
        };
        // A folder's reader may put the path of each part before its keys.
        let names_a_part =
            self.folder_reader.is_some() && pattern.split(':').next().is_some_and(|word| word.contains('/'));
        if names_a_part || self.key_starts.iter().any(has_start) {
            return Some(true);
        }
        let by_schema = || Some(Format::<()>::new(Shape::from_schema(self.schema?).ok()?).no_powers());
        Some(self.file_reader.no_powers().or_else(by_schema)?.format_could_match(pattern))
    }

    /// The reader of its files.
    pub fn file_reader(&self) -> &dyn FileReader {
        &*self.file_reader
    }

    /// The reader of its folders, if it has any.
    pub fn folder_reader(&self) -> Option<&(dyn FolderReader + 'a)> {
        self.folder_reader.as_deref()
    }
}
