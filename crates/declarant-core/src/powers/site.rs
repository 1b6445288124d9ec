//! A place in a checked document, with the way down to it.

use super::Typing;
use crate::check::Checked;
use crate::document::{Node, push_step};
use crate::pattern::Pattern;
use crate::shape::Shape;
use crate::shape::condition::Operand;
use crate::shape::marks::ViewPlace;
use crate::shape::meanings::Context;
use crate::shape::model::{Kind, Limit, Part, PartId};
use crate::shape::template::{Path, Start};

/// Room for a typical pointer, so that it seldom grows.
const USUAL_POINTER: usize = 56;

#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub(super) shape: &'a Shape,
    pub(super) declared: PartId,
    /// What was written, or else the default; `None` for an absent field that has none.
    pub(super) value: Option<Checked<'a>>,
    /// Whether the value stands in the document, and not in a default.
    pub(super) is_written: bool,
    pub(super) step: SiteStep<'a>,
    pub(super) parent: Option<&'a Site<'a>>,
    /// While one pairing is read, its items by name.
    pub(super) paired: &'a [(&'a str, Found<'a>)],
}

#[derive(Clone, Copy)]
pub(super) enum SiteStep<'a> {
    /// The root, with the document's name.
    Root(&'a str),
    Field(&'a str),
    Entry(&'a str),
    Item(usize),
}

/// What a path leads to.
#[derive(Clone, Copy)]
pub(super) enum Found<'a> {
    Value(Checked<'a>),
    Text(&'a str),
    Nothing,
}

impl<'a> Found<'a> {
    /// An object's field, or a named group of a string's pattern.
    #[inline]
    fn field(self, name: &str) -> Self {
        let Self::Value(value) = self else { return Self::Nothing };
        match value.node().as_str() {
            None => value.field(name).map_or(Self::Nothing, Self::Value),
            Some(text) => {
                let group = pattern_with_group(value, name).and_then(|pattern| pattern.group(text, name));
                group.map_or(Self::Nothing, |bytes| Self::Text(&text[bytes]))
            }
        }
    }

    pub(super) fn checked(self) -> Option<Checked<'a>> {
        match self {
            Self::Value(value) => Some(value),
            Self::Text(_) | Self::Nothing => None,
        }
    }

    /// Whether there is no value, or `null`.
    pub(super) fn is_missing(self) -> bool {
        match self {
            Self::Value(value) => value.node().is_null(),
            Self::Text(_) => false,
            Self::Nothing => true,
        }
    }

    pub(super) fn is_present(self) -> bool {
        match self {
            Self::Value(value) => value.is_present(),
            Self::Text(text) => !text.is_empty(),
            Self::Nothing => false,
        }
    }

    pub(super) fn to_value(self) -> serde_json::Value {
        match self {
            // The host never gets an item that the parse dropped.
            Self::Value(list) if matches!(list.found().kind, Kind::List(_)) => {
                list.items().map(|(_, item)| item.node().to_value()).collect()
            }
            Self::Value(value) => value.node().to_value(),
            Self::Text(text) => text.into(),
            Self::Nothing => serde_json::Value::Null,
        }
    }
}

pub(super) fn pattern_with_group<'a>(value: Checked<'a>, name: &str) -> Option<&'a Pattern> {
    value.parts().flat_map(|part| &part.constraints).find_map(|constraint| match &constraint.limit {
        Limit::Pattern(pattern, _) if pattern.has_group(name) => Some(&**pattern),
        _ => None,
    })
}

impl Operand for Found<'_> {
    fn exists(&self) -> bool {
        !matches!(self, Self::Nothing)
    }

    fn is_present(&self) -> bool {
        Found::is_present(*self)
    }

    fn text(&self) -> Option<&str> {
        match self {
            Self::Value(value) => value.node().as_str(),
            Self::Text(text) => Some(text),
            Self::Nothing => None,
        }
    }

    fn value(&self) -> serde_json::Value {
        self.to_value()
    }

    fn has_item(&self, test: &dyn Fn(&dyn Operand) -> bool) -> bool {
        match self {
            // The host never sees an item that the parse dropped, so a condition must not either.
            Self::Value(list) if matches!(list.found().kind, Kind::List(_)) => {
                list.items().any(|(_, item)| test(&Self::Value(item)))
            }
            Self::Value(free_form) => Some(free_form.node()).has_item(test),
            Self::Text(_) | Self::Nothing => false,
        }
    }
}

impl<'a> Site<'a> {
    pub(super) fn root(value: Checked<'a>, document_name: &'a str) -> Self {
        Self {
            shape: value.shape,
            declared: value.declared,
            value: Some(value),
            is_written: true,
            step: SiteStep::Root(document_name),
            parent: None,
            paired: &[],
        }
    }

