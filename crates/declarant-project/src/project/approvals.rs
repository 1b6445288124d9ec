//! A project's lock: approving, verifying, revoking and pruning.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use declarant::text::quoted;
use declarant::{Ignored, Lock, LockError, Power, Powers};
use declarant_fs::LockFile;
use rayon::prelude::*;

use super::{Locations, Project, require_whole};
use crate::input::{Input, is_stdin};
use crate::review::twins;
use crate::{Failure, OperatorPolicy, Update};

/// Which of a manifest's powers to approve.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Grant<'a> {
    /// Every required one.
    Required,
    /// Those with these keys.
    Only(&'a [String]),
    /// Those with these keys, beside everything that was granted before.
    Also(&'a [String]),
}

/// The outcome of approving one manifest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Approval {
    /// Its entry's name.
    pub name: String,
    /// The manifest.
    pub path: PathBuf,
    /// What the entry grants now. Empty if the approval was refused.
    pub granted: Vec<Arc<Power>>,
    /// The powers that were to be granted and that the policy denies.
    pub denied: Vec<Power>,
    /// Another manifest with the same identity.
    pub same_identity_as: Option<PathBuf>,
    /// How many files were pinned, if files are.
    pub pinned_files: Option<usize>,
    /// What the format does not know, and so was not approved.
    pub ignored: Vec<Ignored>,
}

impl Approval {
    /// Whether it stopped the lock from being written.
    pub fn is_refused(&self) -> bool {
        !self.denied.is_empty() || self.same_identity_as.is_some()
    }
}

/// A manifest that is ready to be approved or verified.
struct Request {
    name: String,
    path: PathBuf,
    powers: Powers,
    policy: OperatorPolicy,
    pinned_files: Option<usize>,
}

