//! A project's lock: approving, verifying, revoking and pruning.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use declarant::approvals::{Approval, Gate, Grant, LazyFingerprint};
use declarant::text::quoted;
use declarant::{Lock, LockError, Power, Powers};
use declarant_fs::LockFile;
use rayon::prelude::*;

use super::{Locations, Project, require_whole};
use crate::input::{Input, is_stdin};
use crate::review::{joined, twins};
use crate::{Failure, OperatorPolicy, Update};

/// Approvals that are ready to be shown, and then [approved](Project::approve_previewed) exactly as they were shown.
pub struct Approvals<'g> {
    /// What each would do.
    pub manifests: Vec<ApprovedManifest>,
    /// One digest of all that would be stored, as `verify` or `review` gave it.
    pub fingerprint: LazyFingerprint,
    requests: Vec<Request>,
    grant: Grant<'g>,
}

/// What approving one manifest does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ApprovedManifest {
    /// What is granted and taken back.
    pub approval: Approval,
    /// The manifest.
    pub path: PathBuf,
    /// Another manifest with the same identity.
    pub same_identity_as: Option<PathBuf>,
    /// How many files are pinned, if files are.
    pub pinned_files: Option<usize>,
}

impl Approvals<'_> {
    /// Whether one of them stops all from being stored.
    pub fn is_refused(&self) -> bool {
        self.manifests.iter().any(ApprovedManifest::is_refused)
    }
}

impl ApprovedManifest {
    /// Whether it has a denied power, or shares its identity.
    pub fn is_refused(&self) -> bool {
        !self.approval.denied.is_empty() || self.same_identity_as.is_some()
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
        LockFile::new(path).read().map_err(|error| Failure::of_lock(path, &error))
    }

    /// Changes the lock in one write, and says so if it has to wait for another writer.
    pub fn update_lock<T>(&self, change: impl FnOnce(&mut Lock) -> Result<T, LockError>) -> Result<T, Failure> {
        let path = self.lock_path()?;
        let announce = || (self.note)(&format!("waiting for another writer of {}", path.display()));
        LockFile::new(path).update_announcing(announce, change).map_err(|error| Failure::of_lock(path, &error))
    }

    /// Judges a manifest against its entry, which by default is that of its identity.
    pub fn verify(&self, path: &Path, name: Option<&str>) -> Result<Update, Failure> {
        let (request, lock) = self.request_at(path, name, Self::read_lock)?;
        let update = Update::against_lock(&lock, &request.name, &request.powers, &request.policy);
        if update.is_first_install {
            let (lock, name) = (self.lock_path()?.display(), quoted(&request.name));
            (self.note)(&format!("{lock} has no entry for {name}, so this is a first install"));
        }
        require_whole(&request.path, update)
    }

    /// The powers of a manifest that it may use now, which after a declined update are fewer than it asks for.
    pub fn granted(&self, path: &Path, name: Option<&str>) -> Result<Vec<Power>, Failure> {
        let (Request { name, powers, policy, .. }, lock) = self.request_at(path, name, Self::read_lock)?;
        Ok(policy.granted(&lock, &name, &powers).into_iter().cloned().collect())
    }

    /// A gate for the requests of one family, by what is [granted](Self::granted).
    pub fn gate(&self, path: &Path, name: Option<&str>, family: &str) -> Result<Gate, Failure> {
        let (Request { name, powers, policy, .. }, lock) = self.request_at(path, name, Self::read_lock)?;
        policy.gate(&lock, &name, &powers, family).map_err(|error| Failure::at(path, error))
    }

