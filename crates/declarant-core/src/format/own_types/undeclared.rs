//! Unions that serde reads by itself, because `#[shape]` is not on their type or on one around it.
//!
//! serde copies such a value, and tries each variant on the copy. It knows no rules and passes over unknown keys.
//! Where it could end at another variant than the checker, and a meaning depends on that, the value is refused.

use std::cell::Cell;

use super::Refusal;
use super::kept::Kept;
use crate::shape::Shape;
use crate::shape::model::{Kind, Object, PartId, Rest, is_same};

/// Values further in than this are assumed to fit, which keeps the time linear.
const DEEPEST_COMPARED: usize = 4;

/// Whether serde could have gone past a marked variant, as it does when a type such as `Url` refuses text that passed.
#[derive(Clone, Copy)]
enum Doubt {
    None,
    /// The value at this token was copied, and a later variant may fit it.
    Copied(u32),
    /// Since then, something has failed.
    Failed(u32),
}

thread_local! {
    /// serde drops the error of each variant that it tries, so nothing else can carry the news.
    static DOUBT: Cell<Doubt> = const { Cell::new(Doubt::None) };
}

/// Runs `fill`, and refuses its result if serde may have gone on to a later variant.
pub(super) fn watching<Filled>(fill: impl FnOnce() -> Result<Filled, Refusal>) -> Result<Filled, Refusal> {
    let of_outer_fill = DOUBT.replace(Doubt::None);
    match (fill(), DOUBT.replace(of_outer_fill)) {
        (Ok(_), Doubt::Failed(token)) => Err(ambiguous(token)),
        (filled, _) => filled,
    }
}

/// Hears of every error, whether or not serde passes it on.
pub(super) fn note_failure() {
    if let Doubt::Copied(token) = DOUBT.get() {
        DOUBT.set(Doubt::Failed(token));
    }
}

/// Runs `read`. If that finds no value to be written, its errors were no failures.
#[cfg(feature = "derive")]
pub(crate) fn trying<Own, Error>(read: impl FnOnce() -> Result<Option<Own>, Error>) -> Result<Option<Own>, Error> {
    let before = DOUBT.get();
    let found = read();
    if matches!(found, Ok(None)) {
        DOUBT.set(before);
    }
    found
}

/// Refuses a value that serde could take for an earlier variant, and notes one that a later variant may fit.
pub(super) fn before_copy(value: &Kept<'_>) -> Result<(), Refusal> {
    let Some(whole) = value.checked else { return Ok(()) };
    let (shape, node) = (whole.shape, value.node);
    let mut union = whole;
    while let Some((position, member)) = union.member() {
        let marked = member.declared;
        // A declared enum may tell its variants apart by `equals` or `sealed`, which look like a tag in the schema.
        let is_declared = shape[marked].declared_variant().is_some();
        let is_rival = |other: PartId| {
            let matters = shape[other].has_meanings || shape[marked].has_meanings;
            let may_be_taken = || match &shape[other].kind {
                Kind::Object(_) | Kind::Tagged(_) | Kind::List(_) if is_declared => node.is_object() || node.is_list(),
                Kind::Enum(_) | Kind::Union(_) if is_declared => true,
                _ => may_fit(shape, other, &Kept::checked(whole), 0),
            };
            other != marked && matters && may_be_taken()
        };
        let has_choice = is_declared || matches!(shape[union.declared].kind, Kind::Union(_));
        if has_choice && !value.followed.borrow().contains(&marked) {
            let members = || shape[union.declared].members();
            if members().take(position).any(is_rival) {
                return Err(ambiguous(node.index));
            }
            if matches!(DOUBT.get(), Doubt::None) && members().skip(position + 1).any(is_rival) {
                DOUBT.set(Doubt::Copied(node.index));
            }
        }
        union = member;
    }
    Ok(())
}

pub(super) fn ambiguous(token: u32) -> Refusal {
    let message = "the host could read this as another of the forms that are allowed here, \
                   and they do not grant the same";
    Refusal { code: "ambiguous-value", message: message.to_owned(), token: Some(token) }
}

/// Whether serde might take a value for the type that a part was derived from.
fn may_fit(shape: &Shape, id: PartId, value: &Kept<'_>, depth: usize) -> bool {
    let node = value.node;
    match &shape[id].kind {
        _ if depth > DEEPEST_COMPARED => true,
        Kind::Any => true,
        Kind::Null => node.is_null(),
        Kind::Bool => node.as_bool().is_some(),
        Kind::Integer => node.as_f64().is_some_and(|number| number.fract() == 0.0),
        Kind::Number => node.as_f64().is_some(),
        Kind::String => node.as_str().is_some(),
        Kind::Enum(values) => values.iter().any(|(listed, _)| is_same(node, listed)),
        Kind::List(items) => node.is_list() && value.items().iter().all(|item| may_fit(shape, *items, item, depth + 1)),
        Kind::Object(object) if node.is_list() => list_may_fit(shape, object, value, depth),
        Kind::Object(object) => node.is_object() && object_may_fit(shape, object, value, depth),
        Kind::Tagged(tagged) if node.is_object() => {
            let written = node.get(&tagged.tag).and_then(|tag| tag.as_str());
            let mut members = tagged.members.iter();
            members.any(|(tag, member)| written == Some(tag) && may_fit(shape, *member, value, depth))
        }
        Kind::Tagged(_) | Kind::Union(_) => shape[id].members().any(|member| may_fit(shape, member, value, depth)),
    }
}

fn object_may_fit(shape: &Shape, object: &Object, value: &Kept<'_>, depth: usize) -> bool {
    let entries = value.entries();
    let mut needed =
        object.fields.iter().filter(|field| field.required && shape[field.part].besides_null(shape).is_none());
    let has_needed = needed.all(|field| entries.iter().any(|(key, _)| key.text() == field.name));
    has_needed
        && entries.iter().all(|(key, entry)| match (object.field(key.text()), object.rest) {
            (Some(field), _) if !field.required && entry.node.is_null() => true,
            (Some(field), _) => may_fit(shape, field.part, entry, depth + 1),
            (None, Rest::Open(values)) => may_fit(shape, values, entry, depth + 1),
            (None, Rest::Closed) => true,
            (None, Rest::Sealed) => false,
        })
}

/// serde also reads a struct from a list of its fields' values.
fn list_may_fit(shape: &Shape, object: &Object, value: &Kept<'_>, depth: usize) -> bool {
    let items = value.items();
    let Some((written, left_out)) = object.fields.split_at_checked(items.len()) else { return false };
    object.rest.part().is_none()
        && left_out.iter().all(|field| shape[field.part].default.is_some())
        && written.iter().zip(&items).all(|(field, item)| may_fit(shape, field.part, item, depth + 1))
}
