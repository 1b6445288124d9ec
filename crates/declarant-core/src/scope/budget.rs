//! How much work a proof may take. One that runs out proves nothing, so the owner is asked.

use std::sync::atomic::{AtomicUsize, Ordering};

/// The most candidates that one search reports, which keeps a whole diff linear.
pub(super) const MOST_FOUND: usize = 512;

/// What every search may spend, however costly the earlier ones were.
const OWN_STEPS: usize = 4_000;

/// What one search may take from the reserve.
const EXTRA_STEPS: usize = 200_000;

/// What each member of an index adds to its reserve. It is small, since a manifest can make many indexes.
const RESERVE_PER_MEMBER: usize = 10_000;

/// The most that one index holds in reserve.
const LARGEST_RESERVE: usize = 10_000_000;

/// Steps that the searches of one index share, so that one hard pattern is decided and a file full of them stays cheap.
#[derive(Debug)]
pub(super) struct Reserve(AtomicUsize);

impl Reserve {
    pub(super) fn for_members(count: usize) -> Self {
        Self(AtomicUsize::new((count + 1).saturating_mul(RESERVE_PER_MEMBER).min(LARGEST_RESERVE)))
    }

    pub(super) fn search<T>(&self, run: impl FnOnce(&mut Budget) -> T) -> T {
        let reserve = self.0.load(Ordering::Relaxed);
        let lent = reserve.min(EXTRA_STEPS);
        let mut budget = Budget(OWN_STEPS + lent);
        let result = run(&mut budget);
        self.0.store(reserve - lent + budget.0.min(lent), Ordering::Relaxed);
        result
    }
}

/// The steps that one search has left.
pub(super) struct Budget(usize);

impl Budget {
    /// For a question whose answer must not depend on what was asked before.
    pub(super) fn of_its_own() -> Self {
        Self(EXTRA_STEPS)
    }

    /// For work that only grows with the size of its input.
    pub(super) fn unlimited() -> Self {
        Self(usize::MAX)
    }

    /// `None` once it has run out.
    pub(super) fn spend(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.saturating_sub(steps);
        (self.0 > 0).then_some(())
    }
}
