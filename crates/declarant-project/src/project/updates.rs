//! One manifest: what it asks for, and what changed since another file or a git revision.

use std::path::{Path, PathBuf};

use declarant::Powers;
use declarant_fs::Beside;

use super::{Base, Project, SETTINGS_FILE};
use crate::input::{Input, is_stdin};
use crate::{Catalog, Failure, KnownFormat, OperatorPolicy, Update};

impl Project<'_> {
    /// What the manifest at a path asks for.
    pub fn powers(&self, path: &Path) -> Result<Powers, Failure> {
        let input = Input::open(path, &self.catalog)?;
        let format = self.format_of(&input)?;
        let powers = input.powers(format)?;
        self.checked_policy(input.path(), format)?;
        Ok(powers)
    }

    /// The policy for one manifest, once its patterns are known to be of use.
    pub(super) fn checked_policy(&self, manifest: &Path, format: &KnownFormat<'_>) -> Result<OperatorPolicy, Failure> {
        let policy = self.policy_for(manifest)?;
        self.require_useful_patterns(&[format])?;
        // Its own settings are its author's, so only those further up count here.
        let above = super::with_real_folder(manifest);
        if let Some(start) = above.ancestors().nth(2).filter(|_| !is_stdin(manifest)) {
            self.require_listed_formats(start, &[manifest], |_| Some(format))?;
        }
        Ok(policy)
    }

    /// Compares the manifests at two paths.
    pub fn diff(&self, old: &Path, new: &Path) -> Result<Update, Failure> {
        if is_stdin(old) && is_stdin(new) {
            return Err(Failure::new("standard input can be only one of the two versions"));
        }
        let (mut old, mut new) = (Input::open(old, &self.catalog)?, Input::open(new, &self.catalog)?);
        old.settle_syntaxes(&mut new);
        let format = match (self.format_of(&old), self.format_of(&new)) {
            (Ok(old), Ok(new)) if old.name() != new.name() => {
                let (old, new) = (old.name(), new.name());
                return Err(Failure::new(format!("the old version is `{old}` and the new one `{new}`")));
            }
            (Ok(format), _) => format,
            (Err(_), format) => format?,
        };
        let (mut approved, mut requested) = if format.file_reader().keys_hold_the_path() {
            let path = if is_stdin(new.path()) { old.path() } else { new.path() };
            (old.powers_as(path, format)?, new.powers_as(path, format)?)
        } else {
            (old.powers(format)?, new.powers(format)?)
        };
        let policy = self.policy_for(old.path())?.joined_with(&self.checked_policy(new.path(), format)?);
        if policy.pin_files {
            self.pin_files(old.path(), &mut approved)?;
            self.pin_files(new.path(), &mut requested)?;
        }
        require_whole(new.path(), Update::between(Some(&approved), &requested, &policy))
    }

    /// Compares the manifest at a path with what was committed there at a revision. The settings and
    /// schemas of that revision judge it too.
    pub fn diff_since(&self, revision: &str, path: &Path) -> Result<Update, Failure> {
        if is_stdin(path) {
            return Err(Failure::new("--base needs a path in a git work tree, not standard input"));
        }
        let new = Input::open(path, &self.catalog)?;
        let format = self.format_of(&new)?;
        let base = self.base(revision, path)?;
        self.checked_policy(new.path(), format)?;
        let mut update = self.since(&base, &new, format, &self.catalog)?;
        if update.is_first_install {
            (self.note)(&format!("{} is not in {revision}, so this is a first install", new.path().display()));
        }
        if let Some(catalog) = &base.catalog {
            let new = Input::open(path, catalog)?;
            if let Ok(format) = new.format(catalog) {
                update.add_findings_of(self.since(&base, &new, format, catalog)?);
            }
        }
        require_whole(new.path(), update)
    }

    /// An extension's own folder may hold a settings file, so the user hears when that overrules a known format.
    pub(super) fn format_of(&self, input: &Input) -> Result<&KnownFormat<'_>, Failure> {
        let format = input.format(&self.catalog)?;
        let is_from_settings = self.options.format.is_none() && !self.settings.manifests.is_empty();
        if is_from_settings
            && let Ok(known) = input.format(self.known)
            && known.name() != format.name()
        {
            let (path, known, given) = (input.path().display(), known.name(), format.name());
            (self.note)(&format!("{path} looks like `{known}`, but {SETTINGS_FILE} has it read by `{given}`"));
        }
        Ok(format)
    }

    fn since(
        &self,
        base: &Base,
        new: &Input,
        format: &KnownFormat<'_>,
        catalog: &Catalog<'_>,
    ) -> Result<Update, Failure> {
        let mut requested = new.powers(format)?;
        let policy = self.policy_since(base, new.path())?;
        let mut approved = old_powers(base, new.path(), format, catalog)?.transpose()?;
        if policy.pin_files {
            self.pin_files(new.path(), &mut requested)?;
            if let Some(approved) = &mut approved {
                self.pin_old_files(base, new.path(), approved)?;
            }
        }
        Ok(Update::between(approved.as_ref(), &requested, &policy))
    }
}

/// One page of a list can show that an update asks, and never that it does not.
pub(crate) fn require_whole(path: &Path, update: Update) -> Result<Update, Failure> {
    if update.is_partial && update.passes() {
        return Err(Failure::at(
            path,
            "this is only one page of a longer list, so it cannot pass; fetch every page first",
        ));
    }
    Ok(update)
}

/// What a file or folder asked for at the base; `None` if it was not there. The inner failure says
/// that it was not valid, and the outer one that this is not known.
pub(crate) fn old_powers(
    base: &Base,
    path: &Path,
    format: &KnownFormat<'_>,
    catalog: &Catalog<'_>,
) -> Result<Option<Result<Powers, Failure>>, Failure> {
    let inside = base.repository.relative(path).map_err(|error| Failure::at(path, error))?;
    let Some(copy) = base.revision.copy(&inside).map_err(|error| Failure::at(path, error))? else { return Ok(None) };
    let shown = PathBuf::from(format!("{}:{}", base.name, path.display()));
    let folder = inside.parent().filter(|_| !copy.path().is_dir()).unwrap_or(&inside);
    let beside = Beside::AtRevision(&base.revision, folder);
    let powers = Input::open(copy.path(), catalog).and_then(|old| old.powers_among(old.path(), beside, format));
    Ok(Some(powers.map_err(|failure| failure.renaming(copy.path(), &shown))))
}
