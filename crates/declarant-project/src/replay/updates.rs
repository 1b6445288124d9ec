//! Pairing each version of a manifest with the one before it, and judging the two.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use declarant::changes::Reason;
use declarant::{Powers, Report, Severity, diff};
use rayon::prelude::*;

use super::versions::Version;
use super::{InvalidVersion, Prompt, Replay};
use crate::{Failure, Project};

/// The last valid version of each manifest, which is what its owners have.
#[derive(Default)]
pub(super) struct Installed<'a> {
    by_path: HashMap<PathBuf, Release<'a>>,
    /// By format and identity, those that were deleted. They may come back at another path.
    gone: HashMap<(&'a str, String), Release<'a>>,
}

#[derive(Clone)]
struct Release<'a> {
    blob: Option<&'a str>,
    powers: Arc<Powers>,
}

struct CommittedUpdate<'a> {
    commit: &'a str,
    path: PathBuf,
    old: Arc<Powers>,
    new: Arc<Powers>,
}

impl<'a> Installed<'a> {
    /// Takes in the versions of some whole commits.
    pub(super) fn judge(
        &mut self,
        project: &Project<'_>,
        mut versions: Vec<Version<'a>>,
        replay: &mut Replay,
    ) -> Result<(), Failure> {
        // Deletions come first, so that a manifest which moved finds its old version.
        for commit in versions.chunk_by_mut(|one, other| one.change.commit == other.change.commit) {
            commit.sort_by_key(|version| version.contents.is_some());
        }
        let mut updates = Vec::new();
        for Version { change, path, format, contents } in versions {
            match contents {
                None => self.delete(format, &path),
                Some(Err(report)) => replay.invalid.push(invalid_version(&change.commit, path, report)?),
                Some(Ok(powers)) => {
                    let new = Release { blob: change.blob.as_deref(), powers: Arc::new(powers) };
                    // A move alone, or a new file mode, is no update.
                    let old = self.replace(format, &path, new.clone()).filter(|old| old.blob != new.blob);
                    let commit = &change.commit;
                    updates.extend(old.map(|old| CommittedUpdate { commit, path, old: old.powers, new: new.powers }));
                }
            }
        }

        replay.updates += updates.len();
        let verdicts: Vec<_> = updates.par_iter().map(|update| update.judge(project)).collect::<Result<_, _>>()?;
        for (CommittedUpdate { commit, path, .. }, (reasons, unwatched)) in updates.into_iter().zip(verdicts) {
            if !reasons.is_empty() {
                replay.prompts.push(Prompt { commit: commit.to_owned(), path, reasons });
            }
            for pointer in unwatched {
                *replay.unwatched.entry(pointer).or_default() += 1;
            }
        }
        Ok(())
    }

    fn delete(&mut self, format: &'a str, path: &Path) {
        let Some(release) = self.by_path.remove(path) else { return };
        if let Some(identity) = release.powers.identity().map(str::to_owned) {
            self.gone.insert((format, identity), release);
        }
    }

    fn replace(&mut self, format: &'a str, path: &Path, new: Release<'a>) -> Option<Release<'a>> {
        let identity = new.powers.identity().map(str::to_owned);
        self.by_path.insert(path.to_owned(), new).or_else(|| self.gone.remove(&(format, identity?)))
    }
}

impl CommittedUpdate<'_> {
    /// Why it asks, and the unwatched fields that it changed.
    fn judge(&self, project: &Project<'_>) -> Result<(Vec<Reason>, BTreeSet<String>), Failure> {
        let policy = project.policy_for(&self.path)?;
        let update = diff(Some(&self.old), &policy.applied_to(&self.new));
        let unwatched = update.unwatched.iter().map(|changed| without_positions(&changed.pointer));
        Ok((update.reasons(policy.fail_on), unwatched.collect()))
    }
}

/// It is a failure if the schema is at fault, since no version could then be judged.
fn invalid_version(commit: &str, path: PathBuf, report: Report) -> Result<InvalidVersion, Failure> {
    if report.diagnostics().iter().any(|diagnostic| diagnostic.code == "unsound-schema") {
        return Err(Failure::invalid(&path, report));
    }
    let error = report.diagnostics().iter().find(|diagnostic| diagnostic.severity == Severity::Error);
    Ok(InvalidVersion { commit: commit.to_owned(), path, problem: error.map(ToString::to_string).unwrap_or_default() })
}

fn without_positions(pointer: &str) -> String {
    let steps = pointer.split('/').map(|step| if step.parse::<usize>().is_ok() { "*" } else { step });
    steps.collect::<Vec<_>>().join("/")
}
