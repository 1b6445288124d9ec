//! Where secrets stand in an argument, an address or a setting: after a name, before a host, or by their looks.

use std::cmp::Reverse;
use std::ops::Range;

use super::names::{Announced, announced_by};
use super::shapes::{is_harmless, is_hexadecimal, is_jumbled, is_path, is_plain_word, is_small_number, looks_random};

const SCHEMES: [&str; 3] = ["bearer ", "basic ", "token "];
const QUOTES: [char; 2] = ['"', '\''];

/// One secret in a text.
pub(crate) struct Found {
    pub(crate) range: Range<usize>,
    /// Whether it is a password and can be nothing more, such as a flag, a host or a command.
    #[cfg(feature = "config")]
    pub(crate) is_only_a_password: bool,
}

/// The secrets in any text, in order.
pub(crate) fn in_text(text: &str) -> Vec<Found> {
    let mut found = before_hosts(text);
    found.extend(after_names(text));
    found.extend(random_words(text).into_iter().map(Found::at));
    joined(found)
}

/// The secrets in the value of a variable, a header or a flag.
pub(crate) fn in_value(name: &str, value: &str) -> Vec<Found> {
    match announced_by(name).and_then(|announced| announced_value(announced, value, 0..value.len())) {
        Some(whole) => vec![whole],
        None => in_text(value),
    }
}

/// The secrets in a program's argument, which may be the value of the flag before it.
pub(crate) fn in_argument(previous: &str, argument: &str) -> Vec<Found> {
    if let ("-e" | "--env", Some((name, value))) = (previous, argument.split_once('=')) {
        let start = name.len() + "=".len();
        let mut found = in_value(name, value);
        for one in &mut found {
            one.range = start + one.range.start..start + one.range.end;
        }
        return found;
    }
    let is_flag = previous.starts_with('-') && previous.chars().all(is_in_name);
    if is_flag && !argument.starts_with("--") { in_value(previous, argument) } else { in_text(argument) }
}

/// Puts secrets in order, and makes one of those that overlap.
pub(crate) fn joined(mut found: Vec<Found>) -> Vec<Found> {
    found.sort_by_key(|one| (one.range.start, Reverse(one.range.end)));
    let mut joined: Vec<Found> = Vec::new();
    for next in found {
        match joined.last_mut() {
            Some(last) if next.range.end <= last.range.end => {}
            Some(last) if next.range.start < last.range.end => *last = Found::at(last.range.start..next.range.end),
            _ => joined.push(next),
        }
    }
    joined
}

impl Found {
    pub(crate) fn at(range: Range<usize>) -> Self {
        Self {
            range,
            #[cfg(feature = "config")]
            is_only_a_password: false,
        }
    }
}

/// The secret that a name announces, without a `Bearer` before it.
fn announced_value(announced: Announced, text: &str, mut range: Range<usize>) -> Option<Found> {
    range.start += length_of_scheme(&text[range.clone()]);
    let value = &text[range.clone()];
    if is_harmless(value) || (announced == Announced::Doubtful && is_small_number(value)) {
        return None;
    }
    Some(Found {
        range,
        #[cfg(feature = "config")]
        is_only_a_password: announced == Announced::Password && super::shapes::is_inert(value),
    })
}

fn length_of_scheme(value: &str) -> usize {
    let starts_value =
        |scheme: &&str| value.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme));
    SCHEMES.into_iter().find(starts_value).map_or(0, str::len)
}

/// The user and the password of each address. It may still hold variables, so it is not parsed.
fn before_hosts(text: &str) -> Vec<Found> {
    let mut logins = Vec::new();
    let mut start = 0;
    for (position, part) in text.split("://").enumerate() {
        // Go's driver for MySQL takes an address with no scheme.
        let length = if position == 0 { part.find("@tcp(") } else { length_of_login(part) };
        logins.extend(length.map(|length| start..start + length));
        start += part.len() + "://".len();
    }

    let mut found = Vec::new();
    for login in logins {
        let end_of_user = login.start + length_of_user(&text[login.clone()]);
        found.extend(announced_value(Announced::Token, text, login.start..end_of_user));
        if end_of_user < login.end {
            found.extend(announced_value(Announced::Password, text, end_of_user + ":".len()..login.end));
        }
    }
    found
}

fn length_of_login(after_scheme: &str) -> Option<usize> {
    let address = after_scheme.split(char::is_whitespace).next()?;
    let authority = address.split(['/', '\\', '?', '#']).next()?;
    // People leave a `/` or a `#` in a password unescaped. What follows the colon is then no port.
    let (_, after_colon) = authority.rsplit_once(':').unwrap_or_default();
    let is_cut_short = !is_small_number(after_colon) && !after_colon.ends_with([']', '}']);
    authority.rfind('@').or_else(|| address.rfind('@').filter(|_| is_cut_short))
}

