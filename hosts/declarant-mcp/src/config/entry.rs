//! One server's settings, as they are written.

use std::collections::BTreeMap;

use declarant::Node;
use declarant::text::quoted;
use serde_json::{Map, Value};

use super::client::Client;
use super::refuse_repeated_keys;

/// Most clients say `url`, Windsurf `serverUrl` and Gemini `httpUrl`.
const ADDRESS_KEYS: [&str; 3] = ["url", "serverUrl", "httpUrl"];
const PROGRAM_KEYS: [&str; 6] = ["type", "command", "args", "cwd", "env", "envFile"];
const CODEX_KEYS: [&str; 4] = ["env_vars", "http_headers", "env_http_headers", "bearer_token_env_var"];
const HTTP_TYPES: [&str; 4] = ["http", "streamable-http", "streamableHttp", "streamable_http"];

pub(super) struct Entry {
    pub(super) target: Target,
    pub(super) forwarded: Vec<Forwarded>,
    pub(super) is_disabled: bool,
    /// What only some client knows, such as `autoApprove`.
    pub(super) other_settings: Map<String, Value>,
}

pub(super) enum Target {
    Program(Program),
    Remote(Remote),
}

pub(super) struct Program {
    pub(super) command: String,
    pub(super) args: Vec<String>,
    pub(super) cwd: Option<String>,
    pub(super) env: Settings,
    pub(super) env_file: Option<String>,
}

pub(super) struct Remote {
    pub(super) url: String,
    pub(super) headers: Settings,
}

/// A variable or a header that Codex fills from its own environment.
pub(super) struct Forwarded {
    pub(super) name: String,
    /// What goes before the value.
    pub(super) prefix: &'static str,
    pub(super) variable: String,
}

/// Variables or headers by name. `None` takes an inherited variable away.
pub(super) type Settings = BTreeMap<String, Option<String>>;

impl Entry {
    pub(super) fn read(node: Node<'_>, client: Client) -> Result<Self, String> {
        if !node.is_object() {
            return Err("its settings must be an object".to_owned());
        }
        refuse_repeated_keys(node)?;
        let addresses: Vec<&str> = ADDRESS_KEYS.into_iter().filter(|key| field(node, key).is_some()).collect();
        let headers_key = if client == Client::Codex { "http_headers" } else { "headers" };
        let (target, mut known_keys) = match (text(node, "command")?, &addresses[..]) {
            (Some(command), []) => (Target::Program(Program::read(node, command)?), PROGRAM_KEYS.to_vec()),
            (None, &[key]) => (Target::Remote(Remote::read(node, key, headers_key)?), vec!["type", headers_key, key]),
            (None, []) => return Err("it has no `command` and no `url`".to_owned()),
            (Some(_), [key, ..]) => {
                return Err(format!("it has `command` and `{key}`, and clients differ in which they use"));
            }
            (None, [key, other, ..]) => {
                return Err(format!("it has `{key}` and `{other}`, and clients differ in which they use"));
            }
        };
        target.check_type(text(node, "type")?.as_deref())?;
        let mut forwarded = Vec::new();
        if client == Client::Codex {
            known_keys.extend(CODEX_KEYS);
            forwarded = Forwarded::read_all(node)?;
        }

        let is_switch = |key: &str, value: Node<'_>| matches!(key, "disabled" | "enabled") && value.as_bool().is_some();
        let others = node.entries().filter(|&(key, value)| !known_keys.contains(&key) && !is_switch(key, value));
        let switch = |key| node.get(key).and_then(Node::as_bool);
        Ok(Self {
            target,
            forwarded,
            is_disabled: switch("disabled") == Some(true) || switch("enabled") == Some(false),
            other_settings: others.map(|(key, value)| (key.to_owned(), value.to_value())).collect(),
        })
    }
}

impl Target {
    /// A program's variables, or an address's headers.
    pub(super) fn settings(&self) -> &Settings {
        match self {
            Self::Program(program) => &program.env,
            Self::Remote(remote) => &remote.headers,
        }
    }

    fn check_type(&self, written: Option<&str>) -> Result<(), String> {
        match (self, written) {
            (_, None) | (Self::Program(_), Some("stdio" | "local")) => Ok(()),
            (Self::Remote(_), Some(name)) if HTTP_TYPES.contains(&name) => Ok(()),
            (Self::Remote(_), Some("sse")) => {
                Err("the older HTTP+SSE transport is not supported; give its Streamable HTTP address".to_owned())
            }
            (Self::Program(_), Some(name)) => Err(format!("a `command` needs the type `stdio`, not {}", quoted(name))),
            (Self::Remote(_), Some(name)) => Err(format!("an address needs the type `http`, not {}", quoted(name))),
        }
    }
}

impl Program {
    fn read(node: Node<'_>, command: String) -> Result<Self, String> {
        let args = match field(node, "args") {
            None => Some(Vec::new()),
            Some(list) if list.is_list() => list.items().map(scalar).collect(),
            Some(_) => None,
        };
        Ok(Self {
            command,
            args: args.ok_or("`args` must be a list of strings")?,
            cwd: text(node, "cwd")?,
            env: settings(node, "env")?,
            env_file: text(node, "envFile")?,
        })
    }
}

impl Remote {
    fn read(node: Node<'_>, address_key: &str, headers_key: &str) -> Result<Self, String> {
        Ok(Self { url: text(node, address_key)?.unwrap_or_default(), headers: settings(node, headers_key)? })
    }
}

impl Forwarded {
    fn read_all(node: Node<'_>) -> Result<Vec<Self>, String> {
        let mut all = Vec::new();
        let misshapen = "`env_vars` must be a list of names";
        let listed = field(node, "env_vars");
        if listed.is_some_and(|list| !list.is_list()) {
            return Err(misshapen.to_owned());
        }
        for item in listed.into_iter().flat_map(Node::items) {
            let name = item.get("name").unwrap_or(item).as_str().ok_or(misshapen)?;
            all.push(Self { name: name.to_owned(), prefix: "", variable: name.to_owned() });
        }
        for (name, variable) in settings(node, "env_http_headers")? {
            all.extend(variable.map(|variable| Self { name, prefix: "", variable }));
        }
        if let Some(variable) = text(node, "bearer_token_env_var")? {
            all.push(Self { name: "Authorization".to_owned(), prefix: "Bearer ", variable });
        }
        Ok(all)
    }
}

fn field<'a>(node: Node<'a>, key: &str) -> Option<Node<'a>> {
    node.get(key).filter(|value| !value.is_null())
}

fn text(node: Node<'_>, key: &str) -> Result<Option<String>, String> {
    let Some(value) = field(node, key) else { return Ok(None) };
    let text = value.as_str().ok_or_else(|| format!("`{key}` must be a string"))?;
    Ok(Some(text.to_owned()))
}

fn settings(node: Node<'_>, key: &str) -> Result<Settings, String> {
    let Some(object) = field(node, key) else { return Ok(Settings::new()) };
    if !object.is_object() {
        return Err(format!("`{key}` must be an object"));
    }
    refuse_repeated_keys(object)?;
    let mut settings = Settings::new();
    for (name, value) in object.entries() {
        if value.is_list() || value.is_object() {
            return Err(format!("{} in `{key}` must be a string", quoted(name)));
        }
        settings.insert(name.to_owned(), scalar(value));
    }
    Ok(settings)
}

/// People write a port or a switch without quotation marks.
fn scalar(node: Node<'_>) -> Option<String> {
    match node.to_value() {
        Value::String(text) => Some(text),
        value @ (Value::Number(_) | Value::Bool(_)) => Some(value.to_string()),
        _ => None,
    }
}
