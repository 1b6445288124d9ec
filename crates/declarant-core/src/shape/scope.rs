//! A scope as a schema declares it: `"glob"`, or `{ "name": "glob", "ignoreCase": true }`.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::meanings::{each, flag, owned_text, text};
use super::model::{Kind, PartId};
use super::{Shape, ShapeError};
use crate::document::{Document, Node};
use crate::text::{did_you_mean, quoted};

/// How the values of one hole contain each other.
#[derive(Clone, Debug, PartialEq)]
pub struct ScopeDeclaration(Arc<ScopeSettings>);

#[derive(Debug, PartialEq)]
struct ScopeSettings {
    name: String,
    text: Arc<str>,
    kind: ScopeKind,
    shorthands: Shorthands,
}

/// Values that stand for patterns, under any built-in scope.
#[derive(Debug, Default, PartialEq)]
struct Shorthands {
    aliases: BTreeMap<String, Value>,
    /// What a missing value stands for.
    absent: Option<Value>,
    /// An object stands for this field of it.
    field: Option<String>,
}

/// A scope with its own options.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ScopeKind {
    Route,
    Segments,
    Prefix,
    Host,
    Subset,
    /// A value contains only itself. No schema names it.
    Exact,
    Wildcard(WildcardOptions),
    Glob(GlobOptions),
    Url(UrlOptions),
    Arguments(ArgumentsOptions),
    Ordered(OrderedOptions),
    /// A name that a host's code must supply.
    Supplied,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WildcardOptions {
    /// `?` and `[a-c]` are wildcards too.
    pub(crate) sets: bool,
    /// Only a `*` that stands alone is a wildcard.
    pub(crate) whole: bool,
    pub(crate) ignore_case: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GlobOptions {
    /// Whether a wildcard matches a dot that starts a name. Unsaid, a proof must hold either way.
    pub(crate) dotfiles: Option<bool>,
    pub(crate) ignore_case: bool,
    /// A pattern must start with `/`, `**` or a variable.
    pub(crate) rooted: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UrlOptions {
    /// What the scheme `*` stands for. If empty, every scheme.
    pub(crate) schemes: Vec<String>,
    /// `*.example.com` also matches `example.com`.
    pub(crate) bare_domain: bool,
    /// A pattern with no port matches every port.
    pub(crate) any_port: bool,
    /// Ports and paths do not count.
    pub(crate) host_only: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ArgumentsOptions {
    /// What follows a `**` is never read.
    pub(crate) stop_at_rest: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OrderedOptions {
    /// Narrowest first. If empty, the values are numbers.
    pub(crate) values: Vec<Value>,
    pub(crate) descending: bool,
}

impl ScopeDeclaration {
    /// Reads a name, or an object with `name` and options.
    pub fn read(scope: Node<'_>) -> Result<Self, ShapeError> {
        let name = if scope.is_object() { scope.get("name") } else { Some(scope) };
        let name = text(name.ok_or_else(|| ShapeError::at(scope, "a scope with options needs a `name`"))?)?;
        let mut options = Options { scope, known: vec!["name"] };
        let kind = options.kind(name)?;
        let shorthands = if kind == ScopeKind::Supplied { Shorthands::default() } else { options.shorthands()? };
        options.refuse_unknown(name)?;
        let has_options = scope.entries().count() > 1;
        let mut canonical = scope.to_value();
        canonical.sort_all_objects();
        let text = if has_options { canonical.to_string().into() } else { name.into() };
        Ok(Self(Arc::new(ScopeSettings { name: name.to_owned(), text, kind, shorthands })))
    }

    /// Reads back what [`text`](Self::text) gave. Any other text is the name of a host's own scope.
    pub fn from_text(text: &str) -> Self {
        let json = if text.starts_with('{') { text.to_owned() } else { Value::from(text).to_string() };
        let read = Document::from_json(json).ok().and_then(|document| Self::read(document.root()).ok());
        read.unwrap_or_else(|| Self::without_options(text, ScopeKind::Supplied))
    }

    /// For a hole that has no scope.
    pub(crate) fn exact() -> Self {
        Self::without_options("", ScopeKind::Exact)
    }

    fn without_options(name: &str, kind: ScopeKind) -> Self {
        Self(Arc::new(ScopeSettings {
            name: name.to_owned(),
            text: name.into(),
            kind,
            shorthands: Shorthands::default(),
        }))
    }

    /// Its name, without the options.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The bare name, or canonical JSON if it has options. Scopes with equal texts are the same scope.
    pub fn text(&self) -> &Arc<str> {
        &self.0.text
    }

    /// As a schema writes it.
    pub fn written(&self) -> Value {
        let with_options = serde_json::from_str(self.text()).ok().filter(Value::is_object);
        with_options.unwrap_or_else(|| self.name().into())
    }

    /// Whether it works without a host's code.
    pub fn is_built_in(&self) -> bool {
        self.0.kind != ScopeKind::Supplied
    }

    /// Whether it can read some value of this part.
    pub fn reads(&self, shape: &Shape, part: PartId) -> bool {
        match (&self.0.kind, &shape[part].kind) {
            (ScopeKind::Supplied | ScopeKind::Subset | ScopeKind::Exact, _) | (_, Kind::Any) => true,
            (_, Kind::Union(members)) => members.iter().any(|&member| self.reads(shape, member)),
            (_, Kind::Object(_) | Kind::Tagged(_)) => self.0.shorthands.field.is_some(),
            (ScopeKind::Arguments(_), Kind::List(items)) => Self::from_text("prefix").reads(shape, *items),
            (ScopeKind::Arguments(_), _) => false,
            (_, Kind::List(items)) => {
                // Lists may hold lists without end, and no scope reads those.
                let is_flat = !matches!(shape[*items].kind, Kind::List(_) | Kind::Union(_));
                !is_flat || self.reads(shape, *items)
            }
            (ScopeKind::Ordered(order), kind) => order.ranks_some(kind),
            (_, Kind::Enum(values)) => values.iter().any(|(value, _)| value.is_string()),
            (_, kind) => matches!(kind, Kind::String),
        }
    }

    /// What the hole is, in words that can follow "compared as".
    pub fn describe(&self) -> String {
        let words = match &self.0.kind {
            ScopeKind::Route => "a route",
            ScopeKind::Segments => "a path, with `*` for one segment",
            ScopeKind::Prefix => "a prefix",
            ScopeKind::Host => "a host name",
            ScopeKind::Subset => "a set of values",
            ScopeKind::Exact => "one value",
            ScopeKind::Wildcard(_) => "a wildcard",
            ScopeKind::Glob(_) => "a glob",
            ScopeKind::Url(options) if options.host_only => "a URL pattern, by its scheme and host",
            ScopeKind::Url(_) => "a URL pattern",
            ScopeKind::Arguments(_) => "a list of arguments, with `*` for one and `**` for any number",
            ScopeKind::Ordered(order) => return order.describe(),
            ScopeKind::Supplied => return format!("the host's own scope {}", quoted(self.name())),
        };
        words.to_owned()
    }

    pub(crate) fn kind(&self) -> &ScopeKind {
        &self.0.kind
    }

    /// Whether a request can be a text.
    pub(crate) fn takes_text(&self) -> bool {
        match &self.0.kind {
            ScopeKind::Arguments(_) => false,
            ScopeKind::Ordered(order) => !order.values.is_empty() && order.values.iter().all(Value::is_string),
            _ => true,
        }
    }

    /// Whether a request has the type of the values that were granted, whatever that is.
    pub(crate) fn compares_as_written(&self) -> bool {
        matches!(self.0.kind, ScopeKind::Exact | ScopeKind::Subset)
    }

    pub(crate) fn ranks_numbers(&self) -> bool {
        matches!(&self.0.kind, ScopeKind::Ordered(order) if order.values.is_empty())
    }

    /// What a missing value stands for.
    pub(crate) fn absent(&self) -> Option<&Value> {
        self.0.shorthands.absent.as_ref()
    }

    /// The same order over a switch that stands for one of two levels. `None` unless it ranks both.
    pub(crate) fn over_switch(&self, when_on: &str, when_off: &str) -> Option<Self> {
        let ScopeKind::Ordered(order) = &self.0.kind else { return None };
        let rank = |word: &str| order.values.iter().position(|level| level == word);
        let on_allows_more = (rank(when_on)? > rank(when_off)?) != order.descending;
        let values = [!on_allows_more, on_allows_more];
        Some(Self::from_text(&serde_json::json!({ "name": "ordered", "values": values }).to_string()))
    }

    /// What a pattern takes away from the others of its list, to a host that reads a leading `!` so.
    pub(crate) fn excluded_by<'a>(&self, pattern: &'a Value) -> Option<&'a str> {
        use ScopeKind::{Glob, Host, Prefix, Route, Segments, Url, Wildcard};
        let pattern = self.0.shorthands.field.as_ref().and_then(|field| pattern.get(field)).unwrap_or(pattern);
        let is_of_text = matches!(self.0.kind, Glob(_) | Host | Prefix | Route | Segments | Url(_) | Wildcard(_));
        pattern.as_str()?.strip_prefix('!').filter(|_| is_of_text)
    }

    /// The patterns that a value stands for, any of which may match a request.
    pub(crate) fn alternatives<'a>(&'a self, value: &'a Value) -> Vec<&'a Value> {
        let listed = |value: &'a Value, is_list_of_patterns: bool| match value {
            // To some hosts an empty list means all, so it stays a value that only itself contains.
            Value::Array(items) if is_list_of_patterns && !items.is_empty() => items.iter().collect(),
            _ => vec![value],
        };
        let Shorthands { aliases, absent, field } = &self.0.shorthands;
        let value = absent.as_ref().filter(|_| value.is_null()).unwrap_or(value);
        // With an exclusion in it, a list allows less than its items do.
        let has_exclusion = value.as_array().into_iter().flatten().any(|item| self.excluded_by(item).is_some());
        let is_one_value =
            has_exclusion || matches!(self.0.kind, ScopeKind::Arguments(_) | ScopeKind::Exact | ScopeKind::Supplied);
        let meaning_of = |pattern: &Value| match pattern {
            Value::String(name) => aliases.get(name),
            Value::Number(_) | Value::Bool(_) if !aliases.is_empty() => aliases.get(&pattern.to_string()),
            _ => None,
        };
        let patterns = listed(value, !is_one_value).into_iter();
        patterns
            .map(|pattern| field.as_ref().and_then(|field| pattern.get(field)).unwrap_or(pattern))
            .flat_map(|pattern| match meaning_of(pattern) {
                Some(meant) => listed(meant, true),
                None => vec![pattern],
            })
            .collect()
    }
}

impl Serialize for ScopeDeclaration {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.text().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ScopeDeclaration {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&str>::deserialize(deserializer).map(Self::from_text)
    }
}

impl OrderedOptions {
    fn ranks_some(&self, kind: &Kind) -> bool {
        let is_ranked = |value: &Value| self.values.contains(value) || (self.values.is_empty() && value.is_number());
        match kind {
            Kind::Enum(values) => values.iter().any(|(value, _)| is_ranked(value)),
            Kind::Integer | Kind::Number => self.values.is_empty() || self.values.iter().any(Value::is_number),
            Kind::String => self.values.iter().any(Value::is_string),
            Kind::Bool => self.values.iter().any(Value::is_boolean),
            _ => false,
        }
    }

    fn describe(&self) -> String {
        if self.values.is_empty() {
            return format!("a number, where a {} one allows more", if self.descending { "smaller" } else { "larger" });
        }
        let spelt = |value: &Value| value.as_str().map_or_else(|| quoted(&value.to_string()), quoted);
        let levels: Vec<String> = self.values.iter().map(spelt).collect();
        format!("a level: {}", levels.join(if self.descending { " > " } else { " < " }))
    }
}

/// The options of one scope. It remembers which were looked for, so that any other is refused.
struct Options<'doc> {
    scope: Node<'doc>,
    known: Vec<&'static str>,
}

