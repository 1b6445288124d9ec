//! `cargo xtask`.

use std::process::ExitCode;

use clap::Parser;
use declarant_codegen::SchemaOptions;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write the schemas, runtime types and reference pages from schema-src
    Schema(SchemaOptions),
}

fn main() -> ExitCode {
    let Task::Schema(options) = Task::parse();
    xtask::generator().run(&options)
}
