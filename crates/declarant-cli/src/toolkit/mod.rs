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
    ///
    /// The workspace depends on Declarant's crates from where this command came: a checkout by its absolute path, a git
    /// URL at the installed commit, unpacked crates through `[patch]`, or a registry's version. If that place is gone,
    /// as for a release file, give `--toolkit`. A checkout inside the new folder is written as a relative path.
    ///
    /// An existing `README.md`, `.gitignore` or `rustfmt.toml` is kept. If anything else is in the way, nothing is
    /// written.
    Init(init::Args),
    /// Print schema-src types for an existing JSON Schema
    ///
    /// Use it once, then edit the types. They need `declarant` with the feature `derive`, and `serde_json`. Objects,
    /// maps, enums, unions, limits, defaults, descriptions and meanings carry over. `compat` can then compare the
    /// original with the generated schema.
    ///
    /// The rest is listed with its place, on standard error and above the types. They do not check `not`, `contains`,
    /// `unevaluatedItems`, `dependentSchemas` or most uses of `if`, and a field that only a branch declares becomes
    /// optional. They accept more for a tuple, several key patterns or a `$ref` that cannot be followed. Of a `oneOf`
    /// whose members overlap, they take the first that fits. A keyword with no `type` beside it gets the type that it
    /// is for.
    ///
    /// Types that built without a power would grant it unasked. So a meaning that they cannot place, as under `then` or
    /// in a tuple, becomes a `compile_error!`, and the exit status is 1. Declare it by hand, often with a `when`, and
    /// delete that line.
    ///
    /// With `--at`, a `$ref` still counts from the top of the file, so cut out an embedded schema that has its own. A
    /// schema that is one constant, has a mistake in a meaning, or has over 20,000 parts with its unions written out is
    /// refused.
    Import(import::Args),
    /// Report every mistake in a schema, and what a change to each field does
    ///
    /// A change to a field `asks`, unless it stays within what was approved; is `listed`, under a power that is
    /// optional or does not ask; is `cosmetic`; or is `unwatched`. A line gives the most that a change can do, so a
    /// field that only a `when` tests asks. Powers that a host's code adds are not in the table. A field that names a
    /// file is unwatched unless a power covers it.
    ///
    /// A pointer has `*` for any item or free key, also for the keys that an open object does not name. Where the
    /// members of a union differ, it has a line for each outcome. A type that contains itself is listed once, and older
    /// names and required constants are left out.
    ///
    /// The errors are `schema-mistake`, for a keyword that is malformed or names what is not there; `unsound-schema`,
    /// for a meaning that could miss a power; and under `--deny-unwatched`, `unwatched-field`, which a table too large
    /// to finish gets too. `schema-note` warns of something that is passed over.
    ///
    /// `suspect-meaning` warns of an `implies` or an `always` that never applies, a scope that is not built in, or a
    /// schema with no power. It also warns of an enum value's power that lacks the `when` of the enum's own, since it
    /// would be approved while switched off. Give it the same `when`, or `$value exists` if you mean that. `cargo xtask
    /// schema` runs the same checks.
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
    ///
    /// They print the host's TOON, or JSON. A missing or malformed document gives status 1, and on standard error a
    /// record with `status: error`, `code` and `error`. Unlike the host's, paths are relative to the root, and control
    /// and invisible characters are spelt out. In JSON, `inf`, `nan` and integers beyond 64 bits are strings.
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
