//! The format of one entry alone, cut from the manifest's ready Shape so that the module needs no schema reader.

use std::mem;

use declarant::Shape;
use declarant::internal::{Kind, PartId};
use declarant_intentic::{internal, types};
use wasm_bindgen::prelude::*;
use wasm_format::{Format, Refusal};

/// The format of one entry of a contribution point, or for `field`, of one field of a card's form.
#[wasm_bindgen]
pub fn entry_format(point: &str) -> Result<Format, Refusal> {
    let shape = shape_of(point).ok_or_else(|| Refusal::new("invalid-argument", "there is no such point"))?;
    Ok(match point {
        "capabilities" => Format::new(internal::card_format(declarant::Format::new(shape))),
        "watchKinds" => Format::new(internal::watch_kind_format(declarant::Format::new(shape))),
        _ => Format::new(internal::entry_format::<()>(declarant::Format::new(shape))),
    })
}

fn shape_of(point: &str) -> Option<Shape> {
    let path: &[&str] =
        if point == "field" { &["contributes", "capabilities", "fields"] } else { &["contributes", point] };
    let mut shape = types::shape();
    let entry = path.iter().try_fold(PartId::ROOT, |part, name| entry_under(&shape, part, name))?;
    // No entry holds another of its kind, so nothing in reach refers to the place that it leaves.
    shape[PartId::ROOT] = mem::take(&mut shape[entry]);
    // A server can be named after its extension, which an entry alone does not have.
    for part in shape.parts().map(|(part, _)| part).collect::<Vec<_>>() {
        shape[part].meanings.mints_server = None;
    }
    Some(shape)
}

/// The part of a field's items if it is a list, or else of its value.
fn entry_under(shape: &Shape, holder: PartId, name: &str) -> Option<PartId> {
    match &shape[holder].kind {
        Kind::Object(object) => {
            let field = object.field(name)?.part;
            Some(if let Kind::List(items) = shape[field].kind { items } else { field })
        }
        Kind::Tagged(tagged) => tagged.members.iter().find_map(|(_, member)| entry_under(shape, *member, name)),
        _ => None,
    }
}
