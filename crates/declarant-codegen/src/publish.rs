//! The authoring schema: draft-07, spelt so that editors show the right help.

use declarant::Shape;
use declarant::internal::{
    Bound, Constraint, Field, Kind, Limit, Meanings, Object, Order, Part, PartId, PathDeclaration, Requirement, Rest,
    Tagged,
};
use serde_json::{Map, Value, json};

use crate::aliases::{self, Aliases};
use crate::declared::DeclaredShape;
use crate::outputs::NOTICE;
use crate::restate::restated;
use crate::types::Names;
use crate::{Declaration, Error, prose, snippets};

/// Whole numbers stop where JavaScript's do, so that each fits its Rust type and every reader agrees.
pub(crate) const SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

type Keywords = Map<String, Value>;

pub(crate) fn generate(format: &Declaration, declared: &DeclaredShape) -> Result<String, Error> {
    let shape = &declared.shape;
    let names = Names::new(shape, &format.name).map_err(|problem| format.mistake(problem))?;
    let mut publisher = Publisher { shape, aliases: &declared.aliases, names, definitions: Map::new() };
    let mut schema = keywords(
        json!({ "$schema": "http://json-schema.org/draft-07/schema#", "$id": format.url, "$comment": NOTICE }),
    );
    schema.extend(declared.format_keywords.clone());
    schema.extend(publisher.described(PartId::ROOT));
    if !shape.effect_order().is_empty() {
        schema.insert("x-effects".to_owned(), shape.effect_order().into());
    }
    if !publisher.definitions.is_empty() {
        publisher.definitions.sort_keys();
        schema.insert("definitions".to_owned(), publisher.definitions.into());
    }
    let text = format!("{:#}\n", Value::Object(schema));
    // Hosts read the published schema, so it has to be a Shape too.
    Shape::from_schema(&text).map_err(|error| format.mistake(format!("its schema cannot be read back: {error}")))?;
    Ok(text)
}

struct Publisher<'a> {
    shape: &'a Shape,
    aliases: &'a Aliases,
    names: Names<'a>,
    definitions: Keywords,
}

