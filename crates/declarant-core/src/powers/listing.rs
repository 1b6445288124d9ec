//! Listing each power with its restrictions, in a report that grows with the manifest.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Power, Restriction, RestrictionList};
use crate::text::shortened;

/// How many bytes of restrictions one report may repeat.
const MOST_REPEATED_BYTES: usize = 4 * 1024 * 1024;

/// About what a report spends on a restriction beside its texts.
const BYTES_AROUND: usize = 64;

/// Gives the [restrictions](Power::restrictions) of the powers of one report.
///
/// Thousands of powers may share thousands of restrictions. Once 4 MB were repeated, one restriction with an empty
/// key stands for each further repeat, and its sentence names the power that they were listed with.
#[derive(Default)]
pub struct RestrictionListing<'a> {
    /// By a list's address: the first power that has it, and its size in bytes.
    listed: HashMap<*const RestrictionList, (&'a Power, usize)>,
    repeated_bytes: usize,
}

impl<'a> RestrictionListing<'a> {
    /// What to show for the next power.
    pub fn of(&mut self, power: &'a Power) -> Vec<Restriction> {
        let (mut spelt_out, mut stand_ins) = (Vec::new(), Vec::new());
        for list in &power.entries[0].restrictions {
            let is_in_every_entry =
                || power.entries.iter().all(|entry| entry.restrictions.iter().any(|own| Arc::ptr_eq(own, list)));
            match self.listed_before(list, power) {
                None => spelt_out.push(list),
                Some(first) if is_in_every_entry() => {
                    let sentence = format!("has the restrictions listed for {}", shortened(first.key(), 80));
                    stand_ins.push(Restriction::new("", &sentence));
                }
                Some(_) => {}
            }
        }
        power.restrictions_among(spelt_out).into_iter().cloned().chain(stand_ins).collect()
    }

    /// The power to refer to, if the list is not to be repeated.
    fn listed_before(&mut self, list: &Arc<RestrictionList>, power: &'a Power) -> Option<&'a Power> {
        let Some(&(first, bytes)) = self.listed.get(&Arc::as_ptr(list)) else {
            let bytes = list.iter().map(|one| BYTES_AROUND + one.key.len() + one.sentence.len()).sum();
            self.listed.insert(Arc::as_ptr(list), (power, bytes));
            return None;
        };
        self.repeated_bytes = self.repeated_bytes.saturating_add(bytes);
        (self.repeated_bytes > MOST_REPEATED_BYTES).then_some(first)
    }
}
