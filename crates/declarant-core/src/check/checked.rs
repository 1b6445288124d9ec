//! Reading a document that passed, by the checker's marks.

use smallvec::SmallVec;

use super::{DROPPED, FREE_KEY};
use crate::document::{Node, Payload};
use crate::shape::Shape;
use crate::shape::marks::{CheckedDocument, ViewPlace};
use crate::shape::model::{Field, Kind, Object, Part, PartId};

/// A value that passed the checker. Ignored keys and dropped entries are not seen through it.
#[derive(Clone, Copy)]
pub struct Checked<'a> {
    pub(crate) shape: &'a Shape,
    tree: &'a CheckedDocument,
    index: u32,
    /// Where the marks of its view are; 0 for the main one.
    offset: u32,
    /// What was expected here, which for a union is not yet what was found.
    pub(crate) declared: PartId,
}

impl<'a> Checked<'a> {
    pub(crate) fn root(shape: &'a Shape, tree: &'a CheckedDocument, declared: PartId) -> Self {
        Self { shape, tree, index: 0, offset: 0, declared }
    }

    pub(crate) fn default_of(shape: &'a Shape, part: PartId) -> Option<Self> {
        shape.defaults[part.index()].as_deref().map(|tree| Self::root(shape, tree, part))
    }

    /// The position of the enum value or union member that this turned out to be.
    #[inline]
    pub fn member(self) -> Option<(usize, Self)> {
        let found = self.found_id();
        let recorded = self.tree.overlaps.members.get(&(self.offset + self.index, self.declared));
        let is_taken = |member: PartId| match recorded {
            Some(&taken) => member == taken,
            None => leads_to(self.shape, member, found),
        };
        let (position, declared) =
            self.shape[self.declared].members().enumerate().find(|&(_, member)| is_taken(member))?;
        Some((position, Self { declared, ..self }))
    }

    /// Whether any value of the document has a further reading.
    pub(crate) fn document_has_views(self) -> bool {
        !self.tree.overlaps.views.is_empty()
    }

    /// The readings of this value, and of values right below it, by further parts that have meanings.
    #[inline]
    pub(crate) fn views(self) -> impl Iterator<Item = (ViewPlace, Self)> {
        let views = self.tree.overlaps.views.get(&(self.offset + self.index)).into_iter().flatten();
        views
            .map(move |view| (view.place, Self { index: view.token, offset: view.offset, declared: view.part, ..self }))
    }

