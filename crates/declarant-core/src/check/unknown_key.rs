//! What an author is told of an unknown key: its likely spelling, its proper place, or that the host is too old.

use super::{Checker, Fault, Pass, has_type_of};
use crate::diagnostic::Message;
use crate::document::Node;
use crate::shape::Shape;
use crate::shape::model::{Kind, Object, PartId, Rest};
use crate::text::{either, quoted};

/// An object with more keys is not searched, since that would be done again for each unknown one.
const MOST_KEYS: usize = 1000;

/// How many places of the format are asked whether they have a key.
const MOST_PLACES: usize = 500;

/// How many objects deep a key is looked for, below the one that it stands in.
const LEVELS_BELOW: usize = 2;

impl<'doc> Checker<'_, 'doc> {
    pub(super) fn report_unknown_key(&mut self, key: Node<'doc>, value: Node<'doc>, object: &Object) {
        let fault = if object.rest == Rest::Sealed { Fault::Invalid } else { Fault::Ignored };
        // Only in the main pass do the marks say what the objects around this one are.
        let marks = std::mem::take(&mut self.marks);
        let stray = StrayKey {
            shape: self.shape,
            marks: if self.pass == Pass::Main { &marks } else { &[] },
            name: key.text(),
            value,
        };
        self.report(fault, "unknown-key", key, || stray.message(object));
        self.marks = marks;
    }
}

/// An unknown key, with its value.
struct StrayKey<'a, 'doc> {
    shape: &'a Shape,
    marks: &'a [u32],
    name: &'doc str,
    value: Node<'doc>,
}

/// An object of the format, which the manifest may or may not have.
#[derive(Clone)]
struct Home<'a, 'doc> {
    object: &'a Object,
    written: Option<Node<'doc>>,
    /// The keys that lead to it, as an author would name it. It is empty for the top level.
    keys: Vec<&'a str>,
}

impl<'a, 'doc: 'a> StrayKey<'a, 'doc> {
    fn message(&self, object: &Object) -> Message {
        let unknown = format!("unknown key {}", quoted(self.name));
        let holder = self.value.parent();
        let unused = object.fields.iter().map(|field| field.name.as_str()).filter(|name| !has_key(holder, name));
        if let Some(cause) = self.newer_host() {
            // The key may be right as it is, so nothing may rename it unasked.
            return Message::from(format!("{unknown}, {cause}")).did_you_mean(self.name, unused).without_replacement();
        }
        if let Some(kinds) = holder.and_then(|holder| self.other_kinds(holder)) {
            return format!("{unknown}; it is only for {kinds}").into();
        }
        let misspelt = Message::from(unknown.as_str()).did_you_mean(self.name, unused);
        if misspelt.has_suggestion() {
            return misspelt;
        }
        match holder.and_then(|holder| self.proper_home(holder)) {
            Some(home) if home.keys.is_empty() => format!("{unknown}; does it belong at the top level?").into(),
            Some(home) => format!("{unknown}; does it belong in {}?", quoted(&home.keys.join("."))).into(),
            None => misspelt,
        }
    }

    fn newer_host(&self) -> Option<String> {
        let host = self.shape.host_version.as_ref()?;
        let manifest = self.value.document().root();
        let needed = host.newer_in(Some(manifest).filter(|root| root.members().len() <= MOST_KEYS)?)?;
        Some(format!(
            "perhaps because the manifest is for a newer host ({}) than this schema describes ({})",
            quoted(&needed),
            quoted(&host.newest)
        ))
    }

    /// The other members of a tagged union that have the key.
    fn other_kinds(&self, holder: Node<'doc>) -> Option<String> {
        let Kind::Tagged(tagged) = &self.shape[self.declared_part(holder)?].kind else { return None };
        let has_it = |member: PartId| self.object_of(member).is_some_and(|object| object.field(self.name).is_some());
        let tags: Vec<String> =
            tagged.members.iter().filter(|(_, member)| has_it(*member)).map(|(tag, _)| quoted(tag)).collect();
        (!tags.is_empty()).then(|| format!("an entry whose {} is {}", quoted(&tagged.tag), either(&tags)))
    }

    /// The nearest object that takes the key: one below, one around, or one right below those around.
    fn proper_home(&self, holder: Node<'doc>) -> Option<Home<'a, 'doc>> {
        let outwards = std::iter::successors(Some(holder), |node| node.parent());
        for (distance, start) in outwards.filter_map(|node| self.home_at(node)).enumerate() {
            let levels = if distance == 0 { LEVELS_BELOW } else { 1 };
            let mut homes = vec![start];
            for _ in 0..=levels {
                let mut taking = homes.iter().filter(|home| self.fits_in(home));
                match (taking.next(), taking.next()) {
                    (Some(only), None) => return Some(only.clone()),
                    (Some(_), Some(_)) => return None,
                    (None, _) => homes = homes.iter().flat_map(|home| self.inside(home)).take(MOST_PLACES).collect(),
                }
            }
        }
        None
    }

    fn fits_in(&self, home: &Home<'_, '_>) -> bool {
        let Some(field) = home.object.field(self.name) else { return false };
        has_type_of(self.shape, self.value, field.part) && !has_key(home.written, self.name)
    }

    /// The fields that are objects. A list's items are left out, since they share words such as `name`.
    fn inside(&self, home: &Home<'a, 'doc>) -> impl Iterator<Item = Home<'a, 'doc>> {
        let searched = home.written.filter(|written| written.members().len() <= MOST_KEYS);
        home.object.fields.iter().filter_map(move |field| {
            Some(Home {
                object: self.object_of(field.part)?,
                written: searched.and_then(|written| written.get(&field.name)),
                keys: home.keys.iter().copied().chain([field.name.as_str()]).collect(),
            })
        })
    }

    fn home_at(&self, node: Node<'doc>) -> Option<Home<'a, 'doc>> {
        let object = self.object_of(self.found_part(node)?)?;
        let outwards = std::iter::successors(Some(node), |node| node.parent());
        let mut keys: Vec<&str> = outwards.filter_map(Node::key).map(Node::text).collect();
        keys.reverse();
        Some(Home { object, written: Some(node), keys })
    }

    fn object_of(&self, part: PartId) -> Option<&'a Object> {
        let shape = self.shape;
        match &shape[shape[part].besides_null(shape).unwrap_or(part)].kind {
            Kind::Object(object) => Some(object),
            _ => None,
        }
    }

    /// What a list or an object that is being checked turned out to be.
    fn found_part(&self, node: Node<'_>) -> Option<PartId> {
        let mark = *self.marks.get(node.index as usize)?;
        ((mark as usize) < self.shape.parts.len()).then_some(PartId(mark))
    }

    /// What was expected of a value, before a member of its union was chosen.
    fn declared_part(&self, node: Node<'_>) -> Option<PartId> {
        let Some(parent) = node.parent() else { return Some(PartId::ROOT).filter(|_| !self.marks.is_empty()) };
        match &self.shape[self.found_part(parent)?].kind {
            Kind::List(items) => Some(*items),
            Kind::Object(object) => {
                let key = node.key()?.text();
                object.field(key).map(|field| field.part).or_else(|| object.free_part(key))
            }
            _ => None,
        }
    }
}

pub(super) fn has_key(object: Option<Node<'_>>, name: &str) -> bool {
    object.is_some_and(|object| object.entries().take(MOST_KEYS).any(|(key, _)| key == name))
}
