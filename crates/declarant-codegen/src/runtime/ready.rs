//! A format's Shape as it was read, so that a host's start does not read the schema.

use std::fmt::Write;

use declarant::Shape;
use declarant::internal::READY_FORM;

use crate::outputs::NOTICE;

const LINE_WIDTH: usize = 112;

/// The bytes stand in a Rust literal, which no change of line endings can harm.
pub(super) fn generate(schema: &str) -> Result<String, String> {
    let shape = Shape::from_schema(schema).map_err(|error| error.to_string())?;
    let bytes = shape.to_ready().ok_or("the published schema has keywords that are passed over")?;
    let (mut lines, mut line) = (String::new(), String::new());
    for byte in bytes {
        if line.len() >= LINE_WIDTH {
            // Writing to a string cannot fail.
            let _ = writeln!(lines, "{}\\", std::mem::take(&mut line));
        }
        match byte {
            // Rust skips the spaces that begin a continued line.
            b' ' if line.is_empty() => line.push_str("\\x20"),
            // A digit after `\0` would look like an octal escape.
            b'0'..=b'7' if line.ends_with("\\0") => line.push_str(&format!("\\x{byte:02x}")),
            0 => line.push_str("\\0"),
            _ => line.extend(byte.escape_ascii().map(char::from)),
        }
    }
    Ok(format!(
        "// {NOTICE}
//! The Shape of `schema.json`, as it was read.

const _: () = assert!(
    declarant::internal::READY_FORM == {READY_FORM},
    \"another version of Declarant wrote this; run `cargo xtask schema`\"
);

pub(super) static SHAPE: &[u8] = b\"\\
{lines}{line}\";
"
    ))
}
