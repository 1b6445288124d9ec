//! What a value's own characters say about it.

const SWITCHES: [&str; 12] = ["", "0", "1", "disabled", "enabled", "false", "no", "none", "off", "on", "true", "yes"];
const FILE_ENDINGS: [&str; 12] =
    [".bat", ".cjs", ".cmd", ".exe", ".js", ".json", ".mjs", ".pem", ".ps1", ".py", ".sh", ".ts"];
const TOKEN_PREFIXES: [&str; 8] = ["AKIA", "ghp_", "github_pat_", "glpat-", "sk-", "sk_", "xoxb-", "xoxp-"];
const SHORTEST_TOKEN: usize = 12;
const LONGEST_PLAIN_WORD: usize = 15;

/// Whether it is no secret under any name: a switch, a file's place, or a variable that stands for the secret.
pub(super) fn is_harmless(value: &str) -> bool {
    SWITCHES.iter().any(|switch| value.eq_ignore_ascii_case(switch)) || is_path(value) || is_reference(value)
}

/// A setting such as `info` or `pull_requests`, or a small number.
pub(super) fn is_plain_word(value: &str) -> bool {
    let is_word = value.bytes().all(|byte| byte.is_ascii_alphabetic() || b"_-".contains(&byte));
    (is_word && value.len() <= LONGEST_PLAIN_WORD) || is_small_number(value)
}

pub(super) fn is_small_number(value: &str) -> bool {
    value.len() <= 5 && value.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it is one word to a shell, to a parser of flags and to a parser of addresses.
#[cfg(feature = "config")]
pub(super) fn is_inert(value: &str) -> bool {
    let is_ordinary = |character: char| character.is_alphanumeric() || "!%*+-.:=@^_~".contains(character);
    !value.starts_with('-') && value.chars().all(is_ordinary)
}

/// Base64 may start with a slash too, so the first folder must have a plain name.
pub(super) fn is_path(value: &str) -> bool {
    let Some((root, rest)) = value.split_once(['/', '\\']) else {
        return FILE_ENDINGS.iter().any(|ending| value.ends_with(ending));
    };
    match root {
        "" => rest.split_once('/').is_some_and(|(folder, _)| !folder.is_empty() && is_plain_word(folder)),
        "." | ".." | "~" => true,
        _ => (root.len() == 2 && root.ends_with(':')) || is_reference(root),
    }
}

/// `${NAME}` with no default, `$NAME` or `%NAME%`.
fn is_reference(value: &str) -> bool {
    if let Some(inside) = value.strip_prefix("${").and_then(|rest| rest.strip_suffix('}')) {
        return !inside.trim_end_matches(":-").contains(":-") && !inside.contains('}');
    }
    let name = value.strip_prefix('$').or_else(|| value.strip_prefix('%')?.strip_suffix('%'));
    name.is_some_and(|name| {
        name.starts_with(|first: char| first.is_ascii_uppercase())
            && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_')
    })
}

/// Whether a machine made it up, as it does a token.
pub(crate) fn looks_random(text: &str) -> bool {
    let is_unlike_a_word = |piece: &str| {
        let digits = piece.bytes().filter(u8::is_ascii_digit).count();
        digits >= 10 || (piece.len() >= 16 && digits >= 2) || piece.len() >= 32
    };
    text.len() >= SHORTEST_TOKEN
        && (TOKEN_PREFIXES.iter().any(|prefix| text.starts_with(prefix))
            || (text.len() >= 32 && is_hexadecimal(text))
            || is_jumbled(text)
            || text.split(|character: char| !character.is_ascii_alphanumeric()).any(is_unlike_a_word))
}

/// The dashes are those of a UUID.
pub(super) fn is_hexadecimal(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
}

/// Whether it goes between digits, capitals and small letters far more often than a name does.
pub(super) fn is_jumbled(text: &str) -> bool {
    let is_turn = |three: &&[u8]| {
        let (before, one, next) = (three[0], three[1], three[2]);
        (one.is_ascii_digit() && next.is_ascii_alphabetic())
            || (one.is_ascii_alphabetic() && next.is_ascii_digit())
            || (one.is_ascii_lowercase() && next.is_ascii_uppercase())
            || (before.is_ascii_uppercase() && one.is_ascii_uppercase() && next.is_ascii_lowercase())
    };
    let turns = text.as_bytes().windows(3).filter(is_turn).count();
    text.len() >= SHORTEST_TOKEN && turns >= 4 && turns * 4 >= text.len()
}
