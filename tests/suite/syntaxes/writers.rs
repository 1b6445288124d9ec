//! Writes one value in each syntax, in styles chosen at random. Nothing here is shared with the readers.

use declarant::Syntax;
use fastrand::Rng;
use serde_json::{Map, Value};

pub fn write(syntax: Syntax, object: &Value, random: &mut Rng) -> String {
    match syntax {
        Syntax::Toml => toml_table(object.as_object().unwrap(), "", random),
        Syntax::Yaml => {
            format!("{}{}\n", random.choice(["", "---", "# é"]).unwrap(), yaml(object, 0, random).trim_end())
        }
        Syntax::Json => serde_json::to_string_pretty(object).unwrap(),
        _ => commented(object, syntax == Syntax::Jsonc, random),
    }
}

fn is_word(text: &str) -> bool {
    text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_lowercase()) && !["true", "null", "no"].contains(&text)
}

fn commented(value: &Value, has_trailing_commas: bool, random: &mut Rng) -> String {
    let gap = random.choice(["", " ", "\n", " /* \"é\", ] */ ", " // 😀 }\n"]).unwrap();
    let mut inner = |value| commented(value, has_trailing_commas, random);
    let (open, parts, close): (_, Vec<String>, _) = match value {
        Value::Array(items) => ('[', items.iter().map(inner).collect(), ']'),
        Value::Object(fields) => {
            ('{', fields.iter().map(|(key, value)| format!("{}:{}", Value::from(&**key), inner(value))).collect(), '}')
        }
        scalar => return format!("{gap}{scalar}{gap}"),
    };
    let comma = if has_trailing_commas && !parts.is_empty() { "," } else { "" };
    format!("{gap}{open}{}{comma}{gap}{close}", parts.join(","))
}

/// The text that follows a key's colon or an item's dash.
fn yaml(value: &Value, depth: usize, random: &mut Rng) -> String {
    let indent = "  ".repeat(depth);
    let is_block = random.u8(..4) > 0;
    match value {
        Value::Array(items) if is_block && !items.is_empty() => {
            items.iter().map(|item| format!("\n{indent}-{}", yaml(item, depth + 1, random))).collect()
        }
        Value::Object(fields) if is_block && !fields.is_empty() => fields
            .iter()
            .map(|(key, value)| format!("\n{indent}{}:{}", yaml_text(key, random), yaml(value, depth + 1, random)))
            .collect(),
        Value::String(text) if is_block && text.contains('\n') => {
            format!(" |-\n{indent}{}", text.replace('\n', &format!("\n{indent}")))
        }
        Value::String(text) => format!(" {}{}", yaml_text(text, random), random.choice(["", " # é"]).unwrap()),
        Value::Object(_) if depth == 0 => format!("\n{value}"),
        other => format!(" {other}"),
    }
}

fn yaml_text(text: &str, random: &mut Rng) -> String {
    match random.u8(..3) {
        0 if is_word(text) => text.to_owned(),
        1 if !text.contains('\n') => format!("'{}'", text.replace('\'', "''")),
        _ => Value::from(text).to_string(),
    }
}

/// A table's own lines, then its headers. `path` is empty, or ends with a dot.
fn toml_table(table: &Map<String, Value>, path: &str, random: &mut Rng) -> String {
    let (mut lines, mut sections) = (String::new(), String::new());
    for (key, value) in table {
        let key = toml_key(key, random);
        let inner = format!("{path}{key}.");
        match (value, random.u8(..3)) {
            (Value::Object(fields), 0) => sections += &format!("[{path}{key}]\n{}", toml_table(fields, &inner, random)),
            (Value::Object(fields), 1) if !fields.is_empty() => {
                for (name, value) in fields {
                    lines += &format!("{key}.{} = {}\n", toml_key(name, random), toml_inline(value, random));
                }
            }
            (Value::Array(items), 0 | 1) if !items.is_empty() && items.iter().all(Value::is_object) => {
                for item in items.iter().filter_map(Value::as_object) {
                    sections += &format!("[[{path}{key}]] # é\n{}", toml_table(item, &inner, random));
                }
            }
            _ => lines += &format!("{key} = {}\n", toml_inline(value, random)),
        }
    }
    lines + &sections
}

fn toml_key(key: &str, random: &mut Rng) -> String {
    if is_word(key) && random.bool() { key.to_owned() } else { Value::from(key).to_string() }
}

fn toml_inline(value: &Value, random: &mut Rng) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(|item| toml_inline(item, random)).collect::<Vec<_>>().join(",\n"))
        }
        Value::Object(fields) => {
            let pair =
                |(key, value): (&String, _)| format!("{} = {}", toml_key(key, random), toml_inline(value, random));
            format!("{{ {} }}", fields.iter().map(pair).collect::<Vec<_>>().join(", "))
        }
        Value::String(text) if !text.contains('\'') && random.bool() => format!("'''\n{text}'''"),
        scalar => scalar.to_string(),
    }
}
