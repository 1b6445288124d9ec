//! `declarant explain`.

use std::io::Write;

use declarant::lint;
use declarant::text::{did_you_mean, quoted, visible};
use declarant_project::report::style;
use declarant_project::{Purpose, REVIEW_CODES};
use serde_json::json;

use crate::failure::{Failure, Outcome, Verdict};
use crate::input::FormatFlags;
use crate::out::{Out, Output};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// The code, such as `unknown-key`
    code: String,
    #[command(flatten)]
    format: FormatFlags,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let mut options = args.format.options();
    options.purpose = Purpose::Check;
    let project = session.project(options)?;
    let codes = [project.catalog().codes(), REVIEW_CODES.to_vec(), lint::CODES.to_vec()].concat();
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
                writeln!(out, "\n{}", visible(code.meaning))?;
                if !code.advice.is_empty() {
                    writeln!(out, "{}", visible(code.advice))?;
                }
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
