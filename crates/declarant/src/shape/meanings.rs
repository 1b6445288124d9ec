//! The `x-` keywords that say what a field means, and how they are read.

use std::sync::Arc;

use serde_json::Value;

use super::ShapeError;
use super::condition::Condition;
use super::scope::ScopeDeclaration;
use super::template::{Path, Template};
use crate::document::Node;
use crate::text::{did_you_mean, quoted};

/// Everything that one part says to the owner.
#[derive(Debug, Default)]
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
    /// `x-set` and `x-first-match`.
    pub order: Order,
    /// `x-identity`.
    pub identity: Option<Template>,
}

/// Where a minted server's id comes from.
#[derive(Debug)]
pub struct Mint {
    /// Without one, the entry's `id` field.
    pub id: Option<Template>,
}

/// What the order of a list's items means.
#[derive(Clone, Debug, Default, PartialEq)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Context {
    /// The value itself if it is an object, and otherwise the object around it.
    #[default]
    Nearest,
    /// Always the object around it.
    Parent,
}

/// One `x-power`.
#[derive(Debug)]
pub struct PowerDeclaration {
    /// The keyword's value, as it is published.
    pub written: Value,
    /// What identifies the power.
    pub key: Template,
    /// What the owner reads.
    pub sentence: Template,
    /// Where its field names are looked up.
    pub context: Context,
    /// The name it shares with others, or else its key template.
    pub family: Arc<str>,
    /// How one power of the family contains another.
    pub scope: Option<Arc<str>>,
    /// Whether a change asks again.
    pub pinned: bool,
    /// Whether it is granted only by name.
    pub optional: bool,
    /// The keys that come with it.
    pub implies: Vec<Template>,
    /// The keys of this declaration that every manifest has without asking.
    pub always: Vec<String>,
    /// Fields outside its node that are part of its details.
    pub watch: Vec<Path>,
    /// When it is held, if not by its presence.
    pub when: Option<Condition>,
}

/// One `x-restricts`.
#[derive(Debug)]
pub struct RestrictionDeclaration {
    /// The keyword's value, as it is published.
    pub written: Value,
    /// What identifies the restriction.
    pub key: Template,
    /// What the owner reads.
    pub sentence: Template,
    /// Where its field names are looked up.
    pub context: Context,
    /// The family whose powers it narrows.
    pub family: Arc<str>,
    /// When it is held, if not by its presence.
    pub when: Option<Condition>,
}

impl Meanings {
    /// Reads one keyword, and says whether it was a meaning.
    pub(super) fn read(&mut self, keyword: &str, value: Node<'_>) -> Result<bool, ShapeError> {
        match keyword {
            "x-power" => self.powers.extend(each(value, PowerDeclaration::read)?),
            "x-restricts" => self.restrictions.extend(each(value, RestrictionDeclaration::read)?),
            "x-effect" => self.effects.extend(each(value, owned_text)?),
            "x-cosmetic" => self.cosmetic |= flag(value)?,
            "x-identity" => self.identity = Some(template(value, Template::parse_key)?),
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
    pub(crate) fn says_something(&self) -> bool {
        self.is_judged() || !self.effects.is_empty() || self.mints_server.is_some()
    }

    /// Whether a value here is a power or a restriction, and so no detail of the power around it.
    pub fn is_judged(&self) -> bool {
        !self.powers.is_empty() || !self.restrictions.is_empty()
    }
}

impl PowerDeclaration {
    fn read(power: Node<'_>) -> Result<Self, ShapeError> {
        let known = [
            "key", "sentence", "context", "family", "scope", "pinned", "optional", "implies", "always", "watch", "when",
        ];
        let settings = Settings::new(power, &known)?;
        let key = template(settings.required("key")?, Template::parse_key)?;
        let always = settings.list("always", |granted| {
            let granted_key = owned_text(granted)?;
            let fits = key.capture(&granted_key).is_some();
            fits.then_some(granted_key)
                .ok_or_else(|| ShapeError::at(granted, format!("this is no key of {}", quoted(key.source()))))
        })?;
        let scope = settings.optional("scope", ScopeDeclaration::read)?;
        if scope.is_some() && key.paths().is_empty() {
            return Err(ShapeError::at(power, "a scope compares the last hole of the key, and this key has none"));
        }
        Ok(Self {
            written: power.to_value(),
            sentence: template(settings.required("sentence")?, Template::parse)?,
            context: settings.context()?,
            family: settings.optional("family", text)?.unwrap_or(key.source()).into(),
            scope: scope.map(|scope| Arc::clone(scope.text())),
            pinned: settings.optional("pinned", flag)?.unwrap_or(false),
            optional: settings.optional("optional", flag)?.unwrap_or(false),
            implies: settings.list("implies", |implied| template(implied, Template::parse_key))?,
            watch: settings.list("watch", |path| template(path, Path::parse))?,
            when: settings.optional("when", |when| template(when, Condition::parse))?,
            always,
            key,
        })
    }

    /// Every field that it reads to make its key and sentence, or to decide whether it is held.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        let templates = [&self.key, &self.sentence].into_iter().chain(&self.implies);
        templates.flat_map(Template::paths).chain(&self.watch).chain(self.condition_paths())
    }

    /// The fields that decide whether it is held.
    pub fn condition_paths(&self) -> impl Iterator<Item = &Path> {
        self.when.iter().flat_map(Condition::tests).map(|test| &test.path)
    }
}

impl RestrictionDeclaration {
    fn read(restriction: Node<'_>) -> Result<Self, ShapeError> {
        let settings = Settings::new(restriction, &["key", "sentence", "context", "family", "when"])?;
        Ok(Self {
            written: restriction.to_value(),
            key: template(settings.required("key")?, Template::parse_key)?,
            sentence: template(settings.required("sentence")?, Template::parse)?,
            context: settings.context()?,
            family: text(settings.required("family")?)?.into(),
            when: settings.optional("when", |when| template(when, Condition::parse))?,
        })
    }
}

/// An object of named settings, none of them misspelt.
struct Settings<'doc>(Node<'doc>);

impl<'doc> Settings<'doc> {
    fn new(object: Node<'doc>, known: &[&str]) -> Result<Self, ShapeError> {
        match object.entries().find(|(name, _)| !known.contains(name)) {
            Some((name, value)) => Err(ShapeError::at(
                value,
                format!("unknown setting {}{}", quoted(name), did_you_mean(name, known.iter().copied())),
            )),
            None => Ok(Self(object)),
        }
    }

    fn required(&self, name: &str) -> Result<Node<'doc>, ShapeError> {
        self.0.get(name).ok_or_else(|| ShapeError::at(self.0, format!("expected an object with `{name}`")))
    }

    fn optional<T>(
        &self,
        name: &str,
        read: impl Fn(Node<'doc>) -> Result<T, ShapeError>,
    ) -> Result<Option<T>, ShapeError> {
        self.0.get(name).map(read).transpose()
    }

    fn list<T>(&self, name: &str, read: impl Fn(Node<'doc>) -> Result<T, ShapeError>) -> Result<Vec<T>, ShapeError> {
        self.0.get(name).map_or(Ok(Vec::new()), |value| each(value, read))
    }

    fn context(&self) -> Result<Context, ShapeError> {
        let read = |value: Node<'_>| match text(value)? {
            "parent" => Ok(Context::Parent),
            _ => Err(ShapeError::at(value, "the only context to name is `parent`")),
        };
        Ok(self.optional("context", read)?.unwrap_or_default())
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
