//! `cargo xtask dist`: the release files for this platform.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

#[derive(clap::Args)]
pub struct Options {
    /// The files to build
    #[arg(value_enum, value_name = "PART", default_values = ["command", "wheel", "npm"])]
    parts: Vec<Part>,
    /// Build the command for this Rust target [default: this machine's]
    #[arg(long, value_name = "TUPLE")]
    target: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    /// The command, in a .tar.gz
    Command,
    /// The Python library and command; needs Python with pip
    Wheel,
    /// The npm tarball; needs Node and Rust's WebAssembly target
    Npm,
}

pub fn write(options: &Options) -> Result<()> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().ok_or("the xtask is in no workspace")?;
    let dist = checkout.join("target").join("dist");
    // A file from an earlier run would get a checksum and pass for part of this release.
    if dist.exists() {
        fs::remove_dir_all(&dist).map_err(|error| format!("{} cannot be emptied: {error}", dist.display()))?;
    }
    fs::create_dir_all(&dist).map_err(|error| format!("{} cannot be made: {error}", dist.display()))?;

    for part in &options.parts {
        match part {
            Part::Command => pack_command(checkout, options.target.as_deref(), &dist)?,
            Part::Wheel => pack_wheel(checkout, &dist)?,
            Part::Npm => pack_npm(checkout, &dist)?,
        }
    }

    let checksums = checksums(&dist)?;
    fs::write(dist.join("SHA256SUMS"), &checksums)?;
    print!("{checksums}");
    eprintln!("The files are in {}", dist.display());
    Ok(())
}

fn pack_command(checkout: &Path, target: Option<&str>, dist: &Path) -> Result<()> {
    let host = output_of(Command::new("rustc").args(["--print", "host-tuple"]))?;
    let target = target.unwrap_or(host.trim());
    let binary = build_command(checkout, target)?;
    let (folder, name) = binary.parent().zip(binary.file_name()).ok_or("Cargo named no file")?;

    // The archive's path is relative, since GNU tar takes a Windows drive for a remote host.
    let archive = format!("declarant-{}-{target}.tar.gz", env!("CARGO_PKG_VERSION"));
    run(Command::new("tar").current_dir(dist).args(["-czf", &archive, "-C"]).arg(folder).arg(name))
}

fn build_command(checkout: &Path, target: &str) -> Result<PathBuf> {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(checkout).args(["rustc", "--release", "--locked", "--target", target]);
    cargo.args(["--package=declarant-cli", "--bin=declarant", "--message-format=json-render-diagnostics"]);
    if target.contains("-linux-") {
        // With its C library linked in, the command runs on any distribution, Alpine included.
        cargo.args(["--", "-Ctarget-feature=+crt-static"]);
    }
    for line in output_of(&mut cargo)?.lines() {
        let message: Value = serde_json::from_str(line)?;
        if let Some(binary) = message["executable"].as_str() {
            return Ok(binary.into());
        }
    }
    Err("Cargo built no command".into())
}

fn pack_wheel(checkout: &Path, dist: &Path) -> Result<()> {
    let mut pip = Command::new(PYTHON);
    pip.args(["-m", "pip", "wheel", "--no-deps", "--wheel-dir"]).arg(dist).arg(checkout.join("python"));
    // Under pip, maturin would otherwise leave out of the wheel's name which C library it needs.
    run(pip.env("MATURIN_PEP517_ARGS", "--compatibility pypi"))
}

fn pack_npm(checkout: &Path, dist: &Path) -> Result<()> {
    let package = checkout.join("js");
    run(Command::new(NPM).current_dir(&package).args(["run", "build"]))?;
    run(Command::new(NPM).current_dir(&package).args(["pack", "--loglevel=warn", "--pack-destination"]).arg(dist))
}

/// A line for each file of a folder, as `sha256sum --check` reads them.
fn checksums(folder: &Path) -> Result<String> {
    let mut files = fs::read_dir(folder)?.collect::<std::io::Result<Vec<_>>>()?;
    files.sort_by_key(fs::DirEntry::file_name);
    let mut lines = String::new();
    for file in files {
        let digest = hmac_sha256::Hash::hash(&fs::read(file.path())?);
        let hex: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        lines += &format!("{hex}  {}\n", file.file_name().display());
    }
    Ok(lines)
}

/// Runs a program, and shows what it prints as progress.
fn run(command: &mut Command) -> Result<()> {
    output_of(command.stdout(std::io::stderr())).map(drop)
}

fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output =
        command.stderr(Stdio::inherit()).output().map_err(|error| format!("`{program}` cannot be started: {error}"))?;
    if !output.status.success() {
        return Err(format!("`{program}` failed, with {}", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
