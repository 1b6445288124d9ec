//! The standard meta-schemas, and whether a schema is valid under its own.

use std::sync::OnceLock;

use referencing::{SPECIFICATIONS, Uri};

use super::subschemas::below;
use super::{ProblemKind, SchemaProblem, patterns, read};
use crate::check::Mode;
use crate::document::{Document, Node};
use crate::format::Format;
use crate::shape::sources::SchemaFiles;
use crate::text::quoted;

/// The last holds for a schema that names none.
pub(super) const ADDRESSES: [&str; 5] = [
    "json-schema.org/draft-04/schema",
    "json-schema.org/draft-06/schema",
    "json-schema.org/draft-07/schema",
    "json-schema.org/draft/2019-09/schema",
    "json-schema.org/draft/2020-12/schema",
];
pub(super) const LATEST: usize = ADDRESSES.len() - 1;

/// The standard meta-schema or vocabulary at an address, for [`SchemaFiles::gather`].
pub fn meta_schema(address: &str) -> Option<Document> {
    let (_, unschemed) = address.split_once("://").filter(|(_, rest)| rest.starts_with("json-schema.org/"))?;
    let resolver = SPECIFICATIONS.resolver(Uri::parse(SchemaFiles::BASE.to_owned()).ok()?);
    let found = ["http", "https"].iter().find_map(|scheme| resolver.lookup(&format!("{scheme}://{unschemed}")).ok())?;
    Some(Document::from_json(found.contents().to_string()).ok()?.named(address))
}

/// Refuses a schema that names an unknown dialect, or breaks the rules of its own.
pub(super) fn check(schema: &Document) -> Result<(), SchemaProblem> {
    static META_FORMATS: [OnceLock<Format>; ADDRESSES.len()] = [const { OnceLock::new() }; ADDRESSES.len()];
    let dialect = dialect_of(schema.root())?;
    let meta_format = META_FORMATS[dialect].get_or_init(|| {
        let standard = meta_schema(&format!("https://{}", ADDRESSES[dialect])).expect("each dialect has a meta-schema");
        let format = read::format_of(standard).expect("the standard meta-schemas can be read");
        // The standard rule would refuse JavaScript's older syntax, such as `[\w-.]`, which many schemas have.
        let asserts_regex = format.shape().rule_names.iter().any(|name| name == "regex");
        if asserts_regex { format.with_value_rule("regex", patterns::is_javascript) } else { format }
    });
    match meta_format.check_shape(schema, Mode::Strict).diagnostics() {
        [] => Ok(()),
        [first, ..] => {
            let message = format!("this is not a valid JSON Schema: {}", first.message);
            Err(SchemaProblem::new(ProblemKind::Invalid, &first.pointer, &message))
        }
    }
}

/// Its position among the addresses. The subschemas must name known dialects too.
fn dialect_of(schema: Node<'_>) -> Result<usize, SchemaProblem> {
    for (_, subschema) in below(schema) {
        dialect_of(subschema)?;
    }
    let Some(stated) = schema.get("$schema").filter(|stated| stated.as_str().is_some()) else { return Ok(LATEST) };
    let address = stated.text().trim_end_matches('#');
    let unschemed = address.strip_prefix("https://").or_else(|| address.strip_prefix("http://"));
    if unschemed == Some("json-schema.org/schema") {
        return Ok(LATEST);
    }
    ADDRESSES.iter().position(|known| Some(*known) == unschemed).ok_or_else(|| {
        let message =
            format!("the dialect {} is not supported; use one from draft 4 to 2020-12", quoted(stated.text()));
        SchemaProblem::new(ProblemKind::UnsupportedDialect, &stated.pointer(), &message)
    })
}
