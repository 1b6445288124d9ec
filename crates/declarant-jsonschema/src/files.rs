//! The local files that a schema file may refer to.

use std::error::Error;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use declarant::{Document, Findings, Mode, SchemaFiles};
use declarant_fs::{LocalSchemas, ReadError, read_regular};
use jsonschema::{Retrieve, Uri};
use referencing::SPECIFICATIONS;
use serde_json::Value;

use crate::limits;
use crate::spelling::respell_patterns;

pub(crate) const BASE: &str = SchemaFiles::BASE;

/// Gathers the files that the schema at `path` refers to: local ones by a relative path, those in its own folder
/// by their `$id`, and the standard meta-schemas. Each local file comes from `read`, and nothing is fetched.
pub fn gather_files(root: Document, path: &Path, read: impl Fn(&Path) -> Result<Vec<u8>, ReadError>) -> SchemaFiles {
    let local = LocalSchemas::beside(Some(path), Some(SchemaFiles::address_of(&root)));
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

/// Gives `jsonschema` the same files.
pub(crate) struct LocalFiles {
    schemas: LocalSchemas,
    loaded: AtomicUsize,
}

impl LocalFiles {
    pub(crate) fn new(schema: &Value, path: Option<&Path>) -> Self {
        let id = schema.get("$id").or_else(|| schema.get("id")).and_then(Value::as_str);
        let address = id.map(|id| id.trim_end_matches('#').to_owned());
        Self { schemas: LocalSchemas::beside(path, address), loaded: AtomicUsize::new(0) }
    }
}

impl Retrieve for LocalFiles {
    fn retrieve(&self, wanted: &Uri<String>) -> Result<Value, Box<dyn Error + Send + Sync>> {
        if self.loaded.fetch_add(1, Ordering::Relaxed) >= limits::FILES {
            return Err(format!("a schema may draw on at most {} files", limits::FILES).into());
        }
        let document = self.schemas.load(wanted.as_str(), &read_regular)?;
        let mut schema = value_of(&document).map_err(|problem| format!("{}: {problem}", document.name()))?;
        respell_patterns(&mut schema);
        Ok(schema)
    }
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