    /// The parts whose meanings apply here: the declared one, and the members that the value is.
    #[inline]
    pub(super) fn parts(&self) -> impl Iterator<Item = &'a Part> {
        let (shape, mut value) = (self.shape, self.value);
        std::iter::successors(Some(&shape[self.declared]), move |_| {
            value = Some(value?.next_member()?);
            value.map(|member| &shape[member.declared])
        })
    }

    pub(super) fn typing(&self) -> Typing {
        Typing { declared: self.declared, found: self.value.map_or(self.declared, Checked::found_id) }
    }

    /// Visits the fields in declared order, then the free entries or the items. An absent field is among them only if
    /// it can mean something.
    #[inline]
    pub(super) fn each_child(&self, is_wanted: impl Fn(&Part) -> bool, mut visit: impl FnMut(&Site<'_>)) {
        let Some(value) = self.value else { return };
        let written = |step, child: Checked<'a>| Site {
            declared: child.declared,
            value: Some(child),
            step,
            parent: Some(self),
            ..*self
        };
        match &value.found().kind {
            Kind::Object(object) => {
                for (field, written) in value.fields_that_count(object, &is_wanted) {
                    visit(&self.field_site(&field.name, field.part, written));
                }
                if object.free_parts().any(|part| is_wanted(&self.shape[part])) {
                    value.free_entries().for_each(|(key, child)| visit(&written(SiteStep::Entry(key), child)));
                }
            }
            Kind::List(items)
                if value.found().prefix.iter().chain([items]).any(|&part| is_wanted(&self.shape[part])) =>
            {
                value.items().for_each(|(position, child)| visit(&written(SiteStep::Item(position), child)));
            }
            _ => {}
        }
    }

    /// Visits this site, and those right below it, as each further subschema with meanings reads them.
    #[inline]
    pub(super) fn each_view(&self, mut visit: impl FnMut(&Site<'_>)) {
        for (place, view) in self.value.into_iter().flat_map(Checked::views) {
            let (step, parent) = match place {
                ViewPlace::Same => (self.step, self.parent),
                ViewPlace::Entry => (SiteStep::Entry(view.node().key().map_or("", Node::text)), Some(self)),
                ViewPlace::Item(position) => (SiteStep::Item(position), Some(self)),
            };
            visit(&Site { declared: view.declared, value: Some(view), step, parent, ..*self });
        }
    }

    /// Visits the site that a path names, if there is one.
    pub(super) fn with_site(&self, path: &Path, context: Context, visit: &mut dyn FnMut(&Site<'_>)) {
        fn descend(site: &Site<'_>, fields: &[String], visit: &mut dyn FnMut(&Site<'_>)) {
            match fields.split_first() {
                None => visit(site),
                Some((name, rest)) => {
                    let Some((value, object)) = site.value.and_then(|value| Some((value, value.object()?))) else {
                        return;
                    };
                    let Some(position) = object.position(name.as_bytes()) else { return };
                    let field = &object.fields[position];
                    descend(&site.field_site(name, field.part, value.written_field(position, field)), rest, visit);
                }
            }
        }
        if let Some(start) = self.start_of(path, context) {
            descend(start, &path.fields, visit);
        }
    }

    pub(super) fn find(&self, path: &Path, context: Context) -> Found<'a> {
        self.follow(path, path.fields.len(), context)
    }

    /// What a path leads to after only some of its fields.
    pub(super) fn follow(&self, path: &Path, fields: usize, context: Context) -> Found<'a> {
        let mut names = path.fields[..fields].iter();
        let start = match path.start {
            Start::Key | Start::Document => {
                let text = self.upward().find_map(|site| match (path.start, site.step) {
                    (Start::Key, SiteStep::Entry(text)) | (Start::Document, SiteStep::Root(text)) => Some(text),
                    _ => None,
                });
                text.map(Found::Text)
            }
            Start::Paired => names
                .next()
                .and_then(|name| self.paired.iter().find(|(paired, _)| paired == name).map(|(_, item)| *item)),
            Start::Value | Start::Object(_) => {
                self.start_of(path, context).and_then(|site| site.value).map(Found::Value)
            }
        };
        names.fold(start.unwrap_or(Found::Nothing), |found, name| found.field(name))
    }

    pub(super) fn pointer(&self) -> String {
        let mut pointer = String::with_capacity(USUAL_POINTER);
        self.write_pointer(&mut pointer);
        pointer
    }

    fn write_pointer(&self, pointer: &mut String) {
        if let Some(parent) = self.parent {
            parent.write_pointer(pointer);
        }
        match self.step {
            SiteStep::Root(_) => {}
            SiteStep::Field(name) | SiteStep::Entry(name) => push_step(pointer, name),
            SiteStep::Item(position) => {
                pointer.push('/');
                pointer.push_str(itoa::Buffer::new().format(position));
            }
        }
    }

    /// About how long its pointer is, without building it.
    pub(super) fn pointer_length(&self) -> usize {
        let length = |site: &Site<'_>| match site.step {
            SiteStep::Field(name) | SiteStep::Entry(name) => name.len() + 1,
            SiteStep::Root(_) | SiteStep::Item(_) => 4,
        };
        self.upward().map(length).sum()
    }

    /// Whether it is a list's item or a map's entry, or stands in one.
    pub(super) fn is_in_entry(&self) -> bool {
        self.upward().any(|site| matches!(site.step, SiteStep::Item(_) | SiteStep::Entry(_)))
    }

    /// The nearest value that stands in the document.
    pub(super) fn written_node(&self) -> Option<Node<'a>> {
        self.upward().find(|site| site.is_written).and_then(|site| site.value).map(Checked::node)
    }

    pub(super) fn upward(&self) -> impl Iterator<Item = &Site<'a>> {
        std::iter::successors(Some(self), |site| site.parent)
    }

    #[inline]
    pub(super) fn field_site(&'a self, name: &'a str, declared: PartId, written: Option<Checked<'a>>) -> Self {
        let value = written.or_else(|| Checked::default_of(self.shape, declared));
        Site {
            shape: self.shape,
            declared,
            value,
            is_written: self.is_written && written.is_some(),
            step: SiteStep::Field(name),
            parent: Some(self),
            paired: &[],
        }
    }

    fn start_of(&self, path: &Path, context: Context) -> Option<&Site<'a>> {
        let is_object = |site: &&Site<'_>| site.value.and_then(Checked::object).is_some_and(|object| !object.is_map());
        match path.start {
            Start::Value => Some(self),
            Start::Object(levels) => {
                self.upward().skip(usize::from(context == Context::Parent)).filter(is_object).nth(levels)
            }
            Start::Key | Start::Document | Start::Paired => None,
        }
    }
}
