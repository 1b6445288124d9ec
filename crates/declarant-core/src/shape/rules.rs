//! `x-rules`: conditions that must hold, and values that name an entry of a list.

use serde::{Deserialize, Serialize};

use super::ShapeError;
use super::condition::{Condition, Test};
use super::meanings::{Settings, owned_text, text};
use super::template::Start;
use super::written::Written;
use crate::diagnostic::Severity;
use crate::document::Node;
use crate::text::quoted;

/// A declared rule. It sees the value that it stands on, and nothing around that.
#[derive(Debug, Serialize, Deserialize)]
pub struct Rule {
    /// As it was written.
    pub written: Written,
    /// Its diagnostic's code.
    pub code: String,
    /// Its diagnostic's text, in which `{value}` is the value at [`at`](Self::at).
    pub message: String,
    /// The message for a reader of the schema, who has no value at hand.
    pub outline: String,
    /// An error binds in both modes. Only authors are given a warning.
    pub severity: Severity,
    /// What an author should do about it.
    pub help: Option<String>,
    /// Leads to the values that it is about, its subjects.
    pub each: Selector,
    /// The subjects that it applies to.
    pub when: Option<Condition>,
    /// Leads from a subject to the value that is marked.
    pub at: Selector,
    /// What must be so.
    pub demand: Demand,
    /// It can be broken only in a document that has a value for one trigger of each of these.
    pub(crate) needs: Vec<Triggers>,
    /// Whether it is only a `must` that tests the value it stands on, and so has no selector to follow.
    pub(crate) is_on_value: bool,
}

/// A set of the parts that rules wait for. In a large Shape several share a bit, which only costs time.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Triggers(u128);

impl Triggers {
    pub(crate) fn numbered(number: usize) -> Self {
        Self(1 << (number % u128::BITS as usize))
    }

    #[inline]
    pub(crate) fn add(&mut self, others: Self) {
        self.0 |= others.0;
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn overlaps(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }
}

/// What a rule asks of each subject.
#[derive(Debug, Serialize, Deserialize)]
pub enum Demand {
    /// The condition holds.
    Must(Condition),
    /// Each marked value is one of some names.
    Names(Names),
}

/// The names that a value may be.
#[derive(Debug, Serialize, Deserialize)]
pub struct Names {
    /// Leads to them from the value that the rule stands on.
    pub selector: Selector,
    /// What the entry of that name must meet.
    pub condition: Option<Condition>,
    /// Which entry that is, if several have the name.
    pub pick: Pick,
}

/// Which of several entries of one name is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pick {
    /// Whichever meets the condition.
    Any,
    /// The first.
    First,
    /// The last.
    Last,
}

/// A way to any number of values: `commands[].name`.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Selector {
    /// As it was written.
    pub source: String,
    /// With each `../`, it begins one object further out.
    pub levels_out: usize,
    /// The way down from there.
    pub steps: Vec<SelectorStep>,
}

/// One step of a selector.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum SelectorStep {
    /// A field.
    Field(String),
    /// `[]`: every item of a list, or every value of a map.
    Every,
    /// `$key`: the key of a map's value.
    Key,
}

impl Rule {
    pub(crate) fn read(rule: Node<'_>) -> Result<Self, ShapeError> {
        let known = ["code", "message", "severity", "help", "each", "when", "at", "must", "names", "where", "pick"];
        let settings = Settings::new(rule, &known)?;
        let demand = match (settings.optional("must", condition)?, settings.optional("names", selector)?) {
            (Some(must), None) if rule.get("where").or(rule.get("pick")).is_none() => Demand::Must(must),
            (Some(_), None) => return Err(ShapeError::at(rule, "`where` and `pick` belong to a rule with `names`")),
            (None, Some(selector)) => Demand::Names(Names {
                selector,
                condition: settings.optional("where", condition)?,
                pick: settings.optional("pick", pick)?.unwrap_or(Pick::Any),
            }),
            _ => return Err(ShapeError::at(rule, "a rule has either `must` or `names`")),
        };
        let message = owned_text(settings.required("message")?)?;
        let tests_the_value = |test: &&Test| test.path.start == Start::Value && test.path.fields.is_empty();
        let is_on_value = rule.get("each").or(rule.get("when")).is_none()
            && matches!(&demand, Demand::Must(must) if must.tests().iter().all(tests_the_value));
        Ok(Self {
            written: Written::of(rule),
            code: code(settings.required("code")?)?,
            outline: message.replace("{value}", "this value"),
            message,
            severity: settings.optional("severity", severity)?.unwrap_or(Severity::Error),
            help: settings.optional("help", owned_text)?,
            each: settings.optional("each", selector)?.unwrap_or_default(),
            when: settings.optional("when", condition)?,
            at: settings.optional("at", selector)?.unwrap_or_default(),
            demand,
            needs: Vec::new(),
            is_on_value,
        })
    }
}

impl Selector {
    fn parse(source: &str) -> Result<Self, String> {
        let below = source.trim_start_matches("../");
        let levels_out = (source.len() - below.len()) / "../".len();
        let mut steps = Vec::new();
        for (position, word) in below.split('.').enumerate() {
            let name = word.trim_end_matches("[]");
            match name {
                "$value" | "" if position == 0 && levels_out == 0 && !word.is_empty() => {}
                "$key" => steps.push(SelectorStep::Key),
                "" => return Err(format!("{} names no field", quoted(source))),
                _ => steps.push(SelectorStep::Field(name.to_owned())),
            }
            steps.extend(word[name.len()..].matches("[]").map(|_| SelectorStep::Every));
        }
        Ok(Self { source: source.to_owned(), levels_out, steps })
    }
}

/// A code is printed in CI annotations and typed after `explain`, so it is one plain word.
fn code(value: Node<'_>) -> Result<String, ShapeError> {
    let code = text(value)?;
    if code.is_empty() || !code.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter)) {
        return Err(ShapeError::at(value, "a code has letters, digits, `-`, `_` and `.`, such as `needs-server`"));
    }
    Ok(code.to_owned())
}

fn condition(value: Node<'_>) -> Result<Condition, ShapeError> {
    Condition::parse_rule(text(value)?).map_err(|problem| ShapeError::at(value, problem))
}

fn selector(value: Node<'_>) -> Result<Selector, ShapeError> {
    Selector::parse(text(value)?).map_err(|problem| ShapeError::at(value, problem))
}

fn severity(value: Node<'_>) -> Result<Severity, ShapeError> {
    match text(value)? {
        "error" => Ok(Severity::Error),
        "warning" => Ok(Severity::Warning),
        _ => Err(ShapeError::at(value, "expected `error` or `warning`")),
    }
}

fn pick(value: Node<'_>) -> Result<Pick, ShapeError> {
    match text(value)? {
        "first" => Ok(Pick::First),
        "last" => Ok(Pick::Last),
        _ => Err(ShapeError::at(value, "expected `first` or `last`")),
    }
}
