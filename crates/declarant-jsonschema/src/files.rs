//! The local files that a schema file may refer to.

use std::collections::HashMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use declarant::{Document, Findings, Mode};
use declarant_fs::{ReadError, read_regular};
use jsonschema::{Retrieve, Uri};
use serde_json::Value;

use crate::limits;
use crate::spelling::respell_patterns;

/// The address of a schema without an `$id`. Its folders stand for those that `../` may reach.
pub(crate) const BASE: &str = "local-schema:///~/~/~/~/~/~/~/~/~";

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
        Self {
            folder: path.and_then(Path::parent).map(|folder| Path::new(".").join(folder)),
            addresses: id_of(schema).into_iter().chain([BASE]).map(str::to_owned).collect(),
            by_id: OnceLock::new(),
            loaded: AtomicUsize::new(0),
        }
    }

    fn find(&self, wanted: &Uri<String>) -> Option<PathBuf> {
        let folder = self.folder.as_ref()?;
        let by_path = self.addresses.iter().filter_map(|own| Some(folder.join(relative_path(own, wanted)?)));
        by_path.into_iter().find(|path| is_json_file(path)).or_else(|| {
            let by_id = self.by_id.get_or_init(|| index(folder));
            by_id.get(wanted.as_str()).cloned()
        })
    }
}

impl Retrieve for LocalFiles {
    fn retrieve(&self, wanted: &Uri<String>) -> Result<Value, Box<dyn Error + Send + Sync>> {
        if self.loaded.fetch_add(1, Ordering::Relaxed) >= limits::FILES {
            return Err(format!("a schema may draw on at most {} files", limits::FILES).into());
        }
        let path = self.find(wanted).ok_or("it is not at hand, and no reference is ever fetched")?;
        let mut schema = parse(read_regular(&path)).map_err(|problem| format!("{}: {problem}", path.display()))?;
        respell_patterns(&mut schema);
        Ok(schema)
    }
}

pub(crate) fn parse(bytes: Result<Vec<u8>, ReadError>) -> Result<Value, String> {
    let document =
        Document::from_json(bytes.map_err(|error| error.to_string())?).map_err(|report| report.to_string())?;
    let mut findings = Findings::new(&document, Mode::Strict);
    findings.add_repeated_keys();
    match findings.finish().diagnostics() {
        [] => Ok(document.root().to_value()),
        [first, ..] => Err(first.to_string()),
    }
}

/// The way from one address to another on the same host, as a path on the disk.
fn relative_path(from: &str, to: &Uri<String>) -> Option<PathBuf> {
    let from = Uri::parse(from).ok()?;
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

fn index(folder: &Path) -> HashMap<String, PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|path| is_json_file(path)).collect();
    paths.sort();
    let named = |path: PathBuf| Some((id_of(&parse(read_regular(&path)).ok()?)?.to_owned(), path));
    paths.into_iter().take(limits::FILES).filter_map(named).collect()
}

fn id_of(schema: &Value) -> Option<&str> {
    schema.get("$id").or_else(|| schema.get("id"))?.as_str().map(|id| id.trim_end_matches('#'))
}

fn is_json_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "json") && path.is_file()
}
