//! A part's default, deprecation and meanings, as attributes.

use declarant::Shape;
use declarant::internal::Part;
use serde_json::{Map, Value, json};

use super::attributes::Attributes;
use super::spelling::{expression, json_setting, string};
use crate::publish::may_be_object;

/// What the attributes will stand on, which decides what a meaning's field names refer to.
#[derive(Clone, Copy)]
pub(super) enum Bearer<'a> {
    /// A field, of a struct that leaves this tag to its enum.
    Field {
        tag: Option<&'a str>,
    },
    Root,
    Other,
}

/// `notes` are the part's, as they are published. What no attribute can say exactly stays JSON.
pub(super) fn attributes(shape: &Shape, part: &Part, notes: Map<String, Value>, bearer: Bearer<'_>) -> Attributes {
    let mut attributes = Attributes::default();
    for (keyword, value) in notes {
        let values = match value {
            Value::Array(several) if keyword != "default" => several,
            one => vec![one],
        };
        for value in values {
            let plain = |name: &str| match &value {
                Value::Bool(true) => Some(name.to_owned()),
                _ => Some(format!("{name} = {}", expression(&value)?)),
            };
            let judged = |name: &str| {
                keeps_its_names(shape, part, &value, bearer).then(|| format!("{name}({})", settings(&value)))
            };
            let meaning = match keyword.as_str() {
                "x-power" => judged("power"),
                "x-restricts" => judged("restricts"),
                "x-identity" if matches!(bearer, Bearer::Root) => plain("identity"),
                "x-effect" | "x-mints-server" | "x-cosmetic" | "x-set" | "x-first-match" => {
                    plain(&keyword["x-".len()..].replace('-', "_"))
                }
                _ => None,
            };
            match (meaning, keyword.as_str(), expression(&value)) {
                (Some(meaning), ..) => attributes.meaning(meaning),
                (_, "default", Some(value)) => attributes.rule(format!("default = {value}")),
                (_, "deprecationMessage", Some(message)) => attributes.rule(format!("deprecated = {message}")),
                _ => attributes.rule(json_setting(&json!({ &keyword: value }))),
            }
        }
    }
    attributes
}

/// On a field, `#[meaning]` names the field's siblings; elsewhere, an object's own fields.
fn keeps_its_names(shape: &Shape, part: &Part, written: &Value, bearer: Bearer<'_>) -> bool {
    let text = settings(written);
    let names_fields = text.contains('{') || written.get("when").is_some() || written.get("watch").is_some();
    let (names_siblings, tag) = if let Bearer::Field { tag } = bearer { (true, tag) } else { (false, None) };
    let is_same_object = !may_be_object(shape, part) || written.get("context").is_some() == names_siblings;
    !names_fields || (is_same_object && tag.is_none_or(|tag| !text.contains(tag)))
}

fn settings(written: &Value) -> String {
    let all = written.as_object().into_iter().flatten().flat_map(|(name, value)| match (name.as_str(), value) {
        ("context", _) | (_, Value::Bool(false)) => Vec::new(),
        (_, Value::Bool(true)) => vec![name.clone()],
        ("implies" | "watch", Value::Array(several)) => {
            several.iter().filter_map(Value::as_str).map(|one| format!("{name} = {}", string(one))).collect()
        }
        _ => expression(value).map(|value| format!("{name} = {value}")).into_iter().collect(),
    });
    all.collect::<Vec<_>>().join(", ")
}
