//! The verbs that are about manifests, one file each. A host's own command has them too.

mod allows;
mod approvals;
mod approve;
pub mod check;
mod completions;
mod diff;
mod explain;
mod granted;
mod powers;
mod replay;
pub mod review;
mod revoke;
mod schema;
mod verify;

use crate::failure::Outcome;
use crate::out::Out;
use crate::session::Session;

// A doc comment here would become the command's help.
#[derive(clap::Subcommand)]
pub enum ManifestVerb {
    /// Validate manifests, and find them under folders
    Check(check::Args),
    /// List what installing a manifest asks for
    Powers(powers::Args),
    /// Say what an update asks for
    Diff(diff::Args),
    /// Judge every manifest under some folders, against a git revision or a lock
    Review(review::Args),
    /// Judge every committed update, to see how often owners would have been asked
    Replay(replay::Args),
    /// Record a manifest's powers as approved
    Approve(approve::Args),
    /// List what a lock grants, and drop the entries of deleted extensions
    Approvals(approvals::Args),
    /// Take an approval back
    Revoke(revoke::Args),
    /// Judge a manifest against what was approved
    Verify(verify::Args),
    /// List what an extension may use now
    Granted(granted::Args),
    /// Say whether an extension may make one request
    Allows(allows::Args),
    /// Say what a diagnostic's code means, and how to mend it
    Explain(explain::Args),
    /// Print a format's authoring schema
    Schema(schema::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl ManifestVerb {
    pub fn run(self, session: &Session, out: &mut Out) -> Outcome {
        match self {
            Self::Check(args) => check::run(&args, session, out),
            Self::Powers(args) => powers::run(&args, session, out),
            Self::Diff(args) => diff::run(&args, session, out),
            Self::Approve(args) => approve::run(&args, session, out),
            Self::Review(args) => review::run(&args, session, out),
            Self::Replay(args) => replay::run(&args, session, out),
            Self::Approvals(args) => approvals::run(&args, session, out),
            Self::Revoke(args) => revoke::run(&args, session, out),
            Self::Verify(args) => verify::run(&args, session, out),
            Self::Granted(args) => granted::run(&args, session, out),
            Self::Allows(args) => allows::run(&args, session, out),
            Self::Explain(args) => explain::run(&args, session, out),
            Self::Schema(args) => schema::run(&args, session, out),
            Self::Completions(args) => completions::run(&args, session, out),
        }
    }
}
