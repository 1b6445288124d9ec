//! Asking a stdio server for all of its tools.

mod pages;
mod process;
mod session;

use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use declarant::text::quoted;
use serde_json::Value;

use process::ServerProcess;
use session::Session;

/// When [`list_tools`] gives up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListOptions {
    /// How long the server may take, from its start to the last page.
    pub time_limit: Duration,
    /// How many pages to ask for at most.
    pub page_limit: u32,
    /// Set it, from another thread or a signal handler, to end the server and stop.
    pub cancel: Arc<AtomicBool>,
}

impl Default for ListOptions {
    fn default() -> Self {
        Self { time_limit: Duration::from_secs(30), page_limit: 100, cancel: Arc::default() }
    }
}

/// Why a server's tools could not be listed. Its texts are safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct ListError {
    /// What sort of failure it is.
    pub kind: ListErrorKind,
    /// What went wrong.
    pub message: String,
    /// The last lines that the server wrote beside its messages.
    pub log: Vec<String>,
}

/// The sorts of [`ListError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ListErrorKind {
    /// The program could not be started.
    NotStarted,
    /// It closed its output before the last page.
    Ended,
    /// It answered with an error.
    Refused,
    /// What it wrote breaks the protocol.
    Malformed,
    /// It reached [`ListOptions::time_limit`].
    TimeLimit,
    /// It reached [`ListOptions::page_limit`].
    PageLimit,
    /// It wrote more than one document may hold.
    SizeLimit,
    /// [`ListOptions::cancel`] was set.
    Cancelled,
}

impl ListError {
    fn new(kind: ListErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), log: Vec::new() }
    }
}

/// Starts a stdio server and gives all of its pages as one `tools/list` result. The tools are not
/// checked, and keep their unknown keys. The server has ended by the time this returns; on Unix,
/// so has all of the process group that it is given.
pub fn list_tools(command: Command, options: &ListOptions) -> Result<Value, ListError> {
    let program = quoted(&command.get_program().to_string_lossy());
    let mut server = ServerProcess::start(command)
        .map_err(|error| ListError::new(ListErrorKind::NotStarted, format!("{program} cannot be started: {error}")))?;
    let result = Session::open(&server, options).and_then(|mut session| pages::all(&mut session, options.page_limit));
    let status = server.end();
    result.map_err(|error| {
        let message = match status.filter(|_| error.kind == ListErrorKind::Ended) {
            Some(status) => format!("{} ({status})", error.message),
            None => error.message,
        };
        ListError { kind: error.kind, message, log: server.log() }
    })
}
