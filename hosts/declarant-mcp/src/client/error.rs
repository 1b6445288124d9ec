//! Why a server could not be asked.

use declarant::limits;
use declarant::text::visible;

use crate::secrets::Secrets;

const SHOWN_CHARACTERS: usize = 400;

/// Why a server could not be asked what it offers. Its texts are safe to print.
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
    /// It closed its output, or kept ending its sessions, before the last page.
    Ended,
    /// It answered with an error.
    Refused,
    /// What it wrote breaks the protocol.
    Malformed,
    /// It reached [`ListOptions::time_limit`](super::ListOptions::time_limit).
    TimeLimit,
    /// It reached [`ListOptions::page_limit`](super::ListOptions::page_limit).
    PageLimit,
    /// It wrote more than one document may hold.
    SizeLimit,
    /// [`ListOptions::cancel`](super::ListOptions::cancel) was set.
    Cancelled,
    /// It speaks only revisions of the protocol that this release does not know.
    UnknownRevision,
    /// Its address is not usable, or no connection could be made.
    Unreachable,
}

/// What a server said, to be put in a sentence. Secrets are hidden first, so that the cut leaves no half of one.
pub(super) fn in_its_words(words: &str, secrets: &Secrets) -> String {
    const LONGEST: usize = 300;
    format!("`{}`", secrets.hide_all_in(words).chars().take(LONGEST).collect::<String>())
}

impl ListError {
    pub(super) fn new(kind: ListErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), log: Vec::new() }
    }

    pub(super) fn too_much() -> Self {
        Self::new(ListErrorKind::SizeLimit, format!("the server wrote over {} MB", limits::FILE_BYTES >> 20))
    }

    pub(super) fn safe_to_print(self, secrets: &Secrets) -> Self {
        let log = self.log.iter().map(|line| {
            let start: String = secrets.hide_all_in(line).chars().take(SHOWN_CHARACTERS).collect();
            visible(&start).into_owned()
        });
        Self { kind: self.kind, message: visible(&secrets.hide_in(&self.message)).into_owned(), log: log.collect() }
    }
}
