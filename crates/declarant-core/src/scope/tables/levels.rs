//! Ordered values, each of which contains those below it.

use serde_json::Value;

use super::{Case, Table, read_each};
use crate::scope::budget::Budget;
use crate::shape::scope::OrderedOptions;
use crate::sort::Order;

/// Beyond this, two whole numbers can be the same `f64`.
const LARGEST_EXACT: f64 = 9_007_199_254_740_991.0;

pub(super) struct Levels {
    order: OrderedOptions,
    /// Each value's rank and id, narrowest first.
    ranked: Vec<(f64, usize)>,
}

impl Levels {
    pub(super) fn new(order: OrderedOptions, values: &[&Value], unread: &mut Vec<usize>) -> Self {
        let mut ranked: Vec<_> = read_each(values, unread, |value| rank(&order, value)).collect();
        ranked.order_by(|(one, _), (other, _)| one.total_cmp(other));
        Self { order, ranked }
    }
}

impl Table for Levels {
    fn cases(&self, wanted: &Value, budget: &mut Budget) -> Option<Vec<Case>> {
        let ids = self.matching(wanted)?;
        budget.spend(ids.len())?;
        Some(vec![Case { request: Some(wanted.clone()), ids }])
    }

    /// Any two levels both allow the narrowest.
    fn overlapping(&self, _wanted: &Value, budget: &mut Budget) -> Option<Vec<usize>> {
        budget.spend(self.ranked.len())?;
        Some(self.ranked.iter().map(|&(_, id)| id).collect())
    }

    fn matching(&self, request: &Value) -> Option<Vec<usize>> {
        let needed = rank(&self.order, request)?;
        let first = self.ranked.partition_point(|&(rank, _)| rank < needed);
        Some(self.ranked[first..].iter().map(|&(_, id)| id).collect())
    }
}

/// A higher rank allows more.
fn rank(order: &OrderedOptions, value: &Value) -> Option<f64> {
    let rank = if order.values.is_empty() {
        // To many hosts, -1 means no limit.
        value.as_f64().filter(|number| (0.0..=LARGEST_EXACT).contains(number))?
    } else {
        order.values.iter().position(|level| level == value)? as f64
    };
    Some(if order.descending { -rank } else { rank })
}
