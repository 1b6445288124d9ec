//! The walk of both versions side by side, for what their meanings say of the same values.

use std::collections::{HashMap, HashSet, VecDeque};

use declarant::Shape;
use declarant::text::quoted;
use serde_json::Value;

use crate::form::{At, Form, Step};
use crate::inclusion::Inclusion;
use crate::judged::{self, Judged, Standpoint, Version};
use crate::objects::field_names;
use crate::watch::{OutwardPaths, Watch, has_fields};
use crate::{Change, notes};

const MOST_PLACES: usize = 200_000;

/// One place of a manifest: the old version first, then the new.
struct Place<'a> {
    pointer: String,
    field: Option<&'a str>,
    forms: [Vec<Form<'a>>; 2],
    watches: [Watch<'a>; 2],
}

struct Walk<'a> {
    shapes: [&'a Shape; 2],
    outward: [OutwardPaths<'a>; 2],
    /// The key templates that each version declares anywhere.
    keys: [HashSet<&'a str>; 2],
    changes: Vec<Change>,
}

pub(crate) fn changes<'a>(inclusion: &mut Inclusion<'a>, old: &'a Shape, new: &'a Shape) -> Vec<Change> {
    let shapes = [old, new];
    let keys = shapes.map(|shape| {
        shape.parts().flat_map(|(_, part)| Judged::all(&part.meanings)).map(|one| one.key.source()).collect()
    });
    let mut walk = Walk { shapes, outward: shapes.map(OutwardPaths::of), keys, changes: Vec::new() };
    let forms = shapes.map(|shape| At::root(shape).forms());
    let mut pending =
        VecDeque::from([Place { pointer: String::new(), field: None, forms, watches: Default::default() }]);
    let mut seen = HashSet::new();
    while let Some(place) = pending.pop_front() {
        if seen.len() > MOST_PLACES {
            walk.changes.push(Change::undecided("", "what the meanings of a schema this large say"));
            break;
        }
        let identities = place.forms.each_ref().map(|forms| forms.iter().map(Form::identity).collect::<Vec<_>>());
        if !seen.insert((identities, place.watches.clone())) {
            continue;
        }
        for forms in pairs(inclusion, &place.forms) {
            let watches = walk.visit(&place, &forms);
            let names = field_names(forms[0].as_ref().and_then(Form::object), forms[1].as_ref().and_then(Form::object));
            for step in names.into_iter().map(Step::Field).chain([Step::Entry, Step::Item]) {
                let below =
                    forms.each_ref().map(|form| form.as_ref().map(|form| form.forms_below(step)).unwrap_or_default());
                if below.iter().any(|forms| !forms.is_empty()) {
                    pending.push_back(Place {
                        pointer: step.after(&place.pointer),
                        field: if let Step::Field(name) = step { Some(name) } else { None },
                        forms: below,
                        watches: watches.each_ref().map(|watch| watch.passed_down(step)),
                    });
                }
            }
        }
    }
    walk.changes
}

impl<'a> Walk<'a> {
    /// Gives the watches to pass down.
    fn visit(&mut self, place: &Place<'a>, forms: &[Option<Form<'a>>; 2]) -> [Watch<'a>; 2] {
        let pointer = &place.pointer;
        let [Some(old), Some(new)] = forms else {
            self.visit_one_version(pointer, forms);
            return Default::default();
        };
        let [(before, mut was), (after, mut is)] = [(0, old), (1, new)].map(|(side, form)| {
            let standpoint = Standpoint { is_object: has_fields(form.at.part()), field: place.field };
            let judged = form.chain.iter().flat_map(|part| Judged::all(&part.meanings)).collect();
            let watch = place.watches[side].enter(form, standpoint, &self.outward[side]);
            (Version { shape: self.shapes[side], standpoint, judged }, watch)
        });
        let (changes, lost) = judged::compare(&before, &after, pointer);
        self.changes.extend(changes);
        lost.into_iter().for_each(|key| was.forget(key));
        self.changes.extend(notes::compare((old, &before, &was), (new, &after), pointer));

        let unwatched: Vec<_> =
            was.watchers().filter(|old| self.keys[1].contains(old.key) && !is.replaces(*old)).collect();
        for watcher in unwatched {
            let message = match is.watchers().next() {
                Some(_) => format!("{} no longer watches this field, and what does notices less", quoted(watcher.key)),
                None => {
                    format!("{} no longer watches this field, so a change to it goes unnoticed", quoted(watcher.key))
                }
            };
            self.changes.push(Change::breaking("field-unwatched", pointer, message));
            was.here.remove(&watcher);
        }
        let is_new_here =
            |key: &str| self.keys[0].contains(key) && after.judged.iter().all(|own| own.key.source() != key);
        let watched = is.watchers().find(|new| is_new_here(new.key) && was.watchers().next().is_none());
        if let Some(watcher) = watched {
            self.changes.push(Change::harmless(
                "field-watched",
                pointer,
                format!("{} now watches this field", quoted(watcher.key)),
            ));
            is.here.remove(&watcher);
        }
        [was, is]
    }

    /// For values that only one version accepts, which is reported as such.
    fn visit_one_version(&mut self, pointer: &str, forms: &[Option<Form<'a>>; 2]) {
        for (side, form) in forms.iter().enumerate() {
            let all = form.iter().flat_map(|form| &form.chain).flat_map(|part| Judged::all(&part.meanings));
            self.changes.extend(all.filter(|one| !self.keys[1 - side].contains(one.key.source())).map(
                |one| match side {
                    0 => Change::breaking(
                        one.pick("power-removed", "restriction-removed"),
                        pointer,
                        format!("{} is no longer declared here", one.label()),
                    ),
                    _ => Change::harmless(
                        one.pick("power-added", "restriction-added"),
                        pointer,
                        format!("{} is new", one.label()),
                    ),
                },
            ));
        }
    }
}

/// Each old form with the new ones that its values may be read as, and then the new ones left over.
fn pairs<'a>(inclusion: &mut Inclusion<'a>, [old, new]: &[Vec<Form<'a>>; 2]) -> Vec<[Option<Form<'a>>; 2]> {
    let spelt_out = |forms: &[Form<'a>], others: &[Form<'a>]| -> Vec<Form<'a>> {
        if others.iter().all(Form::is_any) {
            forms.to_vec()
        } else {
            forms.iter().cloned().flat_map(Form::by_type).collect()
        }
    };
    let (old, new) = (spelt_out(old, new), spelt_out(new, old));
    let listed: HashMap<&Value, usize> =
        new.iter().enumerate().rev().filter_map(|(position, form)| Some((form.value?, position))).collect();
    let unlisted: Vec<usize> = (0..new.len()).filter(|&position| new[position].value.is_none()).collect();
    let (mut pairs, mut paired) = (Vec::new(), HashSet::new());
    for (position, form) in old.iter().enumerate() {
        let mut candidates: Vec<usize> = match form.value {
            Some(value) => unlisted.iter().chain(listed.get(value)).copied().collect(),
            None => (0..new.len()).collect(),
        };
        candidates.retain(|&other| form.is_comparable(&new[other]));
        candidates.sort_unstable();
        let is_only = candidates.len() == 1;
        let first = pairs.len();
        for other in candidates {
            // The first member that fits takes a value, in the old version and in the new.
            let is_taken_earlier = |inclusion: &mut Inclusion<'a>| {
                old[..position]
                    .iter()
                    .any(|earlier| inclusion.holds(&new[other], earlier) || inclusion.holds(form, earlier))
            };
            let is_one_value = form.value.is_some() && new[other].value.is_some();
            let is_alone = is_only && (position == 0 || is_one_value || !form.tags.is_empty());
            if is_alone || !((!is_only && form.is_told_apart_from(&new[other])) || is_taken_earlier(inclusion)) {
                pairs.push([Some(form.clone()), Some(new[other].clone())]);
                paired.insert(other);
            }
            if is_only || inclusion.holds(form, &new[other]) {
                break;
            }
        }
        if pairs.len() == first {
            pairs.push([Some(form.clone()), None]);
        }
    }
    pairs.extend(
        new.into_iter()
            .enumerate()
            .filter(|(position, _)| !paired.contains(position))
            .map(|(_, form)| [None, Some(form)]),
    );
    pairs
}
