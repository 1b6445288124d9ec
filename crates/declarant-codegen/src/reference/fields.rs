//! A table for each type of a format.

use declarant::internal::{Bound, Constraint, Kind, Limit, Object, Order, PartId, Rest, Size};

use super::section;
use crate::declared::DeclaredShape;
use crate::prose::cell;
use crate::types::Names;

pub(super) fn describe(page: &mut String, names: &Names<'_>, declared: &DeclaredShape) {
    let shape = names.shape;
    let doc = |id: PartId| shape[id].doc.clone().unwrap_or_default();
    let formerly = |older: &[String]| {
        if older.is_empty() { String::new() } else { format!(" Older names: `{}`.", older.join("`, `")) }
    };
    let variant_doc = |id: PartId| doc(id) + &formerly(declared.aliases.of_variant(&shape[id]));
    for named in &names.types {
        let part = &shape[named.part];
        let own_doc = part.name.as_ref().and_then(|name| declared.type_docs.get(name));
        let mut heading = format!("### {}\n\n{}", named.name, cell(own_doc.map_or("", String::as_str)));
        match &part.kind {
            Kind::Object(object) => {
                if object.rest == Rest::Sealed {
                    heading.push_str(" Unknown keys are refused, even at run time.");
                }
                let fields = object.fields.iter().filter(|field| Some(&field.name) != named.tag.as_ref());
                let rows = fields.map(|field| {
                    vec![
                        format!("`{}`{}", field.name, if field.required { " (required)" } else { "" }),
                        type_words(names, field.part),
                        doc(field.part)
                            + &remarks(names, object, &field.name, field.part)
                            + &formerly(declared.aliases.of_field(&shape[field.part])),
                    ]
                });
                let rest = object
                    .rest
                    .part()
                    .map(|values| vec!["any other key".to_owned(), type_words(names, values), "Kept.".to_owned()]);
                section(page, &heading, &["Field", "Type", "Meaning"], rows.chain(rest).collect());
            }
            Kind::Enum(values) => section(
                page,
                &heading,
                &["Value", "Meaning"],
                values
                    .iter()
                    .map(|(value, id)| vec![format!("`{}`", value.as_str().unwrap_or_default()), variant_doc(*id)])
                    .collect(),
            ),
            Kind::Tagged(tagged) => {
                let rows = tagged
                    .members
                    .iter()
                    .map(|(value, id)| vec![format!("`{value}`"), type_words(names, *id), variant_doc(*id)]);
                section(page, &heading, &[&format!("`{}`", tagged.tag), "Fields", "Meaning"], rows.collect());
            }
            _ => section(
                page,
                &heading,
                &["The first that fits", "Meaning"],
                part.members().map(|id| vec![type_words(names, id), variant_doc(id)]).collect(),
            ),
        }
    }
}

fn type_words(names: &Names<'_>, id: PartId) -> String {
    let part = &names.shape[id];
    let base = match (names.of(id), &part.kind) {
        (Some(named), _) => named.name.clone(),
        (_, Kind::Any) => "any".to_owned(),
        (_, Kind::Null) => "null".to_owned(),
        (_, Kind::Bool) => "boolean".to_owned(),
        (_, Kind::Integer) => "integer".to_owned(),
        (_, Kind::Number) => "number".to_owned(),
        (_, Kind::String) => "string".to_owned(),
        (_, Kind::Enum(values)) => {
            values.iter().map(|(value, _)| format!("`{value}`")).collect::<Vec<_>>().join(" or ")
        }
        (_, Kind::List(items)) => format!(
            "{} of {}",
            if matches!(part.meanings.order, Order::Set { .. }) { "set" } else { "list" },
            type_words(names, *items)
        ),
        (_, Kind::Object(object)) => {
            let keys = object.keys.map(|keys| format!(" from {}", type_words(names, keys))).unwrap_or_default();
            format!("map{keys} to {}", object.rest.part().map(|values| type_words(names, values)).unwrap_or_default())
        }
        (_, Kind::Tagged(_) | Kind::Union(_)) => {
            part.members().map(|member| type_words(names, member)).collect::<Vec<_>>().join(" or ")
        }
    };
    let telling = part.constraints.iter().filter(|one| !part.constraints.iter().any(|other| is_stricter(other, one)));
    let limits: Vec<String> = telling.map(limit_words).collect();
    match (&part.kind, limits.is_empty()) {
        (_, true) => base,
        (Kind::List(_), _) => format!("{base}; {}", limits.join(", ")),
        _ => format!("{base} ({})", limits.join(", ")),
    }
}

/// An unsigned type brings a minimum of its own, which says nothing beside a higher one.
fn is_stricter(one: &Constraint, other: &Constraint) -> bool {
    match (&one.limit, &other.limit) {
        (Limit::Range(Bound::AtLeast, higher), Limit::Range(Bound::AtLeast, lower)) => {
            higher > lower && !one.authoring_only
        }
        _ => false,
    }
}

fn limit_words(Constraint { limit, authoring_only }: &Constraint) -> String {
    let unit = |size: &Size| ["characters", "items", "keys"][*size as usize];
    let words = match limit {
        Limit::AtLeast(_, 1) => "not empty".to_owned(),
        Limit::AtLeast(size, least) => format!("at least {least} {}", unit(size)),
        Limit::AtMost(size, most) => format!("at most {most} {}", unit(size)),
        Limit::Pattern(pattern, _) => format!("`{}`", pattern.source()),
        Limit::Range(bound, limit) => format!("{} {limit}", bound.words()),
        Limit::WholeRange(bound, limit) => format!("{} {limit}", bound.words()),
        Limit::MultipleOf(step) => format!("a multiple of {step}"),
        Limit::UniqueItems => "distinct".to_owned(),
        Limit::UniqueBy(field) => format!("distinct `{field}`"),
        Limit::Rule { name, .. } => format!("rule `{name}`"),
    };
    if *authoring_only { format!("{words} for authors") } else { words }
}

fn remarks(names: &Names<'_>, object: &Object, name: &str, id: PartId) -> String {
    let part = &names.shape[id];
    let requirements =
        object.requirements.iter().filter(|requirement| requirement.trigger == name).map(|requirement| {
            let values =
                requirement.values.iter().flatten().map(|value| format!("`{value}`")).collect::<Vec<_>>().join(" or ");
            format!(" Needs `{}`{}{values}.", requirement.needs, if values.is_empty() { "" } else { " when it is " })
        });
    let others = [
        part.default.as_ref().map(|default| format!(" Default: `{default}`.")),
        part.deprecated.as_ref().map(|message| format!(" Deprecated: {message}")),
        part.meanings.cosmetic.then(|| " Cosmetic.".to_owned()),
    ];
    requirements.chain(others.into_iter().flatten()).collect()
}
