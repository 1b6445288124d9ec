//! The parts of a Shape. They form a graph, since a type may be used twice or contain itself.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::applicators::Applicator;
use super::meanings::Meanings;
use super::name_index::NameIndex;
use super::ready::{as_json, as_optional_json};
use super::rules::{Rule, Triggers};
use super::sources::{Origin, SchemaObject};
use crate::document::{Node, Payload};
use crate::pattern::Pattern;

/// A part's position in its Shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PartId(pub(crate) u32);

impl PartId {
    /// The whole document.
    pub const ROOT: Self = Self(0);

    /// For tables beside a Shape.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What may stand at one place of a document.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Part {
    /// Its structure.
    pub kind: Kind,
    /// Its limits.
    pub constraints: Vec<Constraint>,
    /// For a list, the parts of the items at its start.
    pub prefix: Vec<PartId>,
    /// For a union, what it means that several members fit.
    pub overlap: Overlap,
    /// What must hold besides.
    pub also: Vec<Applicator>,
    /// Its declared rules.
    pub rules: Vec<Rule>,
    /// What it means to the owner.
    pub meanings: Meanings,
    /// The name of its type.
    pub name: Option<String>,
    /// Its name as a member of an untagged union.
    pub variant: Option<String>,
    /// Its hover text.
    #[serde(skip)]
    pub doc: Option<String>,
    /// What to use instead, if it is deprecated.
    pub deprecated: Option<String>,
    /// What it stands for, if it is an older name.
    pub alias: Option<Alias>,
    /// What the host assumes when it is absent.
    #[serde(with = "as_optional_json")]
    pub default: Option<Value>,
    /// Whether a lenient parse drops an entry with an unknown value or tag here.
    pub tolerant: bool,
    /// Whether a power, restriction, effect or server sits here or below.
    pub(crate) has_meanings: bool,
    /// Whether a path sits here or below.
    pub(crate) has_paths: bool,
    /// Whether a number that an update may lower sits here or below.
    pub(crate) has_caps: bool,
    /// Whether it is an object that only groups settings, of which some give a power when nothing is written.
    pub(crate) is_group: bool,
    /// For an enum, its texts.
    #[serde(skip)]
    pub(crate) value_index: NameIndex,
    /// Whether a declared rule sits here or below.
    pub(crate) has_rules: bool,
    /// Its bit, if some rule waits for a value of it.
    pub(crate) trigger: Triggers,
    /// The restricted families that have a power here or below.
    pub(crate) families: Vec<Arc<str>>,
    /// Whether dropping a value here could lose a restriction on powers elsewhere.
    pub(crate) restricts_outside: bool,
    /// The outermost schema object that this was read from.
    #[serde(skip)]
    pub origin: Origin,
    /// Where each of its meanings and rules is written, with its keyword, in the order in which they were read.
    #[serde(skip)]
    pub(crate) written_at: Vec<(&'static str, Origin)>,
    /// All of them, outermost first. Only an import keeps these.
    #[serde(skip)]
    pub sources: Vec<SchemaObject>,
}

impl Part {
    /// Every part that this one applies, to its own value or to those in it.
    pub fn children(&self) -> Vec<PartId> {
        let mut children = self.below();
        children.extend(self.beside());
        children
    }

    /// The parts of its fields, entries and items.
    pub fn below(&self) -> Vec<PartId> {
        let mut below = match &self.kind {
            Kind::List(items) => self.prefix.iter().copied().chain([*items]).collect(),
            Kind::Object(object) => object.fields.iter().map(|field| field.part).chain(object.free_parts()).collect(),
            _ => Vec::new(),
        };
        below.extend(self.also.iter().filter_map(Applicator::below));
        below
    }

    /// The other parts that its own value may have to be: its members, and its branches.
    pub fn beside(&self) -> impl Iterator<Item = PartId> {
        self.members().chain(self.also.iter().flat_map(Applicator::beside))
    }

    /// The part of a list's item.
    #[inline]
    pub fn item(&self, position: usize) -> Option<PartId> {
        let Kind::List(others) = self.kind else { return None };
        Some(self.prefix.get(position).copied().unwrap_or(others))
    }

    /// Whether a value of this part is read by meanings or rules, which need the checker's marks.
    pub fn is_read(&self) -> bool {
        self.has_meanings || self.has_rules
    }

    /// For an enum, the position of a text among its values.
    #[inline]
    pub(crate) fn position_of_text(&self, text: &[u8]) -> Option<usize> {
        let Kind::Enum(values) = &self.kind else { return None };
        self.value_index.position(values, |(value, _)| value.as_str(), text)
    }

    /// Its name as `Enum::Variant`, if a host's own enum is filled by that name.
    pub fn declared_variant(&self) -> Option<&str> {
        self.variant.as_deref().filter(|name| name.contains("::"))
    }

