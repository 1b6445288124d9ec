//! A temporary folder to run the binary in.

use std::fmt;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

pub const MANIFEST: &str = "intentic-extension.json";

pub struct Workspace(TempDir);

/// A finished run. It displays whole, for snapshots.
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Workspace {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let workspace = Self::new();
        files.iter().for_each(|(name, text)| workspace.write(name, text));
        workspace
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_declarant"));
        command.args(arguments.split(' ')).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    pub fn run_with_input(&self, arguments: &str, input: &str) -> Run {
        self.write("standard-input", input);
        let input = fs::File::open(self.path("standard-input")).unwrap();
        self.command(arguments).stdin(input).output().unwrap().into()
    }

    /// Runs in a folder of the workspace.
    pub fn run_in(&self, folder: &str, arguments: &str) -> Run {
        self.command(arguments).current_dir(self.path(folder)).output().unwrap().into()
    }

    pub fn remove(&self, name: &str) {
        let path = self.path(name);
        if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }.unwrap();
    }

    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(&self, code: i32, arguments: &str) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.code, code, "{arguments}: {run}");
        run
    }

    /// Each extension of a review as `identity status`, or with its path if it has no identity. They are sorted.
    #[track_caller]
    pub fn statuses(&self, arguments: &str) -> Vec<String> {
        let review = self.run(&format!("review {arguments} --output json")).json();
        let describe = |extension: &Value| {
            let name = extension["identity"].as_str().or(extension["path"].as_str());
            format!("{} {}", name.unwrap(), extension["status"].as_str().unwrap())
        };
        let mut statuses: Vec<String> = review["extensions"].as_array().unwrap().iter().map(describe).collect();
        statuses.sort();
        statuses
    }

    /// Commits everything, in a new repository if need be.
    pub fn commit(&self) {
        for arguments in ["init -q", "add --all", "commit -q --allow-empty -m change"] {
            self.git(arguments);
        }
    }

    pub fn git(&self, arguments: &str) {
        let identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
        let mut git = Command::new("git");
        let output = git.args(identity).args(arguments.split(' ')).current_dir(self.0.path()).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self}"))
    }

    /// Each diagnostic of `check --output json`, as `code line:column`.
    pub fn problems(&self) -> Vec<String> {
        let report = self.json();
        let all = report["files"].as_array().unwrap().iter().flat_map(|file| file["diagnostics"].as_array().unwrap());
        all.map(|found| format!("{} {}:{}", found["code"].as_str().unwrap(), found["line"], found["column"])).collect()
    }

    /// Asserts that the command could not do its job, for this reason.
    #[track_caller]
    pub fn assert_failed(&self, reason: &str) {
        assert!(self.code == 2 && self.out.is_empty() && self.err.contains(reason), "{self}");
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "exit {}\n{}", self.code, self.out)?;
        if self.err.is_empty() { Ok(()) } else { write!(out, "--- standard error\n{}", self.err) }
    }
}

/// The least intentic manifest, with these members added.
pub fn manifest(members: Value) -> String {
    let mut manifest = json!({ "publisher": "acme", "name": "kit", "version": "1", "engines": { "intentic": "^2" } });
    for (key, value) in members.as_object().unwrap() {
        manifest[key] = value.clone();
    }
    format!("{manifest:#}")
}

pub fn with_routes(routes: &[&str]) -> String {
    manifest(json!({ "permissions": { "sandbox": routes } }))
}

/// The manifest of `acme.NAME`, with these routes.
pub fn named(name: &str, routes: &[&str]) -> String {
    manifest(json!({ "name": name, "permissions": { "sandbox": routes } }))
}

pub fn running(command: &str) -> String {
    manifest(json!({ "contributes": { "processes": [{ "name": "p", "command": command }] } }))
}