impl Publisher<'_> {
    fn described(&mut self, id: PartId) -> Keywords {
        let hover = prose::hover(self.shape, id);
        let mut schema = hover
            .map(|text| keywords(json!({ "description": text, "markdownDescription": prose::markdown(&text) })))
            .unwrap_or_default();
        schema.extend(self.undescribed(id));
        schema
    }

    /// An item of a list, or a value of a map.
    fn entry(&mut self, id: PartId) -> Keywords {
        let mut schema = self.described(id);
        let snippets = snippets::of_entry(self.shape, id);
        if !snippets.is_empty() {
            schema.insert("defaultSnippets".to_owned(), snippets.into());
        }
        schema
    }

    /// In an editor, the text of a definition or of a union's member would hide the field's own.
    fn undescribed(&mut self, id: PartId) -> Keywords {
        let part = &self.shape[id];
        let mut schema = match self.names.shared(id).filter(|_| !matches!(part.kind, Kind::Enum(_))) {
            Some(name) => {
                if !self.definitions.contains_key(&name) {
                    self.definitions.insert(name.clone(), Value::Null);
                    self.definitions[&name] = self.structure(part).into();
                }
                keywords(json!({ "allOf": [{ "$ref": format!("#/definitions/{name}") }] }))
            }
            None => self.structure(part),
        };
        add_constraints(&mut schema, part);
        add_restatements(&mut schema, self.shape, part);
        schema.extend(notes(self.shape, part));
        schema
    }

    fn structure(&mut self, part: &Part) -> Keywords {
        keywords(match &part.kind {
            Kind::Any => json!({}),
            Kind::Null => json!({ "type": "null" }),
            Kind::Bool => json!({ "type": "boolean" }),
            Kind::Integer => json!({ "type": "integer" }),
            Kind::Number => json!({ "type": "number" }),
            Kind::String => json!({ "type": "string" }),
            Kind::Enum(values) => {
                let mut schema = self.listed(values.iter().map(|(value, id)| (value.clone(), *id)).collect());
                let notes = values
                    .iter()
                    .filter_map(|(value, id)| Some((value.as_str()?, notes(self.shape, &self.shape[*id]))));
                let notes: Keywords = notes
                    .filter(|(_, notes)| !notes.is_empty())
                    .map(|(value, notes)| (value.to_owned(), notes.into()))
                    .collect();
                if !notes.is_empty() {
                    schema["x-values"] = notes.into();
                }
                for (value, id) in values {
                    // Beside variants with data, each variant without any is an enum of one value.
                    let mut older = self.aliases.of_variant(&self.shape[*id]);
                    if older.is_empty() {
                        older = self.aliases.of_variant(part);
                    }
                    aliases::add_values(&mut schema, value.as_str().unwrap_or_default(), older);
                }
                schema
            }
            Kind::List(items) => json!({ "type": "array", "items": self.entry(*items) }),
            Kind::Object(object) => self.object(object),
            Kind::Tagged(tagged) => self.tagged(tagged),
            Kind::Union(members) => self.union(members),
        })
    }

    /// Under a plain `anyOf`, a value has the meanings of every member that it fits. Named variants say that only the
    /// first counts, as in the Rust enum.
    fn union(&mut self, members: &[PartId]) -> Value {
        let shape = self.shape;
        let order_matters = members.iter().any(|&member| shape[member].is_read());
        json!({ "anyOf": members.iter().map(|&member| self.member(member, order_matters)).collect::<Vec<_>>() })
    }

    fn member(&mut self, id: PartId, order_matters: bool) -> Keywords {
        let (part, mut schema) = (&self.shape[id], self.undescribed(id));
        if let Some(variant) = if order_matters { part.variant.as_deref() } else { part.declared_variant() } {
            schema.insert("x-variant".to_owned(), variant.into());
        }
        schema
    }

    fn object(&mut self, Object { fields, rest, keys, requirements, .. }: &Object) -> Value {
        let mut schema = json!({ "type": "object" });
        if !fields.is_empty() {
            schema["properties"] = fields.iter().map(|field| (&field.name, self.described(field.part))).collect();
        }
        let older_keys = |field: &Field| self.aliases.of_field(&self.shape[field.part]);
        let mut layers = Vec::new();
        for one in requirements {
            let needed = fields.iter().find(|field| field.name == one.needs);
            layers.push(aliases::unless_written(needed.map_or(&[], older_keys), requirement(one)));
        }
        for field in fields {
            layers.extend(aliases::add_keys(&mut schema, field, older_keys(field)));
        }
        let required: Vec<&str> = fields
            .iter()
            .filter(|field| field.required && older_keys(field).is_empty())
            .map(|field| field.name.as_str())
            .collect();
        if !required.is_empty() {
            schema["required"] = required.into();
        }
        match rest.part().map(|values| self.entry(values)) {
            Some(values) if values.is_empty() => {}
            values => schema["additionalProperties"] = values.map_or(false.into(), Value::from),
        }
        if *rest == Rest::Sealed {
            schema["x-sealed"] = true.into();
        }
        if let Some(keys) = keys {
            schema["propertyNames"] = self.undescribed(*keys).into();
        }
        if !layers.is_empty() {
            schema["allOf"] = layers.into();
        }
        schema
    }

    /// With `oneOf`, an editor would answer a wrong tag by naming one arbitrary member.
    fn tagged(&mut self, Tagged { tag, members }: &Tagged) -> Value {
        let text = "Says which kind of entry this is, and so which other fields it takes.";
        let mut tags = keywords(json!({ "description": text, "markdownDescription": text }));
        tags.extend(keywords(self.listed(members.iter().map(|(value, id)| (value.as_str().into(), *id)).collect())));
        let mut tags = Value::from(tags);
        for (value, id) in members {
            aliases::add_values(&mut tags, value, self.aliases.of_variant(&self.shape[*id]));
        }
        let branches = members.iter().map(|(value, id)| json!({ "if": { "properties": { tag: { "const": value } }, "required": [tag] }, "then": self.member(*id, false) }));
        json!({ "type": "object", "properties": { tag: tags }, "required": [tag], "allOf": branches.collect::<Value>() })
    }

    fn listed(&self, values: Vec<(Value, PartId)>) -> Value {
        let (values, notes): (Vec<Value>, Vec<String>) =
            values.into_iter().map(|(value, id)| (value, prose::hover(self.shape, id).unwrap_or_default())).unzip();
        let mut schema = json!({ "enum": values });
        if notes.iter().any(|note| !note.is_empty()) {
            schema["markdownEnumDescriptions"] = notes.iter().map(|note| prose::markdown(note)).collect();
        }
        schema
    }
}

