//! The power that says how a server is reached. It holds each setting as it is written, without its secrets.

use std::collections::BTreeMap;

use declarant::Power;
use declarant::meanings::Level;
use serde_json::{Map, Value, json};

use super::client::Client;
use super::entry::{Entry, Settings, Target};
use super::masking::Mask;
use crate::secrets::Secrets;

const COMMAND: &str = "server:command";
const ADDRESS: &str = "server:address";
const DIGEST: &str = "digest of what is hidden";
/// Why an approval by an earlier release no longer holds.
pub(super) const OUTDATED: &str = "it was approved before values were pinned and secrets were kept out of the lock";

/// Whether a power of the lock is one of these.
pub(super) fn is_pin(power: &Power) -> bool {
    [COMMAND, ADDRESS].contains(&power.key())
}

/// How a server is reached. `in_file` are the variables of its `envFile`.
pub(super) fn pin(name: &str, entry: &Entry, in_file: &Settings, client: Client) -> Result<Power, String> {
    let mut known = Secrets::default();
    for (name, value) in in_file.iter().chain(entry.target.settings()) {
        known.add_setting(name, value.as_deref().unwrap_or_default());
    }
    let mut mask = Mask::knowing(known);
    let mut details: Vec<(String, Value)> = Vec::new();
    let mut add = |name: &str, value: Value| details.push((name.to_owned(), value));

    let (key, mut sentence) = match &entry.target {
        Target::Program(program) => {
            let (command, args) = (mask.text(&program.command), mask.arguments(&program.args));
            add("command", json!(command));
            add("args", json!(args));
            add("cwd", json!(program.cwd.as_ref().map(|cwd| mask.text(cwd))));
            add("env", masked(&program.env, &mut mask, client));
            add("envFile", json!(program.env_file.as_ref().map(|file| mask.text(file))));
            add("in envFile", masked(in_file, &mut mask, client));
            (COMMAND, format!("runs {}", [vec![command], args].concat().join(" ")))
        }
        Target::Remote(remote) => {
            let url = mask.text(&remote.url);
            add("url", json!(url));
            add("headers", masked(&remote.headers, &mut mask, client));
            (ADDRESS, format!("is reached at {url}"))
        }
    };
    let forwarded = entry.forwarded.iter().map(|one| format!("{}: {}${}", one.name, one.prefix, one.variable));
    add("forwarded", forwarded.map(|line| mask.text(&line)).collect());
    // A client that does not know the setting starts the server all the same.
    if entry.is_disabled {
        add("disabled", true.into());
        sentence += ", but is disabled";
    }
    for (name, value) in &entry.other_settings {
        add(&format!("setting {name}"), mask.value(name, value));
    }
    add(DIGEST, mask.into_digest(name)?.into());

    // An empty list of allowed tools is not the same as none.
    let is_unset = |name: &str, value: &Value| {
        value.is_null() || (!name.starts_with("setting ") && [json!([]), json!({})].contains(value))
    };
    details.retain(|(name, value)| !is_unset(name, value));
    Ok(power(key, &sentence, details))
}

/// What to report in place of a pin that an earlier release wrote, if it lacks values or holds secrets.
pub(super) fn outdated(approved: &Power) -> Option<Power> {
    if approved.details().any(|(name, _)| name == DIGEST) {
        return None;
    }
    let mut mask = Mask::default();
    let mut is_outdated = false;
    let mut details = BTreeMap::new();
    for (name, value) in approved.details() {
        let masked = match (name, serde_json::from_value::<Vec<String>>(value.clone())) {
            ("args", Ok(arguments)) => mask.arguments(&arguments).into(),
            ("command" | "cwd" | "envFile" | "url", _) => mask.value("", value),
            // These were digests that anyone could test guesses against.
            _ if value.as_str().is_some_and(|text| text.starts_with("sha256:")) => mask.value("", value),
            _ => value.clone(),
        };
        let has_only_names = matches!(name, "env" | "headers") && value.is_array();
        is_outdated |= has_only_names || masked != *value;
        details.insert(name.to_owned(), masked);
    }
    details.insert("why it asks".to_owned(), OUTDATED.into());
    let sentence = if approved.key() == COMMAND { "runs a program" } else { "is reached at an address" };
    is_outdated.then(|| power(approved.key(), sentence, details))
}

fn masked(settings: &Settings, mask: &mut Mask, client: Client) -> Value {
    let mut masked = Map::new();
    for (name, value) in settings {
        masked.insert(name.clone(), value.as_ref().map(|value| mask.setting(name, value, client)).into());
    }
    masked.into()
}

fn power(key: &str, sentence: &str, details: impl IntoIterator<Item = (String, Value)>) -> Power {
    // A command runs with the owner's rights.
    let level = if key == COMMAND { Level::High } else { Level::Normal };
    let launch = Power::new(key, sentence).pinned().with_level(level);
    details.into_iter().fold(launch, |power, (name, value)| power.with_detail(&name, value))
}
