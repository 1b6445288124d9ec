//! The JSON Schema of a random format.

use serde_json::{Map, Value, json};

use super::kinds::Kind;
use super::model::{Carrier, ComparedBy, Container, Field, Model, Placing, Role};
use crate::support::{closed, list_of, with};

pub fn schema(model: &Model) -> Value {
    let mut root = object_of(model, &model.top);
    root["properties"]["sections"] = list_of(object_of(model, &model.section));
    root
}

fn object_of(model: &Model, fields: &[Field]) -> Value {
    let mut properties = json!({ "env": { "type": "string" }, "extra": {} });
    for field in fields {
        let family = &model.families[field.family];
        let entry = match field.role {
            Role::Job { lead } => job(field, family.last, lead),
            Role::Routes => route(field, family.last),
            Role::Grant { .. } | Role::Deny { .. } => entry(model, field),
        };
        properties[&field.name] = match field.container {
            Container::Single => entry,
            Container::SingleWithDefault => with(entry, "default", family.last.values().remove(0)),
            Container::NullableWithDefault => {
                json!({ "anyOf": [with(entry, "default", family.last.values().remove(0)), { "type": "null" }] })
            }
            Container::List => with(list_of(entry), "x-first-match", (field.role == Role::Routes).into()),
            Container::Map => json!({ "type": "object", "additionalProperties": entry }),
        };
        if let Some(first) = family.first.filter(|_| field.carrier == Carrier::Paired) {
            properties[format!("{}For", field.name)] = list_of(first.schema());
        }
    }
    closed(properties)
}

fn job(field: &Field, kind: Kind, lead: &str) -> Value {
    let implies = format!("f{}:{lead}{{targets}}", field.family);
    let job = closed(json!({ "targets": { "anyOf": [kind.schema(), list_of(kind.schema())] } }));
    with(job, "x-power", json!({ "key": field.name, "sentence": "", "implies": implies }))
}

fn route(field: &Field, kind: Kind) -> Value {
    let mut power = json!({ "key": format!("{}:{{b}}", field.name), "sentence": "", "pinned": true });
    if let Some(scope) = kind.scope() {
        power["scope"] = scope;
    }
    with(closed(json!({ "b": kind.schema(), "confirm": { "type": "boolean" } })), "x-power", power)
}

fn entry(model: &Model, field: &Field) -> Value {
    let family = &model.families[field.family];
    let value = match field.carrier {
        Carrier::Plain | Carrier::Keyed | Carrier::Paired => family.last.schema(),
        Carrier::Grouped => json!({ "type": "string", "pattern": "^(?<a>[^=]*)=(?<b>.*)$" }),
        Carrier::Object => {
            let mut properties = json!({
                "a": family.first.unwrap_or(Kind::Exact).schema(),
                "b": family.last.schema(),
                "on": { "type": "boolean", "default": true },
                "command": { "type": "string" },
                "note": { "type": "string", "x-cosmetic": true }
            });
            if matches!(field.role, Role::Grant { .. }) {
                properties["not"] = list_of(with(family.last.schema(), "x-restricts", own_deny(model, field)));
            }
            closed(properties)
        }
    };
    let (keyword, meaning) = meaning(model, field);
    match field.placing {
        Placing::OnTheValue => with(value, keyword, meaning),
        Placing::UnderAllOf => with(value, "allOf", json!([{ keyword: meaning }])),
        Placing::UnderThen => {
            with(with(value, "if", json!({ "not": { "const": 7 } })), "then", json!({ keyword: meaning }))
        }
    }
}

fn own_deny(model: &Model, field: &Field) -> Value {
    let (family, name) = (&model.families[field.family], format!("f{}", field.family));
    let mut deny =
        json!({ "key": format!("not-{name}:{}", hole("$value", family.last)), "sentence": "", "family": name });
    if let Some(scope) = family.last.scope().filter(|_| family.is_written_short) {
        deny["scope"] = scope;
    }
    deny
}

fn meaning(model: &Model, field: &Field) -> (&'static str, Value) {
    let (family, name) = (&model.families[field.family], format!("f{}", field.family));
    let (first, last) = hole_names(field.carrier);
    let first_hole = family.first.map(|kind| hole(first, kind) + ":").unwrap_or_default();
    let key = format!("{name}:{first_hole}{}", hole(last, family.last));
    let mut meaning = json!({ "key": key, "sentence": "", "family": name });
    match (model.scoped_holes(field), family.last.scope()) {
        ((false, false), _) => {}
        ((false, true), Some(scope)) if family.is_written_short => meaning["scope"] = scope,
        _ => {
            let scopes = [(first, family.first.and_then(Kind::scope)), (last, family.last.scope())];
            meaning["scopes"] = scopes.into_iter().filter_map(|(hole, scope)| Some((hole, scope?))).collect();
        }
    }
    match (field.carrier, family.first) {
        (Carrier::Object, _) => meaning["when"] = "on".into(),
        (Carrier::Paired, Some(kind)) => {
            meaning["each"] = json!({ "a": { "in": format!("{}For", field.name), "absent": kind.values()[0] } });
        }
        _ => {}
    }
    if let Role::Deny { compared_by, reach } = field.role {
        meaning["key"] = format!("no-{key}").into();
        meaning["reach"] = reach.into();
        if compared_by == ComparedBy::Meeting {
            meaning["meets"] = meets(model, field).into();
        }
        return ("x-restricts", meaning);
    }
    if let Role::Grant { is_optional, is_quiet } = field.role {
        meaning["optional"] = is_optional.into();
        meaning["asks"] = (!is_quiet).into();
    }
    if family.is_pinned {
        meaning["pinned"] = true.into();
        meaning["watch"] = if field.carrier == Carrier::Object { "../env" } else { "env" }.into();
    }
    if let Some(implied) = family.implies {
        meaning["implies"] = format!("f{implied}:{{{last}}}").into();
    }
    if family.has_always && family.is_one_text() {
        meaning["always"] = format!("{name}:{}", family.last.values()[0].as_str().unwrap()).into();
    }
    ("x-power", meaning)
}

/// Each hole of each grant of the family, with the deny's hole at the same position.
fn meets(model: &Model, deny: &Field) -> Map<String, Value> {
    let own = hole_names(deny.carrier);
    let mut meets = Map::new();
    for grant in model.fields().filter(|field| field.family == deny.family && matches!(field.role, Role::Grant { .. }))
    {
        let theirs = hole_names(grant.carrier);
        meets.insert(theirs.1.to_owned(), own.1.into());
        if model.families[deny.family].first.is_some() {
            meets.insert(theirs.0.to_owned(), own.0.into());
        }
    }
    meets
}

fn hole_names(carrier: Carrier) -> (&'static str, &'static str) {
    match carrier {
        Carrier::Plain | Carrier::Keyed => ("$key", "$value"),
        Carrier::Object => ("a", "b"),
        Carrier::Grouped => ("$value.a", "$value.b"),
        Carrier::Paired => ("$a", "$value"),
    }
}

/// A list is joined by spaces, so that different lists give one key.
fn hole(name: &str, kind: Kind) -> String {
    if kind.is_list() { format!("{{{name}| }}") } else { format!("{{{name}}}") }
}
