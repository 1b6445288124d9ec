//! The `type` keyword.

use super::layers::Layers;
use super::{Reader, Untyped};
use crate::document::Node;
use crate::shape::keywords::{Keyword, Keywords};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum JsonType {
    Object,
    Array,
    String,
    Number,
    Integer,
    Boolean,
    Null,
}

impl JsonType {
    /// Every value has exactly one of these.
    const ALL: [Self; 6] = [Self::Object, Self::Array, Self::String, Self::Number, Self::Boolean, Self::Null];

    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "object" => Self::Object,
            "array" => Self::Array,
            "string" => Self::String,
            "number" => Self::Number,
            "integer" => Self::Integer,
            "boolean" => Self::Boolean,
            "null" => Self::Null,
            _ => return None,
        })
    }

    pub(super) fn admits(self, value: Node<'_>) -> bool {
        match self {
            Self::Object => value.is_object(),
            Self::Array => value.is_list(),
            Self::String => value.as_str().is_some(),
            Self::Number => value.as_f64().is_some(),
            Self::Integer => value.as_f64().is_some_and(|number| number.fract() == 0.0),
            Self::Boolean => value.as_bool().is_some(),
            Self::Null => value.is_null(),
        }
    }

    /// The keywords that limit values of this type alone.
    pub(super) fn keywords(self) -> Keywords {
        match self {
            Self::Object => Keywords::OF_OBJECTS,
            Self::Array => Keywords::OF_LISTS,
            Self::String => Keywords::OF_STRINGS,
            Self::Number | Self::Integer => Keywords::OF_NUMBERS,
            Self::Boolean | Self::Null => Keywords::default(),
        }
    }

    pub(super) fn of(value: Node<'_>) -> Self {
        Self::ALL.into_iter().find(|json_type| json_type.admits(value)).unwrap_or(Self::Null)
    }

    fn shared_with(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Number, Self::Integer) | (Self::Integer, Self::Number) => Some(Self::Integer),
            _ => (self == other).then_some(self),
        }
    }
}

impl<'doc> Reader<'doc> {
    /// The types that every layer allows, or `None` if no layer names any.
    pub(super) fn stated_types(&mut self, layers: &Layers<'doc>) -> Option<Vec<JsonType>> {
        let mut allowed: Option<Vec<JsonType>> = layers.only.map(|only| vec![only]);
        for written in layers.all(Keyword::Type).map(|written| written.node) {
            let names = written.items().chain((!written.is_list()).then_some(written));
            let Some(mut named) = names.map(|name| JsonType::named(name.text())).collect::<Option<Vec<_>>>() else {
                self.refuse(written, "this is not a JSON type");
                continue;
            };
            if named.contains(&JsonType::Number) {
                named.retain(|&json_type| json_type != JsonType::Integer);
            }
            let before = allowed.unwrap_or_else(|| named.clone());
            let mut both = Vec::new();
            for shared in before.iter().flat_map(|one| named.iter().filter_map(|other| one.shared_with(*other))) {
                if !both.contains(&shared) {
                    both.push(shared);
                }
            }
            allowed = Some(both);
        }
        allowed
    }

    /// The types that need a part each, or `None` if any value will do.
    pub(super) fn types(&mut self, layers: &Layers<'doc>) -> Option<Vec<JsonType>> {
        if let Some(stated) = self.stated_types(layers) {
            return Some(stated);
        }
        let keywords = layers.keywords();
        if self.untyped == Untyped::Inferred {
            for (keyword, value) in layers.list.iter().flat_map(|layer| layer.entries()) {
                if let Some(meant) = JsonType::ALL.into_iter().find(|json_type| json_type.keywords().has(keyword)) {
                    self.refuse(value.node, "no `type` is stated, so the one that this keyword is for was assumed");
                    return Some(vec![meant]);
                }
            }
        }
        keywords.has_any(Keywords::OF_ONE_TYPE | Keyword::Check | Keyword::If).then(|| JsonType::ALL.to_vec())
    }
}
