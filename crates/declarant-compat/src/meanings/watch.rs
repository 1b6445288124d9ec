//! Which powers would notice a change to the value at a place.

use std::collections::{BTreeSet, HashMap, HashSet};

use declarant::Shape;
use declarant::internal::{Condition, Kind, Part, PartId};

use super::judged::{Judged, Standpoint, Target, holes};
use crate::model::at::At;
use crate::model::form::{Form, Step};
use crate::model::rules;

/// How a power uses a value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Use {
    /// It decides whether the power is held, or picks a branch of its key.
    Test,
    Detail,
    Key,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Watcher<'a> {
    /// The key template of the power or restriction.
    pub(crate) key: &'a str,
    pub(crate) usage: Use,
    /// Whether a change asks the owner, and is not only listed.
    pub(crate) asks: bool,
    /// Whether the power is held whenever the value is there.
    is_sure: bool,
    /// An update can gain an optional power, or one that is only listed, without asking.
    is_gained_unasked: bool,
    /// A value that only the sentence shows is a detail, unless it is cosmetic.
    is_only_shown: bool,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Watch<'a> {
    pub(crate) here: BTreeSet<Watcher<'a>>,
    /// The watchers that name a field at or below this place, each with the path to it.
    coming: BTreeSet<(&'a [String], Watcher<'a>)>,
    /// The watchers that own only some fields of this object, once for each such field.
    by_field: BTreeSet<(&'a str, Watcher<'a>)>,
    /// The names of the fields that the rules around this place read, defaults included.
    pub(crate) read_by_rules: BTreeSet<&'a str>,
}

/// For each object, the paths that start there and belong to a power further in.
pub(crate) struct OutwardPaths<'a>(HashMap<PartId, Vec<(&'a [String], Watcher<'a>)>>);

impl<'a> OutwardPaths<'a> {
    pub(crate) fn of(shape: &'a Shape) -> Self {
        let mut parents: HashMap<PartId, Vec<PartId>> = HashMap::new();
        for (id, part) in shape.parts() {
            part.children().into_iter().for_each(|child| parents.entry(child).or_default().push(id));
        }
        let mut paths: HashMap<PartId, Vec<_>> = HashMap::new();
        for (id, part) in shape.parts().filter(|(_, part)| part.meanings.is_judged()) {
            let forms = At { shape, id }.forms();
            let standpoints: HashSet<bool> = forms.iter().map(|form| has_fields(form.at.part())).collect();
            let standpoints = standpoints.into_iter().map(|is_object| Standpoint { is_object, field: None });
            let all = standpoints
                .flat_map(|standpoint| Judged::all(&part.meanings).flat_map(move |judged| reads(judged, standpoint)));
            for ((outward, fields), watcher) in all.filter(|((outward, _), _)| *outward > 0) {
                let (mut pending, mut seen) = (vec![(id, outward)], HashSet::new());
                while let Some((at, outward)) = pending.pop() {
                    for &parent in parents.get(&at).into_iter().flatten() {
                        let is_new = seen.insert((parent, outward));
                        if !is_new {
                            continue;
                        }
                        match outward - usize::from(has_fields(&shape[parent])) {
                            0 => paths.entry(parent).or_default().push((fields, Watcher { is_sure: false, ..watcher })),
                            further => pending.push((parent, further)),
                        }
                    }
                }
            }
        }
        Self(paths)
    }
}

impl<'a> Watch<'a> {
    /// The watchers of one form of a place, given those that were passed down to the place.
    pub(crate) fn enter(&self, form: &Form<'a>, standpoint: Standpoint<'a>, outward: &OutwardPaths<'a>) -> Self {
        let mut watch = self.clone();
        let mut own = Vec::new();
        for part in &form.chain {
            watch.read_by_rules.extend(rules::binding(part).flat_map(rules::fields));
            for judged in Judged::all(&part.meanings) {
                // For a boolean or one enum value, holding the power already tells what the value is.
                let is_whole_value =
                    *form.kind() == Kind::Bool || (form.value.is_some() && std::ptr::eq(*part, form.at.part()));
                let detail = watcher(judged, Use::Detail);
                match judged.only {
                    Some(fields) => watch.by_field.extend(fields.iter().map(|field| (field.as_str(), detail))),
                    None if is_whole_value => own.push(Watcher { asks: true, is_sure: true, ..detail }),
                    None => own.push(detail),
                }
                let inward = reads(judged, standpoint).into_iter().filter(|((outward, _), _)| *outward == 0);
                watch.coming.extend(inward.map(|((_, fields), watcher)| (fields, watcher)));
            }
        }
        // If its own powers may all be absent, a list or an object is still a detail of the powers around it.
        let falls_back = matches!(form.kind(), Kind::List(_) | Kind::Object(_)) && own.iter().all(|one| !one.is_sure);
        let is_cosmetic = form.chain.iter().any(|part| part.meanings.cosmetic);
        watch.here.retain(|outer| {
            let stays = own.is_empty() || (falls_back && own.iter().all(|one| one.asks >= outer.asks));
            outer.usage == Use::Key || (!is_cosmetic && stays)
        });
        watch.here.extend(own);
        watch.coming.extend(outward.0.get(&form.at.id).into_iter().flatten().filter(|_| form.object().is_some()));
        let by_name = watch.coming.iter().filter(|(way, _)| way.is_empty()).map(|(_, watcher)| *watcher);
        watch.here.extend(by_name.filter(|watcher| !(is_cosmetic && watcher.is_only_shown)));
        watch
    }

