//! Every place that a manifest can have, as a tree. A value that may be one of several things has a place for each.

use std::collections::{HashSet, VecDeque};

use crate::document::pointer_to;
use crate::shape::Shape;
use crate::shape::applicators::Applicator;
use crate::shape::meanings::{Context, Meanings, Pairing};
use crate::shape::model::{Kind, Object, PartId, Rest};
use crate::shape::template::{Path, Start};

/// Types that use each other can have more places than memory holds. This is about how many bytes they may take.
const MOST_BYTES: usize = 16 * 1024 * 1024;

/// A position among [`Places`].
pub(super) type PlaceId = usize;

pub(super) struct Places<'a> {
    pub(super) shape: &'a Shape,
    /// Parents come before their children.
    pub(super) all: Vec<Place<'a>>,
    /// Whether all were listed within the limit.
    pub(super) is_whole: bool,
    bytes: usize,
}

pub(super) struct Place<'a> {
    pub(super) pointer: String,
    pub(super) step: Step<'a>,
    pub(super) parent: Option<PlaceId>,
    pub(super) children: Vec<PlaceId>,
    /// The part as it is declared, before a member is chosen.
    pub(super) declared: PartId,
    /// The part that gives it its structure, and then the unions around that and the branches that may apply.
    pub(super) parts: Vec<PartId>,
    /// The parts of its enum's values.
    pub(super) values: Vec<PartId>,
    /// What tells it from the other places of its value.
    pub(super) case: Option<String>,
    /// The field that tells so, in a tagged union.
    pub(super) tag: Option<&'a str>,
    /// Whether it has the type of a place around it, whose fields are not listed again.
    pub(super) is_repeat: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step<'a> {
    Root,
    Field { name: &'a str, is_required: bool },
    FreeKey,
    Item,
}

/// A value that is yet to get its places.
struct Slot<'a> {
    step: Step<'a>,
    pointer: String,
    /// The first is its own, and the others come from branches.
    parts: Vec<PartId>,
    case: Option<String>,
}

/// One thing that a value may be.
struct Alternative<'a> {
    /// The member, and then the unions around it.
    chain: Vec<PartId>,
    case: Option<String>,
    tag: Option<&'a str>,
}

impl<'a> Places<'a> {
    pub(super) fn of(shape: &'a Shape) -> Self {
        let mut places = Self { shape, all: Vec::new(), is_whole: true, bytes: 0 };
        let root = Slot { step: Step::Root, pointer: String::new(), parts: vec![PartId::ROOT], case: None };
        // Level by level, so that only the deepest are lost to the limit.
        let mut pending = VecDeque::from(places.add(None, &root));
        while let Some(id) = pending.pop_front() {
            for slot in places.slots_in(id) {
                pending.extend(places.add(Some(id), &slot));
            }
            if !places.is_whole {
                break;
            }
        }
        places
    }

