//! The JSON Schemas that a tool embeds.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use declarant::Findings;
use declarant_jsonschema::{ForeignSchema, ProblemKind};
use serde_json::Value;

use super::envelope::placed_tools;
use super::{Listing, Tool};

/// Each schema has a time limit of its own, but a list may hold thousands of them.
const TIME_FOR_ALL: Duration = Duration::from_secs(15);
const TOO_COSTLY: &str = "schema-too-costly";

pub(super) fn are_usable(listing: &Listing, findings: &mut Findings<'_>) {
    let started = Instant::now();
    let mut usable = HashSet::new();
    for (pointer, schema) in placed_tools(listing).flat_map(|(pointer, tool)| embedded(&pointer, tool)) {
        if usable.contains(&schema) {
            continue;
        }
        if started.elapsed() > TIME_FOR_ALL {
            let message = format!("the schemas of one document may take {} seconds in all", TIME_FOR_ALL.as_secs());
            return findings.error(TOO_COSTLY, &pointer, message);
        }
        match ForeignSchema::compile(&schema) {
            Ok(_) => drop(usable.insert(schema)),
            Err(problem) => findings.error(code_of(problem.kind), &(pointer + &problem.pointer), problem.message),
        }
    }
}

pub(super) fn input_of(tool: &Tool) -> Value {
    let root_type = ("type".to_owned(), Value::from(tool.input_schema.type_.as_str()));
    tool.input_schema.rest.clone().into_iter().chain([root_type]).collect()
}

/// Each schema of a tool, after its JSON Pointer.
fn embedded(pointer: &str, tool: &Tool) -> impl Iterator<Item = (String, Value)> + use<> {
    let output = tool.output_schema.clone().map(|schema| (format!("{pointer}/outputSchema"), Value::from_iter(schema)));
    [(format!("{pointer}/inputSchema"), input_of(tool))].into_iter().chain(output)
}

fn code_of(kind: ProblemKind) -> &'static str {
    match kind {
        ProblemKind::UnsupportedDialect => "dialect-supported",
        ProblemKind::RemoteReference => "no-remote-ref",
        ProblemKind::TooCostly => TOO_COSTLY,
        _ => "schema-valid",
    }
}
