//! `declarant explain`.

use std::io::Write;

use declarant::text::{did_you_mean, quoted, visible};
use declarant_project::Purpose;
use declarant_project::report::style;
use serde_json::json;

use crate::failure::{Failure, Outcome, Verdict};
use crate::input::FormatChoice;
use crate::out::{Out, Output};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// The code, such as `unknown-key`
    code: String,
    #[command(flatten)]
    format: FormatChoice,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let catalog = args.format.catalog(session, Purpose::Check)?;
    let codes = catalog.codes();
    // Two formats may each have a rule of one name.
    let mut matching: Vec<_> = codes.iter().filter(|code| code.name == args.code).collect();
    matching.dedup();
    let Some(first) = matching.first() else {
        let hint = match did_you_mean(&args.code, codes.iter().map(|code| code.name)) {
            hint if hint.is_empty() => "; for a rule of your own schema, give --schema FILE".to_owned(),
            hint => hint,
        };
        return Err(Failure::new(format!("no diagnostic has the code {}{hint}", quoted(&args.code))));
    };
    match args.output {
        Output::Human => {
            writeln!(out, "{} ({})", style::strong(visible(first.name)), first.severity.as_str())?;
            for code in &matching {
                writeln!(out, "\n{}", format!("{} {}", visible(code.meaning), visible(code.advice)).trim_end())?;
            }
        }
        Output::Json => {
            let explanations = matching.iter().map(
                |code| json!({ "severity": code.severity.as_str(), "meaning": code.meaning, "advice": code.advice }),
            );
            out.json(&json!({ "code": first.name, "explanations": explanations.collect::<Vec<_>>() }))?;
        }
    }
    Ok(Verdict::Clear)
}
