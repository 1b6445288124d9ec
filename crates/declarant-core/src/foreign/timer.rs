//! The time limit. A backtracking match cannot be interrupted, so the work gets a thread that can be left behind.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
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
        if !self.overdue().iter().all(JoinHandle::is_finished) {
            return Err(out_of_time());
        }
        // Nobody listens once the time is up.
        let worker = Worker::start(move |sender| drop(sender.send(work())))?;
        worker.next_outcome().inspect_err(|_| self.overdue().push(worker.thread))
    }

    fn overdue(&self) -> MutexGuard<'_, Vec<JoinHandle<()>>> {
        self.overdue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Times the work on each input. One thread does it all, unless it has to be left behind.
pub(super) fn run_each<I: Clone + Send + Sync + 'static, T: Send + 'static>(
    inputs: Vec<I>,
    work: fn(I) -> T,
) -> impl Iterator<Item = Result<T, SchemaProblem>> + 'static {
    let (inputs, mut at_work) = (Arc::new(inputs), None);
    (0..inputs.len()).map(move |position| {
        let worker = match at_work.take() {
            Some(worker) => worker,
            None => {
                let inputs = Arc::clone(&inputs);
                Worker::start(move |sender| {
                    // It ends as soon as nobody listens.
                    let _ = inputs[position..].iter().try_for_each(|input| sender.send(work(input.clone())));
                })?
            }
        };
        worker.next_outcome().inspect(|_| at_work = Some(worker))
    })
}

struct Worker<T> {
    outcomes: Receiver<T>,
    thread: JoinHandle<()>,
}

impl<T: Send + 'static> Worker<T> {
    fn start(work: impl FnOnce(Sender<T>) + Send + 'static) -> Result<Self, SchemaProblem> {
        let (sender, outcomes) = mpsc::channel();
        match thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(sender)) {
            Ok(thread) => Ok(Self { outcomes, thread }),
            Err(error) => Err(SchemaProblem::too_costly("", &format!("no thread could be started for it: {error}"))),
        }
    }

    fn next_outcome(&self) -> Result<T, SchemaProblem> {
        self.outcomes.recv_timeout(limits::TIME).map_err(|error| match error {
            RecvTimeoutError::Timeout => out_of_time(),
            RecvTimeoutError::Disconnected => {
                SchemaProblem::new(ProblemKind::Invalid, "", "the checker failed on this schema")
            }
        })
    }
}

fn out_of_time() -> SchemaProblem {
    SchemaProblem::too_costly("", &format!("the schema takes over {} seconds", limits::TIME.as_secs()))
}