/// The colon in `${env:USER}` does not end it.
fn length_of_user(login: &str) -> usize {
    let start = if login.starts_with("${") { login.find('}').unwrap_or_default() } else { 0 };
    login[start..].find(':').map_or(login.len(), |colon| start + colon)
}

/// The values in `--token x`, `key=x`, `"secret": "x"`, `Bearer x` and the like, and those of a query.
fn after_names(text: &str) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    let mut end_of_last_value = 0;
    for name in runs(text, is_in_name) {
        let is_in_query = text[..name.start].ends_with(['?', '&']) && text[name.end..].starts_with('=');
        let announced = announced_by(&text[name.clone()]);
        if name.start < end_of_last_value || (announced.is_none() && !is_in_query) {
            continue;
        }
        let Some(value) = value_after(text, name) else { continue };
        if announced.is_some() || !is_plain_word(&text[value.clone()]) {
            end_of_last_value = value.end;
            found.extend(announced_value(announced.unwrap_or(Announced::Doubtful), text, value));
        }
    }
    found
}

/// Where the value of a name stands, if one follows it.
fn value_after(text: &str, name: Range<usize>) -> Option<Range<usize>> {
    let (before, word, after) = (&text[..name.start], &text[name.clone()], &text[name.end..]);
    let is_flag = word.starts_with('-');
    let unquoted = after.trim_start_matches(['\\', '"', '\'']);
    let (rest, is_whole_text) = if let Some(default) = after.strip_prefix(":-").filter(|_| before.ends_with("${")) {
        (default, false)
    } else if let Some(rest) = unquoted.trim_start().strip_prefix('=').filter(|rest| !rest.starts_with('=')) {
        (rest, before.is_empty() && is_flag)
    } else if let Some(rest) = unquoted.strip_prefix(':') {
        // `registry/auth:1.2` and `//auth:8080` name no secret.
        let is_field = before.is_empty() || before.ends_with(QUOTES) || rest.starts_with(' ');
        (is_field.then_some(rest)?, before.is_empty())
    } else if is_flag || word == "Bearer" {
        (after.strip_prefix(' ').filter(|rest| !rest.starts_with("--"))?, false)
    } else {
        return None;
    };

    let rest = rest.trim_start();
    let start = text.len() - rest.len();
    if let Some(quote) = rest.chars().next().filter(|first| QUOTES.contains(first)) {
        return Some(start + 1..rest[1..].find(quote).map_or(text.len(), |length| start + 1 + length));
    }
    let is_end = |character: char| match before.chars().next_back() {
        _ if is_whole_text => false,
        Some('{') => character == '}',
        Some(';') => character == ';',
        Some('?' | '&') => character.is_whitespace() || "&\"'".contains(character),
        _ => character.is_whitespace() || ";\"'".contains(character),
    };
    let scheme = length_of_scheme(rest);
    Some(start..rest[scheme..].find(is_end).map_or(text.len(), |length| start + scheme + length))
}

fn random_words(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for word in runs(text, |character| !character.is_whitespace() && !"\"'=,;".contains(character)) {
        let letters = &text[word.clone()];
        // A made-up folder is no secret, and the owner needs to see it.
        if letters.starts_with(['/', '.', '~']) && is_path(letters) {
            continue;
        }
        let is_base64 = letters.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte));
        if is_base64 && (is_jumbled(letters) || (letters.len() >= 32 && looks_random(letters))) {
            found.push(word);
            continue;
        }
        for run in runs(letters, |character| character.is_ascii_alphanumeric() || "+-_".contains(character)) {
            let (before, piece) = (&letters[..run.start], &letters[run.clone()]);
            let is_version = is_hexadecimal(piece) && (before.ends_with("@sha256:") || before.ends_with('@'));
            if looks_random(piece) && !is_version {
                found.push(word.start + run.start..word.start + run.end);
            }
        }
    }
    found
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || "-_.".contains(character)
}

/// The longest stretches of characters that all belong.
fn runs(text: &str, belongs: impl Fn(char) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (at, character) in text.char_indices().filter(|&(_, character)| belongs(character)) {
        let end = at + character.len_utf8();
        match runs.last_mut() {
            Some(run) if run.end == at => run.end = end,
            _ => runs.push(at..end),
        }
    }
    runs
}
