//! The `files` of an entry of `manifests` in the settings.

use std::path::{Component, Path, PathBuf};

use declarant::text::quoted;
use declarant_fs::Walk;
use globset::{Glob, GlobBuilder};

use super::SETTINGS_FILE;
use crate::Failure;
use crate::place::{Place, Repositories};

/// A pattern over the paths below a folder.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FilePattern {
    /// Absolute, with no link in it.
    folder: PathBuf,
    glob: Glob,
}

/// A misspelt pattern would leave its manifests out of every review. One that matches none of the `seen` files is
/// looked for in the rest of its folder.
pub(crate) fn require_matches(
    patterns: &[FilePattern],
    seen: &[&Path],
    walk: Walk,
    repositories: &Repositories,
) -> Result<(), Failure> {
    for pattern in patterns {
        let matches = pattern.to_test();
        if !seen.iter().any(|file| matches(file))
            && !Place::open(&pattern.start(), walk, repositories)?.files().any(matches)
        {
            let text = quoted(pattern.glob.glob());
            return Err(Failure::new(format!(
                "no file matches {text} in {SETTINGS_FILE}; mend the pattern, or remove it"
            )));
        }
    }
    Ok(())
}

impl FilePattern {
    pub(super) fn new(folder: &Path, written: &str) -> Result<Self, globset::Error> {
        let mut folder = folder.to_owned();
        let mut pattern = written;
        while let Some((step @ ("." | ".."), rest)) = pattern.split_once('/') {
            if step == ".." {
                folder.pop();
            }
            pattern = rest;
        }
        Ok(Self { folder, glob: GlobBuilder::new(pattern).literal_separator(true).build()? })
    }

    /// Whether it could match a file somewhere under a folder.
    pub(crate) fn reaches_into(&self, folder: &Path) -> bool {
        let folder = super::with_real_folder(folder);
        let Ok(below) = folder.strip_prefix(&self.folder) else { return self.folder.starts_with(folder) };
        let mut steps = self.glob.glob().split('/');
        for name in below {
            let Some(step) = steps.next() else { return false };
            // A `/` inside braces cuts a step that is no pattern by itself.
            let Some(step) = Glob::new(step).ok().filter(|_| !step.contains("**")) else { return true };
            if !step.compile_matcher().is_match(name) {
                return false;
            }
        }
        steps.next().is_some()
    }

    /// The innermost folder that holds all that it can match.
    fn start(&self) -> PathBuf {
        let fixed = self.glob.glob().split('/').take_while(|step| !step.contains(['*', '?', '[', '{']));
        let fixed = self.folder.join(fixed.collect::<PathBuf>());
        fixed.ancestors().find(|folder| folder.is_dir()).unwrap_or(&self.folder).to_owned()
    }

    /// The test of a path that counts from the working folder.
    pub(super) fn to_test(&self) -> impl Fn(&Path) -> bool + Send + Sync + use<> {
        let (folder, matcher) = (self.folder.clone(), self.glob.compile_matcher());
        let working_folder = std::env::current_dir().unwrap_or_default();
        move |path| {
            let mut absolute: PathBuf = working_folder.join(path).components().collect();
            // The system is asked only when the spelling does not tell.
            if !absolute.starts_with(&folder) || absolute.components().any(|part| part == Component::ParentDir) {
                let real_folder = absolute.parent().and_then(|parent| parent.canonicalize().ok());
                if let (Some(real_folder), Some(name)) = (real_folder, absolute.file_name()) {
                    absolute = real_folder.join(name);
                }
            }
            !path.ends_with(SETTINGS_FILE) && absolute.strip_prefix(&folder).is_ok_and(|below| matcher.is_match(below))
        }
    }
}
