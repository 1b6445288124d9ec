//! The positions by which an entry refers to its shared tables. A schema cannot say that each leads somewhere.

use super::LockError;
use super::read::{entries, items, look_up};
use crate::document::Node;
use crate::text::quoted;

pub(super) fn check(extension: Node<'_>) -> Result<(), LockError> {
    let shared = extension.get("shared");
    let table = |name| shared.into_iter().flat_map(move |shared| items(shared, name));
    let [details, keys, lists, scopes] = ["details", "keys", "restrictions", "scopes"].map(|name| table(name).count());
    let holes_by_form: Vec<usize> = table("forms").map(|form| items(form, "holes").count()).collect();

    within(lists, items(extension, "restrictedBy"))?;
    fit_forms(&holes_by_form, table("restrictions").flat_map(Node::items))?;
    for (_, power) in entries(extension, "powers") {
        within(scopes, power.get("scope"))?;
        for (field, value) in items(power, "entries").flat_map(Node::entries) {
            match field {
                "sharedDetails" => within(details, value.items())?,
                "behind" => within(keys, value.items())?,
                "restrictedBy" => within(lists, value.items())?,
                "restrictions" => fit_forms(&[], value.items())?,
                _ => {}
            }
        }
    }
    Ok(())
}

/// A text stands for itself.
fn within<'doc>(rows: usize, references: impl IntoIterator<Item = Node<'doc>>) -> Result<(), LockError> {
    let is_good =
        |one: &Node<'_>| one.as_str().is_some() || one.as_u64().is_some_and(|position| position < rows as u64);
    references.into_iter().find(|one| !is_good(one)).map_or(Ok(()), |wrong| Err(damaged(wrong, "refers to nothing")))
}

fn fit_forms<'doc>(holes_by_form: &[usize], restrictions: impl Iterator<Item = Node<'doc>>) -> Result<(), LockError> {
    for restriction in restrictions {
        let Some(form) = restriction.get("form") else { continue };
        let holes = look_up(holes_by_form, form).ok_or_else(|| damaged(form, "refers to nothing"))?;
        if items(restriction, "values").count() != holes {
            return Err(damaged(restriction, "does not fit its form"));
        }
    }
    Ok(())
}

fn damaged(place: Node<'_>, problem: &str) -> LockError {
    LockError::Damaged(format!("{} {problem}", quoted(&place.pointer())))
}