    pub(crate) fn has_overlaps(&self) -> bool {
        !self.also.is_empty() || matches!(&self.kind, Kind::Object(object) if object.patterns.len() > 1)
    }

    /// Whether no value fits, as under the schema `false`.
    pub fn is_false(&self) -> bool {
        matches!(&self.kind, Kind::Union(members) if members.is_empty())
    }

    /// The other member of a union of one part and `null`, which Rust holds as an `Option`.
    #[inline]
    pub fn besides_null(&self, shape: &super::Shape) -> Option<PartId> {
        let Kind::Union(members) = &self.kind else { return None };
        match members[..] {
            [other, null] | [null, other] if shape[null].kind == Kind::Null => Some(other),
            _ => None,
        }
    }

    /// The alternatives of an enum or a union. Any other part has none.
    pub fn members(&self) -> impl Iterator<Item = PartId> {
        (0..).map_while(|position| match &self.kind {
            Kind::Enum(values) => values.get(position).map(|(_, part)| *part),
            Kind::Tagged(tagged) => tagged.members.get(position).map(|(_, part)| *part),
            Kind::Union(members) => members.get(position).copied(),
            _ => None,
        })
    }
}

/// `x-alias-of`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alias {
    /// The current name.
    pub of: String,
    /// Whether it is the name of an enum's value, and not of a key.
    pub is_of_value: bool,
}

/// The structure of a part.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// Any value, kept exactly.
    #[default]
    Any,
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// A string.
    String,
    /// One of some values, each with a part for its own note and meanings.
    Enum(#[serde(with = "as_json")] Vec<(Value, PartId)>),
    /// A list of one kind of item.
    List(PartId),
    /// An object or a map.
    Object(Box<Object>),
    /// Objects told apart by one field.
    Tagged(Box<Tagged>),
    /// One of some parts. With none, it is the schema `false`.
    Union(Vec<PartId>),
}

impl Kind {
    /// Whether it asks for a type, and nothing of what a value holds.
    pub(crate) fn is_leaf(&self) -> bool {
        matches!(self, Self::Any | Self::Null | Self::Bool | Self::Integer | Self::Number | Self::String)
    }
}

/// What it means that a value fits several members of a union.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Overlap {
    /// It is the first of them, as in a Rust enum.
    #[default]
    FirstCounts,
    /// It has the meanings of each, as under `anyOf`.
    AllCount,
    /// It is not valid, as under `oneOf`.
    Forbidden,
}

/// An object with named fields, free keys, or both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    /// In the order they were declared.
    pub fields: Vec<Field>,
    /// `patternProperties`, for the keys that are not fields. Every pattern that matches applies.
    pub patterns: Vec<PatternField>,
    /// What happens to other keys.
    pub rest: Rest,
    /// What every key must be.
    pub keys: Option<PartId>,
    /// Fields that other fields make necessary.
    pub requirements: Vec<Requirement>,
    pub(crate) required_count: usize,
    /// The positions of the fields that can mean something when they are not written, as by a default or a `when`.
    pub(crate) counted_when_absent: Vec<u32>,
    #[serde(skip)]
    pub(crate) index: NameIndex,
}

impl Object {
    /// One with no fields.
    pub fn with_rest(rest: Rest) -> Self {
        let (fields, patterns, requirements, counted_when_absent, index) = Default::default();
        Self { fields, patterns, rest, keys: None, requirements, required_count: 0, counted_when_absent, index }
    }

    /// Adds a field that need not be written.
    pub fn add_optional(&mut self, name: &str, part: PartId) {
        self.fields.push(Field { name: name.to_owned(), part, required: false });
        self.index.add_last(&self.fields, |field| Some(&field.name));
    }

    /// The field of this name.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.position(name.as_bytes()).map(|position| &self.fields[position])
    }

    /// Whether it has free keys only.
    pub fn is_map(&self) -> bool {
        self.fields.is_empty() && self.free_parts().next().is_some()
    }

    /// The parts that a key which is not a field may have.
    pub fn free_parts(&self) -> impl Iterator<Item = PartId> {
        self.patterns.iter().map(|field| field.part).chain(self.rest.part())
    }

    /// The part of a key that is not a field: that of the first pattern it matches, or else of the rest.
    pub fn free_part(&self, key: &str) -> Option<PartId> {
        self.patterns.iter().find(|field| field.pattern.is_match(key)).map(|field| field.part).or(self.rest.part())
    }

    #[inline(always)]
    pub(crate) fn position(&self, name: &[u8]) -> Option<usize> {
        self.index.position(&self.fields, |field| Some(&field.name), name)
    }
}