impl<'doc> Options<'doc> {
    fn kind(&mut self, name: &str) -> Result<ScopeKind, ShapeError> {
        Ok(match name {
            "route" => ScopeKind::Route,
            "segments" => ScopeKind::Segments,
            "prefix" => ScopeKind::Prefix,
            "host" => ScopeKind::Host,
            "subset" => ScopeKind::Subset,
            "wildcard" => ScopeKind::Wildcard(WildcardOptions {
                sets: self.is_on("sets")?,
                whole: self.is_on("whole")?,
                ignore_case: self.is_on("ignoreCase")?,
            }),
            "glob" => ScopeKind::Glob(GlobOptions {
                dotfiles: self.get("dotfiles").map(flag).transpose()?,
                ignore_case: self.is_on("ignoreCase")?,
                rooted: self.is_on("rooted")?,
            }),
            "url" => ScopeKind::Url(UrlOptions {
                schemes: self.list("schemes", owned_text)?,
                bare_domain: self.is_on("bareDomain")?,
                any_port: self.is_on("anyPort")?,
                host_only: self.is_on("hostOnly")?,
            }),
            "arguments" => ScopeKind::Arguments(ArgumentsOptions { stop_at_rest: self.is_on("stopAtRest")? }),
            "ordered" => ScopeKind::Ordered(OrderedOptions {
                values: self.list("values", |value| Ok(value.to_value()))?,
                descending: self.is_on("descending")?,
            }),
            _ => ScopeKind::Supplied,
        })
    }

