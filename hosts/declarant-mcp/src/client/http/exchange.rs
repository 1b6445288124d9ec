//! One HTTP request, and the messages in its response.

use std::io::Read;
use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::Sender;
use std::time::Duration;

use declarant::limits;
use serde_json::Value;
use sse_core::{SseDecoder, SseEvent};
use ureq::http::header::{ACCEPT, CONTENT_TYPE, LOCATION};
use ureq::http::{HeaderMap, HeaderValue, Method, Request, StatusCode};
use ureq::{Agent, Body};

use super::Address;
use super::refusal::{Unanswered, check_encoding};
use crate::client::messages::{self, answered_id, is_error_without_id};
use crate::client::opening::REVISION_KEY;
use crate::client::session::{Heard, METHOD_NOT_FOUND};
use crate::client::{ListError, ListErrorKind};
use crate::secrets::Secrets;

type Response = ureq::http::Response<Body>;

const SESSION_HEADER: &str = "mcp-session-id";
const REVISION_HEADER: &str = "mcp-protocol-version";
const EVENT_STREAM: &str = "text/event-stream";
const MOST_REDIRECTS: usize = 5;
/// Each answer takes a thread, so a server that floods us with requests gets no more than these.
const MOST_ANSWERS: usize = 100;
const DEFAULT_RETRY: Duration = Duration::from_secs(1);
const TIME_TO_END_SESSION: Duration = Duration::from_secs(1);

/// What the threads of one connection share.
pub(super) struct Exchanges {
    pub(super) agent: Agent,
    pub(super) address: Address,
    pub(super) secrets: Secrets,
    pub(super) heard: Sender<Heard>,
    pub(super) session_id: OnceLock<HeaderValue>,
    pub(super) revision: OnceLock<String>,
    /// In all bodies together.
    pub(super) bytes_read: AtomicUsize,
    pub(super) answers_sent: AtomicUsize,
    pub(super) is_over: AtomicBool,
}

/// How a response ended.
enum Reply {
    Answered,
    /// It ended before the answer, and cannot be resumed.
    BrokenOff,
}

impl Exchanges {
    /// Posts a request, and passes on what comes back until its answer has.
    pub(super) fn request(&self, id: u64, message: &Value) {
        match self.try_request(id, message) {
            Ok(Reply::Answered) => {}
            Ok(Reply::BrokenOff) => {
                let text = format!("the server broke off its answer to `{}`", method_of(message));
                self.pass_on(Heard::Broken(id, ListError::new(ListErrorKind::Malformed, text)));
            }
            Err(error) if error.kind == ListErrorKind::SizeLimit => self.pass_on(Heard::Failure(error)),
            Err(error) => self.pass_on(Heard::Lost(id, error)),
        }
    }

    /// Posts a message that has no answer. If the server minds, the next request shows it.
    pub(super) fn tell(&self, message: &Value) {
        let _ = self.post(message);
    }

    pub(super) fn may_answer_server(&self) -> bool {
        self.answers_sent.fetch_add(1, Ordering::Relaxed) < MOST_ANSWERS
    }

    /// Opens the stream on which a server may ask for roots, and wait for them. It need not have one.
    pub(super) fn listen_to_server(&self) {
        if let Ok(response) = self.open_stream(None)
            && is_event_stream(&response)
        {
            let _ = self.read_events(response, &mut decoder(), &mut Duration::default(), None);
        }
    }

    /// A server that is not told would keep the session until that expires.
    pub(super) fn end_session(&self) {
        self.is_over.store(true, Ordering::Relaxed);
        if self.session_id.get().is_some() {
            let _ = self.fetch(&Method::DELETE, self.session_headers(), &[]);
        }
    }