/// A named field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    /// Its key.
    pub name: String,
    /// Its value.
    pub part: PartId,
    /// Whether it must be written.
    pub required: bool,
}

/// The keys that match a pattern.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PatternField {
    /// What the keys match.
    pub pattern: Arc<Pattern>,
    /// Their values.
    pub part: PartId,
}

/// What an object does with keys that it does not name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rest {
    /// A strict check refuses them, and a lenient one ignores them.
    Closed,
    /// Both modes refuse them.
    Sealed,
    /// They are kept, with values of this part.
    Open(PartId),
}

impl Rest {
    /// The part of the kept values.
    pub fn part(self) -> Option<PartId> {
        match self {
            Self::Open(part) => Some(part),
            Self::Closed | Self::Sealed => None,
        }
    }
}

/// When one field is written, or has certain values, another must be written too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Requirement {
    /// The field that brings the requirement.
    pub trigger: String,
    /// The values that do, or `None` for all.
    #[serde(with = "as_json")]
    pub values: Option<Vec<Value>>,
    /// The field that is then required.
    pub needs: String,
}

/// A union told apart by one field, which every member has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tagged {
    /// The field's name.
    pub tag: String,
    /// Each value of the field, and the object it selects.
    pub members: Vec<(String, PartId)>,
}

/// A limit, and how much it binds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constraint {
    /// What must hold.
    pub limit: Limit,
    /// Whether a lenient parse only warns.
    pub authoring_only: bool,
}

/// One validation keyword.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    /// The least size.
    AtLeast(Size, usize),
    /// The greatest size.
    AtMost(Size, usize),
    /// `pattern`, with `patternErrorMessage`.
    Pattern(Arc<Pattern>, Option<String>),
    /// A bound on a number.
    Range(Bound, f64),
    /// A bound that is a whole number which no `f64` holds exactly.
    WholeRange(Bound, i128),
    /// `multipleOf`.
    MultipleOf(#[serde(with = "as_json")] serde_json::Number),
    /// `uniqueItems`.
    UniqueItems,
    /// `x-unique-by`.
    UniqueBy(String),
    /// A rule that the format's code supplies.
    Rule {
        /// Which keyword names it.
        keyword: RuleKeyword,
        /// The name it is registered under, and its diagnostic's code.
        name: String,
        /// Its position among the Shape's rule names.
        slot: usize,
    },
}

/// A keyword that names a rule in code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RuleKeyword {
    /// `x-check`, which the host must supply.
    Check,
    /// `format`, which is only a note if nothing supplies it.
    Format,
}

impl RuleKeyword {
    /// As a schema writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Check => "x-check",
            Self::Format => "format",
        }
    }
}

/// What a size counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Size {
    /// A string's code points.
    Length,
    /// A list's items.
    Items,
    /// An object's keys.
    Properties,
}

impl Size {
    /// The keywords of the least and the greatest size.
    pub fn keywords(self) -> [&'static str; 2] {
        match self {
            Self::Length => ["minLength", "maxLength"],
            Self::Items => ["minItems", "maxItems"],
            Self::Properties => ["minProperties", "maxProperties"],
        }
    }
}

/// One side of a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bound {
    /// `minimum`.
    AtLeast,
    /// `exclusiveMinimum`.
    Above,
    /// `maximum`.
    AtMost,
    /// `exclusiveMaximum`.
    Below,
}

impl Bound {
    /// Its keyword.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::AtLeast => "minimum",
            Self::Above => "exclusiveMinimum",
            Self::AtMost => "maximum",
            Self::Below => "exclusiveMaximum",
        }
    }

    /// Its words, to stand before a number.
    pub fn words(self) -> &'static str {
        match self {
            Self::AtLeast => "at least",
            Self::Above => "more than",
            Self::AtMost => "at most",
            Self::Below => "less than",
        }
    }

    /// Whether a value is on the right side of a limit.
    pub fn admits<T: PartialOrd>(self, value: T, limit: T) -> bool {
        match self {
            Self::AtLeast => value >= limit,
            Self::Above => value > limit,
            Self::AtMost => value <= limit,
            Self::Below => value < limit,
        }
    }
}

/// Whether a written value equals a canonical one.
#[inline]
pub(crate) fn is_same(node: Node<'_>, value: &Value) -> bool {
    match (node.payload(), value) {
        (Payload::Text { .. }, Value::String(text)) => node.bytes() == text.as_bytes(),
        (Payload::Text { .. }, _) | (_, Value::String(_)) => false,
        // A long list is not copied only to find that it is not the empty default.
        (Payload::List { .. }, _) if value.as_array().map(Vec::len) != Some(node.items().len()) => false,
        (Payload::Object { .. }, _) if value.as_object().is_none_or(|map| map.len() != node.members().len()) => false,
        _ => node.to_value() == *value,
    }
}
