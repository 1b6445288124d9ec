//! A walk over every subschema, in use or not, that refuses a broken reference and what would be costly to apply.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use fluent_uri::IriRef;

use super::subschemas::{below, is_schema};
use super::{ProblemKind, SchemaProblem, limits};
use crate::document::Node;
use crate::shape::keywords::Keyword;
use crate::shape::sources::{Origin, SchemaFiles};
use crate::text::quoted;

/// The keywords whose subschemas apply to the same value as the schema above, and not to a part of it.
const IN_PLACE: [&str; 9] =
    ["allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependencies", "dependentSchemas"];
const REFERENCES: [Keyword; 3] = [Keyword::Ref, Keyword::DynamicRef, Keyword::RecursiveRef];

/// Each subschema, with those that apply to the same value as it does.
pub(super) struct Survey(BTreeMap<Origin, Vec<Origin>>);

/// What applying a subschema to one value takes.
#[derive(Clone, Copy)]
struct Cost {
    subschemas: usize,
    chain: usize,
}

/// `None` marks a subschema whose cost is being worked out.
type Costs = HashMap<Origin, Option<Cost>>;

impl Survey {
    pub(super) fn of(files: &SchemaFiles) -> Result<Self, SchemaProblem> {
        let mut survey = Self(BTreeMap::new());
        let mut pending = vec![Origin::default()];
        while let Some(origin) = pending.pop() {
            if survey.is_subschema(origin) {
                continue;
            }
            if survey.0.len() == limits::SUBSCHEMAS {
                let message = format!("the schema holds over {} subschemas", limits::SUBSCHEMAS);
                return Err(SchemaProblem::too_costly("", &message));
            }
            let mut in_place = targets(files, origin)?;
            pending.extend(&in_place);
            let dialect = files.resource_at(origin).dialect;
            for (keyword, subschema) in below(files.node(origin)) {
                if Keyword::named(keyword).is_some_and(|keyword| !dialect.knows(keyword)) {
                    continue;
                }
                let subschema = Origin { token: subschema.index, ..origin };
                in_place.extend(IN_PLACE.contains(&keyword).then_some(subschema));
                pending.push(subschema);
            }
            survey.0.insert(origin, in_place);
        }

        let mut costs = Costs::new();
        for &origin in survey.0.keys() {
            let refusal =
                |(kind, message): (_, String)| SchemaProblem::new(kind, &files.node(origin).pointer(), &message);
            survey.cost(origin, &mut costs, 0).map_err(refusal)?;
        }
        Ok(survey)
    }

    pub(super) fn is_subschema(&self, origin: Origin) -> bool {
        self.0.contains_key(&origin)
    }

    pub(super) fn has_subschema_in(&self, range: Range<Origin>) -> bool {
        self.0.range(range).next().is_some()
    }

    fn cost(&self, schema: Origin, known: &mut Costs, above: usize) -> Result<Cost, (ProblemKind, String)> {
        let too_long =
            || (ProblemKind::TooCostly, format!("a chain of over {} subschemas applies to one value", limits::CHAIN));
        if let Some(cost) = known.get(&schema) {
            let endless = "the schema leads back to itself without entering the value, so it never ends";
            return cost.ok_or_else(|| (ProblemKind::Invalid, endless.to_owned()));
        }
        if above > limits::CHAIN {
            return Err(too_long());
        }
        known.insert(schema, None);
        let mut total = Cost { subschemas: 1, chain: 1 };
        for &applied in &self.0[&schema] {
            let own = self.cost(applied, known, above + 1)?;
            total = Cost { subschemas: total.subschemas + own.subschemas, chain: total.chain.max(own.chain + 1) };
            if total.subschemas > limits::SUBSCHEMAS_PER_VALUE {
                let message = format!("over {} subschemas apply to one value", limits::SUBSCHEMAS_PER_VALUE);
                return Err((ProblemKind::TooCostly, message));
            }
        }
        known.insert(schema, Some(total));
        if total.chain > limits::CHAIN { Err(too_long()) } else { Ok(total) }
    }
}

/// Where the references of one subschema lead.
fn targets(files: &SchemaFiles, from: Origin) -> Result<Vec<Origin>, SchemaProblem> {
    let (schema, dialect) = (files.node(from), files.resource_at(from).dialect);
    let known = REFERENCES.into_iter().filter(|keyword| dialect.knows(*keyword));
    let references = known.filter_map(|keyword| schema.get(keyword.name()));
    references.map(|reference| target(files, from, reference)).collect()
}

fn target(files: &SchemaFiles, from: Origin, reference: Node<'_>) -> Result<Origin, SchemaProblem> {
    let written = reference.text();
    let (kind, message) = match files.resolve(from, written) {
        _ if IriRef::parse(written).is_err() => {
            (ProblemKind::Invalid, format!("{} is not an address", quoted(written)))
        }
        Ok(target) if is_schema(files.node(target.origin)) => return Ok(target.origin),
        Ok(_) => (ProblemKind::Invalid, format!("what stands at {} is not a schema", quoted(written))),
        Err(message) => {
            let file = written.split('#').next().unwrap_or_default();
            let is_at_hand = files.resolve(from, file).is_ok();
            (if is_at_hand { ProblemKind::Invalid } else { ProblemKind::RemoteReference }, message)
        }
    };
    Err(SchemaProblem::new(kind, &reference.pointer(), &message))
}
