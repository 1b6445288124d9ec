//! Matching the powers and restrictions that the two versions declare at one place.

use std::collections::HashSet;

use declarant::text::quoted;

use super::judged::{Judged, Version};
use super::settings;
use crate::change::Change;
use crate::model::conditions::implies;

/// The changes, and the keys whose loss they report, so that their fields are not reported again.
/// Where the old version is a branch that is gone, `moved` has the keys that another may now hold.
pub(crate) fn compare<'a>(
    old: &Version<'a>,
    new: &Version<'a>,
    moved: Option<&HashSet<&str>>,
    pointer: &str,
) -> (Vec<Change>, Vec<&'a str>) {
    let (mut changes, mut lost) = (Vec::new(), Vec::new());
    let twin = |of: (bool, String), among: &Version<'a>| {
        among.judged.iter().copied().find(|other| among.identity(*other) == of)
    };
    let mut gained: Vec<Judged<'a>> =
        new.judged.iter().copied().filter(|one| twin(new.identity(*one), old).is_none()).collect();
    for (position, &before) in old.judged.iter().enumerate() {
        let (label, identity) = (before.label(), old.identity(before));
        // Several declarations of one key are matched in their order.
        let rank = old.judged[..position].iter().filter(|earlier| old.identity(**earlier) == identity).count();
        let twins = new.judged.iter().filter(|other| new.identity(**other) == identity);
        let Some(&after) = twins.take(rank + 1).last() else {
            lost.push(before.key.source());
            if moved.is_some_and(|keys| keys.contains(before.key.source())) {
                let message =
                    format!("the branch that declared {label} changed, so it is not proved to be held wherever it was");
                changes.push(Change::breaking(before.pick("power-narrowed", "restriction-narrowed"), pointer, message));
                continue;
            }
            let successor = gained.iter().position(|one| one.power.is_some() == before.power.is_some());
            changes.push(match successor.map(|position| gained.remove(position).key.source()) {
                Some(key) => {
                    let how =
                        if key == before.key.source() { "made from other fields".to_owned() } else { quoted(key) };
                    let code = before.pick("power-key-changed", "restriction-key-changed");
                    Change::breaking(
                        code,
                        pointer,
                        format!("the key of {label} is now {how}, so approvals no longer match it"),
                    )
                }
                None => Change::breaking(
                    before.pick("power-removed", "restriction-removed"),
                    pointer,
                    format!("{label} is no longer declared here"),
                ),
            });
            continue;
        };
        let (was, is) = (old.conditions(&identity), new.conditions(&identity));
        if !implies(&was, &is) {
            lost.push(before.key.source());
            let message = format!("{label} has another condition, and is not proved to be held wherever it was");
            changes.push(Change::breaking(before.pick("power-narrowed", "restriction-narrowed"), pointer, message));
        } else if !implies(&is, &was) {
            let message = format!("{label} is held in more cases");
            changes.push(Change::harmless(before.pick("power-widened", "restriction-widened"), pointer, message));
        }
        changes.extend(settings::compare((old, before), (new, after), pointer));
    }
    changes.extend(gained.into_iter().map(|one| {
        let message = format!("an existing field gained {}", one.label());
        Change::harmless(one.pick("power-gained", "restriction-gained"), pointer, message)
    }));
    (changes, lost)
}
