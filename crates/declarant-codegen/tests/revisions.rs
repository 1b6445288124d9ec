//! `cargo xtask schema --check --base REV`, in a repository of its own.

use std::path::Path;
use std::process::{Command, ExitCode};

use declarant::shape;
use declarant_codegen::{Declaration, Generator, SchemaOptions};

/// A manifest.
#[shape]
pub struct First {
    /// Asks to run.
    #[meaning(power(key = "run", sentence = "runs"))]
    pub run: Option<bool>,
}

/// The same manifest, with its power forgotten.
#[shape]
pub struct Second {
    /// Asks to run.
    pub run: Option<bool>,
}

fn declare<Root: schemars::JsonSchema>(name: &str) -> Declaration {
    Declaration::of::<Root>(name, "https://example.com/schema.json")
}

fn committed(generator: impl Fn(&Path) -> Generator) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    generator(folder.path()).write().unwrap();
    let settings = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
    for command in [&["init", "-q"][..], &["add", "."], &["commit", "-q", "-m", "Declare the formats"]] {
        assert!(Command::new("git").args(settings).args(command).current_dir(&folder).status().unwrap().success());
    }
    folder
}

fn check_since(generator: &Generator, base: &str) -> ExitCode {
    let mut options = SchemaOptions::default();
    (options.check, options.base) = (true, Some(base.to_owned()));
    generator.write().unwrap();
    generator.run(&options)
}

#[test]
fn only_a_breaking_change_fails() {
    let folder = committed(|root| Generator::in_folder(root).format(declare::<First>("my-plugin")));
    let generator = Generator::in_folder(folder.path());
    let (same, broken) =
        (generator.clone().format(declare::<First>("my-plugin")), generator.format(declare::<Second>("my-plugin")));
    assert_eq!(check_since(&same, "HEAD"), ExitCode::SUCCESS);
    assert_eq!(check_since(&broken, "HEAD"), ExitCode::FAILURE);
    assert_eq!(check_since(&same, "no-such-branch"), ExitCode::from(2));
}

#[test]
fn formats_come_and_go() {
    let folder = committed(|root| Generator::in_folder(root).format(declare::<First>("old")));
    let formats = Generator::in_folder(folder.path()).format(declare::<First>("new")).changes_since("HEAD").unwrap();
    let codes =
        formats.iter().map(|(name, changes)| (name.as_str(), changes.as_ref().map(|all| all.changes()[0].code)));
    assert_eq!(codes.collect::<Vec<_>>(), [("new", None), ("old", Some("format-removed"))]);
}
