//! Effects that the old version did not have.

use foldhash::{HashMap, HashMapExt};
use serde_json::Value;

use crate::powers::{LoneEffect, Power, Powers};

/// Something that the update does to the host, and that no power which asks accounts for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NewEffect {
    /// Its declared name.
    pub name: String,
    /// The JSON Pointer of the value that has it, or of its power.
    pub pointer: String,
    /// The key of the power that it comes with, if it is inside one.
    pub power: Option<String>,
    /// Outside every power, the value that has it.
    pub value: Option<Value>,
}

/// The effects of a power that are not among some known ones.
pub(super) fn gained_by(power: &Power, is_known: impl Fn(&String) -> bool) -> impl Iterator<Item = NewEffect> {
    let gained = power.effects.iter().filter(move |name| !power.optional && !is_known(name));
    gained.map(|name| NewEffect {
        name: name.clone(),
        pointer: power.pointer().to_owned(),
        power: Some(power.key().to_owned()),
        value: None,
    })
}

/// The effects outside every power that are new, or that another value has now.
pub(super) fn gained_outside_powers(approved: &[LoneEffect], after: &Powers) -> Vec<NewEffect> {
    // Equal entries are counted, since a second one starts a second process.
    let mut allowed = HashMap::<_, isize>::new();
    for lone in approved {
        *allowed.entry((&lone.effect.name, &lone.value)).or_default() += 1;
    }
    let gained = after.lone_effects.iter().filter(|lone| {
        let left = allowed.entry((&lone.effect.name, &lone.value)).or_default();
        *left -= 1;
        *left < 0
    });
    let new_effect = |LoneEffect { effect, value }: &LoneEffect| NewEffect {
        name: effect.name.clone(),
        pointer: effect.pointer.clone(),
        power: None,
        value: Some(value.clone()),
    };
    gained.map(new_effect).collect()
}
