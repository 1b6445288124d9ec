//! `declarant mcp list` and `declarant mcp describe`.

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::Command;

use declarant::text::visible;
use declarant_formats::mcp::{Endpoint, ListError, ListErrorKind};

use serde_json::Value;

use super::asking::Asking;
use crate::failure::{Failure, Outcome, Verdict, note};
use crate::out::{Out, Output};
use crate::render::{count, style};

#[derive(clap::Args)]
pub struct Args {
    /// A stdio server's program and its arguments
    #[arg(last = true, required_unless_present = "url", conflicts_with = "url", value_name = "COMMAND")]
    command: Vec<OsString>,
    /// A variable for the program, which gets few of yours; a name alone passes your value on [repeatable]
    #[arg(long, value_name = "NAME[=VALUE]", conflicts_with = "url")]
    env: Vec<String>,
    /// The address of a Streamable HTTP server
    #[arg(long)]
    url: Option<String>,
    /// A header to send there, such as 'Authorization: Bearer …' [repeatable]
    #[arg(long, value_name = "NAME: VALUE", requires = "url", conflicts_with = "command")]
    header: Vec<String>,
    #[command(flatten)]
    asking: Asking,
    /// How to print the result; the other verbs read the JSON
    #[arg(long, value_enum, default_value_t = Output::Json)]
    output: Output,
}

pub fn list(args: &Args, out: &mut Out) -> Outcome {
    let list = args.endpoint()?.list_tools(&args.asking.start()?).map_err(explain)?;
    match args.output {
        Output::Json => out.json(&list)?,
        Output::Human => print_items(out, &list["tools"], "name", "tool")?,
    }
    Ok(Verdict::Clear)
}

pub fn describe(args: &Args, out: &mut Out) -> Outcome {
    let description = args.endpoint()?.describe(&args.asking.start()?).map_err(explain)?;
    match args.output {
        Output::Json => out.json(&description)?,
        Output::Human => print_description(out, &description)?,
    }
    Ok(Verdict::Clear)
}

impl Args {
    fn endpoint(&self) -> Result<Endpoint, Failure> {
        if let Some(url) = &self.url {
            let headers = self.header.iter().map(|header| split_header(header)).collect::<Result<Vec<_>, _>>()?;
            return Endpoint::http(url, &headers).map_err(Failure::new);
        }
        let (program, arguments) = self.command.split_first().ok_or_else(|| Failure::new("no command was given"))?;
        let mut command = Command::new(program);
        command.args(arguments);
        for variable in &self.env {
            match variable.split_once('=') {
                Some((name, value)) => command.env(name, value),
                None => command.envs(env::var_os(variable).map(|value| (variable, value))),
            };
        }
        Ok(Endpoint::stdio(command))
    }
}

/// Not left to `clap`, whose errors would repeat the value.
fn split_header(header: &str) -> Result<(String, String), Failure> {
    let (name, value) = header.split_once(':').ok_or_else(|| Failure::new("write --header as 'Name: value'"))?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

fn explain(error: ListError) -> Failure {
    for line in &error.log {
        note(format!("the server logged: {line}"));
    }
    Failure::new(match error.kind {
        ListErrorKind::TimeLimit => format!("{error}; --timeout allows more"),
        ListErrorKind::PageLimit => format!("{error}; --max-pages allows more"),
        _ => error.message,
    })
}

fn print_description(out: &mut Out, description: &Value) -> io::Result<()> {
    if description["instructions"].as_str().is_some_and(|text| !text.is_empty()) {
        print_text(out, "Instructions", &description["instructions"])?;
        writeln!(out)?;
    }
    print_items(out, &description["tools"], "name", "tool")?;
    writeln!(out)?;
    print_items(out, &description["prompts"], "name", "prompt")?;
    writeln!(out)?;
    print_items(out, &description["resourceTemplates"], "uriTemplate", "resource template")
}

fn print_items(out: &mut Out, items: &Value, named_by: &str, noun: &str) -> io::Result<()> {
    let items = items.as_array().map_or(&[][..], Vec::as_slice);
    for item in items {
        print_text(out, item[named_by].as_str().unwrap_or("(no name)"), &item["description"])?;
    }
    writeln!(out, "{}", count(items.len(), noun))
}

fn print_text(out: &mut Out, heading: &str, text: &Value) -> io::Result<()> {
    writeln!(out, "{}", style::strong(visible(heading)))?;
    for line in text.as_str().unwrap_or_default().lines() {
        writeln!(out, "  {}", visible(line))?;
    }
    Ok(())
}
