//! The local files that a schema file may refer to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use declarant_core::{Document, SchemaFiles, Syntax};
use fluent_uri::Iri;

use crate::ReadError;

type ReadFile<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>, ReadError>;

/// Answers a schema's references from the disk, or not at all: by a relative path, or by the `$id` of a
/// file in its own folder. Nothing is fetched.
#[derive(Debug)]
pub struct LocalSchemas {
    /// `None` for a schema that came from no file.
    folder: Option<PathBuf>,
    /// The addresses that the schema itself goes by.
    addresses: Vec<String>,
    by_id: OnceLock<HashMap<String, PathBuf>>,
}

impl LocalSchemas {
    /// For the schema at `path`, which may give itself an `address` with `$id`.
    pub fn beside(path: Option<&Path>, address: Option<String>) -> Self {
        Self {
            folder: path.and_then(Path::parent).map(Path::to_owned),
            addresses: address.into_iter().chain([SchemaFiles::BASE.to_owned()]).collect(),
            by_id: OnceLock::new(),
        }
    }

    /// The file at an absolute address, named by its path, as [`SchemaFiles::gather`] asks for it.
    pub fn load(&self, wanted: &str, read: ReadFile<'_>) -> Result<Document, String> {
        const NOT_AT_HAND: &str = "it is not at hand, and no reference is ever fetched";
        let folder = self.folder.as_ref().ok_or(NOT_AT_HAND)?;
        let by_path = self.addresses.iter().filter_map(|own| Some(folder.join(relative_path(own, wanted)?)));
        let by_id = std::iter::once_with(|| self.by_id.get_or_init(|| index(folder, read)).get(wanted).cloned());
        let found = by_path.chain(by_id.flatten()).find_map(|path| read_schema(&path, read));
        found.unwrap_or_else(|| Err(NOT_AT_HAND.to_owned()))
    }
}

/// `None` if no schema file is there. Opening a pipe or a device could wait for ever.
fn read_schema(path: &Path, read: ReadFile<'_>) -> Option<Result<Document, String>> {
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

fn index(folder: &Path, read: ReadFile<'_>) -> HashMap<String, PathBuf> {
    let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| folder.join(entry.file_name())).collect();
    paths.retain(|path| Syntax::of_path(path).is_some());
    paths.sort();
    let with_address = |path: PathBuf| Some((SchemaFiles::address_of(&read_schema(&path, read)?.ok()?), path));
    paths.into_iter().filter_map(with_address).collect()
}
