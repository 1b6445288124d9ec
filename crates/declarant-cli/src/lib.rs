//! The arguments of the `declarant` command. Every decision is another library's.
//!
//! `--schema` cannot run a host's Rust rules and scopes. So that its authors and its CI get the
//! host's own verdict, a host builds the same command around its own format:
//!
//! ```no_run
//! use std::process::ExitCode;
//!
//! use declarant_cli::KnownFormat;
//! # mod host {
//! #     pub const SCHEMA: &str = "{}";
//! #     pub const SCHEMA_URL: &str = "";
//! #     pub fn format() -> declarant::Format { declarant::Format::new(declarant::Shape::from_schema(SCHEMA).unwrap()) }
//! # }
//!
//! fn main() -> ExitCode {
//!     let plugin = KnownFormat::new("plugin", host::format()).with_schema(host::SCHEMA, host::SCHEMA_URL);
//!     declarant_cli::run_for_host("plugins", env!("CARGO_PKG_VERSION"), [plugin])
//! }
//! ```
//!
//! With `default-features = false`, it builds neither the generator nor a built-in format.

mod consent;
mod failure;
mod input;
mod out;
mod render;
mod session;
// Public, as in a new host: nothing reads a declaration's fields.
#[cfg(feature = "toolkit")]
#[doc(hidden)]
#[path = "../template/schema-src/src/lib.rs"]
pub mod template_schema;
#[cfg(feature = "toolkit")]
mod toolkit;
mod verbs;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::Subcommand;
use declarant_project::Catalog;
pub use declarant_project::KnownFormat;

use failure::{Failure, Outcome, Verdict, print_as_json};
use out::Out;
use session::Session;
use verbs::ManifestVerb;

/// Runs `declarant` itself on the arguments of this process.
#[cfg(feature = "toolkit")]
pub fn run() -> ExitCode {
    run_with(std::env::args_os())
}

/// The same for a process whose own arguments begin with an interpreter's. The first of these is the command's name.
#[cfg(feature = "toolkit")]
pub fn run_with(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    execute(&toolkit::session(), arguments, toolkit::Verb::run)
}

/// Runs a host's own command on the arguments of this process. It has the verbs that are about
/// manifests, and knows only the given formats. If there is just one, every input is read by it.
pub fn run_for_host(
    name: &'static str,
    version: &'static str,
    formats: impl IntoIterator<Item = KnownFormat<'static>>,
) -> ExitCode {
    let mut formats: Vec<_> = formats.into_iter().collect();
    let catalog = if formats.len() == 1 { Catalog::named(formats.remove(0)) } else { Catalog::any_of(formats) };
    execute(&Session::new::<ManifestVerb>(name, version, catalog), std::env::args_os(), ManifestVerb::run)
}

fn execute<V: Subcommand>(
    session: &Session,
    arguments: impl IntoIterator<Item = OsString>,
    run: fn(V, &Session, &mut Out) -> Outcome,
) -> ExitCode {
    let matches = session.command().try_get_matches_from(arguments);
    let verb = match matches.and_then(|matches| V::from_arg_matches(&matches)) {
        Ok(verb) => verb,
        // The message repeats an argument, which a shell may have made from a file's name.
        Err(wrong_usage) if wrong_usage.use_stderr() => {
            let _ = write!(out::standard_error(), "{}", wrong_usage.render().ansi());
            let message = wrong_usage.render().to_string();
            print_as_json(&Failure::new(message.trim()).with_code("wrong-usage"), &mut Out::new());
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let mut out = Out::new();
    let outcome = run(verb, session, &mut out);
    let flushed = out.flush();
    match outcome.and_then(|verdict| Ok(flushed.map(|()| verdict)?)) {
        Ok(Verdict::Clear) => ExitCode::SUCCESS,
        Ok(Verdict::Finding) => ExitCode::from(1),
        Err(failure) => {
            failure::print(&failure);
            print_as_json(&failure, &mut out);
            ExitCode::from(2)
        }
    }
}