/// What a part says besides its structure, its limits and its text.
pub(crate) fn notes(shape: &Shape, part: &Part) -> Keywords {
    let Meanings { powers, restrictions, effects, mints_server, cosmetic, narrows, order, identity, path } =
        &part.meanings;
    let judged = |written: &Value| {
        let mut written = keywords(written.clone());
        // Only an object has fields of its own that a hole could mean.
        if !may_be_object(shape, part) {
            written.shift_remove("context");
        }
        let mut ordered: Keywords =
            ["key", "sentence"].iter().filter_map(|first| written.shift_remove_entry(*first)).collect();
        ordered.extend(written);
        Value::from(ordered)
    };
    let text_or_true = |text: Option<&str>| text.map_or(true.into(), Value::from);
    let order = match order {
        Order::Ordered => ("", None),
        Order::Set { by } => ("x-set", Some(text_or_true(by.as_deref()))),
        Order::FirstMatch { apart_by } => ("x-first-match", Some(text_or_true(apart_by.as_deref()))),
    };
    let notes = [
        ("default", part.default.clone()),
        (
            "deprecationMessage",
            part.deprecated.as_deref().map(|message| if message.is_empty() { "Deprecated." } else { message }.into()),
        ),
        ("x-power", one_or_list(powers.iter().map(|power| judged(&power.written)))),
        ("x-restricts", one_or_list(restrictions.iter().map(|restriction| judged(&restriction.written)))),
        ("x-effect", one_or_list(effects.iter().map(|effect| effect.as_str().into()))),
        ("x-mints-server", mints_server.as_ref().map(|mint| text_or_true(mint.id.as_ref().map(|id| id.source())))),
        ("x-cosmetic", cosmetic.then_some(true.into())),
        ("x-narrows", narrows.as_ref().map(|scope| scope.written())),
        ("x-identity", identity.as_ref().map(|template| template.source().into())),
        ("x-path", path.map(PathDeclaration::written)),
        ("x-rules", (!part.rules.is_empty()).then(|| part.rules.iter().map(|rule| rule.written.clone()).collect())),
        ("x-tolerant", part.tolerant.then_some(true.into())),
        order,
    ];
    notes.into_iter().filter_map(|(keyword, value)| Some((keyword.to_owned(), value?))).collect()
}

pub(crate) fn requirement(Requirement { trigger, values, needs }: &Requirement) -> Value {
    match values {
        None => json!({ "dependencies": { trigger: [needs] } }),
        Some(values) => {
            json!({ "if": { "properties": { trigger: { "enum": values } }, "required": [trigger] }, "then": { "required": [needs] } })
        }
    }
}

fn add_restatements(schema: &mut Keywords, shape: &Shape, part: &Part) {
    for restatement in part.rules.iter().filter_map(|rule| restated(shape, part, rule)) {
        if let Value::Array(layers) = schema.entry("allOf").or_insert(json!([])) {
            layers.push(restatement);
        }
    }
}

