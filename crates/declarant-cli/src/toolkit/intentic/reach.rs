//! `declarant intentic reach`.

use std::io::Write;
use std::path::PathBuf;

use declarant::text::visible;
use declarant_formats::intentic::routes::Decision;
use declarant_formats::intentic::{self, Gates, Manifest};
use declarant_project::input;
use serde_json::json;

use crate::failure::{Failure, Outcome, Verdict};
use crate::out::{Out, Output};
use crate::render::style;

#[derive(clap::Args)]
pub struct Args {
    /// The manifest, its folder, or `-`
    manifest: PathBuf,
    /// The request's method
    method: String,
    /// The request's path
    path: String,
    /// Who makes the request
    #[arg(long = "as", value_enum)]
    caller: Caller,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Caller {
    /// The extension's browser code
    Sandbox,
    /// The extension's backend
    Extension,
    /// Anyone on the internet, at a path below the extension's door
    Public,
}

/// The rule's stable name, and the entry that matched.
struct Ruling {
    is_allowed: bool,
    rule: &'static str,
    route: Option<String>,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let file = if args.manifest.is_dir() { args.manifest.join(intentic::FILE_NAME) } else { args.manifest.clone() };
    let manifest = intentic::parse(input::read(&file)?).map_err(|report| Failure::invalid(&file, report))?;
    let Ruling { is_allowed, rule, route } = decide(args, manifest.value());
    match args.output {
        Output::Json => out.json(&json!({ "allowed": is_allowed, "by": rule, "route": route }))?,
        Output::Human => {
            let verdict = if is_allowed { style::good("allowed") } else { style::bad("refused") };
            let route = route.map(|route| format!(": {}", visible(&route))).unwrap_or_default();
            writeln!(out, "{verdict} ({rule}){route}")?;
        }
    }
    Ok(Verdict::clear_if(is_allowed))
}

fn decide(args: &Args, manifest: &Manifest) -> Ruling {
    let gates = Gates::of(manifest);
    let ruling = |decision: Decision<'_>| Ruling {
        is_allowed: decision.is_allowed(),
        rule: decision.rule(),
        route: decision.route().map(|route| format!("{} {}", route.method(), route.path())),
    };
    match args.caller {
        Caller::Sandbox => ruling(gates.sandbox(&args.method, &args.path)),
        Caller::Extension => ruling(gates.extension(&args.method, &args.path)),
        Caller::Public => {
            let position = gates.public(&args.method, args.path.strip_prefix('/').unwrap_or(&args.path));
            let route =
                position.and_then(|position| manifest.contributes.as_ref()?.public_routes.as_ref()?.get(position));
            let landed =
                route.map(|route| Ruling { is_allowed: true, rule: "public-route", route: Some(route.path.clone()) });
            landed.unwrap_or_else(|| ruling(Decision::Undeclared))
        }
    }
}
