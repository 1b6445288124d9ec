//! What the schema's files say and the simplified Shape does not.

use std::collections::{BTreeSet, HashSet};

use declarant::formats::SchemaFiles;
use declarant::internal::{Origin, PartId, is_read};
use declarant::text::quoted;
use declarant::{Node, Shape, ShapeError};

use super::files::FIRST;
use super::simplify::reachable;
use super::{Loss, words};

/// A place as a [`Loss`] names it.
pub(super) fn place_of(node: Node<'_>) -> String {
    place(node.document().name(), &node.pointer())
}

pub(super) fn place_of_error(error: &ShapeError) -> String {
    place(&error.file, &error.pointer)
}

fn place(file: &str, pointer: &str) -> String {
    format!("{}#{pointer}", if file == FIRST { "" } else { file })
}

/// The keywords that were not read, or that mean nothing to a type. Those under a listed keyword go with it.
pub(super) fn keywords(shape: &Shape, files: &SchemaFiles, unread: &[ShapeError]) -> Vec<Loss> {
    let kept = origins(shape, reachable(shape));
    let dropped = &origins(shape, shape.parts().map(|(id, _)| id)) - &kept;
    let dropped: HashSet<String> = dropped.into_iter().map(|origin| place_of(files.node(origin))).collect();
    let is_kept = |error: &&ShapeError| {
        let place = place_of_error(error);
        !dropped.contains(&place) && !place.rsplit_once('/').is_some_and(|(schema, _)| dropped.contains(schema))
    };

    let errors = unread.iter().filter(is_kept);
    let mut losses: Vec<Loss> = errors.map(|error| Loss::of_rule(place_of_error(error), &error.message)).collect();
    let mut annotations = Vec::new();
    for schema in kept.into_iter().map(|origin| files.node(origin)) {
        for (keyword, value) in schema.entries() {
            if keyword == "format" && !may_be_text(schema) {
                annotations.push(Loss::of_annotation(place_of(value), "only a string can have a `format`"));
            } else if !is_read(keyword) && !words::KEYWORDS.contains(&keyword) {
                annotations.push(Loss::of_annotation(place_of(value), format!("{} is left out", quoted(keyword))));
            }
        }
    }
    let notes =
        shape.notes().iter().filter(is_kept).map(|note| Loss::of_annotation(place_of_error(note), &note.message));
    let mut listed: HashSet<String> = losses.iter().map(|loss| loss.place.clone()).collect();
    losses.extend(annotations.into_iter().chain(notes).filter(|loss| listed.insert(loss.place.clone())));
    losses
}

pub(super) fn unused_definitions(shape: &Shape, files: &SchemaFiles) -> Vec<Loss> {
    let read = origins(shape, shape.parts().map(|(id, _)| id)).into_iter().map(|origin| files.node(origin));
    let in_first_file = read.filter(|schema| schema.document().name() == FIRST);
    let starts: BTreeSet<usize> = in_first_file.map(|schema| schema.span().start).collect();
    let root = files.documents()[0].root();
    let definitions =
        ["definitions", "$defs"].into_iter().filter_map(|keyword| root.get(keyword)).flat_map(Node::entries);
    let unused = definitions.filter(|(_, schema)| schema.is_object() && starts.range(schema.span()).next().is_none());
    unused
        .map(|(_, schema)| Loss::of_annotation(place_of(schema), "no type uses this definition; `--at` imports it"))
        .collect()
}

fn origins(shape: &Shape, parts: impl IntoIterator<Item = PartId>) -> BTreeSet<Origin> {
    parts.into_iter().flat_map(|id| &shape[id].sources).map(|source| source.origin).collect()
}

fn may_be_text(schema: Node<'_>) -> bool {
    let is_text = |name: Node<'_>| name.as_str() == Some("string");
    schema.get("type").is_none_or(|types| is_text(types) || types.items().any(is_text))
}
