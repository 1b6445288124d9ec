//! `declarant intentic bundle`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use declarant::Document;
use declarant::text::visible;
use declarant_formats::intentic::PUBLISHED_MODULES;
use declarant_formats::intentic::bundle::{self, HostExports, Imports, Module, Problem};
use declarant_project::FileReport;
use declarant_project::input;
use serde_json::json;

use crate::failure::{Failure, Outcome, Verdict};
use crate::out::{Out, Output};
use crate::render::{self, count, style};

#[derive(clap::Args)]
pub struct Args {
    /// The ES module, or `-`
    file: PathBuf,
    /// Read only the imports at its head
    #[arg(long)]
    leading: bool,
    /// Check imported names against a JSON object of specifiers and the names that each exports
    #[arg(long, value_name = "FILE")]
    exports: Option<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let exports = args.exports.as_deref().map(read_exports).transpose()?;
    let bytes = input::read(&args.file)?;
    let unreadable = |report| {
        Failure::at(&args.file, "this cannot be scanned").because_of(vec![FileReport::new(&args.file, report)])
    };
    let source = Document::decode(&bytes).map_err(unreadable)?;
    let imports = if args.leading { bundle::scan_leading(source) } else { bundle::scan(source) };
    let problem = imports.problem(PUBLISHED_MODULES, exports.as_ref());
    let named = imports.modules().iter().filter_map(|module| Some((module.specifier(), module.names()?)));
    match args.output {
        Output::Human => human(out, &args.file, &imports, problem.as_ref())?,
        Output::Json => out.json(&json!({
            "specifiers": imports.modules().iter().map(Module::specifier).collect::<Vec<_>>(),
            "names": named.collect::<BTreeMap<_, _>>(),
            "missing": exports.as_ref().map(|exports| imports.missing(exports)).unwrap_or_default(),
            "problem": problem.as_ref().map(|problem| problem.kind.as_str()),
            "message": problem.as_ref().map(Problem::to_string),
            "line": problem.as_ref().map(|problem| problem.line),
            "column": problem.as_ref().map(|problem| problem.column),
        }))?,
    }
    Ok(Verdict::clear_if(problem.is_none()))
}

fn read_exports(path: &Path) -> Result<HostExports, Failure> {
    let document = Document::from_json(input::read(path)?).map_err(|report| Failure::invalid(path, report))?;
    serde_json::from_value(document.root().to_value())
        .map_err(|error| Failure::at(path, format!("exports are written as {{\"vue\": [\"ref\", \"h\"]}}: {error}")))
}

fn human(out: &mut Out, path: &Path, imports: &Imports<'_>, problem: Option<&Problem>) -> io::Result<()> {
    writeln!(out, "{} imports {}", render::path(path), count(imports.modules().len(), "module"))?;
    for module in imports.modules() {
        let names = module.names().filter(|names| !names.is_empty()).map(|names| format!("  {}", names.join(", ")));
        writeln!(out, "  {}{}", style::strong(visible(module.specifier())), visible(&names.unwrap_or_default()))?;
    }
    match problem {
        Some(problem) => {
            let label = style::bad(format!("error[{}]", problem.kind.as_str()));
            writeln!(out, "{}:{}:{}: {label}: {problem}", render::path(path), problem.line, problem.column)
        }
        None => writeln!(out, "{}", style::good("no problems")),
    }
}
