//! The files of one schema, and the places that references into them name.

mod address;
mod resources;

use foldhash::HashMap;

use crate::document::{Document, Node};
use crate::limits;
use crate::shape::keywords::{Dialect, Keyword};
use crate::text::quoted;
pub(crate) use resources::Resource;

/// A schema with the files that it refers to. The runtime reads no file, so the caller supplies them.
///
/// ```
/// use declarant_core::{Document, SchemaFiles, Shape};
///
/// let root = Document::from_json(r#"{ "$id": "https://example.com/plugin.json", "items": { "$ref": "name.json" } }"#)?;
/// let files = SchemaFiles::gather(root, |address| match address {
///     "https://example.com/name.json" => Document::from_json(r#"{ "type": "string" }"#).map_err(|error| error.to_string()),
///     _ => Err("there is no such file".to_owned()),
/// });
/// Shape::from_files(&files)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct SchemaFiles {
    documents: Vec<Document>,
    /// In the order of their files, and of their starts within a file.
    resources: Vec<Resource>,
    /// Each address with the position of its resource, or with why it has none.
    addresses: HashMap<String, Result<usize, String>>,
}

/// Where a subschema stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin {
    pub(crate) file: u32,
    pub(crate) token: u32,
}

/// One of the schema objects that a part was read from.
#[derive(Clone, Copy, Debug)]
pub struct SchemaObject {
    /// Where it stands.
    pub origin: Origin,
    /// Whether its texts and meanings are the part's, and not those of a union around it.
    pub has_notes: bool,
    /// Whether it only brings in one other schema.
    pub is_alias: bool,
}

/// What a reference leads to.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub(crate) origin: Origin,
    /// The name under which a schema further out may stand in for it.
    pub(crate) dynamic_anchor: Option<&'a str>,
}

impl SchemaFiles {
    /// The address of a root that has no `$id`. Its folders stand for those that `../` may reach.
    pub const BASE: &str = "local-schema:///~/~/~/~/~/~/~/~/~";

    /// A schema that refers to no other file.
    pub fn new(root: Document) -> Self {
        let mut files = Self::default();
        files.add(root, Self::BASE, Dialect::Unstated);
        files
    }

    /// Asks `load` for each absolute address that a file refers to and that no file so far has.
    /// Its refusal is an error only if that reference is in use. Name each document, for the errors in it.
    pub fn gather(root: Document, mut load: impl FnMut(&str) -> Result<Document, String>) -> Self {
        let mut files = Self::new(root);
        let mut next = 0;
        while next < files.documents.len() {
            for (address, dialect) in files.addresses_named_in(next) {
                if files.addresses.contains_key(&address) {
                    continue;
                }
                let loaded = if files.documents.len() < limits::SCHEMA_FILES {
                    load(&address)
                } else {
                    Err(format!("a schema may draw on at most {} files", limits::SCHEMA_FILES))
                };
                match loaded {
                    Ok(document) => files.add(document, &address, dialect),
                    Err(reason) => drop(files.addresses.insert(address, Err(reason))),
                }
            }
            next += 1;
        }
        files
    }

    /// The absolute address that a schema file gives itself with `$id`, or else [`BASE`](Self::BASE).
    pub fn address_of(schema: &Document) -> String {
        let id = schema.root().get("$id").or_else(|| schema.root().get("id")).and_then(Node::as_str);
        address::resolve(Self::BASE, address::split(id.unwrap_or_default()).0)
    }

    /// The root's file, and then the others.
    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    #[doc(hidden)]
    pub fn node(&self, origin: Origin) -> Node<'_> {
        self.documents[origin.file as usize].node(origin.token)
    }

    /// The innermost resource around a place.
    pub(crate) fn resource_at(&self, origin: Origin) -> &Resource {
        let last_begun = self.resources.partition_point(|resource| resource.root <= origin) - 1;
        let mut resource = &self.resources[last_begun];
        while let Some(parent) = resource.parent.filter(|_| origin.token >= resource.end) {
            resource = &self.resources[parent];
        }
        resource
    }

    pub(crate) fn resolve(&self, from: Origin, reference: &str) -> Result<Target<'_>, String> {
        let (address, fragment) = address::split(reference);
        let mut resource = self.resource_at(from);
        if !address.is_empty() {
            resource = match self.addresses.get(&address::resolve(&resource.address, address)) {
                Some(Ok(position)) => &self.resources[*position],
                Some(Err(reason)) => return Err(format!("{} cannot be read: {reason}", quoted(address))),
                None => return Err(format!("{} is another file, which was not given with this one", quoted(address))),
            };
        }
        let found = if fragment.is_empty() || fragment.starts_with('/') {
            let target = self.node(resource.root).at(&fragment);
            let is_recursive = fragment.is_empty() && resource.anchor("").is_some();
            target.map(|target| (target.index, is_recursive.then_some("")))
        } else {
            resource.anchor(&fragment).map(|anchor| (anchor.token, anchor.is_dynamic.then_some(anchor.name.as_str())))
        };
        let (token, dynamic_anchor) = found.ok_or_else(|| format!("nothing stands at {}", quoted(reference)))?;
        Ok(Target { origin: Origin { token, ..resource.root }, dynamic_anchor })
    }

    fn add(&mut self, document: Document, address: &str, dialect: Dialect) {
        // One file can have two addresses, such as its path and its `$id`.
        let is_same = |known: &Document| known.name() == document.name() && known.source() == document.source();
        if let Some(file) = self.documents.iter().position(is_same).filter(|_| !document.name().is_empty()) {
            let first = self.resources.partition_point(|resource| (resource.root.file as usize) < file);
            self.addresses.insert(address.to_owned(), Ok(first));
            return;
        }
        let first = self.resources.len();
        resources::find(&mut self.resources, self.documents.len() as u32, &document, address, dialect);
        self.documents.push(document);
        self.addresses.insert(address.to_owned(), Ok(first));
        for (position, resource) in self.resources.iter().enumerate().skip(first) {
            if !matches!(self.addresses.get(&resource.address), Some(Ok(_))) {
                self.addresses.insert(resource.address.clone(), Ok(position));
            }
        }
    }

    /// A pointer can lead into any value, so references are looked for under every key.
    fn addresses_named_in(&self, file: usize) -> Vec<(String, Dialect)> {
        let document = &self.documents[file];
        let mut named = Vec::new();
        for token in 0..document.token_count() as u32 {
            for (key, value) in document.node(token).entries() {
                let (address, _) = address::split(value.text());
                if !address.is_empty() && matches!(Keyword::named(key), Some(Keyword::Ref | Keyword::DynamicRef)) {
                    let resource = self.resource_at(Origin { file: file as u32, token });
                    named.push((address::resolve(&resource.address, address), resource.dialect));
                }
            }
        }
        named
    }
}