    pub(super) fn kind(&self, id: PlaceId) -> &'a Kind {
        &self.shape[self.all[id].parts[0]].kind
    }

    /// What is said of the value as a whole, which leaves out what is said of an enum's values.
    pub(super) fn meanings(&self, id: PlaceId) -> impl Iterator<Item = &'a Meanings> {
        self.all[id].parts.iter().map(|&part| &self.shape[part].meanings)
    }

    /// The place, and then those around it.
    pub(super) fn upward(&self, id: PlaceId) -> impl Iterator<Item = PlaceId> {
        std::iter::successors(Some(id), |&id| self.all[id].parent)
    }

    pub(super) fn field(&self, id: PlaceId, wanted: &str) -> impl Iterator<Item = PlaceId> {
        let is_wanted =
            move |&child: &PlaceId| matches!(self.all[child].step, Step::Field { name, .. } if name == wanted);
        self.all[id].children.iter().copied().filter(is_wanted)
    }

    /// Where the path of a meaning may lead. A named group leads to its string.
    pub(super) fn resolve(&self, from: PlaceId, path: &Path, context: Context, each: &[Pairing]) -> Vec<PlaceId> {
        let has_fields = |&id: &PlaceId| matches!(self.kind(id), Kind::Object(object) if !object.is_map());
        let (start, fields): (Vec<PlaceId>, &[String]) = match path.start {
            Start::Key | Start::Document => return Vec::new(),
            Start::Value => (vec![from], &path.fields),
            Start::Object(levels) => {
                let outward = self.upward(from).skip(usize::from(context == Context::Parent));
                (outward.filter(has_fields).nth(levels).into_iter().collect(), &path.fields)
            }
            Start::Paired => {
                let list = each.iter().find(|pairing| pairing.name == path.fields[0]).and_then(|one| one.list.as_ref());
                let lists = list.map(|list| self.resolve(from, list, context, &[])).unwrap_or_default();
                let items =
                    |id| if matches!(self.kind(id), Kind::List(_)) { self.all[id].children.clone() } else { vec![id] };
                (lists.into_iter().flat_map(items).collect(), &path.fields[1..])
            }
        };
        fields.iter().fold(start, |found, name| {
            let below = |id| if *self.kind(id) == Kind::String { vec![id] } else { self.field(id, name).collect() };
            found.into_iter().flat_map(below).collect()
        })
    }

    /// Gives a value its places, and returns them.
    fn add(&mut self, parent: Option<PlaceId>, slot: &Slot<'a>) -> Vec<PlaceId> {
        let first = self.all.len();
        for Alternative { chain, case, tag } in alternatives(self.shape, slot.parts[0]) {
            if self.bytes > MOST_BYTES {
                self.is_whole = false;
                break;
            }
            let (parts, values) = with_branches(self.shape, [&chain, &slot.parts[1..]].concat());
            let kind = &self.shape[parts[0]].kind;
            let is_repeat = matches!(kind, Kind::Object(_) | Kind::List(_))
                && parent.is_some_and(|parent| self.upward(parent).any(|above| self.kind(above) == kind));
            let cases: Vec<String> = slot.case.iter().cloned().chain(case).collect();
            self.bytes +=
                size_of::<Place<'_>>() + slot.pointer.len() + size_of::<PartId>() * (parts.len() + values.len());
            self.all.push(Place {
                pointer: slot.pointer.clone(),
                step: slot.step,
                parent,
                children: Vec::new(),
                declared: slot.parts[0],
                parts,
                values,
                case: (!cases.is_empty()).then(|| cases.join(", ")),
                tag,
                is_repeat,
            });
        }
        let added: Vec<PlaceId> = (first..self.all.len()).collect();
        if let Some(parent) = parent {
            self.all[parent].children.extend(&added);
        }
        added
    }

    fn slots_in(&self, id: PlaceId) -> Vec<Slot<'a>> {
        let place = &self.all[id];
        let mut slots = match self.kind(id) {
            _ if place.is_repeat => Vec::new(),
            Kind::Object(object) => self.entries(place, object),
            Kind::List(_) => self.items(place),
            _ => Vec::new(),
        };
        // An older name does what the current one does.
        slots.retain(|slot| self.shape[slot.parts[0]].alias.is_none());
        slots
    }

    fn entries(&self, place: &Place<'a>, own: &'a Object) -> Vec<Slot<'a>> {
        let shape = self.shape;
        let as_object =
            |&part: &PartId| if let Kind::Object(object) = &shape[part].kind { Some(&**object) } else { None };
        let objects: Vec<&Object> = place.parts.iter().filter_map(as_object).collect();
        let mut names = HashSet::new();
        let mut slots = Vec::new();
        for field in objects.iter().flat_map(|object| &object.fields).filter(|field| names.insert(&field.name)) {
            let name = field.name.as_str();
            if own.field(name).is_none() && own.free_part(name).is_none() {
                continue;
            }
            let named = objects.iter().filter_map(|object| Some(object.field(name)?.part));
            let free =
                objects.iter().filter(|object| object.field(name).is_none()).filter_map(|one| one.free_part(name));
            let step = Step::Field { name, is_required: own.field(name).is_some_and(|own| own.required) };
            let parts = named.chain(free).collect();
            slots.push(Slot { step, pointer: pointer_to(&place.pointer, name), parts, case: None });
        }

        let mut add_free = |parts, case| {
            slots.push(Slot { step: Step::FreeKey, pointer: format!("{}/*", place.pointer), parts, case });
        };
        for pattern in objects.iter().flat_map(|object| &object.patterns) {
            add_free(vec![pattern.part], Some(format!("a key like {}", pattern.pattern.source())));
        }
        if let Rest::Open(_) = own.rest {
            let rests = objects.iter().filter_map(|object| object.rest.part());
            add_free(self.with_unevaluated(place, rests.collect()), None);
        }
        slots
    }

    fn items(&self, place: &Place<'a>) -> Vec<Slot<'a>> {
        let at = |position| place.parts.iter().filter_map(move |&part| self.shape[part].item(position)).collect();
        let slot =
            |step: &str, parts| Slot { step: Step::Item, pointer: pointer_to(&place.pointer, step), parts, case: None };
        let prefix = place.parts.iter().map(|&part| self.shape[part].prefix.len()).max().unwrap_or(0);
        let mut slots: Vec<Slot<'a>> = (0..prefix).map(|position| slot(&position.to_string(), at(position))).collect();
        slots.push(slot("*", self.with_unevaluated(place, at(usize::MAX))));
        slots
    }

    /// Adds what `contains` and the `unevaluated` keywords say of the values that have no name.
    fn with_unevaluated(&self, place: &Place<'a>, mut parts: Vec<PartId>) -> Vec<PartId> {
        for applicator in place.parts.iter().flat_map(|&part| &self.shape[part].also) {
            match applicator {
                Applicator::Unevaluated { part, .. } if self.shape[parts[0]].kind == Kind::Any => {
                    parts.insert(0, *part)
                }
                _ => parts.extend(applicator.below()),
            }
        }
        parts
    }
}

