//! A replay, for people.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use declarant::text::visible;

use super::{count, path, style};
use crate::{Prompt, Replay};

/// How many lines of each list are shown. The JSON has all.
const MOST_LINES: usize = 10;
const SHORT_ID: usize = 10;

/// The latest prompts and invalid versions, what was asked for and changed unwatched most often, and a closing count.
pub fn human(out: &mut impl Write, replay: &Replay) -> io::Result<()> {
    let prompt = |prompt: &Prompt| {
        let others =
            if prompt.reasons.len() > 1 { format!(" (and {} more)", prompt.reasons.len() - 1) } else { String::new() };
        format!("{}: {}{others}", place(&prompt.commit, &prompt.path), prompt.reasons[0].sentence)
    };
    list(out, "The latest prompts", replay.prompts.iter().rev().map(prompt))?;

    let mut by_key = BTreeMap::<&str, usize>::new();
    for key in replay.prompts.iter().flat_map(Prompt::keys) {
        *by_key.entry(key).or_default() += 1;
    }
    list(out, "Asked for most often", most_often(by_key))?;
    let unwatched = replay.unwatched.iter().map(|(pointer, updates)| (pointer.as_str(), *updates));
    list(out, "Changed most often, and not watched", most_often(unwatched))?;
    let invalid = replay.invalid.iter().rev().map(|one| format!("{}:{}", place(&one.commit, &one.path), one.problem));
    list(out, "The latest invalid versions", invalid)?;

    let asking = style::strong(format!("{} would have asked", replay.prompts.len()));
    write!(out, "{}: {asking}", count(replay.updates, "update"))?;
    if !replay.invalid.is_empty() {
        write!(out, "; {} not judged", count(replay.invalid.len(), "invalid version"))?;
    }
    writeln!(out)
}

fn place(commit: &str, file: &Path) -> String {
    format!("{} {}", style::faint(commit.get(..SHORT_ID).unwrap_or(commit)), path(file))
}

fn most_often<'a>(counts: impl IntoIterator<Item = (&'a str, usize)>) -> impl ExactSizeIterator<Item = String> {
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, times)| Reverse(times));
    counts.into_iter().map(|(name, times)| format!("{times:>5}  {}", visible(name)))
}

fn list(out: &mut impl Write, heading: &str, lines: impl ExactSizeIterator<Item = String>) -> io::Result<()> {
    let total = lines.len();
    if total == 0 {
        return Ok(());
    }
    writeln!(out, "{}", style::strong(heading))?;
    for line in lines.take(MOST_LINES) {
        writeln!(out, "  {line}")?;
    }
    if total > MOST_LINES {
        writeln!(out, "  {}", style::faint(format!("and {} more, which --output json lists", total - MOST_LINES)))?;
    }
    writeln!(out)
}