    #[inline]
    pub(crate) fn node(self) -> Node<'a> {
        self.tree.document.node(self.index)
    }

    /// The part that the value turned out to be, below every union.
    #[inline]
    pub(crate) fn found(self) -> &'a Part {
        &self.shape[self.found_id()]
    }

    /// The declared part, then each member down to the one that was found.
    #[inline]
    pub(crate) fn parts(self) -> impl Iterator<Item = &'a Part> {
        std::iter::successors(Some(self), |value| value.next_member()).map(|value| &value.shape[value.declared])
    }

    /// The value as the member that it is, unless it is already what it was found to be.
    #[inline]
    pub(crate) fn next_member(self) -> Option<Self> {
        if self.declared == self.found_id() { None } else { self.member().map(|(_, member)| member) }
    }

    #[inline]
    pub(crate) fn object(self) -> Option<&'a Object> {
        match &self.found().kind {
            Kind::Object(object) => Some(object),
            _ => None,
        }
    }

    /// Whether a power that sits on this value is held, by default.
    pub(crate) fn is_present(self) -> bool {
        match self.node().payload() {
            Payload::Null | Payload::Bool(false) => false,
            Payload::Text { start, end } => start < end,
            _ => true,
        }
    }

    pub(crate) fn is_same_place(self, other: Self) -> bool {
        std::ptr::eq(self.tree, other.tree) && self.index == other.index
    }

    /// A field by name, or its default.
    pub(crate) fn field(self, name: &str) -> Option<Self> {
        let object = self.object()?;
        let position = object.position(name.as_bytes())?;
        self.written_field(position, &object.fields[position])
            .or_else(|| Self::default_of(self.shape, object.fields[position].part))
    }

    #[inline]
    pub(crate) fn written_field(self, position: usize, field: &Field) -> Option<Self> {
        self.marked_members()
            .find(|(mark, ..)| *mark as usize == position)
            .map(|(.., value)| self.at(value.index, field.part))
    }

    /// The fields that are written, and the absent ones that can mean something, in declared order.
    #[inline]
    pub(crate) fn fields_that_count(
        self,
        object: &'a Object,
        is_wanted: impl Fn(&Part) -> bool,
    ) -> impl Iterator<Item = (&'a Field, Option<Self>)> {
        const ABSENT: u32 = u32::MAX;
        let wants = |position: u32| {
            object.fields.get(position as usize).is_some_and(|field| is_wanted(&self.shape[field.part]))
        };
        let mut found = SmallVec::<[(u32, u32); 16]>::new();
        for (position, _, value) in self.marked_members().filter(|&(position, ..)| wants(position)) {
            found.push((position, value.index));
        }
        for &position in object.counted_when_absent.iter().filter(|&&position| wants(position)) {
            found.push((position, ABSENT));
        }
        found.sort_unstable();
        found.dedup_by_key(|(position, _)| *position);
        found.into_iter().map(move |(position, token)| {
            let field = &object.fields[position as usize];
            (field, (token != ABSENT).then(|| self.at(token, field.part)))
        })
    }

    /// The kept items, with their positions as written.
    #[inline]
    pub(crate) fn items(self) -> impl Iterator<Item = (usize, Self)> {
        let list = self.found();
        let kept = self.node().items().enumerate().filter(move |(_, item)| self.mark(item.index) != DROPPED);
        kept.filter_map(move |(position, item)| Some((position, self.at(item.index, list.item(position)?))))
    }

    /// The entries of a map, and the other keys of an open object.
    pub(crate) fn free_entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        let object = self.object();
        let free = self.marked_members().filter(|(mark, ..)| *mark == FREE_KEY);
        free.filter_map(move |(_, key, value)| Some((key.text(), self.at(value.index, object?.free_part(key.text())?))))
    }

    /// The keys and items right here that the parse did not keep, each with its step.
    pub(crate) fn ignored(self) -> impl Iterator<Item = (Option<&'a str>, Node<'a>)> {
        let is_checked = !matches!(self.found().kind, Kind::Any);
        let keys =
            self.marked_members().filter(|(mark, ..)| *mark == DROPPED).map(|(_, key, value)| (key.as_str(), value));
        let items = self.node().items().filter(move |item| self.mark(item.index) == DROPPED).map(|item| (None, item));
        keys.chain(items).filter(move |_| is_checked)
    }

    /// Every kept value right below this one, in source order.
    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        self.named_children().map(|(_, value)| value).chain(self.items().map(|(_, item)| item))
    }

    /// The kept fields and entries of an object, in source order.
    pub(crate) fn named_children(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.marked_members().filter_map(move |(mark, key, value)| {
            let object = self.object()?;
            let part =
                if mark == FREE_KEY { object.free_part(key.text())? } else { object.fields.get(mark as usize)?.part };
            Some((key.text(), self.at(value.index, part)))
        })
    }

    #[inline]
    pub(super) fn marked_members(self) -> impl Iterator<Item = (u32, Node<'a>, Node<'a>)> {
        self.node().members().map(move |(key, value)| (self.mark(key.index), key, value))
    }

    #[inline]
    pub(super) fn at(self, index: u32, declared: PartId) -> Self {
        Self { index, declared, ..self }
    }

    #[inline]
    pub(crate) fn found_id(self) -> PartId {
        PartId(self.mark(self.index))
    }

    #[inline]
    fn mark(self, index: u32) -> u32 {
        self.tree.marks[(self.offset + index) as usize]
    }
}

pub(super) fn leads_to(shape: &Shape, part: PartId, found: PartId) -> bool {
    match &shape[part].kind {
        _ if part == found => true,
        // The values of an enum have no members of their own, and there may be hundreds.
        Kind::Enum(values) => values.iter().any(|(_, value)| *value == found),
        _ => shape[part].members().any(|member| leads_to(shape, member, found)),
    }
}
