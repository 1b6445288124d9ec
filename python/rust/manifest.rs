//! A manifest that passed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use declarant::fs::{Folder, pin_files};
use declarant::{Document, Parsed, Powers};
use pyo3::prelude::*;
use serde_json::Value;

use crate::host_code::run;
use crate::refusal::Refusal;
use crate::review::Policy;
use crate::source::in_order;

#[pyclass(frozen)]
pub struct Manifest {
    pub powers: Powers,
    pub pins_files: bool,
    contents: Arc<Contents>,
}

enum Contents {
    Parsed(Parsed),
    /// Some built-in formats are no single document.
    ReadByCode(Option<Document>),
}

impl Manifest {
    pub fn of(parsed: Parsed) -> Self {
        Self { powers: parsed.powers(), pins_files: false, contents: Arc::new(Contents::Parsed(parsed)) }
    }

    pub fn read_by_code(powers: Powers, document: Option<Document>) -> Self {
        Self { powers, pins_files: false, contents: Arc::new(Contents::ReadByCode(document)) }
    }

    /// What was ignored grants nothing, so the host must not see it.
    fn without_ignored(&self, mut value: Value) -> Value {
        let mut positions = Vec::new();
        for (parent, step) in self.ignored().into_iter().filter_map(|pointer| pointer.rsplit_once('/')) {
            match value.pointer_mut(parent) {
                Some(Value::Object(object)) => drop(object.shift_remove(&step.replace("~1", "/").replace("~0", "~"))),
                _ => positions.extend(step.parse::<usize>().map(|position| (parent, position))),
            }
        }
        // Inner lists and later items go first, so that the other pointers stay right.
        positions.sort_unstable();
        positions.dedup();
        for (parent, position) in positions.into_iter().rev() {
            if let Some(Value::Array(items)) = value.pointer_mut(parent)
                && position < items.len()
            {
                items.remove(position);
            }
        }
        value
    }
}

#[pymethods]
impl Manifest {
    fn value(&self, py: Python<'_>) -> PyResult<String> {
        run(py, || {
            let value = match &*self.contents {
                Contents::Parsed(parsed) => parsed.deserialize()?,
                Contents::ReadByCode(Some(document)) => self.without_ignored(in_order(document.root())),
                Contents::ReadByCode(None) => Value::Null,
            };
            Ok(value.to_string())
        })
    }

    fn identity(&self) -> Option<&str> {
        self.powers.identity()
    }

    fn ignored(&self) -> Vec<&str> {
        self.powers.ignored().iter().map(|ignored| ignored.pointer.as_str()).collect()
    }

    fn fingerprint(&self) -> String {
        self.powers.fingerprint()
    }

    /// The JSON of `declarant powers`.
    fn list(&self, py: Python<'_>, policy: &Policy) -> PyResult<String> {
        run(py, || Ok(policy.0.list(&self.powers).to_string()))
    }

    /// The same manifest, with the hashes of the files that it names. `path` is its own.
    fn pinning_files(&self, py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        run(py, || {
            let around = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
            let folder = Folder::open(around).map_err(Refusal::of_argument)?;
            let named = self.powers.paths().iter().map(|named| &named.path);
            let mut powers = self.powers.clone();
            pin_files(&mut powers, &path, folder.fingerprints(named).map_err(Refusal::of_argument)?);
            Ok(Self { powers, pins_files: true, contents: Arc::clone(&self.contents) })
        })
    }
}
