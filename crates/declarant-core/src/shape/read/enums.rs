//! `enum` and `const`.

use foldhash::HashSet;
use serde_json::Value;

use super::Reader;
use super::layers::{Layer, Layers, Schema};
use super::types::JsonType;
use crate::document::Node;
use crate::shape::applicators::Applicator;
use crate::shape::keywords::{Keyword, Keywords};
use crate::shape::model::{Bound, Kind, Part};

impl<'doc> Reader<'doc> {
    pub(super) fn read_enum(&mut self, layers: &Layers<'doc>, part: &mut Part) {
        let values = self.allowed_values(layers).unwrap_or_default();
        if has_more_to_check(layers, &values) {
            let others = layers.passed_down(|_| Keywords::VALUES);
            part.also.push(Applicator::All(self.part(others)));
        }
        let meanings_by_value = layers.note("x-values");
        for (name, stray) in meanings_by_value.into_iter().flat_map(Schema::entries) {
            let mut listed = layers.all(Keyword::Enum).flat_map(Schema::items).chain(layers.all(Keyword::Const));
            if !listed.any(|value| value.node.as_str() == Some(name)) {
                self.refuse(stray.node, "the `enum` beside this does not list this value");
            }
        }
        let members = values.into_iter().map(|value| {
            let own = self.layers_of(meanings_by_value.and_then(|by_value| by_value.get(value.as_str()?)));
            let mut member = self.read_notes_of_value(&own);
            member.doc = member.doc.or_else(|| doc_of_value(layers, value));
            (value.to_value(), self.push(member))
        });
        part.kind = Kind::Enum(members.collect());
    }

    /// The values that every `enum`, `const` and `type` among the layers allows; `None` if none is listed.
    pub(super) fn allowed_values(&mut self, layers: &Layers<'doc>) -> Option<Vec<Node<'doc>>> {
        let enums = layers.all(Keyword::Enum).map(|values| values.node.items().collect::<Vec<_>>());
        let mut lists = enums.chain(layers.all(Keyword::Const).map(|value| vec![value.node]));
        let mut kept = lists.next()?;
        for others in lists {
            let others: HashSet<Value> = others.into_iter().map(Node::to_value).collect();
            kept.retain(|value| others.contains(&value.to_value()));
        }
        if let Some(types) = self.stated_types(layers) {
            kept.retain(|&value| types.iter().any(|json_type| json_type.admits(value)));
        }
        Some(kept)
    }
}

/// Whether some keyword could refuse one of these listed values.
pub(super) fn has_more_to_check(layers: &Layers<'_>, values: &[Node<'_>]) -> bool {
    let of_their_types = values.iter().fold(Keywords::default(), |all, &value| all | JsonType::of(value).keywords());
    let binding = of_their_types | Keywords::LOGIC | Keyword::Check;
    // A Rust integer brings its range along, which says nothing more of a constant within it.
    let is_met = |bound: Bound, limit: Node<'_>| {
        let is_exact = |number: f64| number.abs() < 2f64.powi(53);
        let mut numbers = values.iter().filter_map(|value| value.as_f64());
        limit.as_f64().is_some_and(|limit| numbers.all(|number| is_exact(number) && bound.admits(number, limit)))
    };
    let binds = |(keyword, value): (Keyword, Schema<'_>)| match keyword {
        Keyword::Minimum => !is_met(Bound::AtLeast, value.node),
        Keyword::Maximum => !is_met(Bound::AtMost, value.node),
        _ => binding.has(keyword),
    };
    layers.is_false
        || layers
            .list
            .iter()
            .filter(|layer| layer.keywords.has_any(binding))
            .flat_map(|layer| layer.entries())
            .any(binds)
}

/// What `enumDescriptions` says of a value.
pub(super) fn doc_of_value(layers: &Layers<'_>, value: Node<'_>) -> Option<String> {
    let in_layer = |layer: &Layer<'_>| {
        let docs = layer.schema.node.get("enumDescriptions").or(layer.schema.node.get("markdownEnumDescriptions"))?;
        let mut described = layer.get(Keyword::Enum)?.node.items().zip(docs.items());
        let (_, doc) = described.find(|(listed, _)| listed.index == value.index)?;
        doc.as_str().map(str::to_owned)
    };
    layers.list.iter().find_map(in_layer)
}
