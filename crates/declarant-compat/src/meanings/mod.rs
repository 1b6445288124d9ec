//! Walks both versions side by side, and compares the meanings that they give the same values.

mod branches;
mod declarations;
mod judged;
mod notes;
mod pairing;
mod settings;
mod unasked;
mod watch;

use std::collections::{HashSet, VecDeque};
use std::rc::Rc;

use declarant::Shape;
use declarant::text::quoted;

use crate::change::Change;
use crate::inclusion::Inclusion;
use crate::model::at::At;
use crate::model::form::{Form, Step};
use crate::model::keys;
use crate::model::keys::field_names;
use branches::{Branch, Meaningful};
use judged::{Judged, RestrictionKeys, Standpoint, Version};
use pairing::{FormPair, pairs};
use unasked::OldPowers;
use watch::{OutwardPaths, Watch, has_fields};

const MOST_PLACES: usize = 200_000;

/// One place of a manifest: the old version first, then the new.
struct MeaningPlace<'a> {
    pointer: String,
    /// The field that holds it, by its current name in each version.
    fields: [Option<&'a str>; 2],
    forms: [Vec<Form<'a>>; 2],
    watches: [Watch<'a>; 2],
    view: View,
}

/// What the two sides of a place are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum View {
    /// The same subschema in both versions.
    Both,
    /// A branch that only the old version has, against what the new one says outside any branch.
    LostBranch,
    /// A branch that only the new version has. It can only add meanings, so nothing is lost.
    AddedBranch,
}

struct Walk<'a> {
    outward: [OutwardPaths<'a>; 2],
    /// The key templates that each version declares anywhere.
    keys: [HashSet<&'a str>; 2],
    restrictions: [Rc<RestrictionKeys<'a>>; 2],
    meaningful: Meaningful,
    changes: Vec<Change>,
}

pub(crate) fn changes<'a>(inclusion: &mut Inclusion<'a>, old: &'a Shape, new: &'a Shape) -> Vec<Change> {
    let shapes = [old, new];
    let keys = shapes.map(|shape| {
        shape.parts().flat_map(|(_, part)| Judged::all(&part.meanings)).map(|one| one.key.source()).collect()
    });
    let (outward, meaningful) = (shapes.map(OutwardPaths::of), Meaningful::of(shapes));
    let restrictions = shapes.map(|shape| Rc::new(RestrictionKeys::of(shape)));
    let mut walk = Walk { outward, keys, restrictions, meaningful, changes: Vec::new() };
    let forms = shapes.map(|shape| At::root(shape).forms());
    let root = MeaningPlace {
        pointer: String::new(),
        fields: [None; 2],
        forms,
        watches: Default::default(),
        view: View::Both,
    };
    let mut pending = VecDeque::from([root]);
    let (mut seen, old_powers) = (HashSet::new(), OldPowers::of(old));
    while let Some(place) = pending.pop_front() {
        if seen.len() > MOST_PLACES {
            walk.changes.push(Change::undecided("", "what the meanings of a schema this large say"));
            break;
        }
        let identities = place.forms.each_ref().map(|forms| forms.iter().map(Form::identity).collect::<Vec<_>>());
        if !seen.insert((identities, place.watches.clone(), place.view)) {
            continue;
        }
        for forms in pairs(inclusion, &walk.meaningful, &place.forms) {
            let branch = match place.view {
                View::Both => None,
                View::LostBranch => Some(&forms[0]),
                View::AddedBranch => Some(&forms[1]),
            };
            if branch.is_some_and(|form| !form.as_ref().is_some_and(|form| walk.meaningful.has_form(form))) {
                continue;
            }
            let earlier = std::mem::take(&mut walk.changes);
            let watches = walk.visit(&place, &forms);
            let mut found = std::mem::replace(&mut walk.changes, earlier);
            found.retain(|change| place.view == View::Both || change.breaking == (place.view == View::LostBranch));
            walk.changes.extend(found);
            walk.changes.extend(forms[1].iter().flat_map(|form| old_powers.grants_of(form, &place.pointer)));

            for steps in walk.steps(&forms) {
                let below =
                    [0, 1].map(|side| forms[side].iter().flat_map(|form| form.forms_below(steps[side])).collect());
                let current = [0, 1].map(|side| match (steps[side], &forms[side]) {
                    (Step::Field(key), Some(form)) => Step::Field(form.current_name(key)),
                    (step, _) => step,
                });
                pending.push_back(MeaningPlace {
                    pointer: steps[0].after(&place.pointer),
                    fields: current.map(|step| if let Step::Field(name) = step { Some(name) } else { None }),
                    forms: below,
                    watches: [0, 1].map(|side| watches[side].passed_down(current[side])),
                    view: place.view,
                });
            }
            let branches = branches::between(inclusion, &walk.meaningful, &forms);
            pending.extend(branches.into_iter().filter_map(|branch| place.of_branch(&forms, branch)));
        }
    }
    walk.changes
}

impl<'a> MeaningPlace<'a> {
    /// A power's details come from the value's own structure, so no watcher reaches into a branch.
    fn of_branch(&self, forms: &FormPair<'a>, Branch { is_below, parts }: Branch<'a>) -> Option<Self> {
        let view = match (self.view, parts) {
            (View::LostBranch, [None, _]) | (View::AddedBranch, [_, None]) => return None,
            (_, [_, None]) => View::LostBranch,
            (_, [None, _]) => View::AddedBranch,
            (view, _) => view,
        };
        let forms = [0, 1].map(|side| match (&forms[side], parts[side]) {
            (None, _) => Vec::new(),
            (Some(_), Some(part)) if is_below => part.forms(),
            (Some(form), Some(part)) => part.forms().into_iter().filter(|own| own.is_comparable(form)).collect(),
            (Some(form), None) if is_below => {
                [Step::Item, Step::Entry(None)].map(|step| form.forms_below(step)).concat()
            }
            (Some(form), None) => vec![Form { provisos: Vec::new(), ..form.clone() }],
        });
        let (pointer, fields) =
            if is_below { (Step::Item.after(&self.pointer), [None; 2]) } else { (self.pointer.clone(), self.fields) };
        Some(Self { pointer, fields, forms, watches: Default::default(), view })
    }
}

impl<'a> Walk<'a> {
    /// The ways down from two forms, as each version takes them.
    fn steps(&self, forms: &FormPair<'a>) -> Vec<[Step<'a>; 2]> {
        let objects = forms.each_ref().map(|form| form.as_ref().and_then(Form::object));
        let fixed_items = forms.iter().flatten().map(|form| form.at.part().prefix.len()).max().unwrap_or(0);
        let fields = field_names(objects[0], objects[1]).into_iter().map(Step::Field);
        let alike = fields.chain((0..fixed_items).map(Step::Position)).chain([Step::Item]);
        let mut steps: Vec<[Step<'a>; 2]> = alike.map(|step| [step, step]).collect();
        match forms {
            [Some(old), Some(new)] if objects.iter().flatten().any(|object| !object.patterns.is_empty()) => {
                steps.extend(keys::between(new, old).into_iter().map(|keys| [keys.theirs, keys.ours]));
                // An added pattern applies beside the old ones, so it matters only if it has meanings.
                let has_meanings = |step| new.below(step).is_some_and(|part| self.meaningful.has(part));
                let by_new = keys::between(old, new).into_iter();
                let by_new = by_new.filter(|keys| has_meanings(keys.theirs) || new.below(keys.theirs).is_none());
                steps.extend(by_new.map(|keys| [keys.ours, keys.theirs]));
            }
            _ => {
                let slots = objects.into_iter().flatten().take(1).flat_map(keys::slots);
                steps.extend(slots.map(|slot| [Step::Entry(slot); 2]));
            }
        }
        steps.retain(|steps| {
            (0..2).any(|side| forms[side].as_ref().is_some_and(|form| form.below(steps[side]).is_some()))
        });
        steps
    }

    /// Gives the watches to pass down.
    fn visit(&mut self, place: &MeaningPlace<'a>, forms: &FormPair<'a>) -> [Watch<'a>; 2] {
        let pointer = &place.pointer;
        let [Some(old), Some(new)] = forms else {
            self.visit_one_version(pointer, forms);
            return Default::default();
        };
        let [(before, mut was), (after, mut is)] = [(0, old), (1, new)].map(|(side, form)| {
            let standpoint = Standpoint { is_object: has_fields(form.at.part()), field: place.fields[side] };
            let judged = form.chain.iter().flat_map(|part| Judged::all(&part.meanings)).collect();
            let watch = place.watches[side].enter(form, standpoint, &self.outward[side]);
            let restrictions = Rc::clone(&self.restrictions[side]);
            (Version { standpoint, judged, restrictions }, watch)
        });
        let moved = if place.view == View::LostBranch { Some(&self.keys[1]) } else { None };
        let (changes, lost) = declarations::compare(&before, &after, moved, pointer);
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

    /// Visits values that only one version accepts. The comparison of validity reports that difference.
    fn visit_one_version(&mut self, pointer: &str, forms: &FormPair<'a>) {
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
