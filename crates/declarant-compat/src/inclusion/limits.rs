//! Values that are within our limits and past one of theirs.

use declarant::internal::{Bound, Kind, Limit, Size, is_multiple};
use declarant::text::quoted;
use serde_json::{Number, Value};

use super::gap::{Gap, Reason};
use crate::model::form::Form;
use crate::model::numbers::Range;
use crate::model::sameness::is_same_limit;
use crate::model::samples::Sampler;
use crate::model::texts::Texts;

pub(crate) fn compare<'a>(ours: &Form<'a>, theirs: &Form<'a>) -> Vec<Gap<'a>> {
    let mut gaps = Vec::new();
    if *ours.kind() == Kind::Number && *theirs.kind() == Kind::Integer && !are_multiples(ours.limits(), &1.into()) {
        let fraction = Range::of(ours).fraction();
        gaps.extend(fraction.map(|value| Gap::shown_by(Reason::Type, "a number with a fraction", vec![value])));
    }
    let binds_hosts: Vec<&Limit> =
        ours.at.part().constraints.iter().filter(|own| !own.authoring_only).map(|own| &own.limit).collect();
    for constraint in &theirs.at.part().constraints {
        let limit = &constraint.limit;
        match beyond(ours, &ours.limits().collect::<Vec<_>>(), limit) {
            Some(gap) => gaps.push(gap),
            None if constraint.authoring_only || binds_hosts.len() == ours.limits().count() => {}
            None => {
                gaps.extend(beyond(ours, &binds_hosts, limit).map(|gap| Gap { reason: Reason::AuthoringOnly, ..gap }))
            }
        }
    }
    gaps
}

/// The values of a form that are within some limits and past another; `None` if there are none.
fn beyond<'a>(form: &Form<'a>, within: &[&'a Limit], limit: &'a Limit) -> Option<Gap<'a>> {
    if within.iter().any(|own| is_same_limit(own, limit)) {
        return None;
    }
    let shown = |what: String, values: Vec<Value>| Gap::shown_by(Reason::Limit, what, values);
    let texts = Texts::within(within.iter().copied());
    let range = || Range::within(form, within.iter().copied());
    match limit {
        Limit::AtLeast(_, 0) => None,
        Limit::AtLeast(size, least) => sized(form, within, *size, (0, least - 1), &format!("fewer than {least}")),
        Limit::AtMost(size, most) => {
            sized(form, within, *size, (most.checked_add(1)?, usize::MAX), &format!("more than {most}"))
        }
        Limit::Pattern(pattern, _) => {
            Some(shown(format!("a string that does not match {}", quoted(pattern.source())), texts.avoiding(pattern)?))
        }
        Limit::Range(bound, edge) => {
            let past = range().and(other_side(*bound), *edge);
            let what = format!("a number that is {} {edge}", other_side(*bound).words());
            (!past.numbers(1).is_empty()).then(|| shown(what, past.samples(within.iter().copied(), 1)))
        }
        Limit::WholeRange(bound, edge) => {
            let is_lower = |bound| matches!(bound, Bound::AtLeast | Bound::Above);
            let is_tighter = |own: &&Limit| matches!(**own, Limit::WholeRange(side, own) if is_lower(side) == is_lower(*bound) && bound.admits(own, *edge));
            let inner_edge = if is_lower(*bound) { (*edge as f64).next_up() } else { (*edge as f64).next_down() };
            if within.iter().any(is_tighter) || range().and(other_side(*bound), inner_edge).numbers(1).is_empty() {
                return None;
            }
            let near = [*edge, edge - 1, edge + 1].into_iter().filter_map(Number::from_i128).map(Value::from);
            Some(shown(format!("a number that is {} {edge}", other_side(*bound).words()), near.collect()))
        }
        Limit::MultipleOf(step) => {
            let is_implied = are_multiples(within.iter().copied(), step)
                || (*form.kind() == Kind::Integer && is_multiple(&1.into(), step));
            let values = range().samples(within.iter().copied(), 4).into_iter().chain(range().fraction());
            (!is_implied).then(|| shown(format!("a number that is not a multiple of {step}"), values.collect()))
        }
        Limit::UniqueItems | Limit::UniqueBy(_) if form.size_within(within.iter().copied(), Size::Items).1 < 2 => None,
        Limit::UniqueItems | Limit::UniqueBy(_) => {
            let form = form.clone();
            let (what, by) = match limit {
                Limit::UniqueBy(field) => (format!("a list of two items with the same {}", quoted(field)), Some(field)),
                _ => ("a list with a repeated item".to_owned(), None),
            };
            Some(Gap::new(Reason::Limit, what, move || Sampler::default().repeating(&form, by.map(String::as_str))))
        }
        Limit::Rule { name, .. } => Some(shown(format!("a value that the rule {} refuses", quoted(name)), Vec::new())),
    }
}

fn other_side(bound: Bound) -> Bound {
    match bound {
        Bound::AtLeast => Bound::Below,
        Bound::Above => Bound::AtMost,
        Bound::AtMost => Bound::Above,
        Bound::Below => Bound::AtLeast,
    }
}

/// Whether some limits allow only multiples of a number.
fn are_multiples<'a>(mut limits: impl Iterator<Item = &'a Limit>, step: &Number) -> bool {
    limits.any(|limit| matches!(limit, Limit::MultipleOf(own) if is_multiple(own, step)))
}

fn sized<'a>(
    form: &Form<'a>,
    within: &[&'a Limit],
    size: Size,
    wanted: (usize, usize),
    words: &str,
) -> Option<Gap<'a>> {
    let (least, most) = form.size_within(within.iter().copied(), size);
    let (least, most) = (least.max(wanted.0), most.min(wanted.1));
    if least > most {
        return None;
    }
    let (noun, unit) = match size {
        Size::Length => ("string", "characters"),
        Size::Items => ("list", "items"),
        Size::Properties => ("object", "keys"),
    };
    let article = if size == Size::Properties { "an" } else { "a" };
    let what =
        if wanted == (0, 0) { format!("an empty {noun}") } else { format!("{article} {noun} of {words} {unit}") };
    let form = form.clone();
    Some(match size {
        Size::Length => {
            Gap::shown_by(Reason::Limit, what, Texts { least, most, ..Texts::within(within.iter().copied()) }.find(1)?)
        }
        Size::Items => Gap::new(Reason::Limit, what, move || {
            Sampler::default().list(&form, Vec::new(), least).into_iter().collect()
        }),
        Size::Properties => Gap::new(Reason::Limit, what, move || {
            Sampler::default().object(&form, None, None, least).into_iter().collect()
        }),
    })
}
