//! Approvals: what the owner granted, kept apart from what was requested.

mod cores;
mod fingerprint;
mod older;
mod open;
mod read;
mod references;
mod revoke;
mod shape;
mod shared;
mod today;
mod write;

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::Arc;

use crate::diff::{Before, Diff, Policy, judge};
use crate::powers::{FileHashes, Gate, GateError, LoneEffect, Power, Powers, RestrictionList};
use crate::sort::Order;
use crate::text::{did_you_mean, quoted};
pub use fingerprint::{LazyFingerprint, joint_fingerprint};
use open::Stored;

/// The granted powers of many extensions, with their details, restrictions and what they implied
/// at the time. A manifest is judged against this, not against its previous file.
#[derive(Clone, Debug, Default)]
pub struct Lock {
    extensions: BTreeMap<String, Stored>,
}

/// The version of the file format that is written, and the highest that is read.
const VERSION: u64 = 3;

/// What was granted to one extension.
#[derive(Clone, Debug, Default)]
struct Approval {
    /// Sorted by key.
    powers: Vec<Arc<Power>>,
    /// The restrictions that count with no power beside them.
    standing: Vec<Arc<RestrictionList>>,
    files: Option<Arc<FileHashes>>,
    /// The effects outside every power.
    lone_effects: Vec<LoneEffect>,
    identity: Option<String>,
    location: Option<String>,
    /// The keys of the optional powers that the manifest offered. Sorted.
    offered: Vec<String>,
    /// By key, the format version that a power was approved under, if that recorded less than this one does.
    older: HashMap<Arc<str>, u64>,
}

impl Approval {
    /// Under a pin, the keys that the parse ignored are approved too.
    fn stored_form(power: &Arc<Power>) -> Arc<Power> {
        if power.pinned { power.with_unknown_keys() } else { Arc::clone(power) }
    }
}

/// What a new approval leaves of the one before it.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    OptionalPowers,
    Everything,
}

impl Lock {
    /// Reads a lock file. One that is damaged or from a newer version is an error as a whole.
    pub fn from_json(bytes: impl AsRef<[u8]>) -> Result<Self, LockError> {
        Self::from_vec(bytes.as_ref().to_vec())
    }

    /// The same without a copy. A lock keeps its file, and builds each entry when that is first needed.
    pub fn from_vec(bytes: Vec<u8>) -> Result<Self, LockError> {
        open::open(bytes).map(|extensions| Self { extensions })
    }

    /// The lock file: sorted, indented, and the same for the same approvals.
    pub fn to_json(&self) -> String {
        write::write(&self.extensions)
    }

