//! Many manifests, judged in one report against a git revision or a lock.

mod against_lock;
mod entries;
mod manifests;
mod marks;
mod old_manifests;
mod since_revision;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use declarant::approvals::{LazyFingerprint, joint_fingerprint};
use declarant::{Format, Power, Powers, Shape};
use rayon::prelude::*;

use crate::{FileReport, Update};
pub use marks::REVIEW_CODES;

/// The verdict on every extension of a registry.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// Those that hold the review back come first, and the unchanged ones last.
    pub extensions: Vec<Extension>,
    /// One fingerprint of all that approving them would store. `None` if one is invalid, or was not read whole.
    pub fingerprint: Option<LazyFingerprint>,
}

/// One extension in a [`Review`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Extension {
    /// Its identity, if its format has one and it is known.
    pub identity: Option<String>,
    /// Its manifest, or where that was.
    pub path: Option<PathBuf>,
    /// The name of its format.
    pub format: Option<String>,
    /// What happened to it.
    pub status: Status,
    /// What it asks for. For an unchanged one, this lists only what is denied or ignored.
    pub update: Update,
    /// Why it is invalid.
    pub problems: Vec<FileReport>,
    /// Where its manifest was, if that was elsewhere.
    pub moved_from: Option<PathBuf>,
    /// Another manifest with the same identity.
    pub same_identity_as: Option<PathBuf>,
}

/// What happened to an extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Status {
    /// It cannot be judged.
    Invalid,
    /// It has no valid old version.
    New,
    /// Its powers, or the files pinned with them, differ.
    Updated,
    /// It has no manifest any more.
    Deleted,
    /// It asks for what it did before.
    Unchanged,
}

impl Status {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::New => "new",
            Self::Updated => "updated",
            Self::Deleted => "deleted",
            Self::Unchanged => "unchanged",
        }
    }
}

impl Review {
    /// Puts extensions in order, and marks those that share an identity.
    pub fn of(extensions: Vec<Extension>) -> Self {
        Self::named_by(extensions, |extension| extension.identity.clone().unwrap_or_default())
    }

    /// `name_of` gives the name that each has in the fingerprint.
    fn named_by(mut extensions: Vec<Extension>, name_of: impl Fn(&Extension) -> String) -> Self {
        let is_present = |extension: &Extension| !matches!(extension.status, Status::Deleted | Status::Invalid);
        let twins = twins(extensions.iter().map(|one| one.identity.as_deref().filter(|_| is_present(one))));
        for (position, twin) in twins.into_iter().enumerate() {
            if let Some(twin) = twin {
                extensions[position].same_identity_as = Some(extensions[twin].path.clone().unwrap_or_default());
            }
        }
        extensions.sort_by_cached_key(|one| (one.passes(), one.update.passes(), one.status));
        let fingerprint = fingerprint_of(&extensions, name_of);
        Self { extensions, fingerprint }
    }

    /// Whether some extension needs approval.
    pub fn needs_approval(&self) -> bool {
        self.extensions.iter().any(|extension| extension.update.needs_approval())
    }

    /// Whether every extension [passes](Extension::passes).
    pub fn passes(&self) -> bool {
        self.extensions.iter().all(Extension::passes)
    }
}

impl Extension {
    /// A valid manifest, which is new, updated or unchanged as its update says.
    pub fn judged(identity: Option<String>, path: Option<PathBuf>, mut update: Update) -> Self {
        let status = if update.is_first_install {
            Status::New
        } else if update.has_changes() {
            Status::Updated
        } else {
            update.diff.unchanged = Vec::new();
            Status::Unchanged
        };
        Self::new(identity, path, status, update)
    }

    /// One that had these powers and is gone.
    pub fn deleted(identity: Option<String>, path: Option<PathBuf>, powers: &[Arc<Power>]) -> Self {
        let mut update = Update::default();
        update.diff.removed = powers.to_vec();
        Self::new(identity, path, Status::Deleted, update)
    }

    /// One that cannot be judged, for these reasons.
    pub fn invalid(identity: Option<String>, path: Option<PathBuf>, problems: Vec<FileReport>) -> Self {
        Self { problems, ..Self::new(identity, path, Status::Invalid, Update::default()) }
    }

    /// Whether it is valid, needs no approval, has no denied power, and shares its identity with no other.
    pub fn passes(&self) -> bool {
        self.status != Status::Invalid && self.update.passes() && self.same_identity_as.is_none()
    }

    fn new(identity: Option<String>, path: Option<PathBuf>, status: Status, update: Update) -> Self {
        let (format, moved_from, same_identity_as) = (None, None, None);
        Self { identity, path, format, status, update, problems: Vec::new(), moved_from, same_identity_as }
    }
}

/// What is left of a deleted manifest. Its restrictions that also bound other manifests are lifted with it.
fn no_powers() -> &'static Powers {
    static NONE: LazyLock<Powers> =
        LazyLock::new(|| Format::<()>::new(Shape::from_schema("{}").expect("the empty schema is valid")).no_powers());
    &NONE
}

fn fingerprint_of(extensions: &[Extension], name_of: impl Fn(&Extension) -> String) -> Option<LazyFingerprint> {
    let present = extensions.iter().filter(|extension| extension.status != Status::Deleted);
    let parts: Option<Vec<_>> = present.map(|one| Some((name_of(one), one.update.fingerprint.clone()?))).collect();
    parts.map(joined)
}

/// One fingerprint for several manifests, from the name and the fingerprint of each.
pub(crate) fn joined(parts: Vec<(String, LazyFingerprint)>) -> LazyFingerprint {
    LazyFingerprint::new(move || {
        joint_fingerprint(parts.par_iter().map(|(name, own)| (name.clone(), own.as_str())).collect::<Vec<_>>())
    })
}

/// For each name, the position of another that equals it.
pub(crate) fn twins<'a>(names: impl ExactSizeIterator<Item = Option<&'a str>>) -> Vec<Option<usize>> {
    let mut twins = vec![None; names.len()];
    let mut first_with = HashMap::with_capacity(names.len());
    for (position, name) in names.enumerate() {
        let Some(name) = name else { continue };
        let first = *first_with.entry(name).or_insert(position);
        if first != position {
            twins[position] = Some(first);
            twins[first].get_or_insert(position);
        }
    }
    twins
}
