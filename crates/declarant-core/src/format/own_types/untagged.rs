//! Values that serde could take for another variant than the checker did.
//!
//! The checker chooses the first member that fits with all its rules and keys. serde knows no rules,
//! passes over unknown keys, and cannot be told which variant to take. Where the two could differ
//! and a meaning depends on it, the host would act on a variant that the owner did not see.

use std::cell::Cell;

use super::Refusal;
use super::deserializer::Kept;
use crate::check::Checked;
use crate::shape::Shape;
use crate::shape::applicators::Applicator;
use crate::shape::model::{Kind, Object, PartId, Rest, is_same};

/// Values further in than this are assumed to fit, which keeps the time linear.
const DEEPEST_COMPARED: usize = 4;

thread_local! {
    /// Whether a type has refused a value of its own form. serde drops that error, so nothing else can carry the news.
    static HAS_REFUSED: Cell<bool> = const { Cell::new(false) };
}

/// serde tries the variants in order, and may stop before the one that was checked.
pub(super) fn refuse_earlier_reading(value: Checked<'_>) -> Result<(), Refusal> {
    refuse_rivals(value, |members, chosen| &members[..chosen])
}

/// Runs `fill`. A type such as `Url` may refuse text that passed, and serde then goes on to the later variants.
pub(super) fn refuse_later_reading<Filled>(
    value: Checked<'_>,
    fill: impl FnOnce() -> Result<Filled, Refusal>,
) -> Result<Filled, Refusal> {
    let of_outer_value = HAS_REFUSED.replace(false);
    let filled = fill();
    let has_refused = HAS_REFUSED.replace(of_outer_value);
    if has_refused && filled.is_ok() {
        // serde reads a copy of all that is in an enum or a flattened field, so the refusal may be at any depth.
        let mut pending = vec![value];
        while let Some(value) = pending.pop() {
            refuse_rivals(value, |members, chosen| &members[chosen + 1..])?;
            pending.extend(value.children());
        }
    }
    filled
}

/// Hears that a type refused a value of its own form, whether or not serde passes that on.
pub(super) fn note_refusal() {
    HAS_REFUSED.set(true);
}

/// Runs `read`. If that finds no value to be written, its errors were no refusals.
#[cfg(feature = "derive")]
pub(crate) fn read_if_written<Own, Error>(
    read: impl FnOnce() -> Result<Option<Own>, Error>,
) -> Result<Option<Own>, Error> {
    let had_refused = HAS_REFUSED.get();
    let found = read();
    if matches!(found, Ok(None)) {
        HAS_REFUSED.set(had_refused);
    }
    found
}

/// `rivals` picks from a union's members, given the position of the one that was checked.
fn refuse_rivals(mut value: Checked<'_>, rivals: fn(&[PartId], usize) -> &[PartId]) -> Result<(), Refusal> {
    let shape = value.shape;
    while let Some((position, chosen)) = value.member() {
        if let Kind::Union(members) = &shape[value.declared].kind {
            let matters = |rival: PartId| shape[rival].has_meanings || shape[chosen.declared].has_meanings;
            let is_other_reading = |&rival: &PartId| {
                rival != chosen.declared && matters(rival) && may_fit(shape, rival, Kept::checked(value), 0)
            };
            if rivals(members, position).iter().any(is_other_reading) {
                let message = "the host could read this as another of the forms that are allowed here, \
                               and they do not grant the same";
                let token = Some(value.node().index);
                return Err(Refusal { code: "ambiguous-value", message: message.to_owned(), token });
            }
        }
        value = chosen;
    }
    Ok(())
}

/// Whether serde might take a value for the type that a part was derived from.
fn may_fit(shape: &Shape, id: PartId, value: Kept<'_>, depth: usize) -> bool {
    let node = value.node;
    match &shape[id].kind {
        _ if depth > DEEPEST_COMPARED => true,
        Kind::Any => true,
        Kind::Null => value.is_null(),
        Kind::Bool => node.as_bool().is_some(),
        Kind::Integer => node.as_f64().is_some_and(|number| number.fract() == 0.0),
        Kind::Number => node.as_f64().is_some(),
        Kind::String => node.as_str().is_some(),
        Kind::Enum(values) => values.iter().any(|(listed, _)| is_same(node, listed)),
        Kind::List(items) => {
            node.is_list() && value.items().into_iter().all(|item| may_fit(shape, *items, item, depth + 1))
        }
        Kind::Object(object) if node.is_list() => list_may_fit(shape, object, value, depth),
        Kind::Object(object) => {
            node.is_object() && has_renamed_fields(shape, id, value) && object_may_fit(shape, object, value, depth)
        }
        Kind::Tagged(tagged) if node.is_object() => {
            let written = node.get(&tagged.tag).and_then(|tag| tag.as_str());
            let mut members = tagged.members.iter();
            members.any(|(tag, member)| written == Some(tag) && may_fit(shape, *member, value, depth))
        }
        Kind::Tagged(_) | Kind::Union(_) => shape[id].members().any(|member| may_fit(shape, member, value, depth)),
    }
}

/// A required field with older names is published as "if it has none of them, it has the current one".
fn has_renamed_fields(shape: &Shape, id: PartId, value: Kept<'_>) -> bool {
    let Kind::Object(object) = &shape[id].kind else { return true };
    let is_missing = |name: &String| {
        let is_older_name = |part: PartId| shape[part].alias.as_ref().is_some_and(|alias| alias.of == *name);
        let older: Vec<&String> =
            object.fields.iter().filter(|field| is_older_name(field.part)).map(|field| &field.name).collect();
        !older.is_empty() && value.node.get(name).is_none() && older.iter().all(|key| value.node.get(key).is_none())
    };
    shape[id].also.iter().all(|applicator| match applicator {
        Applicator::If { then: None, otherwise: Some(otherwise), .. } => match &shape[*otherwise].kind {
            Kind::Object(needs) => !needs.fields.iter().any(|field| field.required && is_missing(&field.name)),
            _ => true,
        },
        _ => true,
    })
}

fn object_may_fit(shape: &Shape, object: &Object, value: Kept<'_>, depth: usize) -> bool {
    let entries = value.entries();
    let mut needed =
        object.fields.iter().filter(|field| field.required && shape[field.part].besides_null(shape).is_none());
    let has_needed = needed.all(|field| entries.iter().any(|(key, _)| key.text() == field.name));
    has_needed
        && entries.iter().all(|&(key, entry)| match (object.field(key.text()), object.rest) {
            (Some(field), _) if !field.required && entry.is_null() => true,
            (Some(field), _) => may_fit(shape, field.part, entry, depth + 1),
            (None, Rest::Open(values)) => may_fit(shape, values, entry, depth + 1),
            (None, Rest::Closed) => true,
            (None, Rest::Sealed) => false,
        })
}

/// serde also reads a struct from a list of its fields' values.
fn list_may_fit(shape: &Shape, object: &Object, value: Kept<'_>, depth: usize) -> bool {
    let items = value.items();
    let Some((written, left_out)) = object.fields.split_at_checked(items.len()) else { return false };
    object.rest.part().is_none()
        && left_out.iter().all(|field| shape[field.part].default.is_some())
        && written.iter().zip(items).all(|(field, item)| may_fit(shape, field.part, item, depth + 1))
}
