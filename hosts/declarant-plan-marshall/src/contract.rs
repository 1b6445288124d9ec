//! The `configurable:` block: a step's parameters and their defaults.

use std::collections::HashSet;
use std::ops::Range;

use declarant::text::{did_you_mean, quoted};
use declarant::{Document, Report};

use super::frontmatter::{Frontmatter, Item, find};
use super::{Error, Scalar};

const SUBFIELDS: [&str; 3] = ["key", "default", "description"];

/// A parameter that a project may set, as `{step id}.{key}`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Param {
    /// Its name.
    pub key: String,
    /// The value that a project starts with.
    pub default: Scalar,
    /// What it decides.
    pub description: String,
}

pub(super) struct Problem {
    pub(super) code: &'static str,
    pub(super) span: Range<usize>,
    pub(super) message: String,
}

/// The parameters that a Markdown document declares, or the first failure, as the host finds it.
///
/// When it writes a first configuration, the host takes `no-frontmatter` and `no-block` for "none".
pub fn params(markdown: impl AsRef<[u8]>) -> Result<Vec<Param>, Error> {
    let frontmatter =
        Document::decode(markdown.as_ref()).and_then(Frontmatter::read).map_err(|report| Error::of(&report))?;
    let absent = || Error::new("no-block", "the frontmatter has no `configurable:` block");
    let block = &frontmatter.field("configurable").ok_or_else(absent)?.value;
    outcomes(block).collect::<Result<_, _>>().map_err(|Problem { code, span, message }| {
        Error::of(&Report::of_text(frontmatter.source(), span, code, message))
    })
}

/// The first failure of each entry.
pub(super) fn problems(block: &Item) -> impl Iterator<Item = Problem> {
    outcomes(block).filter_map(Result::err)
}

fn outcomes(block: &Item) -> impl Iterator<Item = Result<Param, Problem>> {
    let message =
        "`configurable:` has no entries that plan-marshall can read; start each on its own line with `- key:`";
    let empty = block.items().is_empty().then(|| problem("empty-block", &block.span, message));
    let mut keys = HashSet::new();
    empty.into_iter().chain(block.items().iter().map(move |entry| param(entry, &mut keys)))
}

fn param<'a>(entry: &'a Item, keys: &mut HashSet<&'a str>) -> Result<Param, Problem> {
    let subfield = |name: &str| match find(entry.entries(), name) {
        Some(found) => Ok(&found.value),
        None => problem("missing-subfield", &entry.span, format!("this parameter has no `{name}`")),
    };
    let (key, default, description) = (subfield("key")?, subfield("default")?, subfield("description")?);
    if let Some(extra) = entry.entries().iter().find(|field| !SUBFIELDS.contains(&field.key.as_str())) {
        let (name, hint) = (quoted(&extra.key), did_you_mean(&extra.key, SUBFIELDS));
        let message = format!("a parameter has `key`, `default` and `description`, and no {name}{hint}");
        return problem("extra-subfield", &extra.key_span, message);
    }
    let Some(name) = key.text() else {
        return problem("key-not-string", &key.span, "the key reads as a number, a boolean or null; quote it");
    };
    let Some(text) = description.text() else {
        let message = "the description reads as a number, a boolean or null; say what the parameter decides";
        return problem("description-not-string", &description.span, message);
    };
    if text.trim().is_empty() {
        return problem("description-empty", &description.span, "the description is empty");
    }
    if !keys.insert(name) {
        return problem("duplicate-key", &key.span, format!("an earlier parameter is also called {}", quoted(name)));
    }
    let default = default.scalar().cloned().unwrap_or(Scalar::Null);
    Ok(Param { key: name.to_owned(), default, description: text.to_owned() })
}

fn problem<T>(code: &'static str, span: &Range<usize>, message: impl Into<String>) -> Result<T, Problem> {
    Err(Problem { code, span: span.clone(), message: message.into() })
}