fn add_constraints(schema: &mut Keywords, part: &Part) {
    let mut constraints = part.constraints.clone();
    if part.kind == Kind::Integer {
        let safe = [(Bound::AtLeast, -SAFE_INTEGER), (Bound::AtMost, SAFE_INTEGER)];
        constraints
            .extend(safe.map(|(bound, limit)| Constraint { limit: Limit::Range(bound, limit), authoring_only: false }));
    }
    for (position, Constraint { limit, authoring_only }) in constraints.iter().enumerate() {
        let outranks = |(other_position, other): (usize, &Constraint)| {
            !other.authoring_only
                && other_position != position
                && implies(&other.limit, limit)
                && (other_position < position || !implies(limit, &other.limit))
        };
        if constraints.iter().enumerate().any(outranks) {
            continue;
        }
        let mut own = limit_keywords(limit);
        if *authoring_only {
            own.insert("x-authoring-only".to_owned(), true.into());
        }
        if *authoring_only || own.keys().any(|keyword| schema.contains_key(keyword)) {
            schema
                .entry("allOf")
                .or_insert(json!([]))
                .as_array_mut()
                .into_iter()
                .for_each(|layers| layers.push(own.clone().into()));
        } else {
            schema.extend(own);
        }
    }
}

/// Whether every value within one limit is within the other, so that authors get one error.
fn implies(tight: &Limit, loose: &Limit) -> bool {
    let is_lower = |bound| matches!(bound, Bound::AtLeast | Bound::Above);
    match (tight, loose) {
        (Limit::AtLeast(size, tight), Limit::AtLeast(same, loose)) => size == same && tight >= loose,
        (Limit::AtMost(size, tight), Limit::AtMost(same, loose)) => size == same && tight <= loose,
        (Limit::Range(bound, tight), Limit::Range(other, loose)) => {
            is_lower(*bound) == is_lower(*other) && other.admits(*tight, *loose)
        }
        (Limit::Range(..), Limit::WholeRange(other, loose)) => implies(tight, &Limit::Range(*other, *loose as f64)),
        _ => false,
    }
}

fn limit_keywords(limit: &Limit) -> Keywords {
    keywords(match limit {
        Limit::AtLeast(size, least) => json!({ size.keywords()[0]: least }),
        Limit::AtMost(size, most) => json!({ size.keywords()[1]: most }),
        Limit::Pattern(pattern, None) => json!({ "pattern": pattern.source() }),
        Limit::Pattern(pattern, Some(advice)) => json!({ "pattern": pattern.source(), "patternErrorMessage": advice }),
        Limit::Range(bound, limit) => json!({ bound.keyword(): number(*limit) }),
        Limit::WholeRange(bound, limit) => json!({ bound.keyword(): serde_json::Number::from_i128(*limit) }),
        Limit::MultipleOf(step) => json!({ "multipleOf": step }),
        Limit::UniqueItems => json!({ "uniqueItems": true }),
        Limit::UniqueBy(field) => json!({ "x-unique-by": field }),
        Limit::Rule { keyword, name, .. } => json!({ keyword.name(): name }),
    })
}

/// A whole number without its `.0`.
pub(crate) fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() <= SAFE_INTEGER { (value as i64).into() } else { value.into() }
}

pub(crate) fn may_be_object(shape: &Shape, part: &Part) -> bool {
    matches!(part.kind, Kind::Object(_)) || part.members().any(|member| may_be_object(shape, &shape[member]))
}

fn one_or_list(values: impl Iterator<Item = Value>) -> Option<Value> {
    let mut values: Vec<Value> = values.collect();
    if values.len() > 1 { Some(values.into()) } else { values.pop() }
}

fn keywords(object: Value) -> Keywords {
    if let Value::Object(keywords) = object { keywords } else { Keywords::new() }
}
