//! Whether a condition holds.

use serde_json::Value;

use super::{Comparison, Condition, Question};
use crate::document::Node;
use crate::shape::template::{Path, Start};

/// What a path leads to, as far as a condition looks at it.
pub trait Operand {
    /// Whether there is a value at all.
    fn exists(&self) -> bool;

    /// Whether there is a value, and it is not `false`, `""` or `null`.
    fn is_present(&self) -> bool;

    /// The text of a string.
    fn text(&self) -> Option<&str>;

    /// A canonical copy, which is `null` for an absent value.
    fn value(&self) -> Value;

    /// Whether it is a list with an item that passes the test.
    fn has_item(&self, test: &dyn Fn(&dyn Operand) -> bool) -> bool;
}

impl Condition {
    /// Whether it holds, given what each path leads to.
    pub fn holds<O: Operand>(&self, find: &impl Fn(&Path) -> O) -> bool {
        match self {
            Self::Any(parts) => parts.iter().any(|part| part.holds(find)),
            Self::All(parts) => parts.iter().all(|part| part.holds(find)),
            Self::Not(inner) => !inner.holds(find),
            Self::Test(test) => test.question.is_true_of(&find(&test.path)),
        }
    }

    /// Whether it holds at a value of a plain document, where no default is filled in.
    pub fn holds_on(&self, node: Node<'_>) -> bool {
        self.holds(&|path| follow(node, path))
    }
}

impl Question {
    #[inline]
    pub(crate) fn is_true_of(&self, operand: &impl Operand) -> bool {
        match self {
            Self::Present => operand.is_present(),
            Self::Exists => operand.exists(),
            Self::Equals(_) | Self::In(_) => self.literals().iter().any(|literal| equals(operand, literal)),
            Self::Contains(literal) => operand.has_item(&|item| equals(item, literal)),
            Self::Compares(comparison, bound) => operand.value().as_f64().is_some_and(|number| match comparison {
                Comparison::Below => number < *bound,
                Comparison::AtMost => number <= *bound,
                Comparison::Above => number > *bound,
                Comparison::AtLeast => number >= *bound,
            }),
            Self::Matches(pattern) => match operand.text() {
                Some(text) => pattern.is_match(text),
                None => operand.has_item(&|item| item.text().is_some_and(|text| pattern.is_match(text))),
            },
        }
    }
}

fn equals(operand: &(impl Operand + ?Sized), literal: &Value) -> bool {
    match literal {
        Value::String(text) => operand.text() == Some(text),
        _ => operand.value() == *literal,
    }
}

fn follow<'doc>(node: Node<'doc>, path: &Path) -> Option<Node<'doc>> {
    let mut outward = std::iter::successors(Some(node), |node| node.parent());
    let start = match path.start {
        Start::Value => Some(node),
        Start::Object(levels) => outward.filter(|node| node.is_object()).nth(levels),
        Start::Key => outward.find_map(Node::key),
        _ => None,
    };
    path.fields.iter().try_fold(start?, |node, name| node.get(name))
}

impl Operand for Option<Node<'_>> {
    fn exists(&self) -> bool {
        self.is_some()
    }

    fn is_present(&self) -> bool {
        self.is_some_and(|node| match node.as_str() {
            Some(text) => !text.is_empty(),
            None => !node.is_null() && node.as_bool() != Some(false),
        })
    }

    fn text(&self) -> Option<&str> {
        self.and_then(Node::as_str)
    }

    fn value(&self) -> Value {
        self.map_or(Value::Null, Node::to_value)
    }

    fn has_item(&self, test: &dyn Fn(&dyn Operand) -> bool) -> bool {
        self.is_some_and(|list| list.items().any(|item| test(&Some(item))))
    }
}

impl Operand for Option<&Value> {
    fn exists(&self) -> bool {
        self.is_some()
    }

    fn is_present(&self) -> bool {
        self.is_some_and(|value| !value.is_null() && *value != false && *value != "")
    }

    fn text(&self) -> Option<&str> {
        self.and_then(Value::as_str)
    }

    fn value(&self) -> Value {
        self.cloned().unwrap_or_default()
    }

    fn has_item(&self, test: &dyn Fn(&dyn Operand) -> bool) -> bool {
        self.and_then(Value::as_array).is_some_and(|items| items.iter().any(|item| test(&Some(item))))
    }
}
