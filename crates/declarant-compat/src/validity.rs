//! From gaps to changes, each with a whole manifest that the two Shapes disagree about.

use std::collections::{HashSet, VecDeque};

use declarant::internal::{PartId, Size};
use declarant::{Mode, Shape};
use serde_json::Value;

use crate::Change;
use crate::form::{At, Step};
use crate::gap::{Gap, Reason};
use crate::inclusion::{Inclusion, Pair};
use crate::samples::Sampler;

/// Each example is a whole manifest, so their number is bounded.
const MOST_GAPS: usize = 500;

/// A gap that is to be reported.
struct Found<'g, 'a> {
    gap: &'g Gap<'a>,
    pointer: String,
    example: Option<Value>,
}

/// A failing pair, and how it was reached from the root.
struct Visit<'a> {
    pair: usize,
    pointer: String,
    from: Option<(usize, Option<Step<'a>>)>,
}

pub(crate) fn narrowings<'a>(inclusion: &mut Inclusion<'a>, old: &'a Shape, new: &'a Shape) -> Vec<Change> {
    let (found, left_out) = find(inclusion, old, new);
    let changes = found.into_iter().map(|Found { gap, pointer, example }| {
        let (what, mode) = (&gap.what, gap.reason.mode());
        let Some(example) = example else {
            return Change::undecided(&pointer, &format!("whether {what} was valid and no longer is"));
        };
        let message = match mode {
            Mode::Strict if new.admits(PartId::ROOT, &example, Mode::Lenient) => {
                format!("{what} is no longer valid; hosts still load the manifest")
            }
            Mode::Strict => format!("{what} is no longer valid"),
            _ => format!("hosts no longer load a manifest with {what}"),
        };
        Change { example: Some(example), mode, ..Change::breaking(gap.reason.codes().0, &pointer, message) }
    });
    let more = (left_out > 0).then(|| Change::undecided("", &format!("what {left_out} further differences break")));
    changes.chain(more).collect()
}

pub(crate) fn widenings<'a>(inclusion: &mut Inclusion<'a>, old: &'a Shape, new: &'a Shape) -> Vec<Change> {
    let (found, left_out) = find(inclusion, new, old);
    let changes = found.into_iter().map(|Found { gap, pointer, example }| {
        let (what, mode) = (&gap.what, gap.reason.mode());
        let message = match (&example, mode) {
            (None, _) => format!("{what} may now be valid; old hosts would refuse it"),
            (Some(example), Mode::Strict) if old.admits(PartId::ROOT, example, Mode::Lenient) => {
                let skips = if gap.reason == Reason::Limit { "only warn of" } else { "ignore" };
                format!("{what} is now valid; old hosts {skips} it")
            }
            (_, Mode::Strict) => format!("{what} is now valid; old hosts will refuse it"),
            _ => format!("hosts now load a manifest with {what}; old hosts will refuse it"),
        };
        Change { example, mode, ..Change::harmless(gap.reason.codes().1, &pointer, message) }
    });
    let more = format!("{left_out} further kinds of value may now be valid");
    changes.chain((left_out > 0).then(|| Change::harmless("more-additions", "", more))).collect()
}

/// The gaps nearest the root, and how many more there are.
fn find<'g, 'a>(inclusion: &'g mut Inclusion<'a>, ours: &'a Shape, theirs: &'a Shape) -> (Vec<Found<'g, 'a>>, usize) {
    let root = inclusion.of_documents(At::root(ours), At::root(theirs));
    let inclusion = &*inclusion;
    let mut visits = vec![Visit { pair: root, pointer: String::new(), from: None }];
    let (mut pending, mut seen) = (VecDeque::from([0]), HashSet::new());
    let (mut found, mut left_out) = (Vec::new(), 0);
    while let Some(position) = pending.pop_front() {
        let (pair, here) = (&inclusion.pairs[visits[position].pair], visits[position].pointer.clone());
        let after = |step: Option<Step<'_>>| step.map_or_else(|| here.clone(), |step| step.after(&here));
        for gap in &pair.gaps {
            if found.len() == MOST_GAPS {
                left_out += 1;
                continue;
            }
            let mode = gap.reason.mode();
            let way = std::iter::successors(Some((position, gap.step)), |(below, _)| visits[*below].from);
            let example = (gap.candidates)()
                .into_iter()
                .filter_map(|value| {
                    way.clone()
                        .try_fold(value, |value, (at, step)| around(&inclusion.pairs[visits[at].pair], step, value))
                })
                .find(|manifest| {
                    ours.admits(PartId::ROOT, manifest, mode) && !theirs.admits(PartId::ROOT, manifest, mode)
                });
            found.push(Found { gap, pointer: after(gap.step.or(gap.field.map(Step::Field))), example });
        }
        for (step, choices) in pair.needs.iter().filter(|(_, choices)| inclusion.all_fail(choices)) {
            // Of a union's members, the nearest is the one that was changed.
            let distance = |choice: &&usize| {
                let pair = &inclusion.pairs[**choice];
                let is_apart = pair.forms.as_ref().is_some_and(|(ours, theirs)| ours.is_told_apart_from(theirs));
                (
                    is_apart,
                    pair.gaps.len() + pair.needs.iter().filter(|(_, choices)| inclusion.all_fail(choices)).count(),
                )
            };
            if let Some(&nearest) = choices.iter().min_by_key(distance).filter(|nearest| seen.insert(**nearest)) {
                pending.push_back(visits.len());
                visits.push(Visit { pair: nearest, pointer: after(*step), from: Some((position, *step)) });
            }
        }
    }
    (found, left_out)
}

/// A value of our form that holds `value` one step down.
fn around(pair: &Pair<'_>, step: Option<Step<'_>>, value: Value) -> Option<Value> {
    let (Some(step), Some((ours, theirs))) = (step, &pair.forms) else { return Some(value) };
    let mut sampler = Sampler::default();
    let entry = match step {
        Step::Item => return sampler.list(ours, vec![value], ours.size(Size::Items).0),
        Step::Field(name) => (name.to_owned(), value),
        Step::Entry => (sampler.free_key(ours, theirs.object()?)?, value),
        Step::Key => (value.as_str()?.to_owned(), sampler.below(ours, Step::Entry, 1).pop()?),
    };
    sampler.object(ours, Some(entry), None, ours.size(Size::Properties).0)
}
