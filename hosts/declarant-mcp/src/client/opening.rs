//! Finding out which revision a server speaks: `server/discover` first, and `initialize` for older ones.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::session::{Answer, Session};
use super::{ListError, ListErrorKind};

const WITHOUT_HANDSHAKE: &str = "2026-07-28";
/// Newest first. A server that is older than we ask for answers with its own.
const WITH_HANDSHAKE: [&str; 5] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05", "2024-10-07"];
pub(super) const REVISION_KEY: &str = "io.modelcontextprotocol/protocolVersion";
const UNSUPPORTED_REVISION: i64 = -32022;
/// An older server may never answer `server/discover`. A late answer still counts, so this can be short.
const PATIENCE: Duration = Duration::from_secs(1);

/// What a server said about itself.
#[derive(Default)]
pub(super) struct Greeting {
    /// The result of `server/discover` or `initialize`; `null` if it refused both.
    pub(super) result: Value,
    /// What each request must carry, in the revision that has no handshake.
    pub(super) meta: Option<Value>,
    /// Why there is none, if it refused both.
    pub(super) refusal: Option<String>,
}

impl Session<'_> {
    pub(super) fn open(&mut self, skips_discovery: bool) -> Result<(), ListError> {
        let probe = (!skips_discovery).then(|| self.request("server/discover", json!({ "_meta": self.meta() })));
        let probed = Instant::now();
        let patience = PATIENCE.min(self.options.time_limit / 2);
        let mut has_sent_handshake = false;
        let mut probe_failure = None;
        loop {
            if !has_sent_handshake && (self.pending.is_empty() || probed.elapsed() > patience) {
                let capabilities = &self.options.capabilities;
                let params = json!({ "protocolVersion": WITH_HANDSHAKE[0], "capabilities": capabilities, "clientInfo": client() });
                self.request("initialize", params);
                has_sent_handshake = true;
            }
            match self.listen(if has_sent_handshake { "initialize" } else { "server/discover" })? {
                Some((id, answer)) if Some(id) != probe => return self.finish_handshake(answer?, probe_failure),
                Some((_, Ok(answer))) => {
                    if let Answer::Refusal(error) = &answer {
                        probe_failure = Some(format!("it refused `server/discover`: {}", self.reason(error)));
                    }
                    if let Some(result) = self.discovered(answer)? {
                        self.greeting = Greeting { result, meta: Some(self.meta()), refusal: None };
                        return Ok(());
                    }
                }
                Some((_, Err(error))) => probe_failure = Some(error.message),
                None => {}
            }
        }
    }

    /// The server's greeting, or `None` if it needs the handshake.
    fn discovered(&self, answer: Answer) -> Result<Option<Value>, ListError> {
        let offered = match &answer {
            Answer::Result(result) => result["supportedVersions"].as_array(),
            Answer::Refusal(error) if error["code"] == UNSUPPORTED_REVISION => error["data"]["supported"].as_array(),
            Answer::Refusal(_) => None,
        };
        let Some(offered) = offered else { return Ok(None) };
        if !offered.iter().any(is_known) {
            return Err(self.unknown_revisions(offered));
        }
        let has_ours = offered.iter().any(|revision| revision == WITHOUT_HANDSHAKE);
        match answer {
            Answer::Result(result) if has_ours => Ok(Some(result)),
            _ => Ok(None),
        }
    }

    fn finish_handshake(&mut self, answer: Answer, probe_failure: Option<String>) -> Result<(), ListError> {
        let result = match answer {
            Answer::Result(result) if result.is_object() => result,
            Answer::Result(_) => {
                return Err(ListError::new(ListErrorKind::Malformed, "the answer to `initialize` is not an object"));
            }
            Answer::Refusal(error) => return self.go_without_handshake(&error, probe_failure),
        };
        let revision = result.get("protocolVersion").cloned().unwrap_or(WITH_HANDSHAKE[0].into());
        if !is_known(&revision) {
            return Err(self.unknown_revisions(&[revision]));
        }
        self.transport.settle_on(revision.as_str().unwrap_or_default());
        self.tell(json!({ "method": "notifications/initialized" }));
        self.greeting = Greeting { result, meta: None, refusal: None };
        Ok(())
    }

    /// A server that refuses `initialize` may be of the later revision, and slow to be discovered.
    fn go_without_handshake(&mut self, error: &Value, probe_failure: Option<String>) -> Result<(), ListError> {
        let earlier = probe_failure.map(|failure| format!(" (before that, {failure})")).unwrap_or_default();
        let refusal = Some(format!("the server refused `initialize`: {}{earlier}", self.reason(error)));
        self.greeting = Greeting { result: Value::Null, meta: Some(self.meta()), refusal };
        while !self.pending.is_empty() {
            let heard = self.listen("server/discover").map_err(|error| self.after_refusal(error))?;
            if let Some((_, Ok(answer))) = heard
                && let Some(result) = self.discovered(answer)?
            {
                self.greeting = Greeting { result, meta: Some(self.meta()), refusal: None };
            }
        }
        Ok(())
    }

    /// Adds to a later failure that `initialize` was refused, which is most likely its cause.
    pub(super) fn after_refusal(&self, mut error: ListError) -> ListError {
        if let Some(refusal) = &self.greeting.refusal {
            error.message = format!("{refusal}, and then {}", error.message);
        }
        error
    }

    fn meta(&self) -> Value {
        json!({
            REVISION_KEY: WITHOUT_HANDSHAKE,
            "io.modelcontextprotocol/clientCapabilities": self.options.capabilities,
            "io.modelcontextprotocol/clientInfo": client(),
        })
    }

    fn unknown_revisions(&self, offered: &[Value]) -> ListError {
        let names = offered.iter().map(|name| name.as_str().map_or_else(|| name.to_string(), str::to_owned));
        let names = self.quoted(&names.collect::<Vec<_>>().join(", "));
        let oldest = WITH_HANDSHAKE[WITH_HANDSHAKE.len() - 1];
        let message =
            format!("the server speaks revision {names}, and this release knows {oldest} to {WITHOUT_HANDSHAKE}");
        ListError::new(ListErrorKind::UnknownRevision, message)
    }
}

fn is_known(revision: &Value) -> bool {
    revision.as_str().is_some_and(|revision| revision == WITHOUT_HANDSHAKE || WITH_HANDSHAKE.contains(&revision))
}

fn client() -> Value {
    json!({ "name": "declarant", "version": env!("CARGO_PKG_VERSION") })
}
