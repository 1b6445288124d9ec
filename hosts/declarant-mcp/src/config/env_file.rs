//! An `envFile`, as VS Code reads it. Libraries for `.env` differ: they fill in variables, and refuse a bare space.

const QUOTES: [char; 3] = ['"', '\'', '`'];

/// Each variable with its value. A line that sets none is passed over.
pub(super) fn variables(text: &str) -> impl Iterator<Item = (String, String)> {
    let lines = text.split(['\r', '\n']).map(trimmed);
    lines.filter(|line| !line.starts_with('#')).filter_map(variable)
}

fn variable(line: &str) -> Option<(String, String)> {
    let line = line.strip_prefix("export ").unwrap_or(line);
    let separator = first_unquoted(line, &['=', ':'])?;
    let (name, rest) = (trimmed(&line[..separator]), &line[separator + 1..]);
    let written = trimmed(&rest[..first_unquoted(rest, &['#']).unwrap_or(rest.len())]);
    let inside = |quote: char| written.strip_prefix(quote)?.strip_suffix(quote);
    let value = match inside('"') {
        Some(escaped) => escaped.replace("\\n", "\n").replace("\\r", "\r"),
        None => QUOTES.into_iter().find_map(inside).unwrap_or(written).to_owned(),
    };
    (!name.is_empty()).then(|| (name.to_owned(), value))
}

fn first_unquoted(text: &str, wanted: &[char]) -> Option<usize> {
    let mut open_quote = None;
    for (at, character) in text.char_indices() {
        match open_quote {
            None if wanted.contains(&character) => return Some(at),
            None if QUOTES.contains(&character) => open_quote = Some(character),
            Some(quote) if character == quote && !text[..at].ends_with('\\') => open_quote = None,
            _ => {}
        }
    }
    None
}

/// To JavaScript, a byte order mark is a space too.
fn trimmed(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || character == '\u{feff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_read_as_the_editor_reads_them() {
        let text = "\u{feff}A=two words # why\r\n# B=1\rexport C = \"x#y\\nz\"\nD: 'a\\n'\nno value\n=1\nE=$HOME\nF=";
        let read: Vec<String> = variables(text).map(|(name, value)| format!("{name}={value}")).collect();
        assert_eq!(read, ["A=two words", "C=x#y\nz", "D=a\\n", "E=$HOME", "F="]);
    }
}
