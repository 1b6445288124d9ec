//! `#[rule(..)]` and `#[meaning(..)]` attributes, and the rules for a part's limits.

use declarant::Shape;
use declarant::internal::{Bound, Constraint, Kind, Limit, Part, RuleKeyword, Size};
use serde_json::{Value, json};

use super::spelling::{expression, json_setting, string};
use crate::publish::{self, SAFE_INTEGER};

/// Past this many characters, further settings get an attribute of their own.
const WIDTH: usize = 90;
/// It holds for a whole attribute.
const AUTHORING_ONLY: &str = "authoring_only";
/// The generator adds these itself.
const OF_EVERY_INTEGER: [Limit; 2] =
    [Limit::Range(Bound::AtLeast, -SAFE_INTEGER), Limit::Range(Bound::AtMost, SAFE_INTEGER)];

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Attributes {
    /// The settings of each `#[rule(..)]`.
    rules: Vec<Vec<String>>,
    meanings: Vec<String>,
}

impl Attributes {
    /// What a part demands that its Rust type does not.
    pub(super) fn of_limits(shape: &Shape, part: &Part) -> Self {
        let mut attributes = Self::default();
        for Constraint { limit, authoring_only } in &part.constraints {
            match setting(limit) {
                _ if part.kind == Kind::Integer && OF_EVERY_INTEGER.contains(limit) => {}
                setting if *authoring_only => attributes.rules.push(vec![AUTHORING_ONLY.to_owned(), setting]),
                setting => attributes.rule(setting),
            }
        }
        Self::of_values(shape, part).into_iter().for_each(|setting| attributes.rule(setting));
        attributes
    }

    /// For listed values that no Rust enum stands for.
    fn of_values(shape: &Shape, part: &Part) -> Option<String> {
        let only = |value: &Value| match expression(value) {
            Some(value) => format!("equals = {value}"),
            None => json_setting(&json!({ "const": value })),
        };
        let values = match &part.kind {
            Kind::Null => return Some(only(&Value::Null)),
            Kind::Enum(values) => values.as_slice(),
            Kind::Union(_) | Kind::Tagged(_) if part.members().next().is_none() => &[],
            _ => return None,
        };
        let members = values.iter().map(|(value, id)| {
            let mut member = publish::notes(shape, &shape[*id]);
            member.extend(shape[*id].doc.clone().map(|doc| ("description".to_owned(), doc.into())));
            member.shift_insert(0, "const".to_owned(), value.clone());
            member
        });
        let members: Vec<_> = members.collect();
        Some(match values {
            _ if members.iter().any(|member| member.len() > 1) => json_setting(&json!({ "oneOf": members })),
            [(value, _)] => only(value),
            _ => json_setting(&json!({ "enum": values.iter().map(|(value, _)| value).collect::<Vec<_>>() })),
        })
    }

    /// What a part demands besides being a value of the struct or enum that it has.
    pub(super) fn of_typed(shape: &Shape, part: &Part) -> Self {
        if matches!(part.kind, Kind::Object(_)) { Self::of_limits(shape, part) } else { Self::default() }
    }

    pub(super) fn rule(&mut self, setting: String) {
        let name = |setting: &str| setting.split([' ', '(']).next().unwrap_or_default().to_owned();
        let has_room = |group: &&mut Vec<String>| {
            group.iter().all(|other| other != AUTHORING_ONLY && name(other) != name(&setting))
                && group.iter().chain([&setting]).map(|one| one.len() + ", ".len()).sum::<usize>() <= WIDTH
        };
        match self.rules.last_mut().filter(has_room) {
            Some(group) => group.push(setting),
            None => self.rules.push(vec![setting]),
        }
    }

    pub(super) fn meaning(&mut self, setting: String) {
        self.meanings.push(setting);
    }

    pub(super) fn add(&mut self, other: Self) {
        for group in other.rules {
            if group.iter().any(|setting| setting == AUTHORING_ONLY) {
                self.rules.push(group);
            } else {
                group.into_iter().for_each(|setting| self.rule(setting));
            }
        }
        self.meanings.extend(other.meanings);
    }

    /// Adds the attributes of this value's `items`, `values` or `keys`.
    pub(super) fn add_within(&mut self, what: &str, inner: Self) {
        inner.rules.iter().for_each(|group| self.rule(format!("{what}({})", group.join(", "))));
        self.meanings.extend(inner.meanings.iter().map(|setting| format!("{what}({setting})")));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.meanings.is_empty()
    }

    /// Whether each rule is for one type of value, and so says nothing of `null`.
    pub(super) fn leaves_null_alone(&self) -> bool {
        self.rules.iter().flatten().all(|setting| !setting.starts_with("json") && !setting.starts_with("equals"))
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        let rules = self.rules.iter().map(|group| format!("#[rule({})]", group.join(", ")));
        rules.chain(self.meanings.iter().map(|setting| format!("#[meaning({setting})]")))
    }
}

fn setting(limit: &Limit) -> String {
    let number = |name: &str, value: Value| format!("{name} = {}", expression(&value).unwrap_or_default());
    let unit = |size: &Size| match size {
        Size::Length => "length",
        Size::Items => "items",
        Size::Properties => "keys",
    };
    match limit {
        Limit::AtLeast(size, least) => number(&format!("min_{}", unit(size)), (*least).into()),
        Limit::AtMost(size, most) => number(&format!("max_{}", unit(size)), (*most).into()),
        Limit::Pattern(pattern, None) => format!("pattern = {}", string(pattern.source())),
        Limit::Pattern(pattern, Some(advice)) => {
            format!("pattern = {}, advice = {}", string(pattern.source()), string(advice))
        }
        Limit::Range(Bound::Above, edge) => number("above", publish::number(*edge)),
        Limit::Range(Bound::Below, edge) => number("below", publish::number(*edge)),
        Limit::Range(bound, edge) => number(bound.keyword(), publish::number(*edge)),
        Limit::WholeRange(bound, edge) => setting(&Limit::Range(*bound, *edge as f64)),
        Limit::MultipleOf(step) => format!("json = {}", string(&format!("{{\"multipleOf\": {step}}}"))),
        Limit::UniqueItems => "unique".to_owned(),
        Limit::UniqueBy(field) => format!("unique_by = {}", string(field)),
        Limit::Rule { keyword: RuleKeyword::Format, name, .. } => format!("format = {}", string(name)),
        Limit::Rule { name, .. } => format!("check = {}", string(name)),
    }
}
