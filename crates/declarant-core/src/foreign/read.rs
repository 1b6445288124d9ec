//! From a stranger's schema to a Format. The reader gets a copy with only the standard keywords that decide a
//! verdict, so that a `default` or an `x-` keyword that happens to be ours means nothing.

use serde_json::{Map, Value};

use super::dialects::{ADDRESSES, LATEST, meta_schema};
use super::survey::Survey;
use super::{ProblemKind, SchemaProblem, patterns};
use crate::document::{Document, Node};
use crate::format::Format;
use crate::limits;
use crate::shape::Shape;
use crate::shape::keywords::{Dialect, Holds, Keyword, Keywords};
use crate::shape::model::Limit;
use crate::shape::sources::{Origin, SchemaFiles};

/// The keywords by which a schema is found.
const NAMES: [&str; 6] = ["$schema", "$id", "id", "$anchor", "$dynamicAnchor", "$recursiveAnchor"];

pub(super) fn document_of(schema: &Value) -> Result<Document, SchemaProblem> {
    if is_deeper(schema, limits::NESTING) {
        return Err(SchemaProblem::too_costly("", &format!("the schema nests over {} levels deep", limits::NESTING)));
    }
    Document::from_json(schema.to_string()).map_err(|report| SchemaProblem::too_costly("", &report.to_string()))
}

pub(super) fn format_of(schema: Document) -> Result<Format, SchemaProblem> {
    let not_at_hand = || "it is not at hand, and no reference is ever fetched".to_owned();
    let written = SchemaFiles::gather(with_dialect(schema)?, |address| meta_schema(address).ok_or_else(not_at_hand));
    let survey = Survey::of(&written)?;

    let mut copies = Vec::new();
    for (file, document) in (0..).zip(written.documents()) {
        let copy = Copier { files: &written, survey: &survey, file }.any(document.root())?;
        copies.push(document_of(&copy)?.named(document.name()));
    }
    let plain = SchemaFiles::gather(copies.remove(0), |address| {
        copies.iter().find(|copy| copy.name() == address).cloned().ok_or_else(not_at_hand)
    });
    let mut shape = Shape::from_files(&plain).map_err(|error| {
        // The reader blames a keyword for a mistake, and a whole subschema for a limit.
        let blamed = written.documents()[0].root().at(&error.pointer);
        let is_limit = blamed.is_some_and(|node| survey.is_subschema(Origin { file: 0, token: node.index }));
        let kind = if is_limit { ProblemKind::TooCostly } else { ProblemKind::Invalid };
        SchemaProblem::new(kind, &error.pointer, &error.message)
    })?;
    give_formats_one_code(&mut shape);
    Ok(Format::new(shape))
}

/// The reader would take the keywords of every dialect in a schema that names none.
fn with_dialect(schema: Document) -> Result<Document, SchemaProblem> {
    let root = schema.root();
    if !root.is_object() || root.get("$schema").and_then(|stated| Dialect::of_address(stated.text())).is_some() {
        return Ok(schema);
    }
    let mut stated = root.to_value();
    stated["$schema"] = format!("https://{}", ADDRESSES[LATEST]).into();
    document_of(&stated)
}

/// A host's own formats are each reported under their name.
fn give_formats_one_code(shape: &mut Shape) {
    for constraint in shape.parts.iter_mut().flat_map(|part| &mut part.constraints) {
        if let Limit::Rule { name, .. } = &mut constraint.limit {
            "format-mismatch".clone_into(name);
        }
    }
}

fn is_deeper(value: &Value, levels: usize) -> bool {
    let is_too_deep = |child| is_deeper(child, levels - 1);
    match value {
        Value::Array(items) => levels == 0 || items.iter().any(is_too_deep),
        Value::Object(entries) => levels == 0 || entries.values().any(is_too_deep),
        _ => false,
    }
}

/// Copies one file. Each subschema keeps its pointer.
struct Copier<'a> {
    files: &'a SchemaFiles,
    survey: &'a Survey,
    file: u32,
}

impl Copier<'_> {
    /// A subschema, or a value that may hold some. A reference may lead under any keyword.
    fn any(&self, node: Node<'_>) -> Result<Value, SchemaProblem> {
        if node.is_list() {
            node.items().map(|item| self.any(item)).collect()
        } else if !node.is_object() {
            Ok(node.to_value())
        } else if self.survey.is_subschema(self.origin(node)) {
            self.subschema(node)
        } else {
            let holders = node.entries().filter(|(_, value)| self.holds_a_subschema(*value));
            holders.map(|(key, value)| Ok((key, self.any(value)?))).collect()
        }
    }

    fn subschema(&self, schema: Node<'_>) -> Result<Value, SchemaProblem> {
        let dialect = self.files.resource_at(self.origin(schema)).dialect;
        let mut copy = Map::new();
        for (name, value) in schema.entries() {
            let is_standard = |keyword: &Keyword| dialect.knows(*keyword) && !Keywords::OURS.has(*keyword);
            let copied = match Keyword::named(name).filter(is_standard) {
                Some(Keyword::Format) if !asserts_format(dialect, value.text()) => continue,
                Some(Keyword::Pattern) if value.as_str().is_some() => patterns::usable(value.text(), schema)?.into(),
                Some(Keyword::PatternProperties) => self.by_pattern(value, schema)?,
                Some(keyword) => match keyword.holds() {
                    Holds::Data => value.to_value(),
                    Holds::NamedSchemas if value.is_object() => {
                        value.entries().map(|(key, named)| Ok((key, self.any(named)?))).collect::<Result<_, _>>()?
                    }
                    _ => self.any(value)?,
                },
                None if NAMES.contains(&name) => value.to_value(),
                None if self.holds_a_subschema(value) => self.any(value)?,
                None => continue,
            };
            copy.insert(name.to_owned(), copied);
        }
        Ok(copy.into())
    }

    fn by_pattern(&self, by_pattern: Node<'_>, schema: Node<'_>) -> Result<Value, SchemaProblem> {
        let mut copy = Map::new();
        for (written, subschema) in by_pattern.entries() {
            let mut pattern = patterns::usable(written, schema)?;
            // Of two spellings of one pattern, neither may replace the other.
            while copy.contains_key(&pattern) {
                pattern += "(?:)";
            }
            copy.insert(pattern, self.any(subschema)?);
        }
        Ok(copy.into())
    }

    fn holds_a_subschema(&self, node: Node<'_>) -> bool {
        self.survey.has_subschema_in(self.origin(node)..Origin { file: self.file, token: node.after() })
    }

    fn origin(&self, node: Node<'_>) -> Origin {
        Origin { file: self.file, token: node.index }
    }
}

/// After draft 7, `format` is only an annotation. Before that, each draft knows more names.
fn asserts_format(dialect: Dialect, name: &str) -> bool {
    let first_draft = match name {
        "duration" | "uuid" => Dialect::Draft2019,
        "iri" | "iri-reference" | "relative-json-pointer" => Dialect::Draft7,
        "json-pointer" | "uri-reference" | "uri-template" => Dialect::Draft6,
        _ => Dialect::Draft4,
    };
    (first_draft..=Dialect::Draft7).contains(&dialect)
}
