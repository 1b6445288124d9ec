//! Asking a server what it offers. The official Rust SDK is not used, since its types drop the keys
//! that they do not know, and those must be pinned too.

mod error;
#[cfg(feature = "http")]
mod http;
mod lists;
mod messages;
mod opening;
mod program;
mod session;
mod stdio;

use std::ffi::OsStr;
use std::fmt;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use serde_json::{Map, Value, json};

use super::secrets::Secrets;
pub use error::{ListError, ListErrorKind};
use session::Session;
use stdio::ServerProcess;

/// How a server is asked, and when to give up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListOptions {
    /// How long the server may take, from its start to the last page.
    pub time_limit: Duration,
    /// How many pages of one list to ask for at most.
    pub page_limit: u32,
    /// Set it, from another thread or a signal handler, to end the server and stop.
    pub cancel: Arc<AtomicBool>,
    /// What the client claims to support, since a server may offer more tools to one that does more.
    /// By default: roots, sampling, elicitation and MCP Apps. No such request is ever granted.
    pub capabilities: Map<String, Value>,
    /// Whether to open with `initialize` at once, as clients before revision 2026-07-28 do.
    pub skips_discovery: bool,
}

impl Default for ListOptions {
    fn default() -> Self {
        let capabilities = [
            ("roots", json!({ "listChanged": true })),
            ("sampling", json!({ "context": {}, "tools": {} })),
            ("elicitation", json!({ "form": {}, "url": {} })),
            ("extensions", json!({ "io.modelcontextprotocol/ui": { "mimeTypes": ["text/html;profile=mcp-app"] } })),
        ];
        Self {
            time_limit: Duration::from_secs(30),
            page_limit: 100,
            cancel: Arc::default(),
            capabilities: capabilities.into_iter().map(|(name, value)| (name.to_owned(), value)).collect(),
            skips_discovery: false,
        }
    }
}

/// A server to ask: a program to start, or an address.
pub struct Endpoint {
    target: Target,
    secrets: Secrets,
}

enum Target {
    Stdio(Box<Command>),
    #[cfg(feature = "http")]
    Http(Box<http::Address>),
}

/// What to ask once a session is open.
type Questions = fn(&mut Session<'_>) -> Result<Value, ListError>;

impl Endpoint {
    /// A program that speaks on its standard input and output. It has ended by the time an answer
    /// is given; on Unix, so has all of the process group that it gets.
    ///
    /// Of this process's environment it gets only what the official SDK passes on, such as `HOME` and `PATH`.
    /// Set any other variable on the command. Secrets among those and the arguments are [hidden](Self::hiding).
    pub fn stdio(command: Command) -> Self {
        let mut secrets = Secrets::default();
        for (name, value) in command.get_envs() {
            secrets.add_setting(&name.to_string_lossy(), &value.unwrap_or_default().to_string_lossy());
        }
        let words = [command.get_program()].into_iter().chain(command.get_args());
        secrets.add_words(&words.map(OsStr::to_string_lossy).collect::<Vec<_>>());
        Self { target: Target::Stdio(Box::new(program::prepared(command))), secrets }
    }

    /// A server over Streamable HTTP. The headers go only to its origin, and their values are
    /// [hidden](Self::hiding), as are secrets in the address. This fails without the Cargo feature `http`, which
    /// `declarant-formats` and the command call `mcp-http`.
    pub fn http(url: &str, headers: &[(String, String)]) -> Result<Self, ListError> {
        let mut endpoint = Self { target: Target::http(url, headers)?, secrets: Secrets::default() };
        for (name, value) in headers {
            endpoint = endpoint.hiding(name, value);
        }
        endpoint.secrets.add_words(&[url]);
        Ok(endpoint)
    }

    /// Keeps a setting's value out of every answer and error, where `${NAME}` then stands for it.
    /// In an answer, a word such as `production` stays, unless the name says that it is a secret. One of under
    /// ten letters stays even then, except where a secret would stand, as in `password=postgres`.
    #[must_use]
    pub fn hiding(mut self, name: &str, value: &str) -> Self {
        self.secrets.add(name, value);
        self
    }

    #[cfg(feature = "config")]
    pub(super) fn hiding_only(self, secrets: Secrets) -> Self {
        Self { secrets, ..self }
    }

    /// All pages of the server's tools, as one `tools/list` result. The tools are not checked, and
    /// keep their unknown keys.
    pub fn list_tools(self, options: &ListOptions) -> Result<Value, ListError> {
        self.ask(lists::tools, options)
    }

    /// All that the server tells a model: `instructions`, `tools`, `prompts` and `resourceTemplates`,
    /// in one document that [`format`](super::format) reads.
    pub fn describe(self, options: &ListOptions) -> Result<Value, ListError> {
        self.ask(lists::description, options)
    }

    fn ask(self, questions: Questions, options: &ListOptions) -> Result<Value, ListError> {
        let secrets = &self.secrets;
        let outcome = match self.target {
            Target::Stdio(mut command) => ask_program(&mut command, questions, options, secrets),
            #[cfg(feature = "http")]
            Target::Http(address) => ask_address(&address, questions, options, secrets),
        };
        outcome.map(|answer| secrets.hide_in_value(answer)).map_err(|error| error.safe_to_print(secrets))
    }
}

/// It holds secrets, so nothing of it is shown.
impl fmt::Debug for Endpoint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Endpoint").finish_non_exhaustive()
    }
}

