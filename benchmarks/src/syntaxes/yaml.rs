//! YAML for the benchmark: a writer of block style, and the peer's loader over `saphyr-parser`.

use saphyr_parser::{Event, Parser, ScalarStyle};
use serde_json::{Map, Value};

pub fn write(value: &Value) -> String {
    lines(value).join("\n") + "\n"
}

fn lines(value: &Value) -> Vec<String> {
    let mut all = Vec::new();
    match value {
        Value::Object(entries) if !entries.is_empty() => {
            for (key, entry) in entries {
                if is_block(entry) {
                    all.push(format!("{}:", text(key)));
                    all.extend(lines(entry).iter().map(|line| format!("  {line}")));
                } else {
                    all.push(format!("{}: {}", text(key), lines(entry).concat()));
                }
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for (position, line) in items.iter().flat_map(|item| lines(item).into_iter().enumerate()) {
                all.push(format!("{} {line}", if position == 0 { '-' } else { ' ' }));
            }
        }
        Value::String(string) => all.push(text(string)),
        _ => all.push(value.to_string()),
    }
    all
}

fn is_block(value: &Value) -> bool {
    value.as_object().is_some_and(|entries| !entries.is_empty())
        || value.as_array().is_some_and(|items| !items.is_empty())
}

/// Without quotes where no reader could take it for anything but a string.
fn text(string: &str) -> String {
    const OTHER_TYPES: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];
    let is_plain = string.starts_with(|first: char| first.is_ascii_alphabetic())
        && string.chars().all(|character| character.is_ascii_alphanumeric() || " -_./,".contains(character))
        && !string.ends_with(' ')
        && !OTHER_TYPES.contains(&string.to_ascii_lowercase().as_str());
    if is_plain { string.to_owned() } else { Value::from(string).to_string() }
}

/// The least that a loader can do, which favours the peer: it knows no anchors, tags or merge keys.
pub fn read(text: &str) -> Option<Value> {
    let mut events = Parser::new_from_str(text).map_while(Result::ok).map(|(event, _)| event);
    let first = events.find(|event| !matches!(event, Event::StreamStart | Event::DocumentStart(_)))?;
    value(first, &mut events)
}

fn value<'text>(first: Event<'text>, events: &mut impl Iterator<Item = Event<'text>>) -> Option<Value> {
    match first {
        Event::Scalar(text, ScalarStyle::Plain, ..) => Some(match &*text {
            "true" => true.into(),
            "false" => false.into(),
            "null" => Value::Null,
            digits if digits.starts_with(|first: char| first.is_ascii_digit() || first == '-') => {
                Value::Number(digits.parse().ok()?)
            }
            _ => text.into(),
        }),
        Event::Scalar(text, ..) => Some(text.into()),
        Event::SequenceStart(..) => {
            let mut items = Vec::new();
            loop {
                match events.next()? {
                    Event::SequenceEnd => return Some(items.into()),
                    item => items.push(value(item, events)?),
                }
            }
        }
        Event::MappingStart(..) => {
            let mut entries = Map::new();
            while let Event::Scalar(key, ..) = events.next()? {
                entries.insert(key.into_owned(), value(events.next()?, events)?);
            }
            Some(entries.into())
        }
        _ => None,
    }
}
