//! What only `declarant` itself has: the built-in formats, their verbs, and the verbs that work on a format.

mod compat;
mod import;
mod init;
mod intentic;
mod lint;
mod mcp;
mod plan_marshall;

use declarant_project::{Catalog, settings_format};

use crate::failure::Outcome;
use crate::out::Out;
use crate::session::Session;
use crate::verbs::ManifestVerb;

pub fn session() -> Session {
    let mut formats = declarant_formats::known_formats();
    formats.push(settings_format());
    Session::new::<Verb>("declarant", env!("CARGO_PKG_VERSION"), Catalog::any_of(formats))
}

#[derive(clap::Subcommand)]
pub enum Verb {
    #[command(flatten)]
    Manifest(ManifestVerb),
    /// Start a new host: a workspace with a manifest's types, an xtask and tests
    Init(init::Args),
    /// Print schema-src types for an existing JSON Schema
    Import(import::Args),
    /// Report every mistake in a schema, and what a change to each field does
    Lint(lint::Args),
    /// Say what a change to a format breaks, given both schemas
    Compat(compat::Args),
    /// Route gates, bundles and registry scans of intentic extensions
    #[command(subcommand)]
    Intentic(intentic::Verb),
    /// Describe, approve and verify MCP servers, and check calls
    #[command(subcommand)]
    Mcp(mcp::Verb),
    /// Implementors and step parameters, as plan-marshall's own scripts print them
    #[command(subcommand)]
    PlanMarshall(plan_marshall::Verb),
}

impl Verb {
    pub fn run(self, session: &Session, out: &mut Out) -> Outcome {
        match self {
            Self::Manifest(verb) => verb.run(session, out),
            Self::Init(args) => init::run(&args, out),
            Self::Import(args) => import::run(&args, out),
            Self::Lint(args) => lint::run(&args, out),
            Self::Compat(args) => compat::run(&args, out),
            Self::Intentic(verb) => verb.run(out),
            Self::Mcp(verb) => verb.run(session, out),
            Self::PlanMarshall(verb) => verb.run(out),
        }
    }
}
