//! `not`, `if`, and the unions that are too many to merge: each becomes an applicator beside the part.

use super::choices::Choice;
use super::layers::{Layer, Layers, Schema};
use super::{Merging, Reader};
use crate::shape::applicators::Applicator;
use crate::shape::keywords::{Keyword, Keywords};
use crate::shape::model::PartId;

/// How many combinations of members the unions at one place may be multiplied out to.
const MOST_COMBINATIONS: usize = 1024;

impl<'doc> Reader<'doc> {
    /// Reads the keywords that will not be part of the structure, and takes them out of the layers.
    pub(super) fn take_logic(&mut self, layers: &mut Layers<'doc>) -> Vec<Applicator> {
        let (mut applicators, mut tags) = (Vec::new(), Vec::new());
        if !layers.keywords().has_any(Keywords::LOGIC) {
            return applicators;
        }
        for position in 0..layers.list.len() {
            let layer = layers.list[position];
            let mut taken = Keywords::from(Keyword::Not);
            if let Some(test) = layer.get(Keyword::Not) {
                applicators.push(Applicator::Not { test: self.part_of([test]), advice: layer.advice("errorMessage") });
            }
            if let Some(test) = layer.get(Keyword::If)
                && !self.is_structure(layers, layer, &mut tags)
            {
                let [then, otherwise] =
                    [Keyword::Then, Keyword::Else].map(|branch| Some(self.part_beside(layers, layer.get(branch)?)));
                applicators.push(Applicator::If { test: self.part_of([test]), then, otherwise });
                taken = taken | Keywords::CONDITIONAL;
            }
            layers.list[position].keywords = layer.keywords - taken;
        }
        for choice in self.choices_to_keep_apart(layers) {
            let mut apart = self.context_for(layers, choice.members.items());
            apart.list.push(Layer { keywords: choice.keyword.into(), ..choice.layer });
            applicators.push(Applicator::All(self.part(apart)));
            for layer in layers.list.iter_mut().filter(|layer| layer.schema == choice.layer.schema) {
                layer.keywords = layer.keywords - choice.keyword;
            }
        }
        applicators
    }

    /// The part for a subschema that applies to the same value as these layers do.
    pub(super) fn part_beside(&mut self, layers: &Layers<'doc>, schema: Schema<'doc>) -> PartId {
        let context = self.context_for(layers, [schema]);
        let beside = self.expand(context, [schema]);
        self.part(beside)
    }

    /// A meaning in a branch may name a field that is declared outside it, so such a branch gets those fields too.
    fn context_for(&mut self, layers: &Layers<'doc>, schemas: impl IntoIterator<Item = Schema<'doc>>) -> Layers<'doc> {
        use Keyword::{Contains, Dependencies, DependentSchemas, UnevaluatedItems, UnevaluatedProperties};
        if !schemas.into_iter().any(|schema| self.leads_to_meaning(schema)) {
            return Layers::default();
        }
        let applicators = [Contains, Dependencies, DependentSchemas, UnevaluatedItems, UnevaluatedProperties];
        layers.passed_down(|_| Keywords::LOGIC | Keywords::of(&applicators))
    }

    fn choices_to_keep_apart(&mut self, layers: &Layers<'doc>) -> Vec<Choice<'doc>> {
        let mut choices = Choice::all_in(layers);
        let Some(first) = choices.next() else { return Vec::new() };
        if self.merging == Merging::Frugal {
            let is_costly = layers.keywords().has_any(Keywords::OF_OBJECTS | Keywords::OF_LISTS)
                && !first.members.items().any(|member| self.leads_to_meaning(member));
            return is_costly.then_some(first).into_iter().chain(choices).collect();
        }
        let mut combinations = first.members.items().len();
        let is_too_many = |choice: &Choice<'_>| {
            combinations = combinations.saturating_mul(choice.members.items().len());
            combinations > MOST_COMBINATIONS
        };
        choices.filter(is_too_many).collect()
    }
}
