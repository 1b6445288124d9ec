//! The validator's errors, under the codes and in the words of the runtime's checker.

use declarant::text::{did_you_mean, quoted};
use declarant::{Mode, pointer_to};
use jsonschema::error::{TypeKind, ValidationErrorKind as Kind};
use jsonschema::{JsonType, ValidationError};
use serde_json::Value;

use crate::compile::Compiled;
use crate::meter::{self, Metered};
use crate::{limits, weight};

pub(crate) const TOO_COSTLY: &str = "schema-too-costly";
const MOST_VALUES_LISTED: usize = 12;
/// A hint compares the key with every known name, so only the first few keys get one.
const MOST_HINTS: usize = 50;

pub(crate) struct Violation {
    pub(crate) code: &'static str,
    pub(crate) pointer: String,
    pub(crate) is_at_key: bool,
    pub(crate) message: String,
}

pub(crate) fn find(compiled: &Compiled, instance: &Value, mode: Mode) -> Vec<Violation> {
    let paths = weight::of_longest_path(instance) + weight::of_longest_path(&compiled.schema);
    meter::expect_failures_of(compiled.survey.heaviest_copy + paths);
    let errors: Vec<_> = compiled.validator.iter_errors(Metered(instance)).collect();
    let mut reader = Reader { compiled, instance, mode, hints: 0 };
    let mut seen = std::collections::HashSet::new();
    let mut violations = reader.all(&errors);
    violations.retain(|violation| seen.insert((violation.pointer.clone(), violation.message.clone())));
    violations
}

struct Reader<'a> {
    compiled: &'a Compiled,
    instance: &'a Value,
    mode: Mode,
    hints: usize,
}

impl Reader<'_> {
    fn all(&mut self, errors: &[ValidationError<'_>]) -> Vec<Violation> {
        let is_unevaluated = |error: &ValidationError<'_>| matches!(error.kind(), Kind::UnevaluatedProperties { .. });
        let has_other_cause = !errors.iter().all(is_unevaluated);
        errors.iter().flat_map(|error| self.one(error, has_other_cause)).collect()
    }

    fn one(&mut self, error: &ValidationError<'_>, has_other_cause: bool) -> Vec<Violation> {
        let pointer = error.instance_path().as_str();
        let value = self.instance.pointer(pointer).unwrap_or(&Value::Null);
        let survey = &self.compiled.survey;
        let at_key =
            |code, key: &str, message| Violation { code, pointer: pointer_to(pointer, key), is_at_key: true, message };
        match error.kind() {
            Kind::AdditionalProperties { unexpected } => self.unknown_keys(error, unexpected.iter()),
            Kind::UnevaluatedProperties { unexpected } if survey.constrains_unevaluated => unexpected
                .iter()
                .map(|key| {
                    at_key("not-allowed", key, format!("the key {} is not allowed with this value", quoted(key)))
                })
                .collect(),
            // One bad value fails its whole `allOf` branch, which leaves that branch's keys unevaluated.
            Kind::UnevaluatedProperties { unexpected } => {
                let unknown = unexpected.iter().filter(|key| !has_other_cause || !survey.property_names.contains(*key));
                self.unknown_keys(error, unknown)
            }
            Kind::AnyOf { context } | Kind::OneOfNotValid { context } => self.union(pointer, context),
            Kind::PropertyNames { error: inner } => {
                let (code, message) = describe(inner, inner.instance());
                vec![at_key(code, inner.instance().as_str().unwrap_or_default(), message)]
            }
            _ => {
                let (code, message) = describe(error, value);
                vec![Violation { code, pointer: pointer.to_owned(), is_at_key: false, message }]
            }
        }
    }

    fn unknown_keys<'k>(
        &mut self,
        error: &ValidationError<'_>,
        keys: impl Iterator<Item = &'k String>,
    ) -> Vec<Violation> {
        if self.mode == Mode::Lenient {
            return Vec::new();
        }
        let object = error.schema_path().as_str().strip_suffix("/additionalProperties");
        let siblings = object.and_then(|object| self.compiled.schema.pointer(object)?["properties"].as_object());
        let violation = |key: &String| {
            self.hints += 1;
            let hint = match siblings {
                _ if self.hints > MOST_HINTS => String::new(),
                Some(known) => did_you_mean(key, known.keys().map(String::as_str)),
                None => did_you_mean(key, self.compiled.survey.property_names.iter().map(String::as_str)),
            };
            let (pointer, message) =
                (pointer_to(error.instance_path().as_str(), key), format!("unknown key {}{hint}", quoted(key)));
            Violation { code: "unknown-key", pointer, is_at_key: true, message }
        };
        keys.map(violation).collect()
    }

    /// The problems of the one branch that the author must have meant, if there is one.
    fn union(&mut self, pointer: &str, branches: &[Vec<ValidationError<'_>>]) -> Vec<Violation> {
        let is_another_kind = |error: &ValidationError<'_>| {
            let below = error.instance_path().as_str().strip_prefix(pointer).unwrap_or_default();
            match error.kind() {
                Kind::Type { .. } => below.is_empty(),
                Kind::Constant { .. } => below.matches('/').count() <= 1,
                _ => false,
            }
        };
        let likely = branches.iter().filter(|errors| !errors.is_empty() && !errors.iter().any(is_another_kind));
        let mut likely: Vec<Vec<Violation>> = likely.map(|errors| self.all(errors)).collect();
        // A branch is left without problems when all that failed it were keys that a host ignores.
        likely.sort_by_key(Vec::len);
        if likely.len() == 1 || likely.first().is_some_and(Vec::is_empty) {
            return likely.swap_remove(0);
        }
        let nearest = likely.first().and_then(|problems| problems.first());
        let nearest = nearest.map(|problem| format!("; for the nearest, {}", problem.message)).unwrap_or_default();
        let message = format!("this fits none of the {} allowed shapes{nearest}", branches.len());
        vec![Violation { code: "no-matching-shape", pointer: pointer.to_owned(), is_at_key: false, message }]
    }
}

