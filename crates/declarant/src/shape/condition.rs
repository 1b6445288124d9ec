//! When a power is held: `mode == 'probabilistic' && !nodeless`.

use serde_json::Value;

use super::template::Path;
use crate::document::Document;
use crate::text::quoted;

/// Alternatives joined by `||`, each of them tests joined by `&&`.
#[derive(Debug)]
pub struct Condition(pub Vec<Vec<Test>>);

/// `path`, `!path`, `path == literal` or `path != literal`.
#[derive(Debug)]
pub struct Test {
    /// The value that is tested.
    pub path: Path,
    /// Without one, the test is for presence.
    pub literal: Option<Value>,
    /// Whether the test is turned around.
    pub negated: bool,
}

impl Condition {
    pub(crate) fn parse(source: &str) -> Result<Self, String> {
        let all = |tests: &str| tests.split("&&").map(Test::parse).collect();
        source.split("||").map(all).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn tests(&self) -> impl Iterator<Item = &Test> {
        self.0.iter().flatten()
    }
}

impl Test {
    fn parse(source: &str) -> Result<Self, String> {
        let source = source.trim();
        let (path, literal, negated) = if let Some((path, literal)) = source.split_once("!=") {
            (path, Some(literal), true)
        } else if let Some((path, literal)) = source.split_once("==") {
            (path, Some(literal), false)
        } else {
            source.strip_prefix('!').map_or((source, None, false), |path| (path, None, true))
        };
        let literal = literal.map(|text| parse_literal(text.trim())).transpose()?;
        Ok(Self { path: Path::parse(path.trim())?, literal, negated })
    }
}

fn parse_literal(source: &str) -> Result<Value, String> {
    match source.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        Some(text) => Ok(text.into()),
        None => Document::from_json(source)
            .map(|literal| literal.root().to_value())
            .map_err(|_| format!("{} is no literal; write 'text', a number, true or false", quoted(source))),
    }
}
