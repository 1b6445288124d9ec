//! JSON-RPC with one server, in whichever revision it speaks.

use std::sync::atomic::Ordering;
use std::time::Instant;

use declarant::text::quoted;
use declarant::{Document, Findings, Mode, Report, limits};
use serde_json::{Value, json};

use super::process::{Heard, ServerProcess};
use super::{ListError, ListErrorKind, ListOptions};
use crate::mcp::envelope::has_one_reading;

/// The last revision with a handshake. A server that is older answers with its own.
const WITH_HANDSHAKE: &str = "2025-11-25";
const WITHOUT_HANDSHAKE: &str = "2026-07-28";
const METHOD_NOT_FOUND: i64 = -32601;

pub(super) struct Session<'a> {
    server: &'a ServerProcess,
    options: &'a ListOptions,
    started: Instant,
    last_id: u64,
    /// The answer to `initialize`. A server that refused it is spoken to in the later revision.
    greeting: Answer,
    has_changed: bool,
}

/// A response's `result`, or else its `error`.
type Answer = Result<Value, Value>;

impl<'a> Session<'a> {
    pub(super) fn open(server: &'a ServerProcess, options: &'a ListOptions) -> Result<Self, ListError> {
        let mut session =
            Self { server, options, started: Instant::now(), last_id: 0, greeting: Ok(json!({})), has_changed: false };
        let greeting = json!({ "protocolVersion": WITH_HANDSHAKE, "capabilities": {}, "clientInfo": client() });
        session.greeting = session.ask("initialize", greeting)?;
        if session.greeting.is_ok() {
            server.send(&json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
        }
        Ok(session)
    }

    /// One result of `tools/list`.
    pub(super) fn page(&mut self, cursor: Option<&str>) -> Result<Value, ListError> {
        let mut params = cursor.map_or_else(|| json!({}), |cursor| json!({ "cursor": cursor }));
        if self.greeting.is_err() {
            params["_meta"] = json!({
                "io.modelcontextprotocol/protocolVersion": WITHOUT_HANDSHAKE,
                "io.modelcontextprotocol/clientCapabilities": {},
                "io.modelcontextprotocol/clientInfo": client(),
            });
        }
        let error = match self.ask("tools/list", params)? {
            Ok(page) => return Ok(page),
            Err(error) => error,
        };
        let offers_no_tools = |greeting: &Value| greeting["capabilities"].get("tools").is_none();
        let message = match &self.greeting {
            Ok(greeting) if cursor.is_none() && error["code"] == METHOD_NOT_FOUND && offers_no_tools(greeting) => {
                return Ok(json!({ "tools": [] }));
            }
            Ok(_) => format!("the server refused `tools/list`: {}", reason(&error)),
            Err(first) => {
                format!("the server refused `initialize`: {}, and `tools/list`: {}", reason(first), reason(&error))
            }
        };
        Err(ListError::new(ListErrorKind::Refused, message))
    }

    /// Whether the server has said that its tools changed, since this was last asked.
    pub(super) fn take_change_notice(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<Answer, ListError> {
        self.last_id += 1;
        self.server.send(&json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params }));
        loop {
            let document = self.next_message(method)?;
            let mut message = document.root().to_value();
            if let Some(method) = message["method"].as_str() {
                self.hear(method, &message["id"]);
            } else if !message["error"].is_null() && (message["id"] == self.last_id || message["id"].is_null()) {
                return Ok(Err(message["error"].take()));
            } else if message["id"] == self.last_id {
                has_one_reading(document.root()).map_err(malformed)?;
                return Ok(Ok(message["result"].take()));
            }
        }
    }

    /// Takes a notification, or answers a request. We offer nothing, but anybody may be pinged.
    fn hear(&mut self, method: &str, id: &Value) {
        self.has_changed |= method == "notifications/tools/list_changed";
        match method {
            _ if id.is_null() => {}
            "ping" => self.server.send(&json!({ "jsonrpc": "2.0", "id": id, "result": {} })),
            _ => {
                let error = json!({ "code": METHOD_NOT_FOUND, "message": "Method not found" });
                self.server.send(&json!({ "jsonrpc": "2.0", "id": id, "error": error }));
            }
        }
    }

    fn next_message(&self, awaited: &str) -> Result<Document, ListError> {
        let (kind, message) = loop {
            if self.options.cancel.load(Ordering::Relaxed) {
                break (ListErrorKind::Cancelled, "interrupted, and the server was ended".to_owned());
            }
            if self.started.elapsed() > self.options.time_limit {
                let limit = self.options.time_limit;
                break (ListErrorKind::TimeLimit, format!("the server had not answered `{awaited}` after {limit:?}"));
            }
            match self.server.listen() {
                Heard::Nothing => {}
                Heard::Message(line) => return parse(&line).map_err(|report| malformed(first_problem(&report))),
                Heard::End => break (ListErrorKind::Ended, format!("the server ended before it answered `{awaited}`")),
                Heard::TooMuch => {
                    break (ListErrorKind::SizeLimit, format!("the server wrote over {} MB", limits::FILE_BYTES >> 20));
                }
            }
        };
        Err(ListError::new(kind, message))
    }
}

/// Refuses a repeated key, since joining the pages would hide one of its values.
fn parse(line: &[u8]) -> Result<Document, Report> {
    let document = Document::from_json(line)?;
    let mut findings = Findings::new(&document, Mode::Lenient);
    findings.add_repeated_keys();
    let report = findings.finish();
    if report.is_valid() { Ok(document) } else { Err(report) }
}

fn first_problem(report: &Report) -> String {
    let first = report.diagnostics().first();
    first.map(|found| format!("{}, in {}", found.message, quoted(&found.excerpt.text))).unwrap_or_default()
}

fn malformed(fault: String) -> ListError {
    ListError::new(ListErrorKind::Malformed, format!("a message from the server cannot be used: {fault}"))
}

fn reason(error: &Value) -> String {
    quoted(&error["message"].as_str().map_or_else(|| error.to_string(), str::to_owned))
}

fn client() -> Value {
    json!({ "name": "declarant", "version": env!("CARGO_PKG_VERSION") })
}
