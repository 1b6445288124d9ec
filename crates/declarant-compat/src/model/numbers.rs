//! Ranges of numbers. The checker compares `f64`s, so an exclusive bound is the next one inward.

use declarant::internal::{Bound, Kind, Limit};
use serde_json::Value;

use super::form::Form;

#[derive(Clone, Copy)]
pub(crate) struct Range {
    low: f64,
    high: f64,
    is_whole: bool,
}

impl Range {
    pub(crate) fn of(form: &Form<'_>) -> Self {
        Self::within(form, form.limits())
    }

    pub(crate) fn within<'a>(form: &Form<'_>, limits: impl Iterator<Item = &'a Limit>) -> Self {
        let all = Self { low: f64::MIN, high: f64::MAX, is_whole: *form.kind() == Kind::Integer };
        limits.fold(all, |range, limit| match *limit {
            Limit::Range(bound, edge) => range.and(bound, edge),
            // No `f64` is that edge, so the range is taken a little wider.
            Limit::WholeRange(Bound::AtLeast | Bound::Above, edge) => {
                range.and(Bound::AtLeast, (edge as f64).next_down())
            }
            Limit::WholeRange(Bound::AtMost | Bound::Below, edge) => range.and(Bound::AtMost, (edge as f64).next_up()),
            _ => range,
        })
    }

    pub(crate) fn and(self, bound: Bound, edge: f64) -> Self {
        match bound {
            Bound::AtLeast => Self { low: self.low.max(edge), ..self },
            Bound::Above => self.and(Bound::AtLeast, edge.next_up()),
            Bound::AtMost => Self { high: self.high.min(edge), ..self },
            Bound::Below => self.and(Bound::AtMost, edge.next_down()),
        }
    }

    pub(crate) fn width(self) -> f64 {
        self.high - self.low
    }

    /// Up to `count` of its numbers, whole and near 1 if it has such. None only if it is empty.
    pub(crate) fn numbers(self, count: usize) -> Vec<Value> {
        let first = 1_f64.max(self.low.ceil()).min(self.high.floor());
        let has = |value: &f64| (self.low..=self.high).contains(value);
        let upward = (0..count).map(|step| first + step as f64).take_while(has);
        let downward = (1..count).map(|step| first - step as f64).take_while(has);
        let between = (1..=count).map(|step| self.low + self.width() * step as f64 / (count + 1) as f64);
        let fractions = between.filter(|value| !self.is_whole && value.fract() != 0.0).filter(has);
        // Adding zero turns -0 into 0.
        let mut values: Vec<Value> =
            upward.chain(downward).chain(fractions).map(|value| number(value + 0.0)).take(count).collect();
        values.dedup();
        values
    }

    /// Up to `count` of its numbers that are multiples of what the limits ask.
    pub(crate) fn samples<'a>(self, limits: impl Iterator<Item = &'a Limit>, count: usize) -> Vec<Value> {
        let steps = limits.filter_map(|limit| if let Limit::MultipleOf(step) = limit { step.as_f64() } else { None });
        let Some(step) = steps.reduce(|product, step| product * step) else { return self.numbers(count) };
        let factors =
            Self { low: self.low / step, high: (self.high / step).min(f64::MAX), is_whole: true }.numbers(count);
        factors.iter().filter_map(Value::as_f64).map(|factor| number(factor * step)).collect()
    }

    pub(crate) fn fraction(self) -> Option<Value> {
        let near = 0_f64.max(self.low).min(self.high);
        let candidates = [
            near + 0.5,
            near - 0.5,
            self.low + self.width() / 2.0,
            self.low,
            self.high,
            near.next_up(),
            near.next_down(),
        ];
        candidates
            .into_iter()
            .find(|value| value.fract() != 0.0 && (self.low..=self.high).contains(value))
            .map(Value::from)
    }
}

/// A whole number is written without a fraction, as an author would write it.
fn number(value: f64) -> Value {
    let whole = value as i64;
    if whole as f64 == value && whole < i64::MAX { whole.into() } else { value.into() }
}
