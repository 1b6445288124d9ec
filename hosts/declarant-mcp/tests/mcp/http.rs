//! Streamable HTTP, against small servers on loopback.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use declarant_mcp::{Endpoint, ListError, ListErrorKind, ListOptions};
use serde_json::{Value, json};

#[derive(Clone)]
struct Request {
    /// Such as `POST /mcp`.
    line: String,
    headers: HashMap<String, String>,
    body: Value,
}

impl Request {
    fn read(stream: &TcpStream) -> Option<Self> {
        let mut stream = BufReader::new(stream);
        let head: Vec<String> =
            stream.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let headers = head.iter().filter_map(|line| line.split_once(": "));
        let headers: HashMap<_, _> = headers.map(|(name, value)| (name.to_lowercase(), value.to_owned())).collect();
        let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
        stream.read_exact(&mut body).ok()?;
        let line = head.first()?.trim_end_matches(" HTTP/1.1").to_owned();
        Some(Self { line, headers, body: serde_json::from_slice(&body).unwrap_or_default() })
    }

    fn method(&self) -> &str {
        self.body["method"].as_str().unwrap_or(&self.line)
    }

    fn answer(&self, result: Value) -> Value {
        json!({ "jsonrpc": "2.0", "id": self.body["id"], "result": result })
    }
}

struct Server {
    url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Server {
    /// `respond` gives all that follows `HTTP/1.1 `.
    fn start(respond: impl Fn(&Request) -> String + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { url: format!("http://{}/mcp", listener.local_addr().unwrap()), requests: Arc::default() };
        let requests = Arc::clone(&server.requests);
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let Some(request) = Request::read(&stream) else { continue };
                requests.lock().unwrap().push(request.clone());
                let _ = write!(stream, "HTTP/1.1 {}", respond(&request));
            }
        });
        server
    }

    /// A server of revision 2025-06-18 with sessions, which meets `tools/list` and resumed streams so.
    fn with_sessions(list: impl Fn(&Request) -> String + Send + 'static) -> Self {
        Self::start(move |request| match request.method() {
            "initialize" => {
                let greeting =
                    request.answer(json!({ "protocolVersion": "2025-06-18", "capabilities": { "tools": {} } }));
                format!("200 OK\r\nMcp-Session-Id: s1\r\nContent-Type: application/json\r\n\r\n{greeting:#}")
            }
            _ if !request.headers.contains_key("mcp-session-id") => "400 Bad Request\r\n\r\nno session".to_owned(),
            method if method == "tools/list" || request.headers.contains_key("last-event-id") => list(request),
            "GET /mcp" => "405 Method Not Allowed\r\n\r\n".to_owned(),
            _ => "202 Accepted\r\n\r\n".to_owned(),
        })
    }

    fn list(&self) -> Result<Value, ListError> {
        self.list_with(&ListOptions::default())
    }

    fn list_with(&self, options: &ListOptions) -> Result<Value, ListError> {
        Endpoint::http(&self.url, &[("X-Key".to_owned(), "opensesame".to_owned())])?.list_tools(options)
    }

    fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().iter().filter(|request| request.line != "GET /mcp").cloned().collect()
    }
}

fn json_reply(message: &Value) -> String {
    format!("200 OK\r\nContent-Type: application/json\r\n\r\n{message}")
}

fn event_stream(events: &str) -> String {
    format!("200 OK\r\nContent-Type: text/event-stream; charset=utf-8\r\n\r\n{events}")
}

fn one_tool() -> Value {
    json!({ "tools": [{ "name": "note", "mine": 1 }] })
}

#[test]
fn a_session_is_opened_named_in_each_request_and_ended() {
    let server = Server::with_sessions(|request| json_reply(&request.answer(one_tool())));
    assert_eq!(server.list(), Ok(one_tool()));
    let requests = server.requests();
    let methods: Vec<&str> = requests.iter().map(Request::method).collect();
    assert_eq!(methods, ["server/discover", "initialize", "notifications/initialized", "tools/list", "DELETE /mcp"]);
    assert!(requests.iter().all(|request| request.headers["x-key"] == "opensesame"));
    assert!(requests[2..].iter().all(|request| request.headers["mcp-protocol-version"] == "2025-06-18"));
}

