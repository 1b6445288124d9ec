//! `declarant check`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use declarant::Mode;
use declarant_formats::{CheckedFile, FileReport, Formats, Judge};
use declarant_fs::ReadError;
use rayon::prelude::*;

use crate::failure::{Failure, Outcome, Verdict};
use crate::input::{self, FormatChoice, Search};
use crate::out::Out;
use crate::render;

#[derive(clap::Args)]
pub struct Args {
    /// Files, folders to search, or `-`
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatChoice,
    /// Read as a host does: unknown keys are no errors
    #[arg(long)]
    lenient: bool,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    reporting: Reporting,
}

/// The flags of every verb that reports as `check` does.
#[derive(clap::Args)]
pub struct Reporting {
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Output {
    /// For people
    #[default]
    Human,
    /// For programs
    Json,
    /// GitHub Actions annotations
    Github,
    /// SARIF 2.1.0
    Sarif,
    /// A skill-map findings report
    Findings,
}

impl Reporting {
    pub fn report(&self, files: &[CheckedFile<'_>], out: &mut Out) -> Outcome {
        match self.output {
            Output::Human => render::human::files(out, files)?,
            Output::Json => render::json::files(out, files)?,
            Output::Github => render::github::files(out, files)?,
            Output::Sarif => render::sarif::files(out, files)?,
            Output::Findings => render::findings::files(out, files)?,
        }
        let passes = |file: &CheckedFile<'_>| {
            if self.deny_warnings { file.report.diagnostics().is_empty() } else { file.report.is_valid() }
        };
        Ok(Verdict::clear_if(files.iter().all(passes)))
    }
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let formats = args.format.formats()?;
    let check = |path: &PathBuf| check_path(args, &formats, path);
    // One file is not worth starting threads for.
    let results: Vec<_> =
        if let [path] = &args.paths[..] { vec![check(path)] } else { args.paths.par_iter().map(check).collect() };

    let (mut files, mut failures) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(checked) => files.extend(checked),
            Err(failure) => failures.push(failure),
        }
    }
    if args.paths.len() > 1 {
        let mut seen = HashSet::new();
        files.retain(|file| seen.insert((file.path.clone(), file.format)));
    }
    let verdict = if files.is_empty() { Verdict::Finding } else { args.reporting.report(&files, out)? };
    let Some(last) = failures.pop() else { return Ok(verdict) };
    std::io::Write::flush(out)?;
    failures.iter().for_each(Failure::print);
    Err(last)
}

fn check_path<'a>(args: &Args, formats: &Formats<'a>, path: &Path) -> Result<Vec<CheckedFile<'a>>, Failure> {
    let mode = if args.lenient { Mode::Lenient } else { Mode::Strict };
    if !input::is_stdin(path) && path.is_dir() {
        let mut files = formats.check_tree(path, args.search.walk(), mode);
        if let Some(schema) = args.format.schema_path().and_then(|schema| schema.canonicalize().ok()) {
            let name = schema.file_name();
            files.retain(|file| {
                file.path.file_name() != name || file.path.canonicalize().is_ok_and(|real| real != schema)
            });
        }
        if files.iter().all(|file| file.format.is_none()) {
            let problems = files.into_iter().map(|file| FileReport::new(file.path, file.report)).collect();
            let message = "no manifest was found in this folder; --format or --schema takes every .json file, \
                           and --no-ignore those that .gitignore hides";
            return Err(Failure::at(path, message).because_of(problems));
        }
        return Ok(files);
    }
    let (judge, report) = match input::try_read(path) {
        Ok(bytes) => {
            let judge = formats.of_file(path, &bytes).ok_or_else(|| input::unknown_format(path, Some(&bytes)))?;
            (Some(judge), judge.check(path, &bytes, mode))
        }
        Err(error @ ReadError::TooLarge(_)) => (formats.of_file(path, &[]), error.to_report()),
        Err(error) => return Err(Failure::at(path, error)),
    };
    Ok(vec![CheckedFile::new(FileReport::new(path, report), judge.map(Judge::name))])
}
