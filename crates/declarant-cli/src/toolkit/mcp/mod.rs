//! `declarant mcp`.

mod asking;
mod call;
mod config;
mod consent;
mod list;

use crate::failure::Outcome;
use crate::out::Out;
use crate::session::Session;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Check a call's arguments against the tool's own schema; nothing is called
    ///
    /// Only standard keywords count, and `format` only up to draft 7. Patterns have their ECMAScript meaning. One that
    /// JavaScript refuses may use `(?P<name>…)`, `(?i)`, `(?m)` and `(?s)`; its atomic groups and possessive
    /// repetitions are read as ordinary ones. With `--name`, a mistake in another tool does not matter.
    Call(call::Args),
    /// Print all of a server's tools
    List(list::Args),
    /// Print all that a server tells a model: instructions, tools, prompts and resource templates
    ///
    /// All pages are joined, and unknown keys are kept. On a failure, only the cause and the server's last ten log
    /// lines are printed. A server may write 16 MB in all, and none of its own requests is granted.
    ///
    /// It tries `server/discover` first, and `initialize` if that is refused or unanswered for a second. A program that
    /// exits on it is started again. Revisions from 2024-10-07 to 2026-07-28 are supported. A server that refuses both
    /// can only have its tools listed. A list that changes while it is read is read again, and a cursor that repeats is
    /// an error.
    ///
    /// At the end, and on Ctrl-C, a program's input is closed. On Unix its process group then gets `SIGTERM` and
    /// `SIGKILL`, each after at most a second; elsewhere the one process is ended. It cannot prompt on your terminal.
    ///
    /// Over HTTP, a broken stream is resumed or its request sent again, and an ended session is begun anew, each up to
    /// three times. Redirects are followed only within the origin, so headers reach no other. Certificates are checked
    /// against your system's. There is no OAuth sign-in, so give a token as a header. The older HTTP+SSE transport is
    /// not supported.
    ///
    /// The proxy is that of the address's scheme (`https_proxy` or `http_proxy`, in either case), then `all_proxy`,
    /// then the other scheme's. Loopback and the hosts in `no_proxy` are reached directly. If the setting is malformed
    /// or names a SOCKS proxy, nothing is sent.
    Describe(list::Args),
    /// Start every server of a client's configuration, show how it is reached and what it says, and approve that
    ///
    /// If a server cannot be asked, or its answer has an error, nothing is written. With `--expect`, only the servers
    /// that `verify` starts are started. Of any other, only how it is reached is approved, and the tools of an earlier
    /// approval are dropped. The fingerprint is made from what the lock would hold, so it tells no more of a secret.
    Approve(config::ApproveArgs),
    /// Judge every server of a client's configuration; a new or changed command is not run
    Verify(config::Args),
}

impl Verb {
    pub fn run(self, session: &Session, out: &mut Out) -> Outcome {
        match self {
            Self::Call(args) => call::run(&args, out),
            Self::List(args) => list::list(&args, out),
            Self::Describe(args) => list::describe(&args, out),
            Self::Approve(args) => config::approve(&args, session, out),
            Self::Verify(args) => config::verify(&args, session, out),
        }
    }
}
