//! Finding the subschemas that have an address of their own, and their anchors.

use super::{Origin, address};
use crate::document::{Document, Node};
use crate::shape::keywords::{Dialect, Holds, Keyword};

/// A file, or a subschema with an `$id`. References within it count from its address.
#[derive(Debug)]
pub(crate) struct Resource {
    pub(crate) root: Origin,
    /// The first token past it.
    pub(super) end: u32,
    pub(super) parent: Option<usize>,
    pub(super) address: String,
    pub(crate) dialect: Dialect,
    pub(crate) anchors: Vec<Anchor>,
}

#[derive(Debug)]
pub(crate) struct Anchor {
    /// Empty for `$recursiveAnchor`.
    pub(crate) name: String,
    pub(crate) token: u32,
    pub(crate) is_dynamic: bool,
}

impl Resource {
    pub(super) fn anchor(&self, name: &str) -> Option<&Anchor> {
        self.anchors.iter().find(|anchor| anchor.name == name)
    }
}

/// Appends a file's resources. A file with no `$schema` has the dialect of the one that refers to it.
pub(super) fn find(resources: &mut Vec<Resource>, file: u32, document: &Document, address: &str, dialect: Dialect) {
    let root = document.root();
    let dialect = stated_dialect(root).unwrap_or(dialect);
    let id = root.get("$id").or_else(|| root.get("id")).and_then(Node::as_str).unwrap_or_default();
    resources.push(Resource {
        root: Origin { file, token: 0 },
        end: root.after(),
        parent: None,
        address: address::resolve(address, address::split(id).0),
        dialect,
        anchors: Vec::new(),
    });
    let position = resources.len() - 1;
    visit(resources, position, root);
}

fn visit(resources: &mut Vec<Resource>, mut position: usize, schema: Node<'_>) {
    let (own_address, own_fragment) = address::split(id_of(schema, resources[position].dialect).unwrap_or_default());
    if !own_address.is_empty() && schema.index > 0 {
        let parent = &resources[position];
        resources.push(Resource {
            root: Origin { token: schema.index, ..parent.root },
            end: schema.after(),
            parent: Some(position),
            address: address::resolve(&parent.address, own_address),
            dialect: stated_dialect(schema).unwrap_or(parent.dialect),
            anchors: Vec::new(),
        });
        position = resources.len() - 1;
    }
    let anchor = |name: &str, is_dynamic| Anchor { name: name.to_owned(), token: schema.index, is_dynamic };
    if !own_fragment.is_empty() && !own_fragment.starts_with('/') {
        resources[position].anchors.push(anchor(&own_fragment, false));
    }
    for (name, value) in schema.entries() {
        let resource = &mut resources[position];
        match (name, Keyword::named(name).map(Keyword::holds)) {
            ("$anchor", _) => resource.anchors.push(anchor(value.text(), false)),
            ("$dynamicAnchor", _) => resource.anchors.push(anchor(value.text(), true)),
            ("$recursiveAnchor", _) if value.as_bool() == Some(true) && resource.root.token == schema.index => {
                resource.anchors.push(anchor("", true));
            }
            (_, Some(Holds::Schemas)) if !value.is_list() => visit(resources, position, value),
            (_, Some(Holds::Schemas)) => value.items().for_each(|item| visit(resources, position, item)),
            (_, Some(Holds::NamedSchemas)) => value.entries().for_each(|(_, named)| visit(resources, position, named)),
            _ => {}
        }
    }
}

fn id_of(schema: Node<'_>, dialect: Dialect) -> Option<&str> {
    let id = schema.get(if dialect == Dialect::Draft4 { "id" } else { "$id" })?.as_str()?;
    let is_ignored = dialect.ignores_keywords_beside_ref() && schema.get("$ref").is_some();
    (!is_ignored).then_some(id)
}

fn stated_dialect(schema: Node<'_>) -> Option<Dialect> {
    Dialect::of_address(schema.get("$schema")?.as_str()?)
}
