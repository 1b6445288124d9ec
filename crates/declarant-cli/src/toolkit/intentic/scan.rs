//! `declarant intentic scan`.

use std::io::{self, Write};
use std::path::PathBuf;

use declarant::text::{quoted, visible};
use declarant::{Report, Severity};
use declarant_formats::intentic::{self, BundleStatus, HostVersion, Readiness, Scan};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use crate::failure::{Failure, Outcome, Verdict};
use crate::input::SearchFlags;
use crate::out::{Out, Output};
use crate::render::{self, count, style};

#[derive(clap::Args)]
pub struct Args {
    /// Folders to search for extensions
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Check each engine range against this version of the host's API
    #[arg(long, value_name = "V")]
    host_version: Option<HostVersion>,
    #[command(flatten)]
    search: SearchFlags,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    if let Some(path) = args.folders.iter().find(|path| !path.is_dir()) {
        return Err(Failure::at(path, "there is no such folder"));
    }
    // It draws only on a terminal.
    let progress = ProgressBar::no_length();
    let scan = intentic::scan(&args.folders, args.search.walk(), args.host_version, |total| {
        progress.set_length(total as u64);
        progress.inc(1);
    });
    progress.finish_and_clear();

    let ready = scan.extensions.iter().filter(|extension| extension.is_ready()).count();
    match args.output {
        Output::Human => human(out, &scan, ready)?,
        Output::Json => {
            let problems = scan.problems.iter().map(|problem| {
                json!({ "path": problem.path.to_string_lossy(), "diagnostics": problem.report.diagnostics() })
            });
            let extensions: Value = scan.extensions.iter().map(record).collect();
            out.json(&json!({ "extensions": extensions, "problems": problems.collect::<Value>(), "ready": ready }))?;
        }
    }
    Ok(Verdict::clear_if(ready == scan.extensions.len() && scan.problems.is_empty()))
}

fn record(extension: &Readiness) -> Value {
    let missing = extension.missing_paths.iter();
    let missing = missing
        .map(|missing| json!({ "pointer": missing.pointer, "path": missing.path, "outside": missing.is_outside }));
    let (bundle, bundle_problem) = bundle_state(&extension.bundle);
    json!({
        "path": extension.folder.to_string_lossy(),
        "id": extension.id,
        "ready": extension.is_ready(),
        "manifest": state(&extension.manifest),
        "diagnostics": extension.manifest.diagnostics(),
        "bundle": bundle,
        "bundle_problem": bundle_problem,
        "missing_paths": missing.collect::<Value>(),
        "engines": extension.engines,
        "runs_on_host": extension.runs_on_host,
        "same_id_as": extension.same_id_as.as_ref().map(|folder| folder.to_string_lossy()),
    })
}

fn state(report: &Report) -> &'static str {
    let error = report.diagnostics().iter().find(|diagnostic| diagnostic.severity == Severity::Error);
    match error.map(|error| error.code.as_str()) {
        None => "ok",
        Some("file-not-found") => "absent",
        Some("path-escape") => "outside",
        Some("file-too-large" | "not-a-file" | "unreadable-file" | "not-utf8") => "unreadable",
        Some(_) => "invalid",
    }
}

/// The state's name, and its problem in words.
fn bundle_state(status: &BundleStatus) -> (&'static str, Option<String>) {
    match status {
        BundleStatus::None => ("none", None),
        BundleStatus::Ok => ("ok", None),
        BundleStatus::Unreadable(report) => {
            (state(report), report.diagnostics().first().map(|error| error.message.clone()))
        }
        BundleStatus::Refused(problem) => {
            (problem.kind.as_str(), Some(format!("line {}, column {}: {problem}", problem.line, problem.column)))
        }
        _ => ("unchecked", None),
    }
}

fn human(out: &mut Out, scan: &Scan, ready: usize) -> io::Result<()> {
    for extension in &scan.extensions {
        let verdict = if extension.is_ready() { style::good("ready    ") } else { style::bad("not ready") };
        let id = extension.id.as_ref().map(|id| format!("  {}", style::faint(id))).unwrap_or_default();
        writeln!(out, "{verdict}  {}{id}", render::path(&extension.folder))?;
        reasons(extension).iter().try_for_each(|reason| writeln!(out, "{:11}{}", "", visible(reason)))?;
    }
    writeln!(out)?;
    scan.problems.iter().try_for_each(|problem| render::human::report(out, &problem.path, &problem.report))?;
    let total = scan.extensions.len();
    writeln!(out, "{}: {ready} ready, {} not ready", count(total, "extension"), total - ready)
}

fn reasons(extension: &Readiness) -> Vec<String> {
    let manifest = extension.manifest.diagnostics().iter().map(|problem| format!("{}:{problem}", intentic::FILE_NAME));
    let bundle = bundle_state(&extension.bundle).1.map(|problem| format!("bundle: {problem}"));
    let paths = extension.missing_paths.iter().map(|missing| {
        let fault = if missing.is_outside { "leads outside the folder" } else { "is not there" };
        format!("path: {} {fault} ({})", quoted(&missing.path), missing.pointer)
    });
    let range = extension.engines.as_deref().filter(|_| extension.runs_on_host == Some(false));
    let engines = range.map(|range| format!("engines: {} excludes this host", quoted(range)));
    let twin = extension.same_id_as.as_ref().map(|folder| format!("identity: {} has the same", folder.display()));
    manifest.chain(bundle).chain(paths).chain(engines).chain(twin).collect()
}