/// The members of a union, at any depth. `null` is left out where there are others, since it says what absence does.
fn alternatives(shape: &Shape, id: PartId) -> Vec<Alternative<'_>> {
    let members: Vec<(PartId, Option<String>, Option<&str>)> = match &shape[id].kind {
        Kind::Tagged(tagged) => {
            let case = |(value, part): &(String, PartId)| {
                (*part, Some(format!("{} is {value}", tagged.tag)), Some(&*tagged.tag))
            };
            tagged.members.iter().map(case).collect()
        }
        Kind::Union(members) => {
            let members: Vec<PartId> = members.iter().copied().filter(|&one| shape[one].kind != Kind::Null).collect();
            let case = |&part: &PartId| (part, name_of_member(shape, part).filter(|_| members.len() > 1), None);
            members.iter().map(case).collect()
        }
        _ => return vec![Alternative { chain: vec![id], case: None, tag: None }],
    };
    let mut all = Vec::new();
    for (member, case, tag) in members {
        for mut inner in alternatives(shape, member) {
            inner.chain.push(id);
            all.push(Alternative { chain: inner.chain, case: inner.case.or(case.clone()), tag: inner.tag.or(tag) });
        }
    }
    all
}

fn name_of_member(shape: &Shape, id: PartId) -> Option<String> {
    let words = match shape[id].kind {
        Kind::Bool => "a switch",
        Kind::Integer | Kind::Number => "a number",
        Kind::String => "a string",
        Kind::Enum(_) => "a listed value",
        Kind::List(_) => "a list",
        Kind::Object(_) => {
            shape[id].variant.as_deref().and_then(|name| name.rsplit("::").next()).unwrap_or("an object")
        }
        Kind::Any | Kind::Null | Kind::Tagged(_) | Kind::Union(_) => return None,
    };
    Some(words.to_owned())
}

/// Adds every branch that may apply beside some parts, and gives the parts of their enums' values apart.
fn with_branches(shape: &Shape, mut parts: Vec<PartId>) -> (Vec<PartId>, Vec<PartId>) {
    let mut seen: HashSet<PartId> = parts.iter().copied().collect();
    let (mut values, mut next) = (Vec::new(), 0);
    while let Some(&id) = parts.get(next) {
        let part = &shape[id];
        let mut further: Vec<PartId> = part.also.iter().flat_map(Applicator::beside).collect();
        if let Kind::Enum(_) = part.kind {
            values.extend(part.members());
        } else if !part.members().any(|member| parts[..next].contains(&member)) {
            // The other members of a union that was decided are other places.
            further.extend(part.members());
        }
        parts.extend(further.into_iter().filter(|&branch| seen.insert(branch)));
        next += 1;
    }
    // Where the schema itself allows anything, a branch may say what is there.
    if shape[parts[0]].kind == Kind::Any
        && let Some(position) = parts.iter().position(|&part| matches!(&shape[part].kind, Kind::Object(_)))
    {
        parts.swap(0, position);
    }
    (parts, values)
}
