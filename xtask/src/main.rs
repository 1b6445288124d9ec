//! `cargo xtask`.

mod dist;

use std::process::ExitCode;

use clap::Parser;
use declarant_codegen::SchemaOptions;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write the schemas, runtime types and reference pages from schema-src
    Schema(SchemaOptions),
    /// Write the command, the wheel and the npm tarball to target/dist, with checksums
    Dist(dist::Options),
}

fn main() -> ExitCode {
    match Task::parse() {
        Task::Schema(options) => xtask::generator().run(&options),
        Task::Dist(options) => match dist::write(&options) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                eprintln!("error: {error}");
                ExitCode::from(2)
            }
        },
    }
}
