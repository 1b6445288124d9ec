//! An operator's policy, and an update that was judged under it.

use declarant::approvals::{self, OperatorPolicy};
use declarant::changes::Reason;
use declarant::text::quoted;
use pyo3::prelude::*;
use serde_json::Value;

use crate::host_code::run;
use crate::manifest::Manifest;
use crate::refusal::Refusal;

#[pyclass(frozen)]
pub struct Policy(pub OperatorPolicy);

#[pymethods]
impl Policy {
    #[new]
    fn new(fail_on: &str, deny: Vec<String>, pin: Vec<String>) -> Result<Self, Refusal> {
        let mut policy = OperatorPolicy::default();
        policy.fail_on = match fail_on {
            "added" => declarant::Policy::Added,
            "changed" => declarant::Policy::Changed,
            "any" => declarant::Policy::Any,
            other => {
                let message = format!(r#"`fail_on` is "added", "changed" or "any", not {}"#, quoted(other));
                return Err(Refusal::of_argument(message));
            }
        };
        policy.deny = deny;
        policy.pin = pin;
        Ok(Self(policy))
    }
}

#[pyclass(frozen)]
pub struct Update(pub approvals::Update);

#[pymethods]
impl Update {
    #[staticmethod]
    fn between(py: Python<'_>, old: Option<&Manifest>, new: &Manifest, policy: &Policy) -> PyResult<Self> {
        run(py, || Ok(Self(approvals::Update::between(old.map(|old| &old.powers), &new.powers, &policy.0))))
    }

    fn needs_approval(&self) -> bool {
        self.0.needs_approval()
    }

    fn passes(&self) -> bool {
        self.0.passes()
    }

    fn fingerprint(&self) -> &str {
        self.0.fingerprint.as_deref().unwrap_or_default()
    }

    fn denied(&self) -> Vec<&str> {
        self.0.denied.iter().map(declarant::Power::key).collect()
    }

    fn reasons(&self) -> String {
        self.0.reasons().iter().map(Reason::to_json).collect::<Value>().to_string()
    }

    fn json(&self) -> String {
        self.0.to_json().to_string()
    }
}