    pub(crate) fn passed_down(&self, step: Step<'_>) -> Self {
        let coming = self.coming.iter().filter_map(|(way, watcher)| {
            let (next, rest) = way.split_first()?;
            (step == Step::Field(next)).then_some((rest, *watcher))
        });
        let owners = self.by_field.iter().filter(|(field, _)| step == Step::Field(field));
        let mut here: BTreeSet<Watcher<'a>> = owners.map(|(_, watcher)| *watcher).collect();
        let is_owned = !here.is_empty();
        here.extend(self.watchers().filter(|outer| !is_owned || outer.usage == Use::Key));
        Self { here, coming: coming.collect(), by_field: BTreeSet::new(), read_by_rules: self.read_by_rules.clone() }
    }

    /// The fields or groups of this value that a power reads by name.
    pub(crate) fn named_below(&self) -> impl Iterator<Item = &'a str> {
        self.coming.iter().filter_map(|(way, _)| way.first()).map(String::as_str)
    }

    pub(crate) fn watchers(&self) -> impl Iterator<Item = Watcher<'a>> {
        self.here.iter().copied().filter(|watcher| watcher.usage != Use::Test)
    }

    /// Whether every change that an old watcher noticed is still noticed.
    pub(crate) fn replaces(&self, old: Watcher<'_>) -> bool {
        self.watchers().any(|new| new.key == old.key || (new.is_sure && new.asks >= old.asks && !new.is_gained_unasked))
    }

    pub(crate) fn forget(&mut self, key: &str) {
        self.here.retain(|watcher| watcher.key != key);
        self.coming.retain(|(_, watcher)| watcher.key != key);
        self.by_field.retain(|(_, watcher)| watcher.key != key);
    }
}

pub(crate) fn has_fields(part: &Part) -> bool {
    matches!(&part.kind, Kind::Object(object) if !object.is_map())
}

fn watcher(judged: Judged<'_>, usage: Use) -> Watcher<'_> {
    let asks = usage == Use::Key || judged.power.is_none_or(|power| power.pinned);
    let is_gained_unasked = judged.power.is_some_and(|power| power.optional || !power.asks);
    Watcher {
        key: judged.key.source(),
        usage,
        asks,
        is_sure: judged.when.is_none(),
        is_gained_unasked,
        is_only_shown: false,
    }
}

/// The values that a power reads by name.
fn reads<'a>(judged: Judged<'a>, standpoint: Standpoint<'_>) -> Vec<(Target<'a>, Watcher<'a>)> {
    let in_key = holes(judged.key).into_iter().map(|(path, start)| {
        let is_choice = judged.key.source()[start + path.source.len()..].starts_with('?');
        (path, if is_choice { Use::Test } else { Use::Key })
    });
    let watched = judged.power.into_iter().flat_map(|power| &power.watch).map(|path| (path, Use::Detail));
    let tested = judged.when.into_iter().flat_map(Condition::tests).map(|test| (&test.path, Use::Test));
    let read = in_key.chain(watched).chain(tested).map(|(path, usage)| (path, watcher(judged, usage)));
    let in_sentence = judged.power.into_iter().flat_map(|power| power.sentence.paths());
    let shown = in_sentence.map(|path| (path, Watcher { is_only_shown: true, ..watcher(judged, Use::Detail) }));
    read.chain(shown).filter_map(|(path, watcher)| Some((standpoint.resolve(path, judged.context)?, watcher))).collect()
}
