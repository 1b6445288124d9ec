//! JSON-RPC with one server, over either transport.

use std::collections::{BTreeSet, VecDeque};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use declarant::text::quoted;
use serde_json::{Value, json};

use super::error::in_its_words;
use super::messages::{answered_id, is_error_without_id};
use super::opening::Greeting;
use super::{ListError, ListErrorKind, ListOptions};
use crate::secrets::Secrets;

/// How long a transport listens before the limits are looked at again.
pub(super) const POLL: Duration = Duration::from_millis(10);
pub(super) const METHOD_NOT_FOUND: i64 = -32601;

pub(super) trait Transport {
    /// Returns at once. A failure is told by `listen`.
    fn send(&mut self, message: Value);

    /// Waits for at most [`POLL`].
    fn listen(&mut self) -> Option<Heard>;

    /// Takes note of the revision that `initialize` settled on.
    fn settle_on(&mut self, _revision: &str) {}
}

pub(super) enum Heard {
    Message(Value),
    /// This request will get no answer, though others may.
    #[cfg(feature = "http")]
    Lost(u64, ListError),
    /// The answer to this request broke off, so it may be sent again.
    #[cfg(feature = "http")]
    Broken(u64, ListError),
    Failure(ListError),
    End,
}

pub(super) enum Answer {
    Result(Value),
    /// A JSON-RPC error.
    Refusal(Value),
}

/// A request's id, with its answer or the reason why it will get none.
type Answered = (u64, Result<Answer, ListError>);

/// A request that waits for its answer.
pub(super) struct Pending {
    /// Each id that it was sent with. Callers know it by the first, and the answer will have the last.
    ids: Vec<u64>,
    message: Value,
}

pub(super) struct Session<'a> {
    pub(super) transport: &'a mut dyn Transport,
    pub(super) options: &'a ListOptions,
    pub(super) greeting: Greeting,
    secrets: &'a Secrets,
    started: Instant,
    last_id: u64,
    /// The requests that wait for an answer, oldest first.
    pub(super) pending: VecDeque<Pending>,
    /// How many of our messages needed no answer. Some servers answer each with an error all the same.
    needless_errors: usize,
    /// The notifications of changed lists that nobody has taken yet.
    changes: BTreeSet<String>,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        transport: &'a mut dyn Transport,
        options: &'a ListOptions,
        secrets: &'a Secrets,
        started: Instant,
    ) -> Self {
        Self {
            transport,
            options,
            greeting: Greeting::default(),
            secrets,
            started,
            last_id: 0,
            pending: VecDeque::new(),
            needless_errors: 0,
            changes: BTreeSet::new(),
        }
    }

    /// Sends a request, and gives its id.
    pub(super) fn request(&mut self, method: &str, params: Value) -> u64 {
        self.send(Pending {
            ids: Vec::new(),
            message: json!({ "jsonrpc": "2.0", "method": method, "params": params }),
        });
        self.last_id
    }

    /// Sends a notification, or an answer to the server.
    pub(super) fn tell(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.needless_errors += 1;
        self.transport.send(message);
    }

    /// Sends a request, and waits for its answer.
    pub(super) fn ask(&mut self, method: &str, params: Value) -> Result<Answer, ListError> {
        self.pending.clear();
        self.request(method, params);
        loop {
            if let Some((_, answer)) = self.listen(method)? {
                return answer;
            }
        }
    }

    /// Waits a moment for the answer to a pending request. `awaited` names that in an error.
    pub(super) fn listen(&mut self, awaited: &str) -> Result<Option<Answered>, ListError> {
        if self.options.cancel.load(Ordering::Relaxed) {
            return Err(ListError::new(ListErrorKind::Cancelled, "interrupted, and the server was ended"));
        }
        let heard = self.transport.listen();
        if self.started.elapsed() > self.options.time_limit {
            let message = format!("the server had not answered `{awaited}` after {:?}", self.options.time_limit);
            return Err(ListError::new(ListErrorKind::TimeLimit, message));
        }
        let answer = match heard {
            None => None,
            Some(Heard::Message(message)) => self.take_in(message).map(|(id, answer)| (id, Ok(answer))),
            #[cfg(feature = "http")]
            Some(Heard::Lost(id, error)) => Some((id, Err(error))),
            #[cfg(feature = "http")]
            Some(Heard::Broken(id, error)) => return Ok(self.send_again(id, error)),
            Some(Heard::Failure(error)) => return Err(error),
            Some(Heard::End) => {
                let message = format!("the server ended before it answered `{awaited}`");
                return Err(ListError::new(ListErrorKind::Ended, message));
            }
        };
        Ok(answer.and_then(|(id, answer)| Some((self.take_pending(id)?.ids[0], answer))))
    }

    /// Whether this notification has come since it was last taken.
    pub(super) fn take_change(&mut self, notification: &str) -> bool {
        self.changes.remove(notification)
    }

    /// The server's own words for an error, to be put in a sentence.
    pub(super) fn reason(&self, error: &Value) -> String {
        let words = error["message"].as_str().map_or_else(|| error.to_string(), str::to_owned);
        in_its_words(&words, self.secrets)
    }

    pub(super) fn quoted(&self, text: &str) -> String {
        quoted(&self.secrets.hide_in(text))
    }

    fn send(&mut self, mut request: Pending) {
        self.last_id += 1;
        request.ids.push(self.last_id);
        request.message["id"] = self.last_id.into();
        self.transport.send(request.message.clone());
        self.pending.push_back(request);
    }

    /// Sends a request again under a new id, or gives up on it. None of ours changes anything.
    #[cfg(feature = "http")]
    fn send_again(&mut self, id: u64, error: ListError) -> Option<Answered> {
        const MOST_TRIES: usize = 3;
        let request = self.take_pending(id)?;
        if request.ids.len() == MOST_TRIES {
            return Some((request.ids[0], Err(error)));
        }
        self.send(request);
        None
    }

    fn take_pending(&mut self, id: u64) -> Option<Pending> {
        let position = self.pending.iter().position(|request| request.ids.last() == Some(&id))?;
        self.pending.remove(position)
    }

    fn take_in(&mut self, mut message: Value) -> Option<(u64, Answer)> {
        if let Some(method) = message["method"].as_str() {
            self.serve(method, &message["id"]);
            return None;
        }
        let id = match answered_id(&message) {
            Some(id) => id,
            None if !is_error_without_id(&message) => return None,
            None if self.needless_errors > 0 => {
                self.needless_errors -= 1;
                return None;
            }
            None => *self.pending.front()?.ids.last()?,
        };
        match message["error"].take() {
            Value::Null => Some((id, Answer::Result(message["result"].take()))),
            error => Some((id, Answer::Refusal(error))),
        }
    }

    /// Takes a notification, or answers a request as a user who shares nothing would.
    fn serve(&mut self, method: &str, id: &Value) {
        const USER_REJECTED: i64 = -1;
        if id.is_null() {
            if method.ends_with("/list_changed") {
                self.changes.insert(method.to_owned());
            }
            return;
        }
        self.tell(match method {
            "ping" => json!({ "id": id, "result": {} }),
            "roots/list" => json!({ "id": id, "result": { "roots": [] } }),
            "elicitation/create" => json!({ "id": id, "result": { "action": "decline" } }),
            "sampling/createMessage" => json!({ "id": id, "error": { "code": USER_REJECTED, "message": "Declined" } }),
            _ => json!({ "id": id, "error": { "code": METHOD_NOT_FOUND, "message": "Method not found" } }),
        });
    }
}
