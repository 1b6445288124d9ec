//! Rules and scopes that are Python functions.

use std::cell::RefCell;

use declarant::{Format, Power, Scope};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::refusal::Refusal;

thread_local! {
    /// The engine cannot pass an exception on, so the first one waits here until the call is over.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Runs the engine while other threads run Python. If a host's function raised, that is the result.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T, Refusal> + Send) -> PyResult<T> {
    let result = py.detach(work);
    match RAISED.take() {
        Some(error) => Err(error),
        None => Ok(result?),
    }
}

/// Gives `None` if this function or an earlier one raised.
fn call<T: for<'a, 'py> FromPyObject<'a, 'py>>(function: &Py<PyAny>, argument: &Value) -> Option<T> {
    if RAISED.with_borrow(Option::is_some) {
        return None;
    }
    let answer = Python::attach(|py| function.call1(py, (argument.to_string(),))?.extract(py).map_err(Into::into));
    answer.map_err(|error| RAISED.set(Some(error))).ok()
}

/// The adapters in `_host_code.py`, by name. Each takes JSON.
pub type Functions = Vec<(String, Py<PyAny>)>;

pub fn add_to(mut format: Format, rules: Functions, scopes: Functions) -> Format {
    for (name, rule) in rules {
        format = format.with_value_rule(&name, move |node| match call::<Option<String>>(&rule, &node.to_value()) {
            Some(None) => Ok(()),
            problem => Err(problem.flatten().unwrap_or_default()),
        });
    }
    for (name, covers) in scopes {
        format = format.with_scope(&name, HostScope(covers));
    }
    format
}

struct HostScope(Py<PyAny>);

impl Scope for HostScope {
    fn covers(&self, approved: &[&Power], wanted: &Power) -> Option<usize> {
        let records: Value = approved.iter().map(|power| record(power)).collect();
        call::<Option<usize>>(&self.0, &json!([records, record(wanted)]))?
    }
}

fn record(power: &Power) -> Value {
    let values: Value = power.values().map(|(hole, value)| (hole, value.clone())).collect();
    json!({ "key": power.key(), "values": values })
}
