//! From the YAML parser's events to a value, by the core schema of YAML 1.2 and within limits.

use std::collections::HashMap;

use declarant::limits;
use saphyr_parser::{Event, Parser, ScalarStyle, StrInput};
use serde_json::{Map, Value};

/// How much anchors and aliases may copy, in values and bytes of text.
const MOST_COPIED: usize = 1 << 20;

/// Lines count from 1.
pub(super) enum Failure {
    Syntax { line: usize, message: String },
    TooDeep { line: usize },
    TooLarge { line: usize },
}

/// The first document of a text. Of a repeated key the last counts, and `<<` merges, as in most loaders.
pub(super) fn load(text: &str) -> Result<Value, Failure> {
    let mut loader = Loader { parser: Parser::new_from_str(text), anchors: HashMap::new(), copied: 0, line: 1 };
    let value = loader.value(0)?;
    // A fault after the value's last line shows only in the next event.
    loader.event()?;
    Ok(value.unwrap_or_default())
}

struct Loader<'text> {
    parser: Parser<'text, StrInput<'text>>,
    anchors: HashMap<usize, Value>,
    copied: usize,
    line: usize,
}

impl<'text> Loader<'text> {
    /// `None` at the end of a list, a map or the text.
    fn value(&mut self, depth: usize) -> Result<Option<Value>, Failure> {
        let (value, anchor) = match self.event()? {
            Event::StreamStart | Event::DocumentStart(_) => return self.value(depth),
            Event::SequenceStart(..) | Event::MappingStart(..) if depth >= limits::NESTING => {
                return Err(Failure::TooDeep { line: self.line });
            }
            Event::SequenceStart(anchor, _) => {
                let items = std::iter::from_fn(|| self.value(depth + 1).transpose());
                (items.collect::<Result<_, _>>()?, anchor)
            }
            Event::MappingStart(anchor, _) => (self.map(depth + 1)?, anchor),
            Event::Scalar(text, style, anchor, tag) => {
                let is_text = match tag.filter(|tag| tag.is_yaml_core_schema()) {
                    Some(tag) => tag.suffix == "str",
                    None => style != ScalarStyle::Plain,
                };
                (if is_text { text.into() } else { resolve(&text) }, anchor)
            }
            Event::Alias(anchor) => {
                let value = self.anchors.get(&anchor).cloned().unwrap_or_default();
                self.count_copy(&value, depth)?;
                return Ok(Some(value));
            }
            _ => return Ok(None),
        };
        if anchor != 0 {
            self.count_copy(&value, depth)?;
            self.anchors.insert(anchor, value.clone());
        }
        Ok(Some(value))
    }

    fn map(&mut self, depth: usize) -> Result<Value, Failure> {
        let mut map = Map::new();
        while let Some(key) = self.value(depth)? {
            let value = self.value(depth)?.unwrap_or_default();
            match (key, value) {
                (Value::String(key), Value::Array(sources)) if key == "<<" => merge(&mut map, sources),
                (Value::String(key), source @ Value::Object(_)) if key == "<<" => merge(&mut map, vec![source]),
                (Value::String(key), value) => drop(map.insert(key, value)),
                // Spelt out, keys within keys would double their escapes at each level.
                (Value::Array(_) | Value::Object(_), value) => drop(map.insert("?".to_owned(), value)),
                (key, value) => drop(map.insert(key.to_string(), value)),
            }
        }
        Ok(map.into())
    }

    fn event(&mut self) -> Result<Event<'text>, Failure> {
        match self.parser.next_event() {
            None => Ok(Event::StreamEnd),
            Some(Ok((event, span))) => {
                self.line = span.start.line();
                Ok(event)
            }
            // The scanner reads ahead through brackets, so it can reach its own limit before ours.
            Some(Err(error)) if error.info().contains("recursion limit") => {
                Err(Failure::TooDeep { line: error.marker().line() })
            }
            Some(Err(error)) => Err(Failure::Syntax { line: error.marker().line(), message: error.info().to_owned() }),
        }
    }

    fn count_copy(&mut self, value: &Value, depth: usize) -> Result<(), Failure> {
        self.copied += 1 + value.as_str().map_or(0, str::len);
        match value {
            _ if self.copied > MOST_COPIED => Err(Failure::TooLarge { line: self.line }),
            Value::Array(_) | Value::Object(_) if depth >= limits::NESTING => Err(Failure::TooDeep { line: self.line }),
            Value::Array(items) => items.iter().try_for_each(|item| self.count_copy(item, depth + 1)),
            Value::Object(map) => map.iter().try_for_each(|(key, value)| {
                self.copied += key.len();
                self.count_copy(value, depth + 1)
            }),
            _ => Ok(()),
        }
    }
}

fn merge(map: &mut Map<String, Value>, sources: Vec<Value>) {
    for source in sources {
        let Value::Object(source) = source else { continue };
        for (key, value) in source {
            map.entry(key).or_insert(value);
        }
    }
}

/// A number that JSON cannot hold exactly stays text, as on the host's side.
fn resolve(text: &str) -> Value {
    let in_radix = |prefix: &str, radix| {
        i64::from_str_radix(text.strip_prefix(prefix).filter(|digits| !digits.starts_with(['+', '-']))?, radix).ok()
    };
    let integer = || text.parse().ok().or_else(|| in_radix("0x", 16)).or_else(|| in_radix("0o", 8));
    let float = || text.parse::<f64>().ok().filter(|value| value.is_finite() && text.contains(['.', 'e', 'E']));
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        _ => integer().map(Value::from).or_else(|| float().map(Value::from)).unwrap_or_else(|| text.into()),
    }
}
