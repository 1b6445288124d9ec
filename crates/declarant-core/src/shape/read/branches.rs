//! The two uses of `if` that are structure: selecting a union's member by its tag, and requiring fields.

use super::enums::doc_of_value;
use super::layers::{Layer, Layers, Schema, Settled};
use super::types::JsonType;
use super::{Merging, Reader};
use crate::document::Node;
use crate::shape::keywords::{Keyword, Keywords};
use crate::shape::model::{Kind, Part, Tagged};

/// An `if` that compares one field with some values, with its `then` and no `else`.
pub(super) struct Branch<'doc> {
    test: Schema<'doc>,
    pub(super) field: &'doc str,
    pub(super) values: Vec<Node<'doc>>,
    /// Whether the `if` fails when the field is absent.
    needs_presence: bool,
    then: Schema<'doc>,
}

impl<'doc> Branch<'doc> {
    pub(super) fn of(layer: Layer<'doc>) -> Option<Self> {
        let (test, then) = (layer.get(Keyword::If)?, layer.get(Keyword::Then)?);
        let (field, schema) = only(test.node.get("properties")?.entries())?;
        let values = match only(schema.entries())? {
            ("const", value) => vec![value],
            ("enum", values) if values.is_list() => values.items().collect(),
            _ => return None,
        };
        let is_understood = |(keyword, value): (&str, Node<'_>)| {
            keyword == "properties"
                || (keyword == "required" && only(value.items()).is_some_and(|name| name.text() == field))
        };
        let is_branch = test.node.entries().all(is_understood) && !layer.keywords.has(Keyword::Else);
        is_branch.then_some(Self { test, field, values, needs_presence: test.get("required").is_some(), then })
    }

    /// The list of fields, if `then` says nothing but `required`.
    pub(super) fn required_fields(&self) -> Option<Node<'doc>> {
        let says_no_more = |(keyword, _): (&str, Node<'_>)| matches!(keyword, "required" | "description" | "$comment");
        self.then.node.get("required").filter(|_| self.then.node.entries().all(says_no_more))
    }

    fn selects(&self, tag: Node<'_>) -> bool {
        self.values.iter().any(|value| value.as_str() == tag.as_str())
    }
}

impl<'doc> Reader<'doc> {
    /// Whether a layer's `if` will become part of the structure, as a requirement or a tagged union.
    pub(super) fn is_structure(
        &mut self,
        layers: &Layers<'doc>,
        layer: Layer<'doc>,
        tags: &mut Vec<&'doc str>,
    ) -> bool {
        let Some(branch) = Branch::of(layer) else { return false };
        if branch.required_fields().is_some() {
            return branch.needs_presence || layers.requires(branch.field);
        }
        if !tags.contains(&branch.field) && self.is_tag(layers, branch.field) {
            tags.push(branch.field);
        }
        tags.contains(&branch.field)
    }

    /// Makes the part a tagged union, if it is spelt as an `enum` on the tag and an `if` for each member.
    pub(super) fn read_branches(&mut self, layers: &Layers<'doc>, part: &mut Part) -> bool {
        let selecting = |layer| Branch::of(layer).filter(|branch| branch.required_fields().is_none());
        let mut branches: Vec<Branch<'doc>> = layers.list.iter().copied().filter_map(selecting).collect();
        let Some(tag) = branches.first().map(|branch| branch.field) else { return false };
        let Some((tag_layers, values)) = self.required_values(layers, tag) else { return false };
        branches.retain(|branch| branch.field == tag);
        let shared = layers.passed_down(|layer| match selecting(layer) {
            Some(branch) if branch.field == tag => Keywords::CONDITIONAL,
            _ => Keywords::default(),
        });
        let mut members = Vec::new();
        for value in values {
            let selected = branches.iter().filter(|branch| branch.selects(value));
            let mut member = self.expand(shared.clone(), selected.map(|branch| branch.then));
            // A branch that lists the tag lists every field, in the order that was declared.
            let lists_tag =
                |layer: &Layer<'_>| layer.get(Keyword::Properties).is_some_and(|fields| fields.get(tag).is_some());
            if member.list[shared.list.len()..].iter().any(lists_tag) {
                member.list.rotate_left(shared.list.len());
            }
            if member.keywords().has(Keyword::UnevaluatedProperties) {
                member
                    .settled
                    .extend(branches.iter().map(|branch| Settled::Test(branch.test.origin(), branch.selects(value))));
            }
            // Two tags without a branch have the same layers, and must still be two members.
            members.push((value.text().to_owned(), self.unshared_part(member, doc_of_value(&tag_layers, value))));
            if self.is_too_large() {
                break;
            }
        }
        part.kind = Kind::Tagged(Box::new(Tagged { tag: tag.to_owned(), members }));
        true
    }

    fn is_tag(&mut self, layers: &Layers<'doc>, field: &str) -> bool {
        let are_strings = |values: &[Node<'_>]| values.iter().all(|value| value.as_str().is_some());
        self.merging == Merging::Generous
            && self.stated_types(layers).as_deref() == Some(&[JsonType::Object])
            && self.required_values(layers, field).is_some_and(|(_, values)| are_strings(&values))
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.next().is_none().then_some(first)
}
