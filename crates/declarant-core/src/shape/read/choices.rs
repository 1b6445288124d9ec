//! `anyOf` and `oneOf`, which become an enum, a tagged union or a plain one.

use foldhash::{HashSet, HashSetExt};

use super::Reader;
use super::enums::has_more_to_check;
use super::layers::{Layer, Layers, Schema, Settled};
use super::types::JsonType;
use crate::document::Node;
use crate::shape::keywords::{Keyword, Keywords};
use crate::shape::model::{Kind, Overlap, Part, Tagged};

/// One `anyOf` or `oneOf`.
#[derive(Clone, Copy)]
pub(super) struct Choice<'doc> {
    pub(super) layer: Layer<'doc>,
    pub(super) keyword: Keyword,
    pub(super) members: Schema<'doc>,
}

impl<'doc> Choice<'doc> {
    pub(super) fn all_in(layers: &Layers<'doc>) -> impl Iterator<Item = Self> {
        layers.list.iter().flat_map(|&layer| {
            let choice = move |keyword| Some(Self { layer, keyword, members: layer.get(keyword)? });
            [Keyword::OneOf, Keyword::AnyOf].into_iter().filter_map(choice)
        })
    }
}

impl<'doc> Reader<'doc> {
    /// Makes the part a union by its first choice, if it has one. The other keywords go into each member.
    pub(super) fn read_alternatives(&mut self, layers: &Layers<'doc>, part: &mut Part) -> bool {
        let Some(choice) = Choice::all_in(layers).next() else { return false };
        let shared =
            layers.passed_down(|layer| if layer == choice.layer { choice.keyword.into() } else { Keywords::default() });
        let members: Vec<Layers<'doc>> =
            choice.members.items().map(|member| self.expand(shared.clone(), [member])).collect();
        let is_exclusive = choice.keyword == Keyword::OneOf;

        if let Some(constants) = self.constants(&members) {
            let values = constants.iter().zip(&members).map(|(value, member)| {
                let notes = self.read_notes_of_value(member);
                (value.to_value(), self.push(notes))
            });
            part.kind = Kind::Enum(values.collect());
        } else if let Some((tag, values)) = self.find_tag(&members, is_exclusive) {
            let mut by_tag = Vec::new();
            for (position, (value, mut member)) in values.iter().zip(members).enumerate() {
                if member.keywords().has(Keyword::UnevaluatedProperties) {
                    member.settled.push(Settled::Member(choice.members.origin(), position));
                }
                by_tag.push((value.text().to_owned(), self.part(member.narrowed(JsonType::Object))));
            }
            part.kind = Kind::Tagged(Box::new(Tagged { tag: tag.to_owned(), members: by_tag }));
        } else {
            // A Rust enum is one variant, so a host never acts on a later one that would fit too.
            let is_rust_enum = members.iter().all(|member| member.note("x-variant").is_some());
            part.overlap = match (is_exclusive, is_rust_enum) {
                (true, _) => Overlap::Forbidden,
                (false, true) => Overlap::FirstCounts,
                (false, false) => Overlap::AllCount,
            };
            part.kind = Kind::Union(members.into_iter().map(|member| self.part(member)).collect());
        }
        true
    }

    /// Each member's one value, if each is nothing more than that and no two are the same.
    fn constants(&mut self, members: &[Layers<'doc>]) -> Option<Vec<Node<'doc>>> {
        let mut constants = Vec::new();
        for member in members {
            let values = self.allowed_values(member)?;
            // A Rust variant that holds one value is still a variant with contents.
            let holds_a_value = member
                .note("x-variant")
                .is_some_and(|name| !member.keywords().has(Keyword::Const) || name.node.text().contains("::"));
            if values.len() != 1
                || has_more_to_check(member, &values)
                || holds_a_value
                || member.note("x-values").is_some()
            {
                return None;
            }
            constants.extend(values);
        }
        (!constants.is_empty() && are_distinct(&constants)).then_some(constants)
    }

    /// A required field that has another constant string in each member.
    fn find_tag(&mut self, members: &[Layers<'doc>], is_exclusive: bool) -> Option<(&'doc str, Vec<Node<'doc>>)> {
        // Under `oneOf`, a value that is not an object fits every member that speaks only of objects. Two make it fail.
        let binds_other_types =
            (Keywords::OF_ONE_TYPE - Keywords::OF_OBJECTS) | Keywords::LOGIC | Keywords::VALUES | Keyword::Type;
        let takes_other_types =
            |member: &&Layers<'doc>| !member.is_false && !member.keywords().has_any(binds_other_types);
        let only_objects = (is_exclusive && members.iter().filter(takes_other_types).count() > 1)
            || members.iter().all(|member| self.stated_types(member).as_deref() == Some(&[JsonType::Object]));
        if !only_objects || members.iter().any(|member| member.only.is_some_and(|only| only != JsonType::Object)) {
            return None;
        }
        let mut names = members.first()?.all(Keyword::Required).flat_map(Schema::items).map(|name| name.node.text());
        names.find_map(|name| {
            let tag_of = |member| match self.required_values(member, name)?.1[..] {
                [value] if value.as_str().is_some() => Some(value),
                _ => None,
            };
            let values: Vec<Node<'doc>> = members.iter().map(tag_of).collect::<Option<_>>()?;
            are_distinct(&values).then_some((name, values))
        })
    }

    /// The layers and the listed values of a required field.
    pub(super) fn required_values(
        &mut self,
        layers: &Layers<'doc>,
        name: &str,
    ) -> Option<(Layers<'doc>, Vec<Node<'doc>>)> {
        if !layers.requires(name) {
            return None;
        }
        let field = self.layers_of(layers.all(Keyword::Properties).filter_map(|fields| fields.get(name)));
        self.allowed_values(&field).map(|values| (field, values))
    }
}

fn are_distinct(values: &[Node<'_>]) -> bool {
    let mut seen = HashSet::new();
    values.iter().all(|value| seen.insert(value.to_value()))
}
