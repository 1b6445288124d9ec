//! `declarant intentic`.

mod bundle;
mod reach;
mod scan;

use crate::failure::Outcome;
use crate::out::Out;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Say whether an extension may make a request, and by which rule
    ///
    /// The first rule that applies decides, and `by` names it. For `sandbox`, that is `declared` in
    /// `permissions.sandbox`. For `extension`, it is `own-route` under `/extension/`, then `own-listener` or
    /// `other-listener`, then `declared` in `permissions.daemon`. For `public`, it is `public-route`. Anything else is
    /// `undeclared`.
    Reach(reach::Args),
    /// List what a bundle imports, and whether the host can load it
    ///
    /// The problem is the first of `relative`, `unpublished` and `missing`. The last needs `--exports`. esbuild puts
    /// its helpers first, which leaves `--leading` nothing to read.
    Bundle(bundle::Args),
    /// Check that every extension under some folders is ready to be listed
    ///
    /// Nothing outside an extension's folder is read, so linked folders are not entered. Folders that a `.gitignore`
    /// hides are left out, so a registry should pass `--no-ignore`.
    ///
    /// In JSON, each of `extensions` has `path`, `id`, `ready`, `diagnostics`, `bundle_problem`, `missing_paths`,
    /// `engines` and `runs_on_host`. `manifest` is `ok` or `invalid`, and `bundle` is `ok`, `none`, `unchecked`,
    /// `relative` or `unpublished`; either may be `absent`, `unreadable` or `outside`. `same_id_as` marks every holder
    /// of a shared id, since path order does not say which came first.
    Scan(scan::Args),
}

impl Verb {
    pub fn run(self, out: &mut Out) -> Outcome {
        match self {
            Self::Reach(args) => reach::run(&args, out),
            Self::Bundle(args) => bundle::run(&args, out),
            Self::Scan(args) => scan::run(&args, out),
        }
    }
}
