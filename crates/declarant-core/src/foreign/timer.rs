//! The time limit. A backtracking match cannot be interrupted, so the work gets a thread that can be left behind.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::{ProblemKind, SchemaProblem, limits};

/// Enough for the deepest check in a build without optimisation.
const STACK_BYTES: usize = 16 * 1024 * 1024;

/// Times the work on one schema.
#[derive(Default)]
pub(super) struct Timer {
    /// While one of these runs, no more work is started, so that they cannot pile up.
    overdue: Mutex<Vec<JoinHandle<()>>>,
}

impl Timer {
    pub(super) fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, SchemaProblem> {
        let out_of_time =
            || SchemaProblem::too_costly("", &format!("the schema takes over {} seconds", limits::TIME.as_secs()));
        if !self.overdue().iter().all(JoinHandle::is_finished) {
            return Err(out_of_time());
        }
        let (sender, outcome) = mpsc::channel();
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            // Nobody listens once the time is up.
            let _ = sender.send(work());
        });
        let worker = worker
            .map_err(|error| SchemaProblem::too_costly("", &format!("no thread could be started for it: {error}")))?;
        match outcome.recv_timeout(limits::TIME) {
            Ok(result) => Ok(result),
            Err(RecvTimeoutError::Timeout) => {
                self.overdue().push(worker);
                Err(out_of_time())
            }
            Err(RecvTimeoutError::Disconnected) => {
                Err(SchemaProblem::new(ProblemKind::Invalid, "", "the checker failed on this schema"))
            }
        }
    }

    fn overdue(&self) -> MutexGuard<'_, Vec<JoinHandle<()>>> {
        self.overdue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
