//! From a schema to a validator, or to the reason why not.

use std::path::Path;

use declarant::text::quoted;
use jsonschema::error::ValidationErrorKind;
use jsonschema::{Draft, PatternCache, PatternOptions, ReferencingError, Registry, ValidationError, Validator};
use serde_json::{Value, json};

use crate::files::{BASE, LocalFiles};
use crate::meter::{self, MeteredJson};
use crate::spelling::respell_patterns;
use crate::subschemas::{pointer_of, subschemas};
use crate::survey::Survey;
use crate::{ProblemKind, SchemaProblem, limits};

#[derive(Debug)]
pub(crate) struct Compiled {
    pub(crate) validator: Validator<MeteredJson>,
    pub(crate) schema: Value,
    pub(crate) survey: Survey,
}

pub(crate) fn compile(schema: &Value, path: Option<&Path>) -> Result<Compiled, SchemaProblem> {
    if is_deeper(schema, declarant::limits::NESTING) {
        let message = format!("the schema nests over {} levels deep", declarant::limits::NESTING);
        return Err(SchemaProblem::too_costly("", &message));
    }
    let (files, mut schema) = (LocalFiles::new(schema, path), schema.clone());
    meter::run(move || {
        respell_patterns(&mut schema);
        build(&schema, files).map(|(validator, survey)| Compiled { validator, schema, survey })
    })?
}

fn build(schema: &Value, files: LocalFiles) -> Result<(Validator<MeteredJson>, Survey), SchemaProblem> {
    check_dialects(schema)?;
    jsonschema::meta::validate(schema).map_err(|error| invalid(schema, &error))?;
    let draft = Draft::Draft202012.detect(schema);
    let registry = Registry::new().draft(draft).retriever(files).add(BASE, schema);
    let registry = registry.and_then(|registry| registry.prepare()).map_err(|error| unresolved(schema, &error))?;
    let survey = Survey::of(schema, draft, &registry)?;

    let patterns =
        PatternOptions::fancy_regex().backtrack_limit(limits::BACKTRACKS).size_limit(limits::COMPILED_PATTERN_BYTES);
    let options = jsonschema::options_for::<MeteredJson>()
        .offline()
        .with_draft(draft)
        .with_pattern_options(patterns)
        .with_pattern_cache(PatternCache::new());
    // One by one, so that the time limit ends a schema of many large patterns.
    for pattern in &survey.patterns {
        meter::within_limits()?;
        if pattern.len() > limits::PATTERN_BYTES || options.build(&json!({ "pattern": pattern })).is_err() {
            return Err(refused_pattern(schema, pattern));
        }
    }
    let validator = options.with_registry(&registry).with_base_uri(BASE).build(schema);
    Ok((validator.map_err(|error| invalid(schema, &error))?, survey))
}

fn is_deeper(value: &Value, levels: usize) -> bool {
    let is_too_deep = |child| is_deeper(child, levels - 1);
    match value {
        Value::Array(items) => levels == 0 || items.iter().any(is_too_deep),
        Value::Object(entries) => levels == 0 || entries.values().any(is_too_deep),
        _ => false,
    }
}

fn check_dialects(schema: &Value) -> Result<(), SchemaProblem> {
    if let Some(dialect) = schema.get("$schema").and_then(Value::as_str)
        && Draft::from_schema_uri(dialect) == Draft::Unknown
    {
        let message = format!("the dialect {} is not supported; use one from draft 4 to 2020-12", quoted(dialect));
        return Err(SchemaProblem::new(ProblemKind::UnsupportedDialect, "/$schema", &message));
    }
    subschemas(schema).into_iter().try_for_each(|below| {
        check_dialects(below.schema)
            .map_err(|problem| SchemaProblem { pointer: below.pointer + &problem.pointer, ..problem })
    })
}

fn refused_pattern(schema: &Value, pattern: &str) -> SchemaProblem {
    let holds_it = |value: &Value| value["pattern"] == pattern || value["patternProperties"].get(pattern).is_some();
    let pointer = pointer_of(schema, &holds_it).unwrap_or_default();
    let is_well_formed = || {
        let options = jsonschema::options().should_validate_formats(true);
        options.build(&json!({ "format": "regex" })).is_ok_and(|syntax| syntax.is_valid(&pattern.into()))
    };
    if pattern.len() <= limits::PATTERN_BYTES && !is_well_formed() {
        return SchemaProblem::new(
            ProblemKind::Invalid,
            &pointer,
            &format!("the pattern {} is malformed", quoted(pattern)),
        );
    }
    let message = format!(
        "the pattern {} is over the limit of {} kB written or {} MB compiled, or names half of a surrogate pair",
        quoted(pattern),
        limits::PATTERN_BYTES >> 10,
        limits::COMPILED_PATTERN_BYTES >> 20
    );
    SchemaProblem::too_costly(&pointer, &message)
}

fn invalid(schema: &Value, error: &ValidationError<'_>) -> SchemaProblem {
    let pointer = error.instance_path().as_str();
    let message = match (error.kind(), error.instance().as_str()) {
        (ValidationErrorKind::Referencing(error), _) => return unresolved(schema, error),
        (ValidationErrorKind::AnyOf { .. }, Some(text)) => format!("JSON Schema does not allow {} here", quoted(text)),
        (ValidationErrorKind::AnyOf { .. }, None) => "JSON Schema does not allow this value here".to_owned(),
        _ => format!("this is not a valid JSON Schema: {}", error.masked_with("the value")),
    };
    SchemaProblem::new(ProblemKind::Invalid, pointer, &message)
}

pub(crate) fn unresolved(schema: &Value, error: &ReferencingError) -> SchemaProblem {
    let ReferencingError::Unretrievable { uri, source } = error else {
        let is_dialect = matches!(error, ReferencingError::UnknownSpecification { .. });
        let kind = if is_dialect { ProblemKind::UnsupportedDialect } else { ProblemKind::Invalid };
        return SchemaProblem::new(kind, "", &error.to_string());
    };
    let leads_there = |reference: &str| {
        let document = reference.split('#').next().unwrap_or_default().trim_start_matches(['.', '/']);
        !document.is_empty() && uri.ends_with(document)
    };
    let pointer = pointer_of(schema, &|value| value["$ref"].as_str().is_some_and(leads_there)).map(|at| at + "/$ref");
    let written = pointer.as_ref().and_then(|pointer| schema.pointer(pointer)?.as_str()).unwrap_or(uri);
    let message = format!("the reference {} cannot be followed: {source}", quoted(written));
    SchemaProblem::new(ProblemKind::RemoteReference, &pointer.unwrap_or_default(), &message)
}
