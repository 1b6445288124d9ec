//! A part's default, deprecation and meanings, as attributes.

use declarant::Shape;
use declarant::internal::Part;
use heck::ToSnakeCase;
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
                let settings = settings(&value)?;
                keeps_its_names(shape, part, &value, &settings, bearer).then(|| format!("{name}({settings})"))
            };
            let meaning = match keyword.as_str() {
                "x-power" => judged("power"),
                "x-restricts" => judged("restricts"),
                "x-narrows" if value.is_string() => plain("narrows"),
                "x-narrows" => scope(&value).map(|scope| format!("narrows({scope})")),
                "x-path" => path_meaning(&value),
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
                (_, "x-rules", _) if let Some(rule) = declared_rule(&value) => attributes.rule(rule),
                _ => attributes.rule(json_setting(&json!({ &keyword: value }))),
            }
        }
    }
    attributes
}

/// On a field, `#[meaning]` names the field's siblings; elsewhere, an object's own fields.
fn keeps_its_names(shape: &Shape, part: &Part, written: &Value, text: &str, bearer: Bearer<'_>) -> bool {
    let names_fields = text.contains('{') || ["when", "watch", "each"].iter().any(|name| written.get(name).is_some());
    let (names_siblings, tag) = if let Bearer::Field { tag } = bearer { (true, tag) } else { (false, None) };
    let is_same_object = !may_be_object(shape, part) || written.get("context").is_some() == names_siblings;
    !names_fields || (is_same_object && tag.is_none_or(|tag| !text.contains(tag)))
}

/// The settings of a power or a restriction, or `None` if one has no attribute.
fn settings(written: &Value) -> Option<String> {
    let mut all = Vec::new();
    for (name, value) in written.as_object()? {
        match (name.as_str(), value) {
            ("only", _) => return None,
            ("asks", Value::Bool(false)) => all.push("asks = false".to_owned()),
            ("context" | "asks", _) | (_, Value::Bool(false)) => {}
            (_, Value::Bool(true)) => all.push(name.clone()),
            ("implies" | "watch", Value::Array(several)) => {
                all.extend(several.iter().filter_map(Value::as_str).map(|one| format!("{name} = {}", string(one))));
            }
            ("scope", Value::Object(_)) => all.push(format!("scope({})", scope(value)?)),
            ("scopes", Value::Object(by_hole)) => {
                for (hole, value) in by_hole {
                    all.push(format!("scope(hole = {}, {})", string(hole), scope(value)?));
                }
            }
            ("each", Value::Object(pairings)) => {
                for (item, list) in pairings {
                    all.push(format!("each({})", pairing(item, list)?));
                }
            }
            ("meets", Value::Object(holes)) => {
                for (theirs, own) in holes {
                    all.push(format!("meets(power = {}, own = {})", string(theirs), expression(own)?));
                }
            }
            _ => all.push(format!("{name} = {}", expression(value)?)),
        }
    }
    Some(all.join(", "))
}

fn declared_rule(written: &Value) -> Option<String> {
    let kind = if written.get("must").is_some() { "must" } else { "names" };
    let mut settings = vec![expression(&written[kind])?];
    for (name, value) in written.as_object()?.iter().filter(|(name, _)| *name != kind) {
        match name.as_str() {
            "severity" => settings.extend((value == "warning").then(|| "warn".to_owned())),
            "where" => settings.push(format!("among = {}", expression(value)?)),
            _ => settings.push(format!("{name} = {}", expression(value)?)),
        }
    }
    Some(format!("{kind}({})", settings.join(", ")))
}

/// A built-in scope, with its options.
fn scope(written: &Value) -> Option<String> {
    let name = identifier(written.get("name").unwrap_or(written).as_str()?)?;
    let mut options = Vec::new();
    for (option, value) in written.as_object().into_iter().flatten().filter(|(option, _)| *option != "name") {
        match value {
            Value::Bool(true) => options.push(option.to_snake_case()),
            Value::Object(aliases) if option == "aliases" => {
                for (alias, means) in aliases {
                    options.push(format!("alias(name = {}, means = {})", string(alias), expression(means)?));
                }
            }
            _ => options.push(format!("{} = {}", option.to_snake_case(), expression(value)?)),
        }
    }
    Some(if options.is_empty() { name.to_owned() } else { format!("{name}({})", options.join(", ")) })
}

fn pairing(item: &str, list: &Value) -> Option<String> {
    let (item, of) = (identifier(item)?, expression(list.get("in").unwrap_or(list))?);
    Some(match list.get("absent") {
        Some(absent) => format!("{item}(of = {of}, absent = {})", expression(absent)?),
        None => format!("{item} = {of}"),
    })
}

fn identifier(name: &str) -> Option<&str> {
    let is_one_word = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    (is_one_word && syn::parse_str::<syn::Ident>(name).is_ok()).then_some(name)
}

/// The attribute for an `x-path`, such as `folder(required = false)`.
fn path_meaning(written: &Value) -> Option<String> {
    let Some(settings) = written.as_object() else { return written.as_str().map(str::to_owned) };
    let others = settings.iter().filter(|(name, _)| *name != "kind");
    let others: Vec<String> = others.map(|(name, value)| format!("{name} = {value}")).collect();
    Some(format!("{}({})", settings.get("kind")?.as_str()?, others.join(", ")))
}