fn describe(error: &ValidationError<'_>, value: &Value) -> (&'static str, String) {
    let size = |side: &str, limit: &u64, unit: &str| format!("must have {side} {limit} {unit}");
    let range = |side: &str, limit: &Value| ("out-of-range", format!("must be {side} {limit}, found {}", found(value)));
    let text = || quoted(value.as_str().unwrap_or_default());
    match error.kind() {
        Kind::Type { kind } => {
            let expected = match kind {
                TypeKind::Single(only) => type_name(*only).to_owned(),
                TypeKind::Multiple(several) => several.iter().map(type_name).collect::<Vec<_>>().join(" or "),
            };
            ("wrong-type", format!("expected {expected}, found {}", found(value)))
        }
        Kind::Required { property } => ("missing-field", format!("the required field {} is missing", shown(property))),
        Kind::Enum { options } => unknown_value(options.as_array().map_or(&[], Vec::as_slice), value),
        Kind::Constant { expected_value } => unknown_value(std::slice::from_ref(expected_value), value),
        Kind::MinLength { limit } => ("too-short", size("at least", limit, "characters")),
        Kind::MaxLength { limit } => ("too-long", size("at most", limit, "characters")),
        Kind::MinItems { limit } => ("too-few-items", size("at least", limit, "items")),
        Kind::MaxItems { limit } => ("too-many-items", size("at most", limit, "items")),
        Kind::AdditionalItems { limit } => ("too-many-items", size("at most", &(*limit as u64), "items")),
        Kind::UnevaluatedItems { .. } => ("too-many-items", "has items that the schema does not allow".to_owned()),
        Kind::MinProperties { limit } => ("too-few-keys", size("at least", limit, "keys")),
        Kind::MaxProperties { limit } => ("too-many-keys", size("at most", limit, "keys")),
        Kind::Contains => ("too-few-items", "must have an item that fits `contains`".to_owned()),
        Kind::MinContains { limit } => ("too-few-items", size("at least", limit, "items that fit `contains`")),
        Kind::MaxContains { limit } => ("too-many-items", size("at most", limit, "items that fit `contains`")),
        Kind::Minimum { limit } => range("at least", limit),
        Kind::Maximum { limit } => range("at most", limit),
        Kind::ExclusiveMinimum { limit } => range("above", limit),
        Kind::ExclusiveMaximum { limit } => range("below", limit),
        Kind::MultipleOf { multiple_of } => ("not-a-multiple", format!("must be a multiple of {multiple_of}")),
        Kind::Pattern { pattern } => {
            ("pattern-mismatch", format!("{} does not match the pattern {}", text(), quoted(pattern)))
        }
        Kind::Format { format } => ("format-mismatch", format!("{} is not a valid {}", text(), quoted(format))),
        Kind::UniqueItems => ("duplicate-entry", "two of the items are the same".to_owned()),
        Kind::OneOfMultipleValid { .. } => ("ambiguous-shape", "this fits several shapes, and must fit one".to_owned()),
        Kind::BacktrackLimitExceeded { .. } => {
            (TOO_COSTLY, format!("a pattern backtracks over {} times on this text", limits::BACKTRACKS))
        }
        Kind::Not { .. } | Kind::FalseSchema => ("not-allowed", format!("{} is not allowed here", found(value))),
        _ => ("schema-mismatch", error.masked_with("the value").to_string()),
    }
}

fn unknown_value(allowed: &[Value], value: &Value) -> (&'static str, String) {
    let mut listed: Vec<String> = allowed.iter().take(MOST_VALUES_LISTED).map(shown).collect();
    listed.extend(allowed.len().checked_sub(MOST_VALUES_LISTED + 1).map(|more| format!("one of {} more", more + 1)));
    let hint = value.as_str().map(|text| did_you_mean(text, allowed.iter().filter_map(Value::as_str)));
    ("unknown-value", format!("expected {}, found {}{}", listed.join(" or "), found(value), hint.unwrap_or_default()))
}

fn shown(value: &Value) -> String {
    value.as_str().map_or_else(|| quoted(&value.to_string()), quoted)
}

fn found(value: &Value) -> String {
    match value {
        Value::String(text) => format!("the string {}", quoted(text)),
        Value::Array(_) => "a list".to_owned(),
        Value::Object(_) => "an object".to_owned(),
        _ => value.to_string(),
    }
}

fn type_name(json_type: JsonType) -> &'static str {
    match json_type {
        JsonType::Array => "a list",
        JsonType::Boolean => "true or false",
        JsonType::Integer => "a whole number",
        JsonType::Null => "null",
        JsonType::Number => "a number",
        JsonType::Object => "an object",
        JsonType::String => "a string",
    }
}
