//! Which powers each effect comes with, and the effects that come with none.

use serde_json::Value;

use super::nesting::Places;
use super::{Effect, Power};

/// An effect outside every power. With no power to hold its value as a detail, it is compared by itself.
#[derive(Clone, Debug)]
pub(crate) struct LoneEffect {
    pub(crate) effect: Effect,
    pub(crate) value: Value,
}

/// For each power, the names of the effects on and under its value.
pub(super) fn names_by_power(effects: &[Effect], places: &Places<'_>, count: usize) -> Vec<Vec<String>> {
    let mut names = vec![Vec::new(); if effects.is_empty() { 0 } else { count }];
    let mut seen = foldhash::HashSet::default();
    for effect in effects {
        for powers in places.around(&effect.pointer).filter(|powers| seen.insert((powers[0], &effect.name))) {
            for &power in powers {
                names[power].push(effect.name.clone());
            }
        }
    }
    names
}

pub(super) fn give_names(requested: &mut [Power], names: Vec<Vec<String>>) {
    for (power, names) in requested.iter_mut().zip(names) {
        power.effects = names;
    }
}
