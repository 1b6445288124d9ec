//! `declarant mcp list`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use declarant::text::visible;
use declarant_formats::mcp::{ListErrorKind, ListOptions, list_tools};
use serde_json::Value;
use signal_hook::consts::signal;

use crate::failure::{Failure, Outcome, Verdict, note};
use crate::out::{Out, Output};
use crate::render::{count, style};

#[derive(clap::Args)]
pub struct Args {
    /// The server's program and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// How long the server may take, from its start to the last page
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(default_value_t = ListOptions::default().time_limit.as_secs())]
    timeout: u64,
    /// How many pages to ask for at most
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(default_value_t = ListOptions::default().page_limit)]
    max_pages: u32,
    /// How to print the result; the other verbs read the JSON
    #[arg(long, value_enum, default_value_t = Output::Json)]
    output: Output,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let (program, arguments) = args.command.split_first().ok_or_else(|| Failure::new("no command was given"))?;
    let mut command = Command::new(program);
    command.args(arguments);

    let mut options = ListOptions::default();
    options.time_limit = Duration::from_secs(args.timeout);
    options.page_limit = args.max_pages;
    cancel_on_signals(&options.cancel)?;

    let result = list_tools(command, &options).map_err(|error| {
        error.log.iter().for_each(|line| note(format!("the server logged: {line}")));
        Failure::new(match error.kind {
            ListErrorKind::TimeLimit => format!("{error}; --timeout allows more"),
            ListErrorKind::PageLimit => format!("{error}; --max-pages allows more"),
            _ => error.message,
        })
    })?;
    match args.output {
        Output::Json => out.json(&result)?,
        Output::Human => human(out, result["tools"].as_array().map_or(&[], Vec::as_slice))?,
    }
    Ok(Verdict::Clear)
}

/// The server has a process group of its own, so a signal to ours would leave it running.
fn cancel_on_signals(cancel: &Arc<AtomicBool>) -> io::Result<()> {
    let signals = [
        signal::SIGINT,
        signal::SIGTERM,
        #[cfg(unix)]
        signal::SIGHUP,
    ];
    signals.into_iter().try_for_each(|signal| {
        // A second signal ends us at once.
        signal_hook::flag::register_conditional_default(signal, Arc::clone(cancel))?;
        signal_hook::flag::register(signal, Arc::clone(cancel)).map(drop)
    })
}

fn human(out: &mut Out, tools: &[Value]) -> io::Result<()> {
    for tool in tools {
        writeln!(out, "{}", style::strong(visible(tool["name"].as_str().unwrap_or("(no name)"))))?;
        for line in tool["description"].as_str().unwrap_or_default().lines() {
            writeln!(out, "  {}", visible(line))?;
        }
    }
    writeln!(out, "{}", count(tools.len(), "tool"))
}
