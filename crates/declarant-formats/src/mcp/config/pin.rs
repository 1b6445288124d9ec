//! The power that says how a server is reached. It holds the names of variables and headers, never their values.

use std::collections::BTreeSet;

use declarant::{Power, file_hash};
use serde_json::{Map, Value, json};

use super::entry::{Entry, Program, Remote, Settings};
use crate::mcp::client::Secrets;

const COMMAND: &str = "server:command";
const ADDRESS: &str = "server:address";

/// Whether a power of the lock is one of these.
pub(super) fn is_pin(power: &Power) -> bool {
    [COMMAND, ADDRESS].contains(&power.key())
}

pub(super) struct Pin {
    key: &'static str,
    sentence: String,
    details: Map<String, Value>,
}

impl Pin {
    pub(super) fn of_program(program: &Program, env: &Settings, secrets: &Secrets) -> Self {
        let hidden = |text: &String| secrets.hide_in(text);
        let pinned = |text: &String| Value::from(pinned_text(text, hidden(text)));
        let words: Vec<String> = [&program.command].into_iter().chain(&program.args).map(hidden).collect();
        let details = [
            ("command", pinned(&program.command)),
            ("args", program.args.iter().map(pinned).collect()),
            ("cwd", program.cwd.as_ref().map(pinned).into()),
            ("env", env.keys().cloned().collect()),
            ("envFile", program.env_file.as_ref().map(pinned).into()),
        ];
        Self::new(COMMAND, format!("runs {}", words.join(" ")), details)
    }

    pub(super) fn of_remote(remote: &Remote, secrets: &Secrets) -> Self {
        let shown = without_credentials(&secrets.hide_in(&remote.url));
        let names: BTreeSet<String> = remote.headers.keys().map(|name| name.to_ascii_lowercase()).collect();
        let sentence = format!("is reached at {shown}");
        Self::new(ADDRESS, sentence, [("url", pinned_text(&remote.url, shown).into()), ("headers", json!(names))])
    }

    /// `references` are pinned, since a new one hands the server another of the user's secrets.
    pub(super) fn into_power(mut self, entry: &Entry, references: BTreeSet<String>) -> Power {
        self.details.insert("variables".to_owned(), json!(references));
        // A client that does not know the setting starts the server all the same.
        if entry.is_disabled {
            self.details.insert("disabled".to_owned(), true.into());
            self.sentence += ", but is disabled";
        }
        for (name, value) in &entry.other_settings {
            let may_be_secret = !(value.is_boolean() || value.is_number() || value.is_null());
            let pinned = if may_be_secret { file_hash(value.to_string().as_bytes()).into() } else { value.clone() };
            self.details.insert(format!("setting {name}"), pinned);
        }

        let mut power = Power::new(self.key, &self.sentence).pinned();
        for (name, value) in self.details {
            if !value.is_null() && value != json!([]) {
                power = power.with_detail(&name, value);
            }
        }
        power
    }

    fn new(key: &'static str, sentence: String, details: impl IntoIterator<Item = (&'static str, Value)>) -> Self {
        Self { key, sentence, details: details.into_iter().map(|(name, value)| (name.to_owned(), value)).collect() }
    }
}

/// Where a part is hidden a digest follows, or that part could change unseen.
fn pinned_text(written: &str, shown: String) -> String {
    if shown == written { shown } else { format!("{shown} ({})", file_hash(written.as_bytes())) }
}

/// Hides an address's user and password, and the values in its query. It may still hold variables, so it is not parsed.
fn without_credentials(url: &str) -> String {
    let (place, query) = url.split_once('?').map_or((url, None), |(place, query)| (place, Some(query)));
    let mut shown = place.to_owned();
    if let Some((scheme, rest)) = place.split_once("://") {
        let authority = rest.split(['/', '\\', '#']).next().unwrap_or(rest);
        if let Some(end_of_user) = authority.rfind('@') {
            shown = format!("{scheme}://…{}", &rest[end_of_user..]);
        }
    }
    if let Some(query) = query {
        let hide_value = |pair: &str| pair.split_once('=').map_or("…".to_owned(), |(name, _)| format!("{name}=…"));
        shown = format!("{shown}?{}", query.split('&').map(hide_value).collect::<Vec<_>>().join("&"));
    }
    shown
}
