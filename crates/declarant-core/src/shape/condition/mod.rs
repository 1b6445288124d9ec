//! When a power is held, or a rule applies: `mode in ['read', 'write'] && !(path matches '^/tmp/')`.

mod evaluate;
mod facts;
mod parse;
#[cfg(test)]
mod tests;

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ready::as_json;
use super::template::Path;
use crate::pattern::Pattern;

pub use evaluate::Operand;
pub use facts::{Claim, Fact};

/// Tests of the values near one place in a document.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    /// `a || b`.
    Any(Vec<Condition>),
    /// `a && b`.
    All(Vec<Condition>),
    /// `!a`, and `path != literal`.
    Not(Box<Condition>),
    /// One test.
    Test(Test),
}

/// One question about one value.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Test {
    /// The value that is tested.
    pub path: Path,
    /// What is asked about it.
    pub question: Question,
}

/// What a test asks about a value.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// `path`: it is there, and is not `false`, `""` or `null`.
    Present,
    /// `path exists`: it is there, whatever it is.
    Exists,
    /// `path == literal`. An absent value counts as `null`.
    Equals(#[serde(with = "as_json")] Value),
    /// `path in [literal, …]`: it equals one of them.
    In(#[serde(with = "as_json")] Vec<Value>),
    /// `path < number` and the like: it is a number, and compares so.
    Compares(Comparison, f64),
    /// `path contains literal`: it is a list with such an item.
    Contains(#[serde(with = "as_json")] Value),
    /// `path matches 'pattern'`: it is text that matches, or a list with such an item.
    Matches(Box<Pattern>),
}

/// How a number is compared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Comparison {
    /// `<`.
    Below,
    /// `<=`.
    AtMost,
    /// `>`.
    Above,
    /// `>=`.
    AtLeast,
}

impl Condition {
    /// Reads the `when` of a meaning.
    pub fn parse(source: &str) -> Result<Self, String> {
        parse::condition(source, parse::BareValue::IsField)
    }

    /// Reads a condition of a rule, in which `value` is short for `$value`.
    pub fn parse_rule(source: &str) -> Result<Self, String> {
        parse::condition(source, parse::BareValue::IsItself)
    }

    /// Every test, in the order written.
    pub fn tests(&self) -> Vec<&Test> {
        match self {
            Self::Any(parts) | Self::All(parts) => parts.iter().flat_map(Self::tests).collect(),
            Self::Not(inner) => inner.tests(),
            Self::Test(test) => vec![test],
        }
    }
}

impl Question {
    /// The literals that the value itself is compared with.
    pub fn literals(&self) -> &[Value] {
        match self {
            Self::Equals(literal) => std::slice::from_ref(literal),
            Self::In(literals) => literals,
            _ => &[],
        }
    }
}

impl Comparison {
    /// The two-character signs come first, so that a search finds `<=` before `<`.
    const ALL: [Self; 4] = [Self::AtMost, Self::AtLeast, Self::Below, Self::Above];

    fn sign(self) -> &'static str {
        match self {
            Self::Below => "<",
            Self::AtMost => "<=",
            Self::Above => ">",
            Self::AtLeast => ">=",
        }
    }
}

/// Source text that reads back as the same condition.
impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |parts: &[Self], sign: &str| {
            let texts = parts.iter().map(|part| match (self, part) {
                (_, Self::Any(_)) | (Self::All(_), Self::All(_)) => format!("({part})"),
                _ => part.to_string(),
            });
            texts.collect::<Vec<_>>().join(sign)
        };
        match self {
            Self::Any(parts) => out.write_str(&joined(parts, " || ")),
            Self::All(parts) => out.write_str(&joined(parts, " && ")),
            Self::Test(test) => write!(out, "{}{}", test.path.source, test.question),
            Self::Not(inner) => match inner.as_ref() {
                Self::Test(test) => match &test.question {
                    Question::Present => write!(out, "!{inner}"),
                    Question::Equals(literal) => write!(out, "{} != {}", test.path.source, spelt(literal)),
                    _ => write!(out, "!({inner})"),
                },
                _ => write!(out, "!({inner})"),
            },
        }
    }
}

/// What follows the path, with the space before it.
impl fmt::Display for Question {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Present => Ok(()),
            Self::Exists => out.write_str(" exists"),
            Self::Equals(literal) => write!(out, " == {}", spelt(literal)),
            Self::In(literals) => write!(out, " in [{}]", literals.iter().map(spelt).collect::<Vec<_>>().join(", ")),
            Self::Compares(comparison, bound) => write!(out, " {} {bound}", comparison.sign()),
            Self::Contains(literal) => write!(out, " contains {}", spelt(literal)),
            Self::Matches(pattern) => write!(out, " matches {}", spelt(&pattern.source().into())),
        }
    }
}

fn spelt(literal: &Value) -> String {
    match literal.as_str() {
        Some(text) if !text.contains('\'') => format!("'{text}'"),
        _ => literal.to_string(),
    }
}
