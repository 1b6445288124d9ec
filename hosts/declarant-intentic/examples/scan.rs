//! Prints what each file imports, as one line of JSON a file.
//!
//! `cargo run -p declarant-intentic --example scan -- FILE...`

use std::io::{self, Write};
use std::{env, fs};

use declarant_intentic::bundle::{Imports, scan, scan_leading};
use serde_json::{Value, json};

fn main() -> io::Result<()> {
    let mut output = io::stdout().lock();
    for path in env::args_os().skip(1) {
        let source = fs::read_to_string(path)?;
        let report = json!({ "whole": modules(&scan(&source)), "leading": modules(&scan_leading(&source)) });
        writeln!(output, "{report}")?;
    }
    Ok(())
}

fn modules(imports: &Imports) -> Value {
    let modules = imports.modules().iter();
    modules.map(|module| json!({ "specifier": module.specifier(), "names": module.names() })).collect()
}
