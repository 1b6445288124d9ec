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
    ///
    /// `--fix` mends a misspelt key or value when it is plainly a slip of the keyboard, and no other word is as close.
    /// It also removes a trailing comma in JSON, and a Markdown fence around the file. It changes no other byte, and
    /// the exit status is that of what is left.
    ///
    /// A slip is another case or inner separator, two letters swapped, or a letter doubled or not doubled. From four
    /// letters on, it is also a letter missing inside a word. From five, it is a letter added inside, a neighbouring
    /// key, or a plural `s` that names no protocol. From eight, it is one wrong letter that is not the first, or a last
    /// letter missing or doubled.
    ///
    /// Other near misses are only suggested: a longer or shorter form of a word, other digits or punctuation, a word
    /// under which the value would be an error, two keys that want one name, and a YAML value that an alias copies. The
    /// opposite of a known word, such as `noNetwork`, gets no suggestion.
    ///
    /// `--fix` leaves a whole file alone, and says why, if a host loads it now and would not afterwards. In a search of
    /// a folder, it also leaves a file that is reached by a link, or that only its ending or a shared name makes a
    /// manifest. Name such a file to mend it.
    Check(check::Args),
    /// List what installing a manifest asks for
    Powers(powers::Args),
    /// Say what an update asks for
    ///
    /// The gravest changes come first, and a long run of like powers is folded. Long values are cut short, and of two
    /// the start and the end that they share. Only the first few unwatched changes are shown. JSON output has
    /// everything whole. When approval is needed, a note gives the `approve` command with the fingerprint.
    Diff(diff::Args),
    /// Judge every manifest under some folders, against a git revision or a lock
    ///
    /// A manifest is `new` if it has no old version, or an invalid one. It is `updated` if it has other powers, details
    /// or pinned files, or against a revision a new unknown key. Otherwise it is `unchanged`, whatever else was edited.
    /// A `deleted` one asks nothing. An `invalid` one would be refused by a host, or was approved and can no longer be
    /// recognised.
    Review(review::Args),
    /// Judge every committed update, to see how often owners would have been asked
    ///
    /// Each version is judged against the last valid one before it, by today's schema and policy. The report has the
    /// latest prompts, the keys that asked most often, and the unwatched fields that changed most often. The exit
    /// status is 0 whatever it counts.
    ///
    /// It follows first parents from `HEAD`, so a merged branch is one update. A first version, or a move alone, is
    /// none. An update that widens a grant back counts as a prompt, though an owner with a lock would not be asked. It
    /// reads manifests alone: no pinned files, archives, links or submodules, and not the rest of a folder that is
    /// judged whole.
    Replay(replay::Args),
    /// Record a manifest's powers as approved
    ///
    /// It shows what is new, and on a terminal asks first. If `--expect` does not match, it exits 1 and writes nothing.
    /// `--all` writes nothing if any manifest is invalid, has a denied power or shares its identity. It keeps a
    /// manifest with no identity under its path from the lock's folder.
    Approve(approve::Args),
    /// List what a lock grants, and drop the entries of deleted extensions
    ///
    /// `--prune` drops the entries that a review of the same folders calls `deleted`, and records where the moved ones
    /// are now. It drops nothing while a manifest there is invalid.
    Approvals(approvals::Args),
    /// Take an approval back
    ///
    /// With `--only`, it fails if such a power would stay usable, as when another covers it. Give `--schema` for that
    /// schema's `always` grants to count.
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
