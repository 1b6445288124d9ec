//! The host's own TOON writer, which quotes and escapes otherwise than the TOON specification.

use serde_json::Value;

use super::{Cell, Field, Row, Scalar};

pub(super) fn field(key: &str, field: &Field) -> String {
    match field {
        Field::Scalar(value) => format!("{key}: {}\n", scalar(value)),
        Field::Object(members) => {
            let lines = members.iter().map(|(name, value)| format!("  {name}: {}\n", scalar(value)));
            std::iter::once(format!("{key}:\n")).chain(lines).collect()
        }
        Field::Table(rows) if rows.is_empty() => format!("{key}[0]:\n"),
        Field::Table(rows) => table(key, rows),
    }
}

fn table(key: &str, rows: &[Row]) -> String {
    let mut columns = Vec::new();
    for (name, _) in rows.iter().flatten() {
        if !columns.contains(name) {
            columns.push(*name);
        }
    }
    let line = |row: &Row| {
        let cell_in =
            |column: &&str| row.iter().find(|(name, _)| name == column).map_or(quote(""), |(_, one)| cell(one));
        format!("  {}\n", columns.iter().map(cell_in).collect::<Vec<_>>().join(","))
    };
    std::iter::once(format!("{key}[{}]{{{}}}:\n", rows.len(), columns.join(","))).chain(rows.iter().map(line)).collect()
}

fn cell(cell: &Cell) -> String {
    match cell {
        Cell::Scalar(value) => scalar(value),
        Cell::List(items) => {
            quote(&format!("[{}]", items.iter().map(|item| ascii_json(item)).collect::<Vec<_>>().join(", ")))
        }
    }
}

fn scalar(value: &Scalar) -> String {
    match value {
        Scalar::Text(text) if needs_quotes(text) => quote(text),
        _ => value.to_string(),
    }
}

fn needs_quotes(text: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    matches!(text, "" | "true" | "false" | "null")
        || text.contains([',', ':', '"', '\n'])
        || text.starts_with('#')
        || text.starts_with("- ")
        || text.strip_prefix('-').unwrap_or(text).splitn(2, '.').all(is_digits)
        || text.strip_suffix('%').is_some_and(is_digits)
}

fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\\\""))
}

/// Python's `json.dumps`, which leaves only printable ASCII as it is.
fn ascii_json(text: &str) -> String {
    let spell = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    Value::from(text).to_string().encode_utf16().map(spell).collect()
}
