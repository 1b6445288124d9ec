//! `declarant intentic`.

mod bundle;
mod reach;
mod scan;

use crate::failure::Outcome;
use crate::out::Out;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Say whether an extension may make a request, and by which rule
    Reach(reach::Args),
    /// List what a bundle imports, and whether the host can load it
    Bundle(bundle::Args),
    /// Check that every extension under some folders is ready to be listed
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
