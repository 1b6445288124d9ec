//! Caps that an update leaves out. To many hosts no number means no limit, so that is not a mere loss of a power.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::Lifted;
use crate::powers::{Power, Powers, Restriction};

/// The approved caps for which the new version has an empty field.
pub(super) fn lifted<'a>(approved: &'a [Arc<Power>], after: &'a Powers) -> Vec<Lifted> {
    if after.missing_caps.is_empty() {
        return Vec::new();
    }
    let kind_of = |power: &'a Power| (&power.family, after.declared.qualifier(power));
    let missing: HashSet<_> = after.missing_caps.iter().map(kind_of).collect();
    // One entry may have gone without its cap all along, while another only lowers its own.
    let mut lost = HashMap::<_, isize>::default();
    for (powers, sign) in [(approved, 1), (&after.list[..], -1)] {
        for power in powers.iter().filter(|power| missing.contains(&kind_of(power))) {
            *lost.entry(kind_of(power)).or_default() += sign * power.entries.len() as isize;
        }
    }
    let has_fewer_entries = |old: &Power| after.get(old.key()).is_none_or(|new| new.entries.len() < old.entries.len());
    let gone =
        approved.iter().filter(|old| has_fewer_entries(old) && lost.get(&kind_of(old)).is_some_and(|&lost| lost > 0));
    gone.map(|cap| Lifted {
        restriction: Restriction::new(cap.key(), cap.sentence()),
        power: cap.key().to_owned(),
        on_required_power: true,
    })
    .collect()
}