    fn try_request(&self, id: u64, message: &Value) -> Result<Reply, ListError> {
        let is_in_session = self.session_id.get().is_some();
        let response = self.post(message)?;
        if let (Some(session_id), "initialize") = (response.headers().get(SESSION_HEADER), method_of(message)) {
            self.session_id.get_or_init(|| session_id.clone());
        }
        if response.status().is_success() {
            check_encoding(response.headers(), &self.secrets)?;
        }
        if is_event_stream(&response) {
            return self.follow_stream(response, id, message);
        }

        let (status, headers) = (response.status(), response.headers().clone());
        let mut body = Vec::new();
        let outcome = self.read_body(response, |bytes| {
            body.extend_from_slice(bytes);
            Ok(false)
        });
        match outcome {
            Err(error) if error.kind != ListErrorKind::Unreachable => return Err(error),
            Err(_) if status.is_success() => return Ok(Reply::BrokenOff),
            _ => {}
        }
        if is_in_session && status == StatusCode::NOT_FOUND && !says_method_is_unknown(&body) {
            return Err(session_ended());
        }
        let is_turned_away = matches!(status, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN);
        if !is_turned_away && self.pass_on_messages(&body, Some(id))? {
            return Ok(Reply::Answered);
        }
        Err(Unanswered { method: method_of(message), status, headers: &headers, body: &body }.explain(&self.secrets))
    }

    /// Before revision 2026-07-28, a server may close the stream early, once it has given an event's id to resume from.
    fn follow_stream(&self, mut response: Response, id: u64, message: &Value) -> Result<Reply, ListError> {
        let may_resume = revision_of(message).is_none();
        let mut events = decoder();
        let mut retry = DEFAULT_RETRY;
        while !self.read_events(response, &mut events, &mut retry, Some(id))? {
            let Some(last_event) = events.last_event_id().filter(|_| may_resume).cloned() else {
                return Ok(Reply::BrokenOff);
            };
            std::thread::sleep(retry);
            if self.is_over.load(Ordering::Relaxed) {
                return Ok(Reply::BrokenOff);
            }
            events.reconnect();
            response = self.open_stream(Some(&last_event))?;
            // If the session has ended, the request that is sent again shows it.
            if !is_event_stream(&response) {
                return Ok(Reply::BrokenOff);
            }
        }
        Ok(Reply::Answered)
    }

    /// Whether the awaited answer came.
    fn read_events(
        &self,
        response: Response,
        events: &mut SseDecoder,
        retry: &mut Duration,
        awaited: Option<u64>,
    ) -> Result<bool, ListError> {
        let outcome = self.read_body(response, |mut bytes| {
            while let Some(event) = events.next(&mut bytes) {
                match event.map_err(|_| ListError::too_much())? {
                    SseEvent::Retry(milliseconds) => *retry = Duration::from_millis(milliseconds.into()),
                    SseEvent::Message(event) => {
                        if event.event == "message" && self.pass_on_messages(event.data.as_bytes(), awaited)? {
                            return Ok(true);
                        }
                    }
                }
            }
            Ok(false)
        });
        match outcome {
            // A stream that broke may be resumed like one that was closed.
            Err(error) if error.kind == ListErrorKind::Unreachable => Ok(false),
            outcome => outcome,
        }
    }

