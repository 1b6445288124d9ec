//! The JSON Schemas that a tool embeds.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use declarant::diagnostics::pointer_to;
use declarant::foreign::{ForeignSchema, ProblemKind, SchemaProblem, subschemas};
use declarant::text::quoted;
use declarant::{Findings, Powers};
use serde_json::Value;

use super::envelope::placed_tools;
use super::{Listing, Tool};

/// Each schema has a time limit of its own, but a list may hold thousands of them.
const TIME_FOR_ALL: Duration = Duration::from_secs(15);
const TOO_COSTLY: &str = "schema-too-costly";

pub(super) fn are_usable(listing: &Listing, findings: &mut Findings<'_>) {
    let started = Instant::now();
    let all: Vec<_> = placed_tools(listing).flat_map(|(pointer, tool)| embedded(&pointer, tool)).collect();
    // Many tools have the same schema, which is read once.
    let (mut positions, mut distinct) = (HashMap::with_capacity(all.len()), Vec::new());
    let mut position_of = |schema| {
        *positions.entry(schema).or_insert_with(|| {
            distinct.push(schema);
            distinct.len() - 1
        })
    };
    let positions: Vec<usize> = all.iter().map(|(_, schema)| position_of(schema)).collect();
    let (mut coming, mut problems) = (ForeignSchema::problems(distinct), Vec::new());
    for ((pointer, schema), position) in all.iter().zip(positions) {
        if position == problems.len() {
            if started.elapsed() > TIME_FOR_ALL {
                let message = format!("the schemas of one document may take {} seconds in all", TIME_FOR_ALL.as_secs());
                return findings.error(TOO_COSTLY, pointer, message);
            }
            problems.extend(coming.next());
        }
        match &problems[position] {
            None => warn_of_foreign_patterns(schema, pointer, findings),
            Some(SchemaProblem { kind, pointer: within, message, .. }) => {
                findings.error(code_of(*kind), &format!("{pointer}{within}"), message.clone());
            }
        }
    }
}

/// A Python or Go server may send a pattern that only its own language reads.
fn warn_of_foreign_patterns(schema: &Value, pointer: &str, findings: &mut Findings<'_>) {
    let own = schema["pattern"].as_str().map(|pattern| (pattern, pointer_to(pointer, "pattern")));
    let keys = schema["patternProperties"].as_object().into_iter().flat_map(|by_pattern| by_pattern.keys());
    let of_keys = keys.map(|key| (key.as_str(), pointer_to(&pointer_to(pointer, "patternProperties"), key)));
    for (pattern, place) in own.into_iter().chain(of_keys) {
        if ["u", ""].into_iter().all(|flags| regress::Regex::with_flags(pattern, flags).is_err()) {
            let advice = if pattern.contains("(?P<") { "; write `(?<` for `(?P<`" } else { "" };
            let message = format!("JavaScript refuses the pattern {}, so clients may too{advice}", quoted(pattern));
            findings.warning("pattern-not-ecmascript", &place, message);
        }
    }
    for below in subschemas(schema) {
        warn_of_foreign_patterns(below.schema, &format!("{pointer}{}", below.pointer), findings);
    }
}

/// A server that keeps `required` in a hash set lists it in a new order at each start.
pub(super) fn ignore_order_of_required(listing: &Listing, powers: &mut Powers) {
    fn within(schema: &Value, pointer: &str, key: &str, powers: &mut Powers) {
        if schema["required"].is_array() {
            powers.ignore_order(key, &pointer_to(pointer, "required"));
        }
        for below in subschemas(schema) {
            within(below.schema, &format!("{pointer}{}", below.pointer), key, powers);
        }
    }

    for (pointer, tool) in placed_tools(listing) {
        for (pointer, schema) in embedded(&pointer, tool) {
            within(&schema, &pointer, &format!("tool:{}", tool.name), powers);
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
