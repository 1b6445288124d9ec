//! `declarant init`.

mod origin;
mod template;
mod toolkit;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use declarant::text::visible;

use crate::failure::{Failure, Outcome, Verdict, note};
use crate::out::{Out, Output};
use template::Files;
use toolkit::Toolkit;

/// A new repository often has these already, and the workspace builds without ours.
const DISPENSABLE: [&str; 3] = [".gitignore", "README.md", "rustfmt.toml"];
/// `cargo xtask schema` removes whatever it did not write here.
const GENERATED_SOURCES: &str = "generated/src";

#[derive(clap::Args)]
pub struct Args {
    /// The folder, which need not exist. Nothing in it is overwritten
    dir: PathBuf,
    /// A checkout of Declarant to depend on, or its git URL, with `#REV` to pin it
    /// [default: where this command was installed from]
    #[arg(long, value_name = "PATH_OR_GIT_URL")]
    toolkit: Option<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let toolkit = args.toolkit.as_deref().map_or_else(origin::toolkit, Toolkit::given)?;
    let mut files = template::files(&toolkit.seen_from(&args.dir))?;
    let is_kept = |name: &PathBuf| DISPENSABLE.iter().any(|&other| name == other) && exists(&args.dir.join(name));
    let kept: Vec<PathBuf> = files.keys().filter(|name| is_kept(name)).cloned().collect();
    files.retain(|name, _| !kept.contains(name));
    refuse_obstacles(&args.dir, &files)?;
    write_all_or_none(&args.dir, &files)?;

    for name in &kept {
        note(format!("{} was there already, and is as it was", args.dir.join(name).display()));
    }
    match args.output {
        Output::Human => {
            writeln!(out, "Started a host in {}.", visible(&args.dir.to_string_lossy()))?;
            writeln!(out, "It takes the toolkit from {}.", visible(&toolkit.to_string()))?;
            writeln!(out, "Run `cargo test --workspace` there, then declare your manifest in schema-src/src/lib.rs.")?;
        }
        Output::Json => {
            let written: Vec<&PathBuf> = files.keys().collect();
            out.json(&serde_json::json!({ "toolkit": toolkit.to_string(), "written": written, "kept": kept }))?;
        }
    }
    Ok(Verdict::Clear)
}

fn refuse_obstacles(dir: &Path, files: &Files) -> Result<(), Failure> {
    if exists(dir) && !dir.is_dir() {
        return Err(Failure::at(dir, "this is not a folder"));
    }
    let needed = files.keys().map(PathBuf::as_path).chain([Path::new(GENERATED_SOURCES)]);
    let taken: Vec<_> = needed.filter(|name| exists(&dir.join(name))).map(Path::to_string_lossy).collect();
    let found = match taken.as_slice() {
        [] => return Ok(()),
        [only] => only.to_string(),
        [first, others @ ..] => format!("{first} and {} more of a new host's files", others.len()),
    };
    Err(Failure::at(dir, format!("this already has {found}; nothing was written")))
}

/// A half-written host would make the next attempt refuse.
fn write_all_or_none(dir: &Path, files: &Files) -> Result<(), Failure> {
    let mut created = Vec::new();
    let outcome = files.iter().try_for_each(|(name, content)| {
        let path = dir.join(name);
        create(&path, content, &mut created)
            .map_err(|error| Failure::at(&path, format!("{error}; nothing was written")))
    });
    if outcome.is_err() {
        for path in created.iter().rev() {
            // The first error is the one worth telling.
            let _ = if path.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) };
        }
    }
    outcome
}

/// Makes a new file and the folders above it, and lists what it made.
fn create(path: &Path, content: &[u8], created: &mut Vec<PathBuf>) -> io::Result<()> {
    let folders: Vec<&Path> = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty()).collect();
    for folder in folders.into_iter().rev().filter(|folder| !exists(folder)) {
        fs::create_dir(folder)?;
        created.push(folder.to_owned());
    }
    let mut file = File::create_new(path)?;
    created.push(path.to_owned());
    file.write_all(content)
}

/// A dangling link counts too.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
