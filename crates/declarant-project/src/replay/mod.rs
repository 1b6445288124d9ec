//! Running today's declaration over a repository's history, to see how often owners would have been asked.

mod updates;
mod versions;

use std::collections::BTreeMap;
use std::path::PathBuf;

use declarant::changes::Reason;
use declarant_fs::Repository;
use serde_json::{Value, json};

use crate::{Failure, Project};
use updates::Installed;
use versions::Versions;

/// About how many versions are read side by side, and so held at once.
const BATCH: usize = 256;

/// What the committed updates of some manifests would have asked.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Replay {
    /// How many updates were judged. A manifest's first valid version is none.
    pub updates: usize,
    /// Those that ask, oldest first.
    pub prompts: Vec<Prompt>,
    /// The versions that could not be judged, oldest first. The next is judged against the last valid one.
    pub invalid: Vec<InvalidVersion>,
    /// For each field that no meaning covers, how many updates changed it. In a pointer, `*` is any number.
    pub unwatched: BTreeMap<String, usize>,
}

/// An update that asks the owner.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prompt {
    /// The id of its commit.
    pub commit: String,
    /// Its manifest.
    pub path: PathBuf,
    /// Why it asks, gravest first.
    pub reasons: Vec<Reason>,
}

/// A committed manifest that a host would have refused.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct InvalidVersion {
    /// The id of its commit.
    pub commit: String,
    /// The manifest.
    pub path: PathBuf,
    /// Its first error.
    pub problem: String,
}

/// How far a replay has come. It first lists the commits, and then judges the versions.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is counted: `commits` or `versions`.
    pub unit: &'static str,
    /// How many are done.
    pub done: usize,
    /// How many there are.
    pub total: usize,
}

impl Project<'_> {
    /// Judges each committed version of the manifests under some paths against the one before it, by today's formats
    /// and policy. The paths need not exist any more.
    pub fn replay(&self, paths: &[PathBuf], progress: &dyn Fn(Progress)) -> Result<Replay, Failure> {
        let first = paths.first().ok_or_else(|| Failure::new("give a path to replay"))?;
        let repository = Repository::around(first).map_err(|error| Failure::at(first, error))?;
        let inside = |path: &PathBuf| repository.relative(path).map_err(|error| Failure::at(path, error));
        let insides: Vec<PathBuf> = paths.iter().map(inside).collect::<Result<_, _>>()?;
        let history = repository
            .history(&insides, &|done, total| progress(Progress { unit: "commits", done, total }))
            .map_err(|error| Failure::at(first, error))?;
        if history.is_shallow() {
            (self.note)("this clone is shallow, so older updates are missing; run `git fetch --unshallow`");
        }

        let mut versions = Versions::new(self, &repository, &history, paths, &insides);
        let candidates = versions.candidates();
        let (mut replay, mut installed, mut done) = (Replay::default(), Installed::default(), 0);
        while done < candidates.len() {
            // A move is told from a deletion by the rest of its commit.
            let last = (done + BATCH).min(candidates.len()) - 1;
            let end =
                last + candidates[last..].iter().take_while(|one| one.commit() == candidates[last].commit()).count();
            installed.judge(self, versions.read(&candidates[done..end])?, &mut replay)?;
            done = end;
            progress(Progress { unit: "versions", done, total: candidates.len() });
        }
        versions.finish()?;
        Ok(replay)
    }
}

impl Replay {
    /// As the JSON of `declarant replay`.
    pub fn to_json(&self) -> Value {
        let prompt = |prompt: &Prompt| {
            let reasons: Value = prompt.reasons.iter().map(Reason::to_json).collect();
            json!({ "commit": prompt.commit, "path": prompt.path.to_string_lossy(), "keys": prompt.keys(), "reasons": reasons })
        };
        let refused = |one: &InvalidVersion| json!({ "commit": one.commit, "path": one.path.to_string_lossy(), "problem": one.problem });
        let unwatched = |(pointer, updates)| json!({ "pointer": pointer, "updates": updates });
        let mut record = json!({ "updates": self.updates, "invalid": self.invalid.len() });
        record["prompts"] = self.prompts.iter().map(prompt).collect();
        record["invalid_versions"] = self.invalid.iter().map(refused).collect();
        record["unwatched"] = self.unwatched.iter().map(unwatched).collect();
        record
    }
}

impl Prompt {
    /// The key of each reason, once.
    pub fn keys(&self) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        self.reasons.iter().map(|reason| reason.key.as_str()).filter(|key| seen.insert(*key)).collect()
    }
}
