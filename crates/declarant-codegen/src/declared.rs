//! From what `schemars` derived to a Shape.

use std::collections::{HashMap, HashSet};

use declarant::formats::SchemaFiles;
use declarant::internal::derive::LAYERS;
use declarant::internal::{Kind, Part, is_one_declaration};
use declarant::lint::{Examined, Field};
use declarant::{Document, Shape, ShapeError};
use serde_json::{Map, Value};

use crate::aliases::Aliases;
use crate::types::Named;
use crate::{Declaration, Error, serde_forms};

/// A format's Shape, with what only its source knows.
pub(crate) struct DeclaredShape {
    pub(crate) shape: Shape,
    pub(crate) aliases: Aliases,
    /// What a change to each field does.
    pub(crate) fields: Vec<Field>,
    /// Meanings that are valid and suspect, each with its place in the source.
    pub(crate) warnings: Vec<String>,
    /// Each type's own doc comment, by its path in the source.
    pub(crate) type_docs: HashMap<String, String>,
    /// What the root type says of the whole format, such as `x-files`.
    pub(crate) format_keywords: Map<String, Value>,
}

impl DeclaredShape {
    pub(crate) fn read(declaration: &Declaration) -> Result<Self, Error> {
        if let Some(problem) = &declaration.hidden {
            return Err(declaration.mistake(problem));
        }
        let (mut schema, mut tidier) = (declaration.derived.clone(), Tidier::default());
        let format_keywords = schema["x-format"].as_object().cloned().unwrap_or_default();
        tidier.tidy(&mut schema).map_err(|problem| declaration.mistake(problem))?;
        if tidier.speaks_of_format && format_keywords.is_empty() {
            return Err(declaration
                .mistake("`files`, `host_version` and `code_rules` belong in the `#[shape(..)]` of the root type"));
        }
        if let Some(root) = schema.as_object_mut() {
            root.extend(tidier.effects.map(|effects| ("x-effects".to_owned(), effects)));
            root.extend(format_keywords.clone());
        }
        if let Some(source) = declaration.judged_sources.iter().find(|source| !tidier.sources.contains(**source)) {
            return Err(declaration.mistake(format!(
                "{source}: this meaning would be lost: it is on the type of a map's keys, or two fields have its key"
            )));
        }
        let document =
            Document::from_json(schema.to_string()).map_err(|report| declaration.mistake(report.to_string()))?;
        let files = SchemaFiles::new(document);
        let Examined { shape, mistakes, warnings, fields, .. } = Examined::of(&files);
        let located = |remarks: &[ShapeError]| remarks.iter().map(|remark| locate(&schema, remark)).collect::<Vec<_>>();
        // A published schema has nothing that is passed over, so a note is a mistake here.
        let problems = [located(&mistakes), located(shape.notes())].concat();
        if !problems.is_empty() {
            return Err(declaration.mistake(problems.join("\n")));
        }
        if let Some((_, part)) = shape.parts().find(|(_, part)| !is_publishable(part)) {
            let name = part.name.as_deref().unwrap_or("a field");
            return Err(declaration.mistake(format!(
                "{name} has a keyword that cannot be generated, such as `not`, `if` or `prefixItems`"
            )));
        }
        let meanings = || shape.parts().map(|(_, part)| &part.meanings);
        let powers = meanings().flat_map(|meanings| &meanings.powers).map(|power| &*power.written);
        let restrictions = meanings().flat_map(|meanings| &meanings.restrictions).map(|one| &*one.written);
        let read: HashSet<&Value> = powers.chain(restrictions).collect();
        if let Some(lost) =
            tidier.judged.iter().find(|written| !read.iter().any(|other| is_one_declaration(written, other)))
        {
            return Err(declaration.mistake(format!(
                "the key {} sits on no value: `items(..)` is for a list, and `values(..)` for a map",
                lost["key"]
            )));
        }
        Ok(Self {
            aliases: Aliases::read(&shape, &files),
            shape,
            fields,
            warnings: located(&warnings),
            type_docs: tidier.type_docs,
            format_keywords,
        })
    }

