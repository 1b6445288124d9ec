//! Saying why a response holds no answer.

use serde_json::Value;
use ureq::http::header::{CONTENT_ENCODING, WWW_AUTHENTICATE};
use ureq::http::{HeaderMap, StatusCode};

use crate::client::error::in_its_words;
use crate::client::{ListError, ListErrorKind};
use crate::secrets::Secrets;

/// Where JSON-RPC, OAuth and most other services put the words of an error.
const PLACES_OF_A_REASON: [&str; 5] = ["/error/message", "/error_description", "/message", "/detail", "/error"];

/// A response without the answer to `method`.
pub(super) struct Unanswered<'a> {
    pub(super) method: &'a str,
    pub(super) status: StatusCode,
    pub(super) headers: &'a HeaderMap,
    pub(super) body: &'a [u8],
}

impl Unanswered<'_> {
    pub(super) fn explain(&self, secrets: &Secrets) -> ListError {
        let (kind, advice) = match self.status.as_u16() {
            200..300 => (ListErrorKind::Malformed, "and no JSON-RPC answer; check the address"),
            401 => (ListErrorKind::Refused, "so it needs a valid `Authorization` header"),
            403 => (ListErrorKind::Refused, "so it does not allow this caller"),
            404 | 405 if self.method == "initialize" => (
                ListErrorKind::Refused,
                "so the address is wrong, or has the older HTTP+SSE transport, which is not supported",
            ),
            _ => (ListErrorKind::Refused, "and no JSON-RPC answer"),
        };
        let mut message = format!("the server replied to `{}` with HTTP {}, {advice}", self.method, self.status);

        let in_challenge = self.in_challenge("error_description").or_else(|| self.in_challenge("error"));
        let mut reasons: Vec<String> = self.reason_in_body().into_iter().chain(in_challenge).collect();
        reasons.dedup();
        for reason in reasons {
            message += &format!("; it says {}", in_its_words(&reason, secrets));
        }
        if let Some(scope) = self.in_challenge("scope") {
            message += &format!("; it asks for the scope {}", in_its_words(&scope, secrets));
        }
        ListError::new(kind, message)
    }

    fn reason_in_body(&self) -> Option<String> {
        let text = str::from_utf8(self.body).ok()?.trim();
        if self.status.is_success() || text.is_empty() || text.starts_with('<') {
            return None;
        }
        let json: Value = serde_json::from_str(text).unwrap_or_default();
        let words = PLACES_OF_A_REASON.into_iter().find_map(|pointer| json.pointer(pointer)?.as_str());
        Some(words.unwrap_or(text).to_owned())
    }

    /// A parameter of `WWW-Authenticate`.
    fn in_challenge(&self, name: &str) -> Option<String> {
        let headers = self.headers.get_all(WWW_AUTHENTICATE).into_iter().filter_map(|header| header.to_str().ok());
        let challenges = headers.flat_map(|header| http_auth::parse_challenges(header).unwrap_or_default());
        let mut parameters = challenges.flat_map(|challenge| challenge.params);
        parameters.find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.to_unescaped())
    }
}

/// Every request asks for no encoding, and a server may compress its answer all the same.
pub(super) fn check_encoding(headers: &HeaderMap, secrets: &Secrets) -> Result<(), ListError> {
    let encoding = headers.get(CONTENT_ENCODING).and_then(|encoding| encoding.to_str().ok()).unwrap_or_default();
    if encoding.is_empty() || encoding.eq_ignore_ascii_case("identity") {
        return Ok(());
    }
    let encoding = in_its_words(encoding, secrets);
    let message = format!("the server's answer has the encoding {encoding}, though it was asked for none");
    Err(ListError::new(ListErrorKind::Malformed, message))
}
