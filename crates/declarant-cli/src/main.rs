//! The `declarant` command. It reads files and prints; every decision is a library's.

mod failure;
mod input;
mod out;
mod render;
mod schema_file;
// Public, as in a new host: nothing reads a declaration's fields.
#[path = "../template/schema-src/src/lib.rs"]
pub mod template_schema;
mod verbs;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use failure::Verdict;
use out::Out;

/// The system's allocator slows down on a large update, and costs a tenth of a tree's time.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Check plugin manifests, and see exactly what an update asks for.
#[derive(Parser)]
#[command(name = "declarant", bin_name = "declarant", version, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    verb: verbs::Verb,
}

const EXIT_STATUS: &str =
    "Exit status: 0 all is well, 1 a finding, 2 the command could not do its job. `-` is standard input.";

fn main() -> ExitCode {
    let verb = Cli::parse().verb;
    let mut out = Out::new();
    let verdict = verb.run(&mut out);
    let flushed = out.flush();
    match verdict.and_then(|verdict| Ok(flushed.map(|()| verdict)?)) {
        Ok(Verdict::Clear) => ExitCode::SUCCESS,
        Ok(Verdict::Finding) => ExitCode::from(1),
        Err(failure) => {
            failure.print();
            ExitCode::from(2)
        }
    }
}
