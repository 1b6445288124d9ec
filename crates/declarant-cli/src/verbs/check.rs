//! `declarant check`.

use std::io::Write;
use std::path::PathBuf;

use declarant::{Code, Mode};
use declarant_project::{CheckedFile, Checks, Purpose, SETTINGS_FILE};

use crate::failure::{self, Outcome, Verdict, note, note_ignored};
use crate::input::{FormatFlags, GitSearchFlags};
use crate::out::Out;
use crate::render;
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// Files, folders to search, or `-` [default with --tracked: .]
    #[arg(required_unless_present = "tracked", default_value_if("tracked", "true", "."), value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatFlags,
    /// Read as a host does: unknown keys are not errors
    #[arg(long)]
    lenient: bool,
    /// Mend each plain slip of the keyboard, and say what was changed
    #[arg(long)]
    fix: bool,
    #[command(flatten)]
    search: GitSearchFlags,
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
    #[cfg(feature = "toolkit")]
    Findings,
}

impl Reporting {
    /// `codes` is called only for an output that explains them, since it reads every format's schema.
    pub fn report<'a>(
        &self,
        files: &[CheckedFile<'_>],
        codes: impl FnOnce() -> Vec<Code<'a>>,
        out: &mut Out,
    ) -> Outcome {
        if !matches!(self.output, Output::Json) {
            for file in files {
                note_ignored(&file.path, &file.ignored);
            }
        }
        match self.output {
            Output::Human => render::human::files(out, files)?,
            Output::Json => render::json::files(out, files)?,
            Output::Github => render::github::files(out, files)?,
            Output::Sarif => render::sarif::files(out, files, &codes())?,
            #[cfg(feature = "toolkit")]
            Output::Findings => {
                let placed =
                    files.iter().flat_map(|file| file.report.diagnostics().iter().map(|found| (&*file.path, found)));
                out.json(&declarant_formats::skill_map::diagnostics_as_findings(placed))?;
            }
        }
        let passes = |file: &CheckedFile<'_>| {
            if self.deny_warnings { file.report.diagnostics().is_empty() } else { file.report.is_valid() }
        };
        Ok(Verdict::clear_if(files.iter().all(passes)))
    }
}

pub fn run(args: &Args, session: &Session, out: &mut Out) -> Outcome {
    let mut options = args.format.options();
    options.purpose = Purpose::Check;
    options.walk = args.search.walk();
    // Settings that are themselves being checked may well be broken.
    options.ignores_settings |= args.paths.iter().all(|path| path.ends_with(SETTINGS_FILE));
    let project = session.project(options)?;
    let catalog = project.catalog();
    let options = project.check_options(if args.lenient { Mode::Lenient } else { Mode::Strict });
    let check = if args.fix { declarant_project::fix } else { declarant_project::check };
    let Checks { files, mut failures, .. } = check(&args.paths, catalog, &options, &|text| note(text));

    let verdict = match files.as_slice() {
        [] => Verdict::Finding,
        files => args.reporting.report(files, || catalog.codes(), out)?,
    };
    let Some(last) = failures.pop() else { return Ok(verdict) };
    out.flush()?;
    failures.iter().for_each(failure::print);
    Err(last)
}
