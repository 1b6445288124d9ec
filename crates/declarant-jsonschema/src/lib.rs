//! Other people's JSON Schemas, from draft 4 to 2020-12, checked with spans and within limits of size and time.
//! No reference is ever fetched.
//!
//! ```
//! use declarant::{Document, Mode};
//! use declarant_jsonschema::ForeignSchema;
//!
//! let schema = serde_json::json!({ "properties": { "size": { "enum": ["small", "large"] } } });
//! let report = ForeignSchema::compile(&schema)?.check(&Document::from_json(r#"{ "size": "smal" }"#)?, Mode::Strict);
//!
//! assert_eq!(report.diagnostics()[0].column, 11);
//! assert!(report.diagnostics()[0].message.ends_with("did you mean `small`?"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compile;
mod files;
mod formats;
mod limits;
mod meter;
mod problem;
mod spelling;
mod subschemas;
mod survey;
mod violations;
mod weight;

use std::path::Path;
use std::sync::Arc;

use declarant::{Document, Findings, Mode, Report, Severity};
use serde_json::Value;

pub use files::gather_files;
pub use formats::format_rule;
pub use problem::{ProblemKind, SchemaProblem};
pub use subschemas::{Subschema, subschemas};

/// A schema that is ready to check documents. Without `$schema` it is read as 2020-12.
#[derive(Clone, Debug)]
pub struct ForeignSchema(Arc<compile::Compiled>);

impl ForeignSchema {
    /// Compiles a schema that refers only to itself and to the standard meta-schemas.
    pub fn compile(schema: &Value) -> Result<Self, SchemaProblem> {
        compile::compile(schema, None).map(|compiled| Self(Arc::new(compiled)))
    }

    /// Compiles a schema file, whose `$ref`s may name local `.json` files by a relative path, or
    /// those in its own folder by their `$id`.
    pub fn from_file(path: &Path) -> Result<Self, SchemaProblem> {
        let schema = files::parse(declarant_fs::read(path));
        let schema = schema.map_err(|message| SchemaProblem::new(ProblemKind::Unreadable, "", &message))?;
        compile::compile(&schema, Some(path)).map(|compiled| Self(Arc::new(compiled)))
    }

    /// Every problem in a document. In lenient mode, an unknown key of a closed object is none.
    /// A check that reaches a limit reports `schema-too-costly`, and never passes.
    pub fn check(&self, document: &Document, mode: Mode) -> Report {
        let (compiled, root) = (Arc::clone(&self.0), document.root());
        let instance = root.to_value();
        let mut findings = Findings::new(document, mode);
        findings.add_repeated_keys();
        match meter::run(move || violations::find(&compiled, &instance, mode)) {
            Err(problem) => findings.error(violations::TOO_COSTLY, "", problem.message),
            Ok(violations) => {
                for (count, violation) in violations.into_iter().enumerate() {
                    // Past the limit a problem is only counted, so its place is not looked for.
                    let node = (count < declarant::limits::DIAGNOSTICS).then(|| root.at(&violation.pointer));
                    let node = node.flatten().unwrap_or(root);
                    if violation.is_at_key {
                        findings.add_at_key(Severity::Error, violation.code, node, || violation.message);
                    } else {
                        findings.add(Severity::Error, violation.code, node, || violation.message);
                    }
                }
            }
        }
        findings.finish()
    }
}
