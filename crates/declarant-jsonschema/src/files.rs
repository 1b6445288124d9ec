//! The local files that a schema file may refer to.

use std::collections::HashMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use declarant::{Document, Findings, Mode, SchemaFiles, Syntax};
use declarant_fs::{ReadError, read_regular};
use jsonschema::{Retrieve, Uri};
use referencing::{Iri, SPECIFICATIONS};
use serde_json::Value;

use crate::limits;
use crate::spelling::respell_patterns;

pub(crate) const BASE: &str = SchemaFiles::BASE;

type Read<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>, ReadError>;

/// Gathers the files that the schema at `path` refers to: local ones by a relative path, those in its own folder
/// by their `$id`, and the standard meta-schemas. Each local file comes from `read`, and nothing is fetched.
pub fn gather_files(root: Document, path: &Path, read: impl Fn(&Path) -> Result<Vec<u8>, ReadError>) -> SchemaFiles {
    let local = LocalFiles::at(Some(SchemaFiles::address_of(&root)), Some(path));
    SchemaFiles::gather(root, |address| match meta_schema(address) {
        Some(standard) => Ok(standard),
        None => local.load(address, &read),
    })
}

fn meta_schema(address: &str) -> Option<Document> {
    let (_, unschemed) = address.split_once("://").filter(|(_, rest)| rest.starts_with("json-schema.org/"))?;
    let resolver = SPECIFICATIONS.resolver(Uri::parse(BASE.to_owned()).ok()?);
    let found = ["http", "https"].iter().find_map(|scheme| resolver.lookup(&format!("{scheme}://{unschemed}")).ok())?;
    Some(Document::from_json(found.contents().to_string()).ok()?.named(address))
}

/// Answers a reference from the disk, or not at all.
pub(crate) struct LocalFiles {
    /// `None` for a schema that came from no file.
    folder: Option<PathBuf>,
    /// The addresses that the schema itself goes by.
    addresses: Vec<String>,
    by_id: OnceLock<HashMap<String, PathBuf>>,
    loaded: AtomicUsize,
}

impl LocalFiles {
    pub(crate) fn new(schema: &Value, path: Option<&Path>) -> Self {
        let id = schema.get("$id").or_else(|| schema.get("id")).and_then(Value::as_str);
        Self::at(id.map(|id| id.trim_end_matches('#').to_owned()), path)
    }

    fn at(address: Option<String>, path: Option<&Path>) -> Self {
        Self {
            folder: path.and_then(Path::parent).map(Path::to_owned),
            addresses: address.into_iter().chain([BASE.to_owned()]).collect(),
            by_id: OnceLock::new(),
            loaded: AtomicUsize::new(0),
        }
    }

    fn load(&self, wanted: &str, read: Read<'_>) -> Result<Document, String> {
        const NOT_AT_HAND: &str = "it is not at hand, and no reference is ever fetched";
        let folder = self.folder.as_ref().ok_or(NOT_AT_HAND)?;
        let by_path = self.addresses.iter().filter_map(|own| Some(folder.join(relative_path(own, wanted)?)));
        let by_id = std::iter::once_with(|| self.by_id.get_or_init(|| index(folder, read)).get(wanted).cloned());
        let found = by_path.chain(by_id.flatten()).find_map(|path| read_schema(&path, read));
        found.unwrap_or_else(|| Err(NOT_AT_HAND.to_owned()))
    }
}

impl Retrieve for LocalFiles {
    fn retrieve(&self, wanted: &Uri<String>) -> Result<Value, Box<dyn Error + Send + Sync>> {
        if self.loaded.fetch_add(1, Ordering::Relaxed) >= limits::FILES {
            return Err(format!("a schema may draw on at most {} files", limits::FILES).into());
        }
        let document = self.load(wanted.as_str(), &read_regular)?;
        let mut schema = value_of(&document).map_err(|problem| format!("{}: {problem}", document.name()))?;
        respell_patterns(&mut schema);
        Ok(schema)
    }
}

/// `None` if no schema file is there. Opening a pipe or a device could wait for ever.
fn read_schema(path: &Path, read: Read<'_>) -> Option<Result<Document, String>> {
    let syntax =
        Syntax::of_path(path).filter(|syntax| *syntax != Syntax::Toml && (path.is_file() || !path.exists()))?;
    let bytes = match read(path) {
        Err(_) if !path.exists() => return None,
        bytes => bytes.map_err(|error| error.to_string()),
    };
    let document = bytes.and_then(|bytes| Document::read(bytes, syntax).map_err(|report| report.to_string()));
    let name = path.display().to_string();
    Some(document.map(|document| document.named(&name)).map_err(|problem| format!("{name}: {problem}")))
}

pub(crate) fn parse(bytes: Result<Vec<u8>, ReadError>) -> Result<Value, String> {
    let document =
        Document::from_json(bytes.map_err(|error| error.to_string())?).map_err(|report| report.to_string())?;
    value_of(&document)
}

fn value_of(document: &Document) -> Result<Value, String> {
    let mut findings = Findings::new(document, Mode::Strict);
    findings.add_repeated_keys();
    match findings.finish().diagnostics() {
        [] => Ok(document.root().to_value()),
        [first, ..] => Err(first.to_string()),
    }
}

/// The way from one address to another on the same host, as a path on the disk.
fn relative_path(from: &str, to: &str) -> Option<PathBuf> {
    let (from, to) = (Iri::parse(from).ok()?, Iri::parse(to).ok()?);
    let host = |authority: Option<&str>| authority.map(str::to_ascii_lowercase);
    if from.scheme() != to.scheme()
        || host(from.authority().map(|own| own.as_str())) != host(to.authority().map(|own| own.as_str()))
    {
        return None;
    }
    let folders: Vec<_> = from.path().rsplit_once('/')?.0.split('/').collect();
    let steps: Vec<_> = to.path().split('/').collect();
    let shared = folders.iter().zip(&steps).take_while(|(folder, step)| folder == step).count();
    let mut path: PathBuf = folders[shared..].iter().map(|_| "..").collect();
    for step in &steps[shared..] {
        let name = step.decode().to_string().ok().filter(|name| !name.contains(['/', '\\', ':']))?;
        path.push(name.as_ref());
    }
    Some(path)
}

fn index(folder: &Path, read: Read<'_>) -> HashMap<String, PathBuf> {
    let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| folder.join(entry.file_name())).collect();
    paths.retain(|path| Syntax::of_path(path).is_some());
    paths.sort();
    let with_address = |path: PathBuf| Some((SchemaFiles::address_of(&read_schema(&path, read)?.ok()?), path));
    paths.into_iter().take(limits::FILES).filter_map(with_address).collect()
}
