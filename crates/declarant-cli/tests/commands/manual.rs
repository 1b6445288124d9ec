//! The manual's page of verbs is written from the help, and the commands that it shows are run.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use crate::workspace::{Run, Workspace};

const VERBS: &str = "docs/reference/generated/verbs.md";
const HEAD: &str = "\
<!-- Generated from `--help` by `INSTA_UPDATE=always cargo test --workspace`. Do not edit. -->

# Verbs

[The command](../commands.md) has what they share.
";

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// `verb` is empty, or each of its words has a space after it.
fn help(verb: &str, flag: &str) -> String {
    Workspace::new().exits(0, &format!("{verb}{flag}")).out
}

/// The names and the texts under a heading of the short help.
fn entries<'a>(short_help: &'a str, heading: &str) -> Vec<(&'a str, &'a str)> {
    let lines = short_help.lines().skip_while(|line| *line != heading).skip(1).take_while(|line| !line.is_empty());
    let split = |line: &'a str| line.trim().split_once("  ").unwrap_or_else(|| panic!("no text for {line}"));
    lines
        .map(split)
        .map(|(name, text)| (name, text.trim()))
        .filter(|(_, text)| !text.starts_with("Print help"))
        .collect()
}

fn describe_verbs_of(parent: &str, page: &mut String) {
    let parent_help = help(parent, "-h");
    for (name, _) in entries(&parent_help, "Commands:").into_iter().filter(|(name, _)| *name != "help") {
        let verb = format!("{parent}{name} ");
        let (long, short) = (help(&verb, "--help"), help(&verb, "-h"));
        let (about, rest) = long.split_once("\n\nUsage: ").unwrap();
        let usage = rest.lines().next().unwrap();
        writeln!(page, "\n## declarant {parent}{name}\n\n{about}\n\n`{usage}`\n").unwrap();
        for (name, text) in ["Arguments:", "Options:"].into_iter().flat_map(|heading| entries(&short, heading)) {
            writeln!(page, "- `{name}`: {text}").unwrap();
        }
        describe_verbs_of(&verb, page);
    }
}

#[test]
fn the_manual_lists_every_verb() {
    let mut page = HEAD.to_owned();
    describe_verbs_of("", &mut page);
    let path = checkout().join(VERBS);
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        return fs::write(path, page).unwrap();
    }
    assert!(read(&path) == page, "{VERBS} is stale; run `INSTA_UPDATE=always cargo test --workspace`");
}

/// The manual's code blocks in one language.
fn blocks(language: &str) -> Vec<String> {
    let folders = ["docs/guide", "docs/reference", "docs/formats"].map(|name| checkout().join(name));
    let entries = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap()).map(|entry| entry.unwrap().path());
    let pages = entries.filter(|path| path.is_file()).chain([checkout().join("README.md")]);
    let text: String = pages.map(|page| read(&page)).collect();
    let blocks: Vec<String> =
        text.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect();
    assert!(!blocks.is_empty());
    blocks
}

/// An output that ends in `…` is the start of what is printed.
#[test]
fn each_session_prints_what_is_shown() {
    for session in blocks("console") {
        let mut folder = checkout();
        for step in format!("\n{session}").split("\n$ ").skip(1) {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            if let Some(name) = command.strip_prefix("cd ") {
                folder.push(name);
                continue;
            }
            let mut command = Workspace::new().command(command.strip_prefix("declarant ").unwrap());
            let run = Run::from(command.current_dir(&folder).output().unwrap());
            match shown.trim_end().strip_suffix('…') {
                Some(start) => assert!(run.out.starts_with(start), "{step}\n{run}"),
                None => assert_eq!(run.out.trim_end(), shown.trim_end(), "{step}"),
            }
        }
    }
}

/// These name the reader's own files, so they are only parsed: `--help` at the end keeps them from running.
#[test]
fn each_other_command_has_known_verbs_and_flags() {
    for block in blocks("sh") {
        for command in block.lines().flat_map(|line| line.split(" | ")) {
            let Some(arguments) = command.strip_prefix("declarant ") else { continue };
            let own_arguments = arguments.split(" #").next().unwrap().split(" -- ").next().unwrap();
            Workspace::new().exits(0, &format!("{} --help", own_arguments.trim_end()));
        }
    }
}
