//! From gaps to changes, each with a whole manifest that the two Shapes disagree about.

use std::collections::{HashMap, HashSet};

use declarant::internal::{PartId, Size};
use declarant::{Mode, Shape};
use serde_json::Value;

use crate::change::Change;
use crate::inclusion::Inclusion;
use crate::inclusion::gap::{Gap, Reason, Way};
use crate::model::at::At;
use crate::model::form::{Form, Step};
use crate::model::samples::{Sampler, overlaid};

/// Each example is a whole manifest, so their number is bounded.
const MOST_GAPS: usize = 500;

/// A gap that is to be reported.
struct ReportedGap<'g, 'a> {
    gap: &'g Gap<'a>,
    pointer: String,
    example: Option<Value>,
}

pub(crate) fn narrowings<'a>(inclusion: &mut Inclusion<'a>, old: &'a Shape, new: &'a Shape) -> Vec<Change> {
    let (found, left_out) = find(inclusion, old, new);
    let changes = found.into_iter().map(|ReportedGap { gap, pointer, example }| {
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
    let changes = found.into_iter().map(|ReportedGap { gap, pointer, example }| {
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
fn find<'g, 'a>(
    inclusion: &'g mut Inclusion<'a>,
    ours: &'a Shape,
    theirs: &'a Shape,
) -> (Vec<ReportedGap<'g, 'a>>, usize) {
    let root = inclusion.of_parts(At::root(ours), At::root(theirs));
    let mut search = GapWalk {
        inclusion,
        shapes: [ours, theirs],
        visits: vec![FailingPair { pair: root, pointer: String::new(), from: None, demand: None }],
        seen: HashSet::new(),
        demands: Vec::new(),
        found: Vec::new(),
        tried: HashMap::new(),
        left_out: 0,
    };
    let mut next = 0;
    while next < search.visits.len() {
        search.visit(next);
        next += 1;
    }
    for FailedDemand { visit, summary, first_place, is_explained } in std::mem::take(&mut search.demands) {
        if !is_explained {
            let pointer = first_place.unwrap_or_else(|| search.visits[visit].pointer.clone());
            search.keep(visit, summary, pointer);
        }
    }
    (search.found, search.left_out)
}

/// The walk down the pairs that fail.
struct GapWalk<'g, 'a> {
    inclusion: &'g Inclusion<'a>,
    shapes: [&'a Shape; 2],
    visits: Vec<FailingPair<'g, 'a>>,
    seen: HashSet<(usize, Option<usize>)>,
    demands: Vec<FailedDemand<'g, 'a>>,
    found: Vec<ReportedGap<'g, 'a>>,
    /// Whether an example was found, by the pointer and the words of each gap that was met below a demand.
    tried: HashMap<(String, &'g str), bool>,
    left_out: usize,
}

/// A failing pair, and how it was reached from the root.
struct FailingPair<'g, 'a> {
    pair: usize,
    pointer: String,
    from: Option<(usize, &'g Way<'a>)>,
    /// The demand that it is below, as a position among the search's.
    demand: Option<usize>,
}

/// A gap below a demand may lie where the demand does not apply, so it counts only with an example.
struct FailedDemand<'g, 'a> {
    visit: usize,
    summary: &'g Gap<'a>,
    /// Where the first gap below it is, which is where the summary is reported.
    first_place: Option<String>,
    is_explained: bool,
}

impl<'g, 'a> GapWalk<'g, 'a> {
    fn visit(&mut self, position: usize) {
        let (inclusion, outer_demand) = (self.inclusion, self.visits[position].demand);
        let pair = &inclusion.pairs[self.visits[position].pair];
        let failed = || pair.needs.iter().filter(|need| inclusion.all_fail(&need.choices));
        let inner_summaries = failed().filter_map(|need| need.summary.as_ref()).filter(|_| outer_demand.is_some());
        for gap in pair.gaps.iter().chain(inner_summaries) {
            self.report(position, gap);
        }
        for need in failed() {
            let mut demand = outer_demand;
            if let (Some(summary), None) = (&need.summary, outer_demand) {
                demand = Some(self.demands.len());
                self.demands.push(FailedDemand { visit: position, summary, first_place: None, is_explained: false });
            }
            let nearest = match need.summary {
                Some(_) => need.choices.first(),
                None => need.choices.iter().min_by_key(|choice| self.distance(**choice)),
            };
            let has_room = demand.is_none() || self.tried.len() < MOST_GAPS;
            let Some(&pair) = nearest.filter(|_| need.is_explained_below && has_room) else { continue };
            let is_new = self.seen.insert((pair, demand));
            if is_new {
                let pointer = need.way.after(&self.visits[position].pointer);
                self.visits.push(FailingPair { pair, pointer, from: Some((position, &need.way)), demand });
            }
        }
    }

    /// Of a union's members, the nearest is the one that was changed.
    fn distance(&self, pair: usize) -> usize {
        let pair = &self.inclusion.pairs[pair];
        pair.gaps.len() + pair.needs.iter().filter(|need| self.inclusion.all_fail(&need.choices)).count()
    }

    fn report(&mut self, position: usize, gap: &'g Gap<'a>) {
        let FailingPair { ref pointer, demand, .. } = self.visits[position];
        let pointer = gap.field.map_or_else(|| gap.way.after(pointer), |field| Step::Field(field).after(pointer));
        let Some(demand) = demand else { return self.keep(position, gap, pointer) };
        self.demands[demand].first_place.get_or_insert_with(|| pointer.clone());
        // Many branches often share one change, and checking an example runs through all of them.
        let key = (pointer.clone(), gap.what.as_str());
        if !self.tried.contains_key(&key) && self.tried.len() < MOST_GAPS {
            let example = self.example(position, gap);
            self.tried.insert(key.clone(), example.is_some());
            if example.is_some() {
                self.found.push(ReportedGap { gap, pointer, example });
            }
        }
        self.demands[demand].is_explained |= self.tried.get(&key) == Some(&true);
    }

    fn keep(&mut self, position: usize, gap: &'g Gap<'a>, pointer: String) {
        if self.found.len() >= MOST_GAPS {
            self.left_out += 1;
        } else {
            self.found.push(ReportedGap { gap, pointer, example: self.example(position, gap) });
        }
    }

    fn example(&self, position: usize, gap: &'g Gap<'a>) -> Option<Value> {
        let ([ours, theirs], mode) = (self.shapes, gap.reason.mode());
        let ways_up = std::iter::successors(Some((position, &gap.way)), |(below, _)| self.visits[*below].from);
        let manifest_with = |value: Value| {
            ways_up.clone().try_fold(value, |value, (at, way)| {
                match &self.inclusion.pairs[self.visits[at].pair].forms {
                    Some((ours, _)) => around(ours, way, value),
                    None => Some(value),
                }
            })
        };
        let mut manifests = (gap.candidates)().into_iter().filter_map(manifest_with);
        manifests
            .find(|manifest| ours.admits(PartId::ROOT, manifest, mode) && !theirs.admits(PartId::ROOT, manifest, mode))
    }
}

/// A value of our form that holds `value` at the end of a way.
fn around<'a>(ours: &Form<'a>, way: &Way<'a>, value: Value) -> Option<Value> {
    let mut sampler = Sampler::default();
    let entry = match way {
        Way::Here => return Some(value),
        Way::Item { position, .. } => {
            let before = sampler.list(ours, Vec::new(), *position)?;
            let items = before.as_array()?.iter().cloned().chain([value]).collect();
            return sampler.list(ours, items, ours.size(Size::Items).0);
        }
        Way::Beside if !value.is_object() => return Some(value),
        Way::Beside => {
            let smallest = sampler.object(ours, None, None, ours.size(Size::Properties).0)?;
            return Some(overlaid(&smallest, &value));
        }
        Way::Field(name) => ((*name).to_owned(), value),
        Way::Entry(key) => (key.clone()?, value),
        Way::Key => {
            let key = value.as_str()?;
            (key.to_owned(), sampler.below(ours, Step::Field(key), 1).pop()?)
        }
    };
    sampler.object(ours, Some(entry), None, ours.size(Size::Properties).0)
}