impl Target {
    #[cfg(feature = "http")]
    fn http(url: &str, headers: &[(String, String)]) -> Result<Self, ListError> {
        Ok(Self::Http(Box::new(http::Address::new(url, headers)?)))
    }

    #[cfg(not(feature = "http"))]
    fn http(_url: &str, _headers: &[(String, String)]) -> Result<Self, ListError> {
        Err(ListError::new(ListErrorKind::Unreachable, "this program was built without the Cargo feature `mcp-http`"))
    }
}

/// Short for [`Endpoint::stdio`] and [`Endpoint::list_tools`].
pub fn list_tools(command: Command, options: &ListOptions) -> Result<Value, ListError> {
    Endpoint::stdio(command).list_tools(options)
}

/// A server may end a session at any time. The next one may offer something else, so all is asked again.
#[cfg(feature = "http")]
fn ask_address(
    address: &http::Address,
    questions: Questions,
    options: &ListOptions,
    secrets: &Secrets,
) -> Result<Value, ListError> {
    const MOST_SESSIONS: usize = 3;
    let started = Instant::now();
    let mut sessions = 0;
    loop {
        sessions += 1;
        let mut connection = http::Connection::new(address.clone(), secrets.clone(), options.time_limit)?;
        let mut session = Session::new(&mut connection, options, secrets, started);
        match session.open(options.skips_discovery).and_then(|()| questions(&mut session)) {
            Err(error) if error.kind == ListErrorKind::Ended && sessions < MOST_SESSIONS => {}
            outcome => return outcome,
        }
    }
}

/// Some older servers exit on any request before `initialize`. They are started a second time.
fn ask_program(
    command: &mut Command,
    questions: Questions,
    options: &ListOptions,
    secrets: &Secrets,
) -> Result<Value, ListError> {
    let started = Instant::now();
    let mut skips_discovery = options.skips_discovery;
    loop {
        let mut server = ServerProcess::start(command, secrets)?;
        let mut session = Session::new(&mut server, options, secrets, started);
        let outcome = match session.open(skips_discovery) {
            Err(error) if error.kind == ListErrorKind::Ended && !skips_discovery => {
                skips_discovery = true;
                continue;
            }
            opened => opened.and_then(|()| questions(&mut session)),
        };
        return outcome.map_err(|error| server.end_and_explain(error));
    }
}
