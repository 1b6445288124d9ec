//! Lists: the items at fixed positions, the others, and what some of them must be.

use super::Reader;
use super::constraints::count;
use super::layers::{Layer, Layers, Schema};
use crate::shape::applicators::Applicator;
use crate::shape::keywords::Keyword;
use crate::shape::model::{Part, PartId};

/// What one layer says of a list's items.
pub(super) struct Items<'doc> {
    pub(super) prefix: Vec<Schema<'doc>>,
    pub(super) others: Option<Schema<'doc>>,
}

impl<'doc> Items<'doc> {
    pub(super) fn of(layer: Layer<'doc>) -> Self {
        let (prefix, others) = match layer.get(Keyword::Items) {
            Some(items) if items.node.is_list() => (Some(items), layer.get(Keyword::AdditionalItems)),
            items => (layer.get(Keyword::PrefixItems), items),
        };
        Self { prefix: prefix.into_iter().flat_map(Schema::items).collect(), others }
    }
}

impl<'doc> Reader<'doc> {
    /// Fills in the part's prefix and applicators, and gives the part of the other items.
    pub(super) fn read_list(&mut self, layers: &Layers<'doc>, part: &mut Part) -> PartId {
        let by_layer: Vec<Items<'doc>> = layers.list.iter().map(|&layer| Items::of(layer)).collect();
        for position in 0..by_layer.iter().map(|items| items.prefix.len()).max().unwrap_or(0) {
            let schemas = by_layer.iter().filter_map(|items| items.prefix.get(position).copied().or(items.others));
            part.prefix.push(self.part_of(schemas));
        }
        for &layer in &layers.list {
            if let Some(prefix) = layer.get(Keyword::PrefixItems)
                && layer.get(Keyword::Items).is_some_and(|items| items.node.is_list())
            {
                self.refuse(prefix.node, "`items` is a list too; beside `prefixItems` it must be one schema");
            }
            if let Some(contained) = layer.get(Keyword::Contains) {
                let [least, most] =
                    [Keyword::MinContains, Keyword::MaxContains].map(|bound| self.keep(count(layer.get(bound)?.node)));
                let contained = self.part_within(contained, &by_layer);
                part.also.push(Applicator::Contains { part: contained, least: least.unwrap_or(1), most });
            }
        }
        for &layer in &layers.list {
            let Some(unevaluated) = layer.get(Keyword::UnevaluatedItems) else { continue };
            let evaluated = Box::new(self.evaluated(layer, Keyword::UnevaluatedItems, &layers.settled));
            part.also.push(Applicator::Unevaluated { evaluated, part: self.part_of([unevaluated]), is_sealed: true });
        }
        self.part_of(by_layer.iter().filter_map(|items| items.others))
    }

    /// A meaning under `contains` may name a field that `items` declares.
    fn part_within(&mut self, contained: Schema<'doc>, by_layer: &[Items<'doc>]) -> PartId {
        let of_every_item = by_layer.iter().filter(|items| items.prefix.is_empty()).filter_map(|items| items.others);
        let layers = self.layers_of(of_every_item);
        self.part_beside(&layers, contained)
    }
}