impl Project<'_> {
    /// Reads the lock. With no file yet, nothing is approved.
    pub fn read_lock(&self) -> Result<Lock, Failure> {
        let path = self.lock_path()?;
        LockFile::new(path).read().map_err(|error| Failure::at(path, error))
    }

    /// Changes the lock in one write, and says so if it has to wait for another writer.
    pub fn update_lock<T>(&self, change: impl FnOnce(&mut Lock) -> Result<T, LockError>) -> Result<T, Failure> {
        let path = self.lock_path()?;
        let announce = || (self.note)(&format!("waiting for another writer of {}", path.display()));
        LockFile::new(path).update_announcing(announce, change).map_err(|error| Failure::at(path, error))
    }

    /// Judges a manifest against its entry, which by default is that of its identity.
    pub fn verify(&self, path: &Path, name: Option<&str>) -> Result<Update, Failure> {
        let (input, powers) = self.read_manifest(path)?;
        let lock = self.read_lock()?;
        let name = self.entry_name(input.path(), &powers, name, &lock)?;
        let request = self.request(name, input.path().to_owned(), powers, &lock)?;
        let update = Update::against_lock(&lock, &request.name, &request.powers, &request.policy);
        if update.is_first_install {
            let (lock, name) = (self.lock_path()?.display(), quoted(&request.name));
            (self.note)(&format!("{lock} has no entry for {name}, so this is a first install"));
        }
        require_whole(&request.path, update)
    }

    /// Approves a manifest, unless that would grant a denied power.
    pub fn approve(&self, path: &Path, name: Option<&str>, grant: Grant<'_>) -> Result<Approval, Failure> {
        let (input, powers) = self.read_manifest(path)?;
        let lock = self.lock_before_writing()?;
        let name = self.entry_name(input.path(), &powers, name, &lock)?;
        let request = self.request(name, input.path().to_owned(), powers, &lock)?;
        Ok(self.approve_requests(&[request], grant)?.remove(0))
    }

    /// Approves every manifest under some folders in one write, or none if one is [refused](Approval::is_refused).
    pub fn approve_all(&self, paths: &[PathBuf]) -> Result<Vec<Approval>, Failure> {
        let lock = self.lock_before_writing()?;
        let manifests = self.valid_manifests(paths)?;
        let requests = manifests.into_par_iter().map(|(name, path, powers)| self.request(name, path, powers, &lock));
        self.approve_requests(&requests.collect::<Result<Vec<_>, _>>()?, Grant::Required)
    }

    /// Takes back an entry, or with `keys` those of its powers, and gives what it still grants.
    pub fn revoke(&self, name: &str, keys: &[String]) -> Result<Vec<Arc<Power>>, Failure> {
        self.update_lock(|lock| {
            if keys.is_empty() {
                lock.revoke(name)?;
                return Ok(Vec::new());
            }
            let declares_all = |format: &Powers| {
                let mut revoked = lock.approved(name).iter().filter(|power| keys.iter().any(|key| key == power.key()));
                revoked.all(|power| format.format_declares(power))
            };
            let mut formats = self.catalog.every_format().filter_map(|format| format.file_reader().no_powers());
            match formats.find(declares_all) {
                Some(format) => lock.revoke_only_in(&format, name, keys),
                None => lock.revoke_only(name, keys),
            }?;
            Ok(lock.approved(name).to_vec())
        })
    }

    /// Drops the entries whose manifests were under some folders and are shown to be gone, and gives their names.
    /// Those that have moved are recorded where they are now.
    pub fn prune(&self, paths: &[PathBuf]) -> Result<Vec<String>, Failure> {
        let before = self.lock_before_writing()?;
        let (gone, moved) = self.gone_and_moved(paths, &before)?;
        if gone.is_empty() && moved.is_empty() {
            return Ok(gone);
        }
        self.update_lock(|lock| {
            // Another writer may have approved one elsewhere meanwhile.
            let is_as_before = |name: &String| lock.has(name) && lock.location(name) == before.location(name);
            let dropped: Vec<String> = gone.into_iter().filter(is_as_before).collect();
            dropped.iter().try_for_each(|name| lock.revoke(name))?;
            for (name, location) in &moved {
                lock.set_location(name, location);
            }
            Ok(dropped)
        })
    }

    fn read_manifest(&self, path: &Path) -> Result<(Input, Powers), Failure> {
        self.lock_path()?;
        let input = Input::open(path, &self.catalog)?;
        let format = self.format_of(&input)?;
        let powers = input.powers(format)?;
        self.checked_policy(input.path(), format)?;
        Ok((input, powers))
    }

    /// Anything but a file is left for the write to refuse, since reading a pipe could wait for ever.
    fn lock_before_writing(&self) -> Result<Lock, Failure> {
        if self.lock_path()?.is_file() { self.read_lock() } else { Ok(Lock::default()) }
    }

    /// A manifest with no identity goes by its path only if `--all` or the settings made that its name.
    fn entry_name(&self, path: &Path, powers: &Powers, given: Option<&str>, lock: &Lock) -> Result<String, Failure> {
        if let Some(name) = given.or(powers.identity()) {
            return Ok(name.to_owned());
        }
        let name = Locations::new(self.lock_path()?).of_path(path);
        if !is_stdin(path) && (lock.has(&name) || self.catalog.is_assigned(path)) {
            return Ok(name);
        }
        Err(Failure::at(path, "this has no identity to keep approvals under; give --name"))
    }

    fn request(&self, name: String, path: PathBuf, mut powers: Powers, lock: &Lock) -> Result<Request, Failure> {
        let policy = self.policy_for(&path)?;
        let pins_files = policy.pin_files || lock.pins_files(&name);
        let pinned_files = pins_files.then(|| self.pin_files(&path, &mut powers)).transpose()?;
        policy.apply(&mut powers);
        for rule in &self.options.excused_rules {
            powers.excuse_rule(rule);
        }
        Ok(Request { name, path, powers, policy, pinned_files })
    }

    fn approve_requests(&self, requests: &[Request], grant: Grant<'_>) -> Result<Vec<Approval>, Failure> {
        if let Some(Request { path, powers, .. }) = requests.iter().find(|one| !one.powers.skipped_rules().is_empty()) {
            let refusal = LockError::SkippedRules(powers.skipped_rules().to_vec());
            return Err(Failure::at(path, format!("{refusal}; if the host checks them, give --skip-rule for each")));
        }
        let twins = twins(requests.iter().map(|request| Some(request.name.as_str())));
        let approval = |(request, twin): (&Request, Option<usize>)| {
            let mut denied = request.policy.denied(&request.powers);
            denied.retain(|power| grant.includes(power));
            Approval {
                name: request.name.clone(),
                path: request.path.clone(),
                granted: Vec::new(),
                denied,
                same_identity_as: twin.map(|twin| requests[twin].path.clone()),
                pinned_files: request.pinned_files,
                ignored: request.powers.ignored().to_vec(),
            }
        };
        let mut approvals: Vec<Approval> = requests.iter().zip(twins).map(approval).collect();
        if !approvals.iter().any(Approval::is_refused) {
            let locations = Locations::new(self.lock_path()?);
            let location = |Request { name, path, powers, .. }: &Request| {
                // A stream is nowhere, and a shell's `<(...)` is one too.
                let is_stream =
                    is_stdin(path) || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
                (!is_stream).then(|| locations.to_store(name, path, powers.identity()))
            };
            let stored: Vec<Option<String>> = requests.iter().map(location).collect();
            self.update_lock(|lock| {
                for ((request, approval), location) in requests.iter().zip(&mut approvals).zip(&stored) {
                    approval.granted = grant.store(lock, request)?;
                    if let Some(location) = location {
                        lock.set_location(&request.name, location);
                    }
                }
                Ok(())
            })?;
        }
        Ok(approvals)
    }
}

impl Grant<'_> {
    fn includes(self, power: &Power) -> bool {
        match self {
            Self::Required => !power.is_optional(),
            Self::Only(keys) | Self::Also(keys) => keys.iter().any(|key| key == power.key()),
        }
    }

    /// Gives what the entry then grants. That leaves out a power from an earlier approval which has outgrown it.
    fn store(self, lock: &mut Lock, request: &Request) -> Result<Vec<Arc<Power>>, LockError> {
        let Request { name, powers, policy, .. } = request;
        match self {
            Self::Required => lock.approve(name, powers),
            Self::Only(keys) => lock.approve_only(name, powers, keys),
            Self::Also(keys) => lock.approve_also(name, powers, keys),
        }?;
        let mut granted = lock.approved(name).to_vec();
        if !matches!(self, Self::Required) || granted.iter().any(|power| power.is_optional()) {
            let usable: HashSet<&str> =
                lock.granted(name, powers, policy.fail_on).into_iter().map(Power::key).collect();
            granted.retain(|power| usable.contains(power.key()) || powers.get(power.key()).is_none());
        }
        Ok(granted)
    }
}
