//! `x-host-version`: where a manifest says which host it needs, and the newest host that the schema describes.

use serde::{Deserialize, Serialize};

use super::ShapeError;
use crate::document::Node;
use crate::text::{did_you_mean, quoted};

const SETTINGS: [&str; 2] = ["at", "newest"];

/// What tells a manifest that was written for a later release of its host.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct HostVersion {
    /// The JSON Pointer of the version, or the range of versions, that a manifest needs.
    at: String,
    /// The newest version that the schema describes. `2.4` stands for every `2.4.x`.
    pub(crate) newest: String,
}

impl HostVersion {
    pub(crate) fn of_schema(root: Node<'_>) -> Result<Option<Self>, ShapeError> {
        let Some(settings) = root.get("x-host-version") else { return Ok(None) };
        if let Some((name, value)) = settings.entries().find(|(name, _)| !SETTINGS.contains(name)) {
            let message = format!("unknown setting {}{}", quoted(name), did_you_mean(name, SETTINGS));
            return Err(ShapeError::at(value, message));
        }
        let (Some(at), Some(newest)) = (settings.get("at"), settings.get("newest")) else {
            return Err(ShapeError::at(settings, "expected an object with `at` and `newest`"));
        };
        if !at.text().starts_with('/') {
            return Err(ShapeError::at(at, "expected a JSON Pointer, such as `/engines/host`"));
        }
        if !newest.text().split('.').all(|part| part.parse::<u64>().is_ok()) {
            return Err(ShapeError::at(newest, "expected a version in a string, such as \"2\" or \"2.4\""));
        }
        Ok(Some(Self { at: at.text().to_owned(), newest: newest.text().to_owned() }))
    }

    /// The version or range in a manifest, if it admits only hosts that are newer than the schema.
    pub(crate) fn newer_in(&self, manifest: Node<'_>) -> Option<String> {
        let written = manifest.at(&self.at)?;
        let range = written.as_str().map(str::to_owned).or_else(|| Some(written.as_f64()?.to_string()))?;
        let newest = numbers(&self.newest);
        let is_newer = |alternative: &str| {
            let mut least = least_version(alternative);
            least.truncate(newest.len());
            least > newest
        };
        range.split("||").all(is_newer).then_some(range)
    }
}

/// The first version in a range such as `^2.1` or `>=2.1, <3`. It is empty if that is an upper bound.
fn least_version(range: &str) -> Vec<u64> {
    match range.find(|character: char| character.is_ascii_digit() || character == '<') {
        Some(start) => numbers(&range[start..]),
        None => Vec::new(),
    }
}

/// The numbers of the version that begins a text.
fn numbers(text: &str) -> Vec<u64> {
    let end = text.find(|character: char| !character.is_ascii_digit() && character != '.').unwrap_or(text.len());
    text[..end].split('.').map_while(|part| part.parse().ok()).collect()
}