#[test]
fn a_server_without_sessions_gets_the_method_and_the_revision_as_headers() {
    let server = Server::start(|request| match request.method() {
        "server/discover" => json_reply(&request.answer(json!({ "supportedVersions": ["2026-07-28"] }))),
        _ => json_reply(&request.answer(one_tool())),
    });
    assert_eq!(server.list(), Ok(one_tool()));
    let requests = server.requests();
    let methods: Vec<&str> = requests.iter().map(|request| request.headers["mcp-method"].as_str()).collect();
    assert_eq!(methods, ["server/discover", "tools/list"]);
    assert!(requests.iter().all(|request| request.headers["mcp-protocol-version"] == "2026-07-28"));
}

#[test]
fn an_event_stream_may_have_comments_other_events_and_data_on_several_lines() {
    let server = Server::with_sessions(|request| {
        let data = format!("{:#}", request.answer(one_tool())).replace('\n', "\r\ndata:");
        let other = request.answer(json!({ "tools": [] }));
        event_stream(&format!(": hello\n\nid: 0\ndata:\n\nevent: other\ndata: {other}\n\ndata: {data}\r\n\r\n"))
    });
    assert_eq!(server.list(), Ok(one_tool()));
}

#[test]
fn a_stream_that_closes_early_is_resumed_if_it_can_be() {
    let server = Server::with_sessions(|request| match request.headers.get("last-event-id").map(String::as_str) {
        Some("e7") => {
            event_stream(&format!("data: {}\n\n", json!({ "jsonrpc": "2.0", "id": 3, "result": one_tool() })))
        }
        _ => event_stream("id: e7\nretry: 1\ndata:\n\n"),
    });
    assert_eq!(server.list(), Ok(one_tool()));
    assert_eq!(Server::with_sessions(|_| event_stream(": bye\n\n")).list().unwrap_err().kind, ListErrorKind::Malformed);
}

#[test]
fn a_broken_answer_is_asked_for_again_under_a_new_id() {
    for broken in [event_stream("id: e1\ndata:\n\n"), "200 OK\r\nContent-Length: 99\r\n\r\n{".to_owned()] {
        let server = Server::start(move |request| match (request.method(), request.body["id"].as_u64()) {
            (_, Some(1 | 3)) => broken.clone(),
            ("server/discover", _) => json_reply(&request.answer(json!({ "supportedVersions": ["2026-07-28"] }))),
            _ => json_reply(&request.answer(one_tool())),
        });
        assert_eq!(server.list(), Ok(one_tool()));
        let requests = server.requests.lock().unwrap();
        let sent: Vec<String> = requests.iter().map(|one| format!("{} {}", one.body["id"], one.method())).collect();
        assert_eq!(sent, ["1 server/discover", "2 server/discover", "3 tools/list", "4 tools/list"]);
    }
}

#[test]
fn an_ended_session_is_opened_again_but_not_for_ever() {
    let has_ended = AtomicBool::new(false);
    let once = Server::with_sessions(move |request| match has_ended.swap(true, Ordering::Relaxed) {
        false => "404 Not Found\r\n\r\n".to_owned(),
        true => json_reply(&request.answer(one_tool())),
    });
    assert_eq!(once.list(), Ok(one_tool()));
    let greetings: Vec<Request> = once.requests().into_iter().filter(|one| one.method() == "initialize").collect();
    assert!(greetings.len() == 2 && !greetings[1].headers.contains_key("mcp-session-id"));

    let always = Server::with_sessions(|_| "404 Not Found\r\n\r\n".to_owned());
    assert_eq!(always.list().unwrap_err().kind, ListErrorKind::Ended);
}

#[test]
fn a_server_that_gave_no_greeting_is_not_described() {
    let server = Server::start(|request| match request.method() {
        "server/discover" => "503 Service Unavailable\r\n\r\nbusy".to_owned(),
        "initialize" => json_reply(&json!({ "jsonrpc": "2.0", "id": request.body["id"], "error": { "code": -32022 } })),
        _ => json_reply(&request.answer(json!({ "tools": [], "prompts": [], "resourceTemplates": [] }))),
    });
    let error = Endpoint::http(&server.url, &[]).unwrap().describe(&ListOptions::default()).unwrap_err();
    assert!(error.message.contains("`busy`") && error.message.contains("instructions are not known"), "{error}");
}

