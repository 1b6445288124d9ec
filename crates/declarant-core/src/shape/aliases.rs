//! `x-alias-of`, which makes a field or an enum's value an older name of another.

use super::Shape;
use super::marks::Overlaps;
use super::model::{Kind, Part, PartId};
use crate::document::{Document, Node};
use crate::sort::Order;
use crate::text::{did_you_mean, quoted};

/// A key or a string of a document, and the name that it stands for.
#[derive(Clone, Copy)]
pub(crate) struct Renaming<'shape> {
    pub(crate) token: u32,
    pub(crate) name: &'shape str,
}

/// The older names that the checker met.
pub(crate) fn renamings<'shape>(shape: &'shape Shape, document: &Document, marks: &[u32]) -> Vec<Renaming<'shape>> {
    let marked = (0..).zip(&marks[..document.token_count()]);
    marked.filter_map(|(token, &mark)| renaming(shape, document.node(token), mark)).collect()
}

/// The older names that only a further reading of a value met, such as that of a second member of an `anyOf`.
pub(crate) fn renamings_in_views<'shape>(
    shape: &'shape Shape,
    document: &Document,
    marks: &[u32],
    overlaps: &Overlaps,
) -> Vec<Renaming<'shape>> {
    let mut found = Vec::new();
    for view in overlaps.views.values().flatten() {
        for token in view.token..document.node(view.token).after() {
            found.extend(renaming(shape, document.node(token), marks[(view.offset + token) as usize]));
        }
    }
    found.order_by_key(|renaming| renaming.token);
    found.dedup_by_key(|renaming| renaming.token);
    found
}

fn renaming<'shape>(shape: &'shape Shape, value: Node<'_>, mark: u32) -> Option<Renaming<'shape>> {
    // A key's mark is a position, not a part.
    let alias = shape.parts.get(mark as usize)?.alias.as_ref().filter(|_| !value.is_key())?;
    let written = if alias.is_of_value { value } else { value.key()? };
    Some(Renaming { token: written.index, name: &alias.of })
}

/// The aliases that stand, at any depth, under a keyword such as `then`. Only a value's own structure is renamed by.
pub(super) fn out_of_reach(shape: &Shape) -> Vec<(PartId, String)> {
    let mut pending = Vec::new();
    for applicator in shape.parts.iter().flat_map(|part| &part.also) {
        pending.extend(applicator.beside().chain(applicator.below()).chain(applicator.test()));
    }
    let mut mistakes = Vec::new();
    let mut is_seen = vec![false; shape.parts.len()];
    while let Some(id) = pending.pop() {
        if is_seen[id.index()] {
            continue;
        }
        is_seen[id.index()] = true;
        pending.extend(shape[id].children());
        if let Some(alias) = &shape[id].alias {
            let message = format!(
                "this alias of {} is reached through `then`, `else` or another keyword that only adds a check, \
                 where nothing is renamed; declare both names outside it",
                quoted(&alias.of)
            );
            mistakes.push((id, message));
        }
    }
    mistakes
}

/// The aliases right below a part that could not be honoured.
pub(super) fn mistakes(shape: &Shape, part: &Part) -> Vec<String> {
    let (named, is_of_value): (Vec<(&str, &Part)>, bool) = match &part.kind {
        Kind::Object(object) => {
            (object.fields.iter().map(|field| (field.name.as_str(), &shape[field.part])).collect(), false)
        }
        Kind::Enum(values) => {
            (values.iter().filter_map(|(value, id)| Some((value.as_str()?, &shape[*id]))).collect(), true)
        }
        _ => (Vec::new(), false),
    };
    let mut mistakes = Vec::new();
    let current = || named.iter().filter(|(_, part)| part.alias.is_none()).map(|(name, _)| *name);
    for (name, older) in &named {
        let Some(alias) = &older.alias else { continue };
        if current().all(|current| current != alias.of) {
            let hint = did_you_mean(&alias.of, current());
            mistakes.push(format!("{} is an alias of {}, which is not here{hint}", quoted(name), quoted(&alias.of)));
        } else if older.has_meanings || older.default.is_some() || !(is_of_value || older.kind == Kind::Any) {
            mistakes.push(format!("{} is an alias, so say all else on {}", quoted(name), quoted(&alias.of)));
        }
    }
    let holds_alias = |id| shape[id].alias.is_some() || shape[id].members().any(|value| shape[value].alias.is_some());
    let is_alias = |id| shape[id].alias.is_some();
    let is_misplaced = match &part.kind {
        Kind::Object(object) => object.keys.is_some_and(holds_alias) || object.free_parts().any(is_alias),
        Kind::Enum(_) => false,
        _ => part.children().into_iter().any(is_alias),
    };
    if is_misplaced {
        mistakes.push("only a named field or an enum's value can be an alias, and a map's key cannot".to_owned());
    }
    mistakes
}
