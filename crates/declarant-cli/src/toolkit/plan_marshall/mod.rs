//! `declarant plan-marshall`. These verbs keep the habits of the host's scripts: TOON, and status 1 for a bad document.

mod flags;
mod implementors;
mod parse;
mod resolve;

use crate::failure::Outcome;
use crate::out::Out;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// List the documents that fill an extension point
    ///
    /// It searches where the host does: the finalize phase's `workflow/` and then `standards/`, the execute phase's
    /// `standards/`, each bundle's skills, and `.claude/skills/finalize-step-*`. That misses agents, other skills'
    /// workflows and other project skills, which `--all` adds with `missed: true`. A document with unreadable
    /// frontmatter is skipped with a note. Orders that cannot be compared are an error, where the host crashes.
    Implementors(implementors::Args),
    /// List the parameters in a document's `configurable:` block
    ///
    /// Each entry has exactly `key`, `default` and `description`. This stops at the first faulty one, while `check`
    /// reports all.
    Parse(parse::Args),
    /// Print a step's parameters with their defaults
    ///
    /// `project:N` is `.claude/skills/N/SKILL.md`, and `automatic-review` is that skill. Any other id is `N.md` in the
    /// finalize phase's `workflow/` or `standards/`. As in the host, other `bundle:skill` steps do not resolve.
    Resolve(resolve::Args),
}

impl Verb {
    pub fn run(self, out: &mut Out) -> Outcome {
        match self {
            Self::Implementors(args) => implementors::run(&args, out),
            Self::Parse(args) => parse::run(&args, out),
            Self::Resolve(args) => resolve::run(&args, out),
        }
    }
}
