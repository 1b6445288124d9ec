//! The `ports` scope: approved ranges cover a new one if together they hold all its ports.

use std::ops::RangeInclusive;

use declarant::{Power, Scope};
use serde_json::{Value, json};

pub(crate) struct PortRanges;

impl Scope for PortRanges {
    fn covers(&self, approved: &[&Power], wanted: &Power) -> Option<usize> {
        let wanted = range(wanted)?;
        if first_outside(approved, &wanted).is_some() {
            return None;
        }
        approved.iter().position(|power| range(power).is_some_and(|held| held.contains(wanted.start())))
    }

    fn witness(&self, approved: &[&Power], wanted: &Power) -> Option<Value> {
        first_outside(approved, &range(wanted)?).map(|port| json!({ "port": port }))
    }
}

/// The lowest wanted port that no approved range holds.
fn first_outside(approved: &[&Power], wanted: &RangeInclusive<u64>) -> Option<u64> {
    let mut held: Vec<_> = approved.iter().filter_map(|power| range(power)).collect();
    held.sort_by_key(|range| *range.start());
    let port = held.iter().fold(*wanted.start(), |port, held| if held.contains(&port) { held.end() + 1 } else { port });
    wanted.contains(&port).then_some(port)
}

fn range(power: &Power) -> Option<RangeInclusive<u64>> {
    Some(power.value("first")?.as_u64()?..=power.value("last")?.as_u64()?)
}
