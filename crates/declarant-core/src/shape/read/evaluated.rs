//! What `unevaluatedProperties` and `unevaluatedItems` leave alone: all that the subschemas beside and below them speak of.

use super::Reader;
use super::layers::{Layer, Schema, Settled};
use super::list::Items;
use crate::shape::applicators::{Evaluated, Guard};
use crate::shape::keywords::{Dialect, Keyword};

const MOST_SUBSCHEMAS: usize = 500_000;
const DEEPEST: usize = 32;

/// One use of either keyword, on the way down its subschemas.
#[derive(Clone, Copy)]
struct UnevaluatedUse<'a, 'doc> {
    start: Schema<'doc>,
    keyword: Keyword,
    settled: &'a [Settled],
    depth: usize,
}

/// A guard whose part is made only if the guard turns out to matter.
enum Condition<'doc> {
    Fits(Schema<'doc>),
    Fails(Schema<'doc>),
    HasKey(&'doc str),
}

type Guarded<'doc> = Vec<(Condition<'doc>, Vec<Schema<'doc>>)>;

impl<'doc> Reader<'doc> {
    pub(super) fn evaluated(&mut self, layer: Layer<'doc>, keyword: Keyword, settled: &[Settled]) -> Evaluated {
        self.evaluated_by(vec![layer.schema], UnevaluatedUse { start: layer.schema, keyword, settled, depth: 0 })
    }

    /// Adds the keys that one layer names, itself or by a pattern.
    pub(super) fn add_named_keys(&mut self, layer: Layer<'doc>, evaluated: &mut Evaluated) {
        let fields = layer.get(Keyword::Properties).into_iter().flat_map(Schema::entries);
        evaluated.names.extend(fields.map(|(name, _)| name.to_owned()));
        for (key, _) in layer.get(Keyword::PatternProperties).into_iter().flat_map(|patterns| patterns.node.members()) {
            let pattern = self.pattern(key);
            evaluated.patterns.extend(self.keep(pattern));
        }
    }

    fn evaluated_by(&mut self, mut schemas: Vec<Schema<'doc>>, search: UnevaluatedUse<'_, 'doc>) -> Evaluated {
        let (mut evaluated, mut guarded) = (Evaluated::default(), Guarded::new());
        while !schemas.is_empty() {
            let layers = self.layers_of(std::mem::take(&mut schemas));
            self.evaluated_count += 1 + layers.list.len();
            if self.evaluated_count > MOST_SUBSCHEMAS || search.depth > DEEPEST {
                self.refuse(
                    search.start.node,
                    format!("`{}` depends on too many subschemas here", search.keyword.name()),
                );
                self.evaluated_count = MOST_SUBSCHEMAS;
                return evaluated;
            }
            for layer in layers.list {
                evaluated.all |= layer.schema != search.start && layer.keywords.has(search.keyword);
                if search.keyword == Keyword::UnevaluatedItems {
                    self.add_items(layer, &mut evaluated);
                } else {
                    evaluated.all |= layer.keywords.has(Keyword::AdditionalProperties);
                    self.add_named_keys(layer, &mut evaluated);
                }
                sort_subschemas(layer, search.settled, &mut schemas, &mut guarded);
            }
        }
        for (condition, schemas) in guarded {
            let more = self.evaluated_by(schemas, UnevaluatedUse { depth: search.depth + 1, ..search });
            if adds_to(&more, &evaluated) {
                let guard = match condition {
                    Condition::Fits(schema) => Guard::Fits(self.part_of([schema])),
                    Condition::Fails(schema) => Guard::Fails(self.part_of([schema])),
                    Condition::HasKey(key) => Guard::HasKey(key.to_owned()),
                };
                evaluated.guarded.push((guard, more));
            }
        }
        evaluated
    }

    fn add_items(&mut self, layer: Layer<'doc>, evaluated: &mut Evaluated) {
        let items = Items::of(layer);
        evaluated.all |= items.others.is_some();
        evaluated.prefix = evaluated.prefix.max(items.prefix.len());
        if let Some(contained) = layer.get(Keyword::Contains)
            && self.dialect(layer.schema) >= Dialect::Draft2020
        {
            evaluated.contains.push(self.part_of([contained]));
        }
    }
}

/// Sorts a layer's alternatives and branches into those that are known to apply, and those that may.
fn sort_subschemas<'doc>(
    layer: Layer<'doc>,
    settled: &[Settled],
    applying: &mut Vec<Schema<'doc>>,
    guarded: &mut Guarded<'doc>,
) {
    for members in [Keyword::AnyOf, Keyword::OneOf].into_iter().filter_map(|keyword| layer.get(keyword)) {
        let chosen = settled.iter().find_map(|fact| match *fact {
            Settled::Member(choice, position) if choice == members.origin() => members.items().nth(position),
            _ => None,
        });
        match chosen {
            Some(member) => applying.push(member),
            None => guarded.extend(members.items().map(|member| (Condition::Fits(member), vec![member]))),
        }
    }
    if let Some(test) = layer.get(Keyword::If) {
        let when_it_fits: Vec<Schema<'doc>> = [test].into_iter().chain(layer.get(Keyword::Then)).collect();
        if settled.contains(&Settled::Test(test.origin(), true)) {
            applying.extend(when_it_fits);
        } else if !settled.contains(&Settled::Test(test.origin(), false)) {
            guarded.push((Condition::Fits(test), when_it_fits));
            guarded.extend(layer.get(Keyword::Else).map(|otherwise| (Condition::Fails(test), vec![otherwise])));
        }
    }
    for (key, schema) in super::object::dependent_schemas(layer) {
        guarded.push((Condition::HasKey(key), vec![schema]));
    }
}

fn adds_to(more: &Evaluated, known: &Evaluated) -> bool {
    let is_within = !more.all
        && more.names.is_subset(&known.names)
        && more.patterns.iter().all(|pattern| known.patterns.contains(pattern))
        && more.prefix <= known.prefix
        && more.contains.is_empty()
        && more.guarded.is_empty();
    !known.all && !is_within
}
