//! `declarant mcp call`.

use std::path::PathBuf;

use declarant::Document;
use declarant::diagnostics::CODES;
use declarant_formats::mcp::{self, CallChecker, ChoiceError};
use declarant_fs::ReadError;
use declarant_project::input::{self, is_stdin};
use declarant_project::{CheckedFile, FileReport};

use crate::failure::{Failure, Outcome};
use crate::out::Out;
use crate::verbs::check::Reporting;

#[derive(clap::Args)]
pub struct Args {
    /// A file with one tool or a list of tools, or `-`
    tool: PathBuf,
    /// A file with the call's `arguments` object, or `-`
    arguments: PathBuf,
    /// The tool that is called, if there are several
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    if is_stdin(&args.tool) && is_stdin(&args.arguments) {
        return Err(Failure::new("standard input can be the tool or the arguments, but not both"));
    }
    let invalid = |report| Failure::invalid(&args.tool, report);
    let document = Document::from_json(input::read(&args.tool)?).map_err(invalid)?;
    let text = match &args.name {
        Some(name) => mcp::without_other_tools(&document, name).map_err(|error| Failure::at(&args.tool, error))?,
        None => document.source().to_owned(),
    };
    let parsed = mcp::format().parse(text).map_err(invalid)?;
    let tool = mcp::choose_tool(parsed.value(), args.name.as_deref()).map_err(|error| match error {
        ChoiceError::Unnamed(_) => Failure::at(&args.tool, format!("{error}; give --name")),
        _ => Failure::at(&args.tool, error),
    })?;
    let checker = CallChecker::new(tool).map_err(|problem| Failure::at(&args.tool, problem))?;
    let report = match input::try_read(&args.arguments) {
        Ok(arguments) => checker.check(arguments),
        Err(error @ ReadError::TooLarge(_)) => error.to_report(),
        Err(error) => return Err(Failure::at(&args.arguments, error)),
    };
    let checked = CheckedFile::new(FileReport::new(&args.arguments, report), Some("mcp-call"));
    args.reporting.report(&[checked], || CODES.to_vec(), out)
}