    /// Reads a manifest, and says what approving it would do.
    pub fn preview<'g>(&self, path: &Path, name: Option<&str>, grant: Grant<'g>) -> Result<Approvals<'g>, Failure> {
        let (request, lock) = self.request_at(path, name, Self::lock_before_writing)?;
        let mut approvals = self.preview_requests(vec![request], &lock, grant)?;
        if let Some(own) = &approvals.manifests[0].approval.update.fingerprint {
            approvals.fingerprint = own.clone();
        }
        Ok(approvals)
    }

    /// The same for every manifest under some folders.
    pub fn preview_all(&self, paths: &[PathBuf]) -> Result<Approvals<'static>, Failure> {
        let lock = self.lock_before_writing()?;
        let manifests = self.valid_manifests(paths)?;
        let requests = manifests.into_par_iter().map(|(name, path, powers)| self.request(name, path, powers, &lock));
        self.preview_requests(requests.collect::<Result<_, _>>()?, &lock, Grant::Required)
    }

    /// Approves what was previewed in one write, without reading any manifest again. If it is
    /// [refused](Approvals::is_refused), that is an error.
    pub fn approve_previewed(&self, approvals: &Approvals<'_>) -> Result<(), Failure> {
        if approvals.is_refused() {
            return Err(Failure::new("nothing was approved, since a power is denied or an identity is shared"));
        }
        let locations = Locations::new(self.lock_path()?);
        let location = |Request { name, path, powers, .. }: &Request| {
            // A stream is nowhere, and a shell's `<(...)` is one too.
            let is_stream = is_stdin(path) || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
            (!is_stream).then(|| locations.to_store(name, path, powers.identity()))
        };
        let stored: Vec<Option<String>> = approvals.requests.iter().map(location).collect();
        self.update_lock(|lock| {
            for (request, location) in approvals.requests.iter().zip(&stored) {
                approvals.grant.store(lock, &request.name, &request.powers)?;
                if let Some(location) = location {
                    lock.set_location(&request.name, location);
                }
            }
            Ok(())
        })
    }

    /// Approves a manifest without asking anyone, unless that is [refused](Approvals::is_refused).
    pub fn approve(&self, path: &Path, name: Option<&str>, grant: Grant<'_>) -> Result<ApprovedManifest, Failure> {
        Ok(self.approve_unless_refused(self.preview(path, name, grant)?)?.remove(0))
    }

    /// The same for every manifest under some folders: all in one write, or none.
    pub fn approve_all(&self, paths: &[PathBuf]) -> Result<Vec<ApprovedManifest>, Failure> {
        self.approve_unless_refused(self.preview_all(paths)?)
    }

    fn approve_unless_refused(&self, approvals: Approvals<'_>) -> Result<Vec<ApprovedManifest>, Failure> {
        if !approvals.is_refused() {
            self.approve_previewed(&approvals)?;
        }
        Ok(approvals.manifests)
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

    fn request_at(
        &self,
        path: &Path,
        name: Option<&str>,
        read_lock: fn(&Self) -> Result<Lock, Failure>,
    ) -> Result<(Request, Lock), Failure> {
        self.lock_path()?;
        let input = Input::open(path, &self.catalog)?;
        let format = self.format_of(&input)?;
        let powers = input.powers(format)?;
        self.checked_policy(input.path(), format)?;
        let lock = read_lock(self)?;
        let name = self.entry_name(input.path(), &powers, name, &lock)?;
        Ok((self.request(name, input.path().to_owned(), powers, &lock)?, lock))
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

    fn preview_requests<'g>(
        &self,
        requests: Vec<Request>,
        lock: &Lock,
        grant: Grant<'g>,
    ) -> Result<Approvals<'g>, Failure> {
        let twins = twins(requests.iter().map(|request| Some(request.name.as_str())));
        let preview = |(request, twin): (&Request, Option<usize>)| {
            let Request { name, path, powers, policy, pinned_files } = request;
            let approval = policy.preview(lock, name, powers, grant).map_err(|error| {
                match error {
                    LockError::SkippedRules(_) => {
                        Failure::at(path, format!("{error}; if the host checks them, give --skip-rule for each"))
                    }
                    _ => Failure::at(path, &error),
                }
                .with_code(error.code())
            })?;
            let same_identity_as = twin.map(|twin| requests[twin].path.clone());
            Ok(ApprovedManifest { approval, path: path.clone(), same_identity_as, pinned_files: *pinned_files })
        };
        let manifests: Vec<ApprovedManifest> =
            requests.par_iter().zip(twins).map(preview).collect::<Result<_, Failure>>()?;
        let approvals = manifests.iter().map(|manifest| &manifest.approval);
        let parts = approvals.filter_map(|one| Some((one.name.clone(), one.update.fingerprint.clone()?)));
        Ok(Approvals { fingerprint: joined(parts.collect()), manifests, requests, grant })
    }
}