    /// The names that have an entry.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.extensions.keys().map(String::as_str)
    }

    /// Whether a name has an entry, even one that grants nothing.
    pub fn has(&self, name: &str) -> bool {
        self.extensions.contains_key(name)
    }

    /// What was granted under a name, as it was then.
    pub fn approved(&self, name: &str) -> &[Arc<Power>] {
        self.approval(name).map_or(&[], |approval| &approval.powers)
    }

    /// Whether the contents of files were approved under a name. Its manifests then need
    /// [`Powers::pin_files`], or each file counts as changed.
    pub fn pins_files(&self, name: &str) -> bool {
        self.approval(name).is_some_and(|approval| approval.files.is_some())
    }

    /// Where the manifest of an entry is, if that was [recorded](Self::set_location).
    pub fn location(&self, name: &str) -> Option<&str> {
        self.extensions.get(name)?.location()
    }

    /// Records where the manifest of an entry is, so that a review can tell one that is gone from one that it did not
    /// see. It does nothing if the name has no entry.
    pub fn set_location(&mut self, name: &str, location: &str) {
        if self.has(name) {
            self.approval_mut(name).location = Some(location.to_owned());
        }
    }

    /// Judges a manifest against its entry. With none, everything is added.
    pub fn verify(&self, name: &str, requested: &Powers) -> Diff {
        let Some(approval) = self.approval(name) else { return judge(Before::default(), requested) };
        let (powers, standing) = today::as_declared_now(approval, requested);
        let before = Before {
            powers: &powers,
            standing: &standing,
            files: approval.files.as_deref(),
            lone_effects: &approval.lone_effects,
            identity: approval.identity.as_deref(),
            grants_optional: true,
            offered: &approval.offered,
        };
        let mut diff = judge(before, requested);
        // What is no longer asked for is shown as it was approved.
        for removed in &mut diff.removed {
            if let Ok(position) = approval.powers.binary_search_by(|power| power.key.cmp(&removed.key)) {
                *removed = Arc::clone(&approval.powers[position]);
            }
        }
        diff
    }

    /// The requested powers that the extension may use now. An optional power is among them only
    /// if it was granted by name and has not outgrown that grant.
    pub fn granted<'a>(&self, name: &str, requested: &'a Powers, policy: Policy) -> Vec<&'a Power> {
        let diff = self.verify(name, requested);
        let within = diff.within_approval(policy);
        requested.iter().filter(|power| within.contains(power.key())).collect()
    }

    /// A gate for the requests of one family, by what the extension may use now. It shares its matcher with the diff.
    pub fn gate(&self, name: &str, requested: &Powers, family: &str, policy: Policy) -> Result<Gate, GateError> {
        self.gate_over(name, requested, family, self.granted(name, requested, policy))
    }

    pub(crate) fn gate_over(
        &self,
        name: &str,
        requested: &Powers,
        family: &str,
        granted: Vec<&Power>,
    ) -> Result<Gate, GateError> {
        let approved = self.approval(name).map_or(&[][..], |approval| &approval.standing);
        let standing = [approved, &requested.standing].concat();
        Gate::new(&requested.declared, family, granted.into_iter(), Some(&standing))
    }

    /// Grants every required power, in place of the required ones granted before.
    pub fn approve(&mut self, name: &str, requested: &Powers) -> Result<(), LockError> {
        self.store(
            name,
            requested,
            requested.list.iter().filter(|power| !power.optional).collect(),
            Keep::OptionalPowers,
        )?;
        self.approval_mut(name).lone_effects.clone_from(&requested.lone_effects);
        Ok(())
    }

    /// Grants just these keys. If any is a required power, they replace the required ones granted
    /// before; naming only optional powers leaves those alone.
    pub fn approve_only(&mut self, name: &str, requested: &Powers, keys: &[impl AsRef<str>]) -> Result<(), LockError> {
        let named = named(requested, keys)?;
        let keeps_required = !named.is_empty() && named.iter().all(|power| power.optional);
        self.store(name, requested, named, if keeps_required { Keep::Everything } else { Keep::OptionalPowers })
    }

    /// Grants these keys beside everything granted before.
    pub fn approve_also(&mut self, name: &str, requested: &Powers, keys: &[impl AsRef<str>]) -> Result<(), LockError> {
        self.store(name, requested, named(requested, keys)?, Keep::Everything)
    }

    /// A lock with only this entry, to try a change on.
    pub(crate) fn with_only(&self, name: &str) -> Self {
        Self {
            extensions: self.extensions.get(name).map(|entry| (name.to_owned(), entry.clone())).into_iter().collect(),
        }
    }

    fn approval(&self, name: &str) -> Option<&Approval> {
        self.extensions.get(name).map(Stored::approval)
    }

    /// It makes the entry if there is none.
    fn approval_mut(&mut self, name: &str) -> &mut Approval {
        self.extensions.entry(name.to_owned()).or_default().approval_mut()
    }

    fn store(
        &mut self,
        name: &str,
        requested: &Powers,
        granted: Vec<&Arc<Power>>,
        keep: Keep,
    ) -> Result<(), LockError> {
        if requested.is_partial() {
            return Err(LockError::Partial);
        }
        if !requested.skipped_rules().is_empty() {
            return Err(LockError::SkippedRules(requested.skipped_rules().to_vec()));
        }
        let approval = self.approval_mut(name);
        let identity = requested.identity();
        if keep == Keep::OptionalPowers
            && approval.identity.as_deref().zip(identity).is_some_and(|(old, new)| old != new)
        {
            *approval = Approval::default();
        }
        if keep == Keep::OptionalPowers || approval.identity.is_none() {
            approval.identity = identity.map(str::to_owned);
        }
        approval.offered =
            requested.iter().filter(|power| power.optional).map(|power| power.key().to_owned()).collect();
        approval.offered.order();
        // Granting one more power approves neither new code nor the loss of a restriction.
        let is_whole = keep == Keep::OptionalPowers || approval.standing.is_empty();
        if is_whole {
            approval.standing.clone_from(&requested.standing);
        }
        if requested.files.is_some() && (keep == Keep::OptionalPowers || approval.files.is_none()) {
            approval.files.clone_from(&requested.files);
        }
        for power in &granted {
            approval.older.remove(power.key());
        }
        let powers = &mut approval.powers;
        powers.retain(|old| old.optional || keep == Keep::Everything);
        powers.splice(..0, granted.into_iter().map(Approval::stored_form));
        powers.order_by(|a, b| a.key.cmp(&b.key));
        powers.dedup_by(|later, earlier| later.key == earlier.key);
        Ok(())
    }
}

