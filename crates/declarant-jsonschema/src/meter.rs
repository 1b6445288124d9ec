//! Running `jsonschema` within the limits.
//!
//! The work gets a thread with a deep stack, and the caller waits no longer than the time limit.
//! So that the thread ends too, the validator sees the document through [`Metered`] values, which
//! all turn into `null` once a limit is reached.

use std::borrow::Cow;
use std::cell::Cell;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Instant;

use jsonschema::JsonType;
use jsonschema::json::{Array, Json, Node, NodeIdentity, Object, SerdeJson, unique};
use serde_json::{Map, Number, Value};

use crate::{ProblemKind, SchemaProblem, limits};

/// Enough for the longest chain of subschemas at every level of the deepest document.
const STACK_BYTES: usize = 128 * 1024 * 1024;

thread_local! {
    static STARTED: Instant = Instant::now();
    static FAILURES: Cell<usize> = const { Cell::new(0) };
    static MOST_FAILURES: Cell<usize> = const { Cell::new(limits::FAILURES) };
}

pub(crate) fn run<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, SchemaProblem> {
    let (sender, outcome) = mpsc::channel();
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        STARTED.with(|_| ());
        let result = work();
        // Nobody listens once the time is up.
        let _ = sender.send(within_limits().map(|()| result));
    });
    worker.map_err(|error| SchemaProblem::too_costly("", &format!("no thread could be started for it: {error}")))?;
    outcome.recv_timeout(limits::TIME).unwrap_or_else(|error| match error {
        RecvTimeoutError::Timeout => Err(out_of_time()),
        RecvTimeoutError::Disconnected => {
            Err(SchemaProblem::new(ProblemKind::Invalid, "", "the validator failed on this schema"))
        }
    })
}

/// For the work that [`run`] was given.
pub(crate) fn within_limits() -> Result<(), SchemaProblem> {
    if FAILURES.get() > MOST_FAILURES.get() {
        return Err(SchemaProblem::too_costly("", &format!("the check met over {} failures", MOST_FAILURES.get())));
    }
    if is_spent() { Err(out_of_time()) } else { Ok(()) }
}

/// For the work that [`run`] was given: allows no more failures of this size than fit in memory.
pub(crate) fn expect_failures_of(bytes: usize) {
    MOST_FAILURES.set((limits::COPIED_BYTES / bytes.max(1)).clamp(1, limits::FAILURES));
}

fn is_spent() -> bool {
    FAILURES.get() > MOST_FAILURES.get() || STARTED.with(Instant::elapsed) > limits::TIME
}

fn out_of_time() -> SchemaProblem {
    SchemaProblem::too_costly("", &format!("the schema takes over {} seconds", limits::TIME.as_secs()))
}

#[derive(Debug)]
pub(crate) struct MeteredJson;

impl Json for MeteredJson {
    type Node<'a> = Metered<&'a Value>;
    type PreparedKey = String;
    type StringBuffer = Value;

    fn prepare_key(key: &str) -> String {
        key.to_owned()
    }

    fn with_string_node<T>(buffer: &mut Value, string: &str, visit: impl FnOnce(Self::Node<'_>) -> T) -> T {
        *buffer = string.into();
        visit(Metered(buffer))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Metered<T>(pub(crate) T);

impl<'a> Metered<&'a Value> {
    fn seen(self) -> &'a Value {
        if is_spent() { &Value::Null } else { self.0 }
    }
}

impl<'a> Node<'a, MeteredJson> for Metered<&'a Value> {
    type Object = Metered<&'a Map<String, Value>>;
    type Array = Metered<&'a [Value]>;
    type Number = &'a Number;

    fn as_object(&self) -> Option<Self::Object> {
        self.seen().as_object().map(Metered)
    }

    fn as_array(&self) -> Option<Self::Array> {
        self.seen().as_array().map(|items| Metered(items.as_slice()))
    }

    fn as_string(&self) -> Option<Cow<'a, str>> {
        self.seen().as_str().map(Cow::Borrowed)
    }

    fn as_number(&self) -> Option<&'a Number> {
        self.seen().as_number()
    }

    fn as_boolean(&self) -> Option<bool> {
        self.seen().as_bool()
    }

    fn is_null(&self) -> bool {
        self.seen().is_null()
    }

    fn json_type(&self) -> JsonType {
        Node::<SerdeJson>::json_type(&self.seen())
    }

    fn equals_value(&self, expected: &Value) -> bool {
        Node::<SerdeJson>::equals_value(&self.seen(), expected)
    }

    /// Only a failure asks for this, and may copy it, so it is counted and given no large value.
    fn to_value(&self) -> Cow<'a, Value> {
        const LONGEST_COPIED: usize = 1024;
        FAILURES.set(FAILURES.get() + 1);
        Cow::Borrowed(match self.0 {
            Value::Array(_) | Value::Object(_) => &Value::Null,
            Value::String(text) if text.len() > LONGEST_COPIED => &Value::Null,
            small => small,
        })
    }

    fn identity(&self) -> Option<NodeIdentity> {
        Node::<SerdeJson>::identity(&self.0)
    }
}

type Member<'a> = (&'a str, Metered<&'a Value>);

impl<'a> Object<'a, MeteredJson> for Metered<&'a Map<String, Value>> {
    type Node = Metered<&'a Value>;
    type MemberName = &'a str;
    type MembersIter = Box<dyn Iterator<Item = Member<'a>> + 'a>;

    fn len(&self) -> usize {
        self.0.len()
    }

    fn get(&self, key: &String) -> Option<Self::Node> {
        self.0.get(key).map(Metered)
    }

    fn members(&self) -> Self::MembersIter {
        Box::new(self.0.iter().take_while(|_| !is_spent()).map(|(key, value)| (key.as_str(), Metered(value))))
    }
}

impl<'a> Array<'a, MeteredJson> for Metered<&'a [Value]> {
    type Node = Metered<&'a Value>;
    type ElementsIter = Box<dyn Iterator<Item = Self::Node> + 'a>;

    fn len(&self) -> usize {
        self.0.len()
    }

    fn elements(&self) -> Self::ElementsIter {
        Box::new(self.0.iter().take_while(|_| !is_spent()).map(Metered))
    }

    fn is_unique(&self) -> bool {
        unique::is_unique(self.0)
    }
}
