//! The lock, in memory and on disk, and its gates.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use declarant::approvals::{self, Grant};
use declarant::fs::LockFile;
use declarant::text::quoted;
use declarant::{Document, LockError, Node};
use pyo3::prelude::*;

use crate::format::Format;
use crate::host_code::run;
use crate::manifest::Manifest;
use crate::refusal::Refusal;
use crate::review::{Policy, Update};

/// A host's scope may raise, or call the lock again. So whatever can run one works on a snapshot, and the change is
/// made afterwards.
#[pyclass(frozen)]
pub struct Lock(Mutex<Held>);

#[derive(Clone)]
enum Held {
    InMemory(Arc<declarant::Lock>),
    OnDisk(PathBuf),
}

impl Lock {
    fn snapshot(&self) -> Result<Arc<declarant::Lock>, Refusal> {
        let held = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        match held {
            Held::InMemory(lock) => Ok(lock),
            Held::OnDisk(path) => Ok(Arc::new(LockFile::new(path).read()?)),
        }
    }

    /// Going on without the files would leave their pins unchecked.
    fn snapshot_for(&self, name: &str, manifest: &Manifest) -> Result<Arc<declarant::Lock>, Refusal> {
        let lock = self.snapshot()?;
        if lock.pins_files(name) && !manifest.pins_files {
            let message = format!("the files of {} are pinned; load its manifest with `pin_files=True`", quoted(name));
            return Err(Refusal::of_argument(message));
        }
        Ok(lock)
    }

    fn change(&self, change: impl FnOnce(&mut declarant::Lock) -> Result<(), LockError>) -> Result<(), Refusal> {
        match &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            Held::InMemory(lock) => Ok(change(Arc::make_mut(lock))?),
            Held::OnDisk(path) => Ok(LockFile::new(&*path).update(change)?),
        }
    }
}

#[pymethods]
impl Lock {
    #[new]
    fn new(path: Option<PathBuf>) -> Self {
        Self(Mutex::new(path.map_or_else(|| Held::InMemory(Arc::default()), Held::OnDisk)))
    }

    #[staticmethod]
    fn from_json(py: Python<'_>, text: &[u8]) -> PyResult<Self> {
        run(py, || Ok(Self(Mutex::new(Held::InMemory(Arc::new(declarant::Lock::from_json(text)?))))))
    }

    fn json(&self, py: Python<'_>) -> PyResult<String> {
        run(py, || Ok(self.snapshot()?.to_json()))
    }

    fn names(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        run(py, || Ok(self.snapshot()?.names().map(str::to_owned).collect()))
    }

    fn verify(&self, py: Python<'_>, name: &str, manifest: &Manifest, policy: &Policy) -> PyResult<Update> {
        run(py, || {
            let lock = self.snapshot_for(name, manifest)?;
            Ok(Update(approvals::Update::against_lock(&lock, name, &manifest.powers, &policy.0)))
        })
    }

    /// `choice` is the fingerprint to expect, the only keys to grant, and whether earlier grants are kept.
    fn approve(
        &self,
        py: Python<'_>,
        name: &str,
        manifest: &Manifest,
        policy: &Policy,
        choice: (Option<String>, Option<Vec<String>>, bool),
    ) -> PyResult<()> {
        let (expect, only, keep) = choice;
        let grant = match &only {
            None => Grant::Required,
            Some(keys) if keep => Grant::Also(keys),
            Some(keys) => Grant::Only(keys),
        };
        let requested = run(py, || {
            let requested = policy.0.applied_to(&manifest.powers);
            if expect.is_some_and(|shown| shown != requested.fingerprint()) {
                return Err(LockError::NotAsShown.into());
            }
            let approval = policy.0.preview(&*self.snapshot_for(name, manifest)?, name, &requested, grant)?;
            if let Some(power) = approval.denied.first() {
                let message = format!("{} is denied, so nothing was approved", quoted(power.key()));
                return Err(Refusal::of_lock("denied", message));
            }
            Ok(requested)
        })?;
        run(py, || self.change(|lock| grant.store(lock, name, &requested)))
    }

    fn revoke(&self, py: Python<'_>, name: &str, only: Option<Vec<String>>, format: Option<&Format>) -> PyResult<()> {
        let Some(keys) = only else { return run(py, || self.change(|lock| lock.revoke(name))) };
        if let Some(declared) = format.and_then(Format::no_powers) {
            run(py, || Ok(Arc::unwrap_or_clone(self.snapshot()?).revoke_only_in(&declared, name, &keys)?))?;
        }
        run(py, || self.change(|lock| lock.revoke_only(name, &keys)))
    }

    fn granted(&self, py: Python<'_>, name: &str, manifest: &Manifest, policy: &Policy) -> PyResult<Vec<String>> {
        run(py, || {
            let granted = policy.0.granted(&*self.snapshot_for(name, manifest)?, name, &manifest.powers);
            Ok(granted.into_iter().map(|power| power.key().to_owned()).collect())
        })
    }

    fn gate(&self, py: Python<'_>, name: &str, manifest: &Manifest, policy: &Policy, family: &str) -> PyResult<Gate> {
        run(py, || {
            let lock = self.snapshot_for(name, manifest)?;
            policy.0.gate(&lock, name, &manifest.powers, family).map(Gate).map_err(Refusal::of_argument)
        })
    }
}

#[pyclass(frozen)]
pub struct Gate(approvals::Gate);

#[pymethods]
impl Gate {
    /// The request is a JSON list, with a value for each hole.
    fn allows(&self, py: Python<'_>, request: &[u8]) -> PyResult<bool> {
        run(py, || {
            let request = Document::from_json(request).map_err(Refusal::of_argument)?;
            Ok(self.0.allows(request.root().items().map(Node::to_value)))
        })
    }
}
