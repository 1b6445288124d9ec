//! The settings that say how far a power or a restriction reaches: pairings, scopes and `meets`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::settings::Settings;
use super::{each, owned_text, template, text};
use crate::document::Node;
use crate::shape::ShapeError;
use crate::shape::scope::ScopeDeclaration;
use crate::shape::template::{Path, Start, Template};
use crate::sort::Order;
use crate::text::{did_you_mean, quoted};

/// One entry of `each`: a list whose items each give a power of their own.
#[derive(Debug, Serialize, Deserialize)]
pub struct Pairing {
    /// Templates name the item as `$name`.
    pub name: String,
    /// The list in the document, unless the items are constants.
    pub list: Option<Path>,
    /// The items when there is no list, or it is absent or `null`.
    pub otherwise: Vec<String>,
}

/// Which powers a restriction narrows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reach {
    /// Those of its family inside the nearest object that can hold that family.
    #[default]
    Nearest,
    /// Those of its family in the whole file.
    File,
    /// Also what lies beyond the file, so that it counts with no power beside it.
    Always,
}

/// Among the holes that a restriction meets: the one hole that a power's scope compares, if the scopes are equal.
pub(crate) const ANY_SUBJECT: &str = "";

/// How the values of a restriction are compared. The lock keeps it with the restriction.
#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct RestrictionForm {
    pub(crate) family: Arc<str>,
    /// The [form](Template::form) of its key.
    pub(crate) key: String,
    /// In the order of the key.
    pub(crate) holes: Vec<FormHole>,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct FormHole {
    /// Without one, values are compared for equality.
    pub(crate) scope: Option<Arc<str>>,
    /// The holes of a power that must agree with this one for the restriction to narrow it.
    pub(crate) meets: Vec<String>,
}

pub(super) type Scopes = Vec<(String, ScopeDeclaration)>;

impl Reach {
    pub(super) fn read(value: Node<'_>) -> Result<Self, ShapeError> {
        match text(value)? {
            "nearest" => Ok(Self::Nearest),
            "file" => Ok(Self::File),
            "always" => Ok(Self::Always),
            _ => Err(ShapeError::at(value, "a restriction's reach is `nearest`, `file` or `always`")),
        }
    }
}

impl Pairing {
    pub(super) fn read_all(value: Node<'_>) -> Result<Vec<Self>, ShapeError> {
        named(value)?.map(|(name, source)| Self::read(name, source)).collect()
    }

    fn read(name: &str, source: Node<'_>) -> Result<Self, ShapeError> {
        let is_usable = Path::parse(&format!("${name}"))
            .is_ok_and(|path| path.start == Start::Paired && path.fields == [name] && !name.is_empty());
        if !is_usable {
            let problem = "cannot name an item; use one word that is unlike `value`, `key` and `document`";
            return Err(ShapeError::at(source, format!("{} {problem}", quoted(name))));
        }
        let (list, otherwise) = if source.is_list() {
            (None, each(source, owned_text)?)
        } else if source.is_object() {
            let settings = Settings::new(source, &["in", "absent"])?;
            (Some(template(settings.required("in")?, Path::parse)?), settings.list("absent", owned_text)?)
        } else {
            (Some(template(source, Path::parse)?), Vec::new())
        };
        Ok(Self { name: name.to_owned(), list, otherwise })
    }
}

/// Reads `scope` or `scopes`, in the order of the key's holes.
pub(super) fn read_scopes(settings: &Settings<'_>, key: &Template) -> Result<Scopes, ShapeError> {
    match (settings.optional("scope", Ok)?, settings.optional("scopes", Ok)?) {
        (None, None) => Ok(Vec::new()),
        (Some(_), Some(scopes)) => Err(ShapeError::at(scopes, "write `scope` or `scopes`, not both")),
        (Some(scope), None) => match key.paths().last() {
            Some(last) => Ok(vec![(last.source.clone(), ScopeDeclaration::read(scope)?)]),
            None => Err(ShapeError::at(scope, "a scope compares the last hole of the key, and this key has none")),
        },
        (None, Some(scopes)) if key.has_choices() => {
            Err(ShapeError::at(scopes, "`scopes` needs a key with no choices"))
        }
        (None, Some(scopes)) => {
            let mut by_position = Vec::new();
            for (hole, scope) in named(scopes)? {
                by_position.push((position_of(hole, key, scope)?, hole.to_owned(), built_in(scope)?));
            }
            by_position.order_by_key(|(position, ..)| *position);
            Ok(by_position.into_iter().map(|(_, hole, scope)| (hole, scope)).collect())
        }
    }
}

/// If the key ends in a choice between two levels of its scope, makes that a scope over the choice's test.
pub(super) fn rank_final_choice(key: &Template, scopes: &mut Scopes) -> bool {
    let (Some((present, absent)), [(_, scope)]) = (key.final_choice(), &mut scopes[..]) else { return false };
    let Some(ranked) = scope.over_switch(present, absent) else { return false };
    *scope = ranked;
    true
}

/// One text for all the scopes of a key. What was approved under another text was approved for something else.
pub(super) fn scope_text(scopes: &Scopes) -> Option<Arc<str>> {
    let texts: Vec<&str> = scopes.iter().map(|(_, scope)| &**scope.text()).collect();
    (!texts.is_empty()).then(|| texts.join(" & ").into())
}

/// Reads `meets`: a power's hole, then the restriction's own.
pub(super) fn read_meets(value: Node<'_>, key: &Template) -> Result<Vec<(String, String)>, ShapeError> {
    let pair = |(theirs, own): (&str, Node<'_>)| {
        template(own, Path::parse)?;
        position_of(text(own)?, key, own).map_err(|error| ShapeError {
            message: format!("{}; `meets` leads from a power's hole to one of this restriction's own", error.message),
            ..error
        })?;
        Ok((theirs.to_owned(), owned_text(own)?))
    };
    named(value)?.map(pair).collect()
}

pub(super) fn built_in(value: Node<'_>) -> Result<ScopeDeclaration, ShapeError> {
    let scope = ScopeDeclaration::read(value)?;
    if scope.is_built_in() {
        Ok(scope)
    } else {
        Err(ShapeError::at(
            value,
            format!("only a built-in scope can stand here, and {} is none", quoted(scope.name())),
        ))
    }
}

fn position_of(hole: &str, key: &Template, blamed: Node<'_>) -> Result<usize, ShapeError> {
    let holes = key.hole_names();
    holes.iter().position(|known| *known == hole).ok_or_else(|| {
        ShapeError::at(blamed, format!("the key has no hole {}{}", quoted(hole), did_you_mean(hole, holes.clone())))
    })
}

fn named(value: Node<'_>) -> Result<impl Iterator<Item = (&str, Node<'_>)>, ShapeError> {
    if value.is_object() { Ok(value.entries()) } else { Err(ShapeError::at(value, "expected an object")) }
}