    /// A type's own doc comment, or else that of the first field that has the type.
    pub(crate) fn doc_of(&self, named: &Named) -> Option<&str> {
        let part = &self.shape[named.part];
        let own = part.name.as_ref().and_then(|name| self.type_docs.get(name)).filter(|doc| !doc.is_empty());
        own.or(part.doc.as_ref()).map(String::as_str)
    }
}

/// Whether the published schema and the generated types can say all that a part does.
fn is_publishable(part: &Part) -> bool {
    let has_patterns = matches!(&part.kind, Kind::Object(object) if !object.patterns.is_empty());
    part.also.is_empty() && part.prefix.is_empty() && !has_patterns && !part.is_false()
}

/// Turns the private keywords of `#[shape]` into ones that a Shape reads.
#[derive(Default)]
struct Tidier {
    type_docs: HashMap<String, String>,
    effects: Option<Value>,
    speaks_of_format: bool,
    /// Every power and restriction that was declared.
    judged: Vec<Value>,
    /// The file and line of each attribute that reached the schema.
    sources: HashSet<String>,
}

impl Tidier {
    fn tidy(&mut self, schema: &mut Value) -> Result<(), String> {
        let Some(schema) = schema.as_object_mut() else { return Ok(()) };
        serde_forms::rewrite(schema)?;
        if let (Some(Value::String(doc)), Some(Value::String(name))) =
            (schema.shift_remove("x-doc"), schema.get("x-name"))
        {
            self.type_docs.insert(name.clone(), doc);
        }
        self.speaks_of_format |= schema.shift_remove("x-format").is_some();
        self.effects = schema.shift_remove("x-effects").or(self.effects.take());
        if let Some(Value::String(json)) = schema.shift_remove("x-json") {
            let keywords: Map<String, Value> = serde_json::from_str(&json)
                .map_err(|error| format!("`json = {json:?}` is not a JSON object: {error}"))?;
            schema.extend(keywords);
        }
        let mut layers = Vec::new();
        schema.retain(|keyword, value| match value {
            Value::Array(declared) if keyword.starts_with(LAYERS) || keyword == "allOf" => {
                layers.append(declared);
                false
            }
            _ => true,
        });
        if !layers.is_empty() {
            // First, so that what a field says outranks what its `$ref` says.
            schema.shift_insert(0, "allOf".to_owned(), layers.into());
        }
        for (keyword, value) in schema {
            match (keyword.as_str(), value) {
                ("properties" | "$defs", Value::Object(named)) => {
                    named.values_mut().try_for_each(|inner| self.tidy(inner))?
                }
                ("allOf" | "anyOf" | "oneOf", Value::Array(list)) => {
                    list.iter_mut().try_for_each(|inner| self.tidy(inner))?
                }
                ("items" | "additionalProperties" | "unevaluatedProperties" | "propertyNames", inner) => {
                    self.tidy(inner)?
                }
                ("x-power" | "x-restricts", Value::Array(declared)) => self.judged.extend(declared.iter().cloned()),
                ("x-power" | "x-restricts", declared) => self.judged.push(declared.clone()),
                ("$comment", Value::String(source)) => {
                    self.sources.insert(source.clone());
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Names the type, the field and the source line of a mistake.
fn locate(schema: &Value, error: &ShapeError) -> String {
    let steps: Vec<&str> = error.pointer.split('/').skip(1).collect();
    let source = (0..=steps.len()).rev().find_map(|length| {
        let around = schema.pointer(&steps[..length].iter().map(|step| format!("/{step}")).collect::<String>())?;
        let layers = around.get("allOf").and_then(Value::as_array).into_iter().flatten();
        [around].into_iter().chain(layers).find_map(|layer| layer.get("$comment")?.as_str())
    });
    let root = schema.get("title").and_then(Value::as_str).filter(|_| steps.first() != Some(&"$defs"));
    let named = steps.windows(2).filter(|pair| matches!(pair[0], "$defs" | "properties")).map(|pair| pair[1]);
    let place = root.into_iter().chain(named).collect::<Vec<_>>().join(".");
    format!("{}`{place}`: {}", source.map(|source| format!("{source}: ")).unwrap_or_default(), error.message)
}
