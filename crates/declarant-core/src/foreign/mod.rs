//! A stranger's JSON Schema, such as an MCP tool's, from draft 4 to 2020-12.
//!
//! It is read and checked by the same engine as a host's own, with three differences: only the standard keywords
//! count, it must be valid in its dialect, and it is held to limits of size and time. No reference is ever fetched.
//!
//! ```
//! use declarant_core::foreign::ForeignSchema;
//! use declarant_core::{Document, Mode};
//!
//! let schema = serde_json::json!({ "properties": { "size": { "enum": ["small", "large"] } } });
//! let report = ForeignSchema::compile(&schema)?.check(&Document::from_json(r#"{ "size": "smal" }"#)?, Mode::Strict);
//!
//! assert_eq!(report.diagnostics()[0].column, 11);
//! assert!(report.diagnostics()[0].message.ends_with("did you mean `small`?"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod brief;
mod dialects;
mod limits;
mod patterns;
mod problem;
mod read;
mod subschemas;
mod survey;
mod timer;

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use crate::check::Mode;
use crate::diagnostic::Report;
use crate::document::Document;
use crate::findings::Findings;
use crate::format::Format;
pub use dialects::meta_schema;
pub use problem::{ProblemKind, SchemaProblem};
pub use subschemas::{Subschema, subschemas};
use timer::Timer;

/// A schema that is ready to check documents. Without `$schema` it is read as 2020-12.
#[derive(Clone)]
pub struct ForeignSchema {
    format: Arc<Format>,
    has_short_steps: bool,
    timer: Arc<Timer>,
}

impl ForeignSchema {
    /// Reads a schema that refers only to itself and to the standard meta-schemas.
    pub fn compile(schema: &Value) -> Result<Self, SchemaProblem> {
        let document = read::document_of(schema)?;
        let timer = Timer::default();
        let (format, has_short_steps) = timer.run(move || {
            let bytes = document.source().len();
            let format = checked_format_of(document)?;
            let has_short_steps = brief::has_short_steps(format.shape(), bytes);
            Ok((format, has_short_steps))
        })??;
        Ok(Self { format: Arc::new(format), has_short_steps, timer: Arc::new(timer) })
    }

    /// For each schema in turn, what [`compile`](Self::compile) would refuse it for. This is far quicker for many.
    /// Each has its own time limit, and the work stops when the iterator is dropped.
    pub fn problems<'a>(
        schemas: impl IntoIterator<Item = &'a Value>,
    ) -> impl Iterator<Item = Option<SchemaProblem>> + 'static {
        let documents: Vec<_> = schemas.into_iter().map(read::document_of).collect();
        let outcomes = timer::run_each(documents, |document| checked_format_of(document?).map(drop));
        outcomes.map(|outcome| outcome.flatten().err())
    }

    /// Every problem in a document. In lenient mode, an unknown key of a closed object is none.
    /// A check that reaches a limit reports `schema-too-costly`, and never passes.
    pub fn check(&self, document: &Document, mode: Mode) -> Report {
        if self.has_short_steps
            && let Some(report) = brief::check(&self.format, document, mode)
        {
            return report;
        }
        let (format, copy) = (Arc::clone(&self.format), document.clone());
        self.timer.run(move || format.check_shape(&copy, mode)).unwrap_or_else(|problem| {
            let mut findings = Findings::new(document, mode);
            findings.error("schema-too-costly", "", problem.message);
            findings.finish()
        })
    }
}

fn checked_format_of(schema: Document) -> Result<Format, SchemaProblem> {
    dialects::check(&schema)?;
    read::format_of(schema)
}

impl fmt::Debug for ForeignSchema {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("ForeignSchema").finish_non_exhaustive()
    }
}