fn named<'a>(requested: &'a Powers, keys: &[impl AsRef<str>]) -> Result<Vec<&'a Arc<Power>>, LockError> {
    let unknown = |key| {
        LockError::UnknownKey(format!(
            "the manifest does not ask for {}{}",
            quoted(key),
            did_you_mean(key, requested.iter().map(Power::key))
        ))
    };
    keys.iter().map(AsRef::as_ref).map(|key| requested.shared(key).ok_or_else(|| unknown(key))).collect()
}

/// Why a lock could not be read or changed. It is then as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LockError {
    /// The file is not a whole lock; the text says where and why.
    Damaged(String),
    /// The file has this format version, which a newer release wrote.
    Newer(u64),
    /// The manifest is only part of what is asked for.
    Partial,
    /// The manifest no longer has the fingerprint that the owner was shown.
    NotAsShown,
    /// These `x-check` rules apply to the manifest, and were not run.
    SkippedRules(Vec<String>),
    /// No entry has the name; the text says which.
    UnknownName(String),
    /// A key is not among the powers; the text says which.
    UnknownKey(String),
    /// A power would stay usable after it was taken back; the text says why.
    StaysUsable(String),
}

impl LockError {
    /// A stable name for its kind.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Damaged(_) => "lock-damaged",
            Self::Newer(_) => "lock-newer",
            Self::Partial => "partial",
            Self::NotAsShown => "not-as-shown",
            Self::SkippedRules(_) => "unsupplied-rule",
            Self::UnknownName(_) => "unknown-name",
            Self::UnknownKey(_) => "unknown-key",
            Self::StaysUsable(_) => "stays-usable",
        }
    }
}

impl fmt::Display for LockError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged(why) => write!(out, "the lock is damaged, and counts as no approval: {why}"),
            Self::Newer(version) => write!(
                out,
                "the lock has format version {version}, and this release reads up to {}; use a newer release",
                VERSION
            ),
            Self::NotAsShown => {
                out.write_str("this is no longer what was shown, or the fingerprint is not whole; nothing was approved")
            }
            Self::SkippedRules(names) => {
                let names: Vec<String> = names.iter().map(|name| quoted(name)).collect();
                write!(
                    out,
                    "this cannot be approved, since rules that are code were not run on it: {}",
                    names.join(", ")
                )
            }
            Self::Partial => out
                .write_str("this is only one page of a longer list, so it cannot be approved; fetch every page first"),
            Self::UnknownName(text) | Self::UnknownKey(text) | Self::StaysUsable(text) => out.write_str(text),
        }
    }
}

impl std::error::Error for LockError {}
