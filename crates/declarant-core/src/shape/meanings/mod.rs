//! The `x-` keywords that say what a field means, and how they are read.

mod judged;
mod level;
mod path;
mod reach;
mod settings;

use serde::{Deserialize, Serialize};

use super::ShapeError;
use super::scope::ScopeDeclaration;
use super::template::Template;
use crate::document::Node;
pub(crate) use judged::Holding;
pub use judged::{PowerDeclaration, RestrictionDeclaration};
pub use level::Level;
pub use path::{PathDeclaration, PathKind};
pub(crate) use reach::{ANY_SUBJECT, FormHole, RestrictionForm};
pub use reach::{Pairing, Reach};
pub(super) use settings::Settings;

/// Everything that one part says to the owner.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Meanings {
    /// `x-power`.
    pub powers: Vec<PowerDeclaration>,
    /// `x-restricts`.
    pub restrictions: Vec<RestrictionDeclaration>,
    /// `x-effect`.
    pub effects: Vec<String>,
    /// `x-mints-server`.
    pub mints_server: Option<Mint>,
    /// `x-cosmetic`.
    pub cosmetic: bool,
    /// `x-narrows`.
    pub narrows: Option<ScopeDeclaration>,
    /// `x-set` and `x-first-match`.
    pub order: Order,
    /// `x-identity`.
    pub identity: Option<Template>,
    /// `x-path`.
    pub path: Option<PathDeclaration>,
}

/// Where a minted server's id comes from.
#[derive(Debug, Serialize, Deserialize)]
pub struct Mint {
    /// Without one, the entry's `id` field.
    pub id: Option<Template>,
}

/// What the order of a list's items means.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// It may matter.
    #[default]
    Ordered,
    /// It does not matter.
    Set {
        /// A field that names each item. Items that share a name keep their order.
        by: Option<String>,
    },
    /// The first item that matches a request takes it.
    FirstMatch {
        /// A list field: two items with nothing in common there never overlap.
        apart_by: Option<String>,
    },
}

/// Which object the field names of a meaning refer to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Context {
    /// The value itself if it is an object, and otherwise the object around it.
    #[default]
    Nearest,
    /// Always the object around it.
    Parent,
}

impl Meanings {
    /// Reads one keyword, and says whether it was a meaning.
    pub(super) fn read(&mut self, keyword: &str, value: Node<'_>) -> Result<bool, ShapeError> {
        match keyword {
            "x-power" => self.powers.extend(each(value, PowerDeclaration::read)?),
            "x-restricts" => self.restrictions.extend(each(value, RestrictionDeclaration::read)?),
            "x-effect" => self.effects.extend(each(value, owned_text)?),
            "x-cosmetic" => self.cosmetic |= flag(value)?,
            "x-narrows" if self.narrows.is_none() => self.narrows = Some(ScopeDeclaration::read(value)?),
            "x-identity" => self.identity = Some(template(value, Template::parse_key)?),
            "x-path" => self.path = Some(PathDeclaration::read(value)?),
            "x-mints-server" | "x-set" | "x-first-match" if value.as_bool() == Some(false) => {}
            "x-mints-server" => {
                self.mints_server = Some(Mint { id: true_or(value, |id| template(id, Template::parse))? })
            }
            "x-set" => self.order = Order::Set { by: true_or(value, owned_text)? },
            "x-first-match" => self.order = Order::FirstMatch { apart_by: true_or(value, owned_text)? },
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Whether a walk of a document has anything to report here.
    pub fn says_something(&self) -> bool {
        self.is_judged() || !self.effects.is_empty() || self.mints_server.is_some() || self.path.is_some()
    }

    /// When each power and restriction here is held.
    pub(crate) fn holdings(&self) -> impl Iterator<Item = Holding<'_>> {
        let restrictions = self.restrictions.iter().map(RestrictionDeclaration::holding);
        self.powers.iter().map(PowerDeclaration::holding).chain(restrictions)
    }

    /// Whether a value here is a power or a restriction, and so no detail of the power around it.
    pub fn is_judged(&self) -> bool {
        !self.powers.is_empty() || !self.restrictions.is_empty()
    }
}

/// Reads one value or a list of them.
pub(super) fn each<'doc, T>(
    value: Node<'doc>,
    read: impl Fn(Node<'doc>) -> Result<T, ShapeError>,
) -> Result<Vec<T>, ShapeError> {
    if value.is_list() { value.items().map(read).collect() } else { read(value).map(|one| vec![one]) }
}

pub(super) fn text(value: Node<'_>) -> Result<&str, ShapeError> {
    value.as_str().ok_or_else(|| ShapeError::at(value, "expected a string"))
}

pub(super) fn owned_text(value: Node<'_>) -> Result<String, ShapeError> {
    text(value).map(str::to_owned)
}

pub(super) fn flag(value: Node<'_>) -> Result<bool, ShapeError> {
    value.as_bool().ok_or_else(|| ShapeError::at(value, "expected true or false"))
}

fn true_or<T>(value: Node<'_>, read: impl Fn(Node<'_>) -> Result<T, ShapeError>) -> Result<Option<T>, ShapeError> {
    value.as_bool().map_or_else(|| read(value).map(Some), |_| Ok(None))
}

fn template<T>(value: Node<'_>, parse: fn(&str) -> Result<T, String>) -> Result<T, ShapeError> {
    parse(text(value)?).map_err(|problem| ShapeError::at(value, problem))
}
