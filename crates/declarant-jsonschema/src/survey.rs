//! A walk over every subschema, through references, that refuses what would be costly to apply.

use std::collections::{BTreeSet, HashMap};

use jsonschema::{Draft, Registry, uri};
use serde_json::Value;

use crate::compile::unresolved;
use crate::files::BASE;
use crate::subschemas::{pointer_of, subschemas};
use crate::{ProblemKind, SchemaProblem, limits, weight};

/// What the whole of a schema holds.
#[derive(Debug, Default)]
pub(crate) struct Survey {
    pub(crate) patterns: BTreeSet<String>,
    pub(crate) property_names: BTreeSet<String>,
    /// Whether some `unevaluatedProperties` is a schema, so that failing it proves no key unknown.
    pub(crate) constrains_unevaluated: bool,
    /// The most bytes of keywords that one failure copies.
    pub(crate) heaviest_copy: usize,
    all_copies: usize,
}

/// A subschema, by its place in memory.
type Address = *const Value;

/// For each subschema, those that apply to the same value as it does.
type InPlace = HashMap<Address, Vec<Address>>;

impl Survey {
    pub(crate) fn of(root: &Value, draft: Draft, registry: &Registry<'_>) -> Result<Self, SchemaProblem> {
        let refuse = |error| unresolved(root, &error);
        let base = registry.resolver(uri::from_str(BASE).map_err(refuse)?);
        let mut pending = vec![(root, base.in_subresource(draft.create_resource_ref(root)).map_err(refuse)?, draft)];
        let (mut survey, mut in_place, mut met) = (Self::default(), InPlace::new(), Vec::new());
        while let Some((schema, resolver, draft)) = pending.pop() {
            if in_place.contains_key(&address(schema)) {
                continue;
            }
            met.push(schema);
            if met.len() > limits::SUBSCHEMAS {
                let message = format!("the schema holds over {} subschemas", limits::SUBSCHEMAS);
                return Err(SchemaProblem::too_costly("", &message));
            }
            survey.note(schema);
            if survey.all_copies > limits::COPIED_BYTES {
                let message = format!("the schema's values take over {} MB", limits::COPIED_BYTES >> 20);
                return Err(SchemaProblem::too_costly("", &message));
            }
            let applied = in_place.entry(address(schema)).or_default();
            for below in subschemas(schema) {
                applied.extend(below.is_in_place().then(|| address(below.schema)));
                let draft = draft.detect(below.schema);
                let resolver = resolver.in_subresource(draft.create_resource_ref(below.schema)).map_err(refuse)?;
                pending.push((below.schema, resolver, draft));
            }
            for keyword in
                ["$ref", "$dynamicRef", "$recursiveRef"].into_iter().filter(|word| draft.is_known_keyword(word))
            {
                let Some(reference) = schema[keyword].as_str() else { continue };
                let target = resolver.lookup(reference).map_err(|error| SchemaProblem {
                    pointer: place(root, address(schema)).map(|at| format!("{at}/{keyword}")).unwrap_or_default(),
                    ..refuse(error)
                })?;
                applied.push(address(target.contents()));
                pending.push(target.into_inner());
            }
        }
        let mut costs = HashMap::new();
        for schema in met {
            cost(address(schema), &in_place, &mut costs, 0).map_err(|(kind, message)| {
                SchemaProblem::new(kind, &place(root, address(schema)).unwrap_or_default(), &message)
            })?;
        }
        Ok(survey)
    }

    fn note(&mut self, schema: &Value) {
        let keys = |keyword: &str| schema[keyword].as_object().into_iter().flat_map(|named| named.keys().cloned());
        self.patterns.extend(keys("patternProperties").chain(schema["pattern"].as_str().map(str::to_owned)));
        self.property_names.extend(keys("properties"));
        self.constrains_unevaluated |= schema["unevaluatedProperties"].is_object();
        let copied = weight::of_copied_keywords(schema);
        self.heaviest_copy = self.heaviest_copy.max(copied);
        self.all_copies += copied;
    }
}

/// What applying a subschema to one value takes.
#[derive(Clone, Copy)]
struct Cost {
    subschemas: usize,
    chain: usize,
}

/// In `known`, `None` marks a subschema whose cost is being worked out.
fn cost(
    schema: Address,
    in_place: &InPlace,
    known: &mut HashMap<Address, Option<Cost>>,
    above: usize,
) -> Result<Cost, (ProblemKind, String)> {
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
    for &applied in in_place.get(&schema).into_iter().flatten() {
        let own = cost(applied, in_place, known, above + 1)?;
        total = Cost { subschemas: total.subschemas + own.subschemas, chain: total.chain.max(own.chain + 1) };
        if total.subschemas > limits::SUBSCHEMAS_PER_VALUE {
            let message = format!("over {} subschemas apply to one value", limits::SUBSCHEMAS_PER_VALUE);
            return Err((ProblemKind::TooCostly, message));
        }
    }
    known.insert(schema, Some(total));
    if total.chain > limits::CHAIN { Err(too_long()) } else { Ok(total) }
}

fn address(schema: &Value) -> Address {
    schema
}

fn place(root: &Value, schema: Address) -> Option<String> {
    pointer_of(root, &|value| address(value) == schema)
}
