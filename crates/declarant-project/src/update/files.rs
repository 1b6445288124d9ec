//! Finding an update's two versions: at two paths, or at one path now and at a git revision.

use std::path::{Path, PathBuf};

use declarant_fs::OldVersion;

use super::{OperatorPolicy, Update};
use crate::input::{Input, is_stdin};
use crate::{Catalog, Failure, Notes};

impl Update {
    /// Compares the manifests at two paths.
    pub fn between_paths(
        old: &Path,
        new: &Path,
        catalog: &Catalog<'_>,
        policy: &OperatorPolicy,
    ) -> Result<Self, Failure> {
        if is_stdin(old) && is_stdin(new) {
            return Err(Failure::new("standard input can be only one of the two versions"));
        }
        let (mut old, mut new) = (Input::open(old, catalog)?, Input::open(new, catalog)?);
        old.settle_syntaxes(&mut new);
        let format = match (old.format(catalog), new.format(catalog)) {
            (Ok(old), Ok(new)) if old.name() != new.name() => {
                let (old, new) = (old.name(), new.name());
                return Err(Failure::new(format!("the old version is `{old}` and the new one `{new}`")));
            }
            (Ok(format), _) => format,
            (Err(_), format) => format?,
        };
        let (old, new) = if format.file_reader().keys_hold_the_path() {
            let path = if is_stdin(new.path()) { old.path() } else { new.path() };
            (old.powers_as(path, format)?, new.powers_as(path, format)?)
        } else {
            (old.powers(format)?, new.powers(format)?)
        };
        Ok(Self::between(Some(&old), &new, policy))
    }

    /// Compares the manifest at a path with what was committed there at a revision.
    pub fn since_revision(
        revision: &str,
        path: &Path,
        catalog: &Catalog<'_>,
        policy: &OperatorPolicy,
        note: Notes<'_>,
    ) -> Result<Self, Failure> {
        if is_stdin(path) {
            return Err(Failure::new("--base needs a path in a git work tree, not standard input"));
        }
        let new = Input::open(path, catalog)?;
        let format = new.format(catalog)?;
        let requested = new.powers(format)?;
        let Some(copy) = OldVersion::at(revision, new.path()).map_err(|error| Failure::at(path, error))? else {
            note(&format!("{} is not in {revision}, so this is a first install", new.path().display()));
            return Ok(Self::between(None, &requested, policy));
        };
        let shown = PathBuf::from(format!("{revision}:{}", new.path().display()));
        let old = Input::open(copy.path(), catalog).and_then(|old| old.powers(format));
        let old = old.map_err(|failure| failure.renaming(copy.path(), &shown))?;
        Ok(Self::between(Some(&old), &requested, policy))
    }
}
