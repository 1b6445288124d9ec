//! How far a meaning reaches, as clauses for hover text and the reference page.

use declarant::Shape;
use declarant::internal::{Pairing, Part, PartId, PowerDeclaration, Reach, RestrictionDeclaration, ScopeDeclaration};
use declarant::meanings::PathKind;
use serde_json::Value;

/// The `when` of a power or a restriction, unless it only says that an empty value counts too.
pub(crate) fn condition(written: &Value) -> Option<&str> {
    written.get("when").and_then(Value::as_str).filter(|when| *when != "$value exists")
}

pub(crate) fn of_power(power: &PowerDeclaration) -> Vec<String> {
    let mut clauses = pairings_and_scopes(&power.each, &power.scopes);
    if !power.asks {
        clauses.push("it is listed, and gaining it does not ask".to_owned());
    }
    clauses
}

pub(crate) fn of_restriction(restriction: &RestrictionDeclaration) -> Vec<String> {
    let mut clauses = pairings_and_scopes(&restriction.each, &restriction.scopes);
    match restriction.reach {
        Reach::Nearest => {}
        Reach::File => clauses.push("it binds the whole file".to_owned()),
        Reach::Always => clauses.push("losing it always asks".to_owned()),
    }
    for (theirs, own) in &restriction.meets {
        clauses.push(format!("it narrows only the powers whose {} meets its {}", hole(theirs), hole(own)));
    }
    clauses
}

/// What a part's `x-path` names, as one whole sentence.
pub(crate) fn of_path(shape: &Shape, part: &Part) -> Option<String> {
    let path = part.meanings.path?;
    if std::ptr::eq(part, &shape[PartId::ROOT]) {
        return Some("Every file in the manifest's folder is part of the extension.".to_owned());
    }
    let kind = if path.kind == PathKind::Folder { "folder" } else { "file" };
    Some(format!("Names a {kind} of the extension{}.", if path.required { ", which must exist" } else { "" }))
}

/// What a part's `x-narrows` says, as one whole sentence.
pub(crate) fn of_narrowing(part: &Part) -> Option<String> {
    let scope = part.meanings.narrows.as_ref()?;
    Some(format!("It is compared as {}, so a narrower value than the approved one does not ask.", scope.describe()))
}

/// The clauses as one sentence, after a space; nothing if there are none.
pub(crate) fn sentence(clauses: &[String]) -> String {
    let joined = clauses.join("; ");
    let mut characters = joined.chars();
    match characters.next() {
        Some(first) => format!(" {}{}.", first.to_uppercase(), characters.as_str()),
        None => String::new(),
    }
}

fn pairings_and_scopes(pairings: &[Pairing], scopes: &[(String, ScopeDeclaration)]) -> Vec<String> {
    let compared = scopes.iter().map(|(name, scope)| format!("its {} is compared as {}", hole(name), scope.describe()));
    pairings.iter().map(pairing).chain(compared).collect()
}

fn pairing(Pairing { list, otherwise, .. }: &Pairing) -> String {
    let constants = format!("`{}`", otherwise.join("`, `"));
    match list {
        None => format!("there is one for each of {constants}"),
        Some(list) if otherwise.is_empty() => format!("there is one for each item of `{}`", list.source),
        Some(list) => format!("there is one for each item of `{}`, or for {constants} without that list", list.source),
    }
}

fn hole(path: &str) -> String {
    match path {
        "$value" => "value".to_owned(),
        _ => format!(
            "`{}`",
            path.strip_prefix("$value.").unwrap_or(path).trim_start_matches("../").trim_start_matches('$')
        ),
    }
}