    /// Hands over a body piece by piece until `take` has enough, and says whether it had.
    fn read_body(
        &self,
        response: Response,
        mut take: impl FnMut(&[u8]) -> Result<bool, ListError>,
    ) -> Result<bool, ListError> {
        let mut body = response.into_body().into_reader();
        let mut piece = [0; 16 * 1024];
        while !self.is_over.load(Ordering::Relaxed) {
            let length = body.read(&mut piece).map_err(|error| self.address.unreachable(&error.into()))?;
            if length == 0 {
                break;
            }
            if self.bytes_read.fetch_add(length, Ordering::Relaxed) + length > limits::FILE_BYTES {
                return Err(ListError::too_much());
            }
            if take(&piece[..length])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the awaited answer was among them.
    fn pass_on_messages(&self, bytes: &[u8], awaited: Option<u64>) -> Result<bool, ListError> {
        let mut is_answered = false;
        for mut message in messages::read(bytes)? {
            // Here the response that it came in says which request an error is about.
            if is_error_without_id(&message) {
                message["id"] = awaited.into();
            }
            is_answered |= awaited.is_some() && answered_id(&message) == awaited;
            self.pass_on(Heard::Message(message));
        }
        Ok(is_answered)
    }

    fn pass_on(&self, heard: Heard) {
        // It fails only when the session is over.
        let _ = self.heard.send(heard);
    }

    fn post(&self, message: &Value) -> Result<Response, ListError> {
        let mut headers = match revision_of(message) {
            Some(revision) => {
                let mut headers = self.address.headers.clone();
                set(&mut headers, REVISION_HEADER, Some(revision));
                set(&mut headers, "mcp-method", message["method"].as_str());
                headers
            }
            None => self.session_headers(),
        };
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        headers.insert(ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
        self.fetch(&Method::POST, headers, message.to_string().as_bytes())
    }

    fn open_stream(&self, after_event: Option<&str>) -> Result<Response, ListError> {
        let mut headers = self.session_headers();
        headers.insert(ACCEPT, HeaderValue::from_static(EVENT_STREAM));
        set(&mut headers, "last-event-id", after_event);
        self.fetch(&Method::GET, headers, &[])
    }

    fn session_headers(&self) -> HeaderMap {
        let mut headers = self.address.headers.clone();
        set(&mut headers, REVISION_HEADER, self.revision.get().map(String::as_str));
        if let Some(session_id) = self.session_id.get() {
            headers.insert(SESSION_HEADER, session_id.clone());
        }
        headers
    }

    /// Follows redirects itself, since `ureq` would carry our own headers to any origin.
    fn fetch(&self, method: &Method, headers: HeaderMap, body: &[u8]) -> Result<Response, ListError> {
        let mut url = self.address.url.clone();
        for _ in 0..=MOST_REDIRECTS {
            let response = self.fetch_once(method, url.as_str(), &headers, body);
            let response = response.map_err(|error| self.address.unreachable(&error))?;
            if !matches!(response.status().as_u16(), 301 | 302 | 307 | 308) {
                return Ok(response);
            }
            url = self.address.redirect(&url, response.headers().get(LOCATION))?;
        }
        Err(ListError::new(ListErrorKind::Refused, format!("the server redirects more than {MOST_REDIRECTS} times")))
    }

    fn fetch_once(
        &self,
        method: &Method,
        url: &str,
        headers: &HeaderMap,
        body: &[u8],
    ) -> Result<Response, ureq::Error> {
        let mut request = Request::builder().method(method).uri(url).body(())?;
        request.headers_mut().clone_from(headers);
        match *method {
            Method::POST => self.agent.run(request.map(|()| body)),
            Method::DELETE => {
                self.agent.run(self.agent.configure_request(request).timeout_global(Some(TIME_TO_END_SESSION)).build())
            }
            _ => self.agent.run(request),
        }
    }
}

fn set(headers: &mut HeaderMap, name: &'static str, value: Option<&str>) {
    if let Some(value) = value.and_then(|value| HeaderValue::from_str(value).ok()) {
        headers.insert(name, value);
    }
}

fn is_event_stream(response: &Response) -> bool {
    let media_type = response.body().mime_type().unwrap_or_default();
    response.status().is_success() && media_type.trim().eq_ignore_ascii_case(EVENT_STREAM)
}

fn decoder() -> SseDecoder {
    SseDecoder::with_limit(NonZeroUsize::MAX)
}

fn method_of(message: &Value) -> &str {
    message["method"].as_str().unwrap_or_default()
}

/// Only a request of the revision without a handshake says it.
fn revision_of(message: &Value) -> Option<&str> {
    message["params"]["_meta"][REVISION_KEY].as_str()
}

/// Some servers send that with a 404, and their session goes on.
fn says_method_is_unknown(body: &[u8]) -> bool {
    messages::read(body).is_ok_and(|all| all.iter().any(|message| message["error"]["code"] == METHOD_NOT_FOUND))
}

fn session_ended() -> ListError {
    ListError::new(ListErrorKind::Ended, "the server ends each session before its lists are read")
}