#[test]
fn requests_claim_apps_and_ask_for_no_encoding() {
    let server = Server::with_sessions(|_| "200 OK\r\nContent-Encoding: br\r\n\r\n?".to_owned());
    assert!(server.list().unwrap_err().message.contains("the encoding `br`"));
    let requests = server.requests();
    assert!(requests.iter().all(|request| request.headers["accept-encoding"] == "identity"));
    let apps = &requests[1].body["params"]["capabilities"]["extensions"]["io.modelcontextprotocol/ui"];
    assert_eq!(apps["mimeTypes"], json!(["text/html;profile=mcp-app"]));
}

#[test]
fn a_forbidden_request_is_told_with_its_reason_and_scope() {
    let challenge = r#"WWW-Authenticate: Bearer error="insufficient_scope", scope="notes:read notes:list""#;
    let server = Server::start(move |_| format!("403 Forbidden\r\n{challenge}\r\n\r\nopensesame may not list"));
    let message = server.list().unwrap_err().message;
    for part in ["`${X-Key} may not list`", "`insufficient_scope`", "the scope `notes:read notes:list`"] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn a_redirect_is_followed_only_within_the_origin() {
    let moved = Server::start(|request| match (request.line.as_str(), request.method()) {
        ("POST /mcp", _) => "307 Temporary Redirect\r\nLocation: /mcp/\r\n\r\n".to_owned(),
        (_, "tools/list") => json_reply(&request.answer(one_tool())),
        _ => json_reply(&request.answer(json!({ "supportedVersions": ["2026-07-28"] }))),
    });
    assert_eq!(moved.list(), Ok(one_tool()));

    let other = Server::start(|_| "500 Unexpected\r\n\r\n".to_owned());
    let location = other.url.clone();
    let error = Server::start(move |_| format!("307 Moved\r\nLocation: {location}\r\n\r\n")).list().unwrap_err();
    assert!(error.message.contains("another origin"), "{error}");
    assert!(other.requests.lock().unwrap().is_empty());
}

#[test]
fn a_refusal_says_its_likely_cause_and_never_the_header() {
    let message = |response: &'static str| Server::start(move |_| response.to_owned()).list().unwrap_err().message;
    assert!(message("401 Unauthorized\r\n\r\nopensesame").contains("needs a valid `Authorization` header"));
    assert!(message("405 Method Not Allowed\r\n\r\n").contains("HTTP+SSE"));
    assert!(message("200 OK\r\n\r\n<html>").contains("check the address"));
    let echo = message("400 Bad\r\n\r\n{\"jsonrpc\":\"2.0\",\"id\":null,\"error\":{\"message\":\"bad opensesame\"}}");
    assert!(echo.contains("bad ${X-Key}") && !echo.contains("opensesame"), "{echo}");
}

#[test]
fn the_limits_hold() {
    let large = Server::with_sessions(|_| event_stream(&":".repeat(declarant::limits::FILE_BYTES + 1)));
    assert_eq!(large.list().unwrap_err().kind, ListErrorKind::SizeLimit);

    let mut options = ListOptions::default();
    options.time_limit = Duration::from_millis(100);
    let endless = Server::with_sessions(|_| event_stream("id: 1\nretry: 5\ndata:\n\n"));
    assert_eq!(endless.list_with(&options).unwrap_err().kind, ListErrorKind::TimeLimit);
}

#[test]
fn an_address_or_a_header_that_cannot_be_used_is_not_repeated() {
    let header = |name: &str, value: &str| [(name.to_owned(), value.to_owned())];
    for (url, headers) in [
        ("ftp://opensesame", header("A", "b")),
        ("http://127.0.0.1", header("A", "open\nsesame")),
        ("http://127.0.0.1", header("Bearer opensesame", "")),
    ] {
        assert!(!Endpoint::http(url, &headers).unwrap_err().message.contains("sesame"));
    }
}
