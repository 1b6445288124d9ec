//! `cargo xtask`.

mod dist;
mod lock_shape;

use std::error::Error;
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
    run(Task::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

fn run(task: Task) -> Result<ExitCode, Box<dyn Error>> {
    match task {
        Task::Schema(options) => {
            if !options.check {
                lock_shape::write()?;
            }
            Ok(xtask::generator().run(&options))
        }
        Task::Dist(options) => dist::write(&options).map(|()| ExitCode::SUCCESS),
    }
}
