//! The names and doc comments of types, from the places where their schemas are written.

use std::collections::HashMap;
use std::path::Path;

use declarant::formats::SchemaFiles;
use declarant::internal::{Kind, Origin, Part, PartId};
use declarant::{Node, Shape};

use super::files::FIRST;

/// The keywords that become a name or a doc comment.
pub(super) const KEYWORDS: [&str; 3] = ["title", "markdownDescription", "examples"];
/// A longer title is a sentence, and no name.
const LONGEST_NAME: usize = 40;

/// What one schema object says of itself.
struct Words {
    /// Empty for an object that extends a definition, and so must not take its name.
    name: Option<String>,
    doc: Option<String>,
}

/// Names and describes every part. Gives each named schema's own text, by that name.
pub(super) fn apply(shape: &mut Shape, files: &SchemaFiles, root_name: Option<&str>) -> HashMap<String, String> {
    let root = shape[PartId::ROOT].origin;
    let mut by_origin: HashMap<Origin, Words> = HashMap::new();
    for source in shape.parts().flat_map(|(_, part)| &part.sources) {
        let number = by_origin.len();
        by_origin.entry(source.origin).or_insert_with(|| {
            let schema = files.node(source.origin);
            let given =
                if source.origin == root { Some(root_name_of(schema, root_name)) } else { defined_name(schema) };
            let Words { name, doc } = words_of(schema, given);
            // The number stands where a module would, since two definitions may have one name.
            Words { name: name.map(|name| format!("{number}::{name}")), doc }
        });
    }
    for id in shape.parts().map(|(id, _)| id).collect::<Vec<_>>() {
        let part = &mut shape[id];
        let own = || part.sources.iter().filter(|source| source.has_notes);
        let named = || own().filter_map(|source| Some((source.is_alias, by_origin[&source.origin].name.as_ref()?)));
        // Another name for a struct would be a copy of all its fields.
        let original = named().find(|(is_alias, _)| !is_alias).filter(|_| id != PartId::ROOT && has_fields(part));
        let name = original.or_else(|| named().next()).map(|(_, name)| name.clone());
        let doc = own().find_map(|source| by_origin[&source.origin].doc.clone());
        (part.name, part.doc) = (name, doc.or(part.doc.take()));
    }
    by_origin.into_values().filter_map(|words| words.name.zip(words.doc)).collect()
}

fn has_fields(part: &Part) -> bool {
    matches!(&part.kind, Kind::Object(object) if !object.is_map()) || matches!(part.kind, Kind::Tagged(_))
}

fn root_name_of(schema: Node<'_>, chosen: Option<&str>) -> String {
    chosen.or_else(|| schema.key()?.as_str()).unwrap_or("Manifest").to_owned()
}

/// The name of a definition or of a whole file.
fn defined_name(schema: Node<'_>) -> Option<String> {
    let Some(parent) = schema.parent() else {
        let file = schema.document().name();
        let name = if file == FIRST { "Manifest".into() } else { Path::new(file).file_prefix()?.to_string_lossy() };
        return Some(name.into_owned());
    };
    let holder = parent.key().and_then(Node::as_str)?;
    let is_definition =
        matches!(holder, "definitions" | "$defs" | "schemas") && parent.get("type").is_none_or(Node::is_object);
    schema.key()?.as_str().filter(|_| is_definition).map(str::to_owned)
}

fn words_of(schema: Node<'_>, given_name: Option<String>) -> Words {
    let text = |keyword| schema.get(keyword).and_then(Node::as_str).filter(|text| !text.trim().is_empty());
    let has = |keyword| schema.get(keyword).is_some();
    let naming_title = text("title").filter(|title| title.len() <= LONGEST_NAME && has("properties"));
    let extends = has("properties") && (has("$ref") || has("allOf"));
    let name = given_name.as_deref().or(text("x-name")).or(naming_title).or(extends.then_some(""));

    let description = text("description").or(text("markdownDescription"));
    let is_only_a_name = |title: &str| description.is_some() && (!title.contains(' ') || name == Some(title));
    let examples = schema.get("examples").into_iter().flat_map(Node::items);
    let examples: Vec<String> = examples.map(|example| format!("`{}`", example.to_value())).collect();
    let examples = (!examples.is_empty()).then(|| format!("For example: {}.", examples.join(", ")));
    let paragraphs = [text("title").filter(|title| !is_only_a_name(title)), description, examples.as_deref()];
    let doc = paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n\n");
    Words { name: name.map(str::to_owned), doc: Some(doc).filter(|doc| !doc.is_empty()) }
}