    fn get(&mut self, option: &'static str) -> Option<Node<'doc>> {
        self.known.push(option);
        self.scope.get(option)
    }

    fn is_on(&mut self, option: &'static str) -> Result<bool, ShapeError> {
        self.get(option).map_or(Ok(false), flag)
    }

    fn list<T>(
        &mut self,
        option: &'static str,
        read: impl Fn(Node<'doc>) -> Result<T, ShapeError>,
    ) -> Result<Vec<T>, ShapeError> {
        self.get(option).map_or(Ok(Vec::new()), |items| each(items, read))
    }

    fn shorthands(&mut self) -> Result<Shorthands, ShapeError> {
        Ok(Shorthands {
            aliases: self.aliases()?,
            absent: self.get("absent").map(Node::to_value),
            field: self.get("field").map(owned_text).transpose()?,
        })
    }

    fn aliases(&mut self) -> Result<BTreeMap<String, Value>, ShapeError> {
        match self.get("aliases") {
            Some(aliases) if aliases.is_object() => {
                Ok(aliases.entries().map(|(name, meant)| (name.to_owned(), meant.to_value())).collect())
            }
            Some(other) => Err(ShapeError::at(other, "expected an object that gives each alias its patterns")),
            None => Ok(BTreeMap::new()),
        }
    }

    fn refuse_unknown(&self, name: &str) -> Result<(), ShapeError> {
        let Some((option, value)) = self.scope.entries().find(|(option, _)| !self.known.contains(option)) else {
            return Ok(());
        };
        let hint = did_you_mean(option, self.known.iter().copied());
        Err(ShapeError::at(value, format!("the scope {} has no option {}{hint}", quoted(name), quoted(option))))
    }
}
