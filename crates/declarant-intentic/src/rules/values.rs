//! Rules about one value.

use declarant::Node;
use declarant::text::{did_you_mean, quoted};
use declarant_route::Route;

type Verdict = Result<(), String>;

pub(super) fn of_text(rule: impl Fn(&str) -> Verdict) -> impl Fn(Node<'_>) -> Verdict {
    move |node| node.as_str().map_or(Ok(()), &rule)
}

pub(super) fn no_parent_segment(path: &str) -> Verdict {
    if path.split('/').any(|part| part == "..") {
        return Err(format!("{} has a `..` part, which could lead out of the folder", quoted(path)));
    }
    Ok(())
}

pub(super) fn workspace_path(path: &str) -> Verdict {
    if path.starts_with('/') {
        return Err(format!("{} must be relative to the workspace: drop the leading `/`", quoted(path)));
    }
    no_parent_segment(path)
}

pub(super) fn route_permission(entry: &str) -> Verdict {
    Route::validate(entry).map_err(|problem| format!("{} is no route permission: {problem}", quoted(entry)))
}

pub(super) fn regex(pattern: &str) -> Verdict {
    // Every such field has a length limit, which refuses this anyway.
    const LONGEST_COMPILED: usize = 2000;
    if pattern.len() > LONGEST_COMPILED {
        return Ok(());
    }
    // The optimiser unrolls nested repeats, which would let a short pattern fill the memory.
    let flags = regress::Flags { unicode: true, no_opt: true, ..regress::Flags::default() };
    regress::Regex::with_flags(pattern, flags)
        .map(drop)
        .map_err(|problem| format!("this is no ECMAScript regular expression under the `u` flag: {problem}"))
}

pub(super) fn public_path(path: &str) -> Verdict {
    const MOST_PARTS: usize = 8;
    const LONGEST_PART: usize = 64;
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    let is_name = |part: &str| {
        part.len() <= LONGEST_PART
            && part.bytes().next().is_some_and(is_plain)
            && part.bytes().all(|byte| is_plain(byte) || b"._-".contains(&byte))
    };
    match path.split('/').find(|&part| part != "*" && !is_name(part)) {
        Some("") => Err("a public path has no empty part, so no `/` at either end".to_owned()),
        Some(part) => Err(format!(
            "the part {} must be `*`, or up to {LONGEST_PART} lower-case letters, digits, `.`, `_` and `-` that begin with a letter or digit",
            quoted(part)
        )),
        None if path.split('/').count() > MOST_PARTS => Err(format!("a public path has at most {MOST_PARTS} parts")),
        None => Ok(()),
    }
}

pub(super) fn absolute_url(text: &str) -> Verdict {
    url::Url::parse(text.trim_matches(is_blank))
        .map(drop)
        .map_err(|problem| format!("{} is no absolute URL, such as `https://example.com/`: {problem}", quoted(text)))
}

pub(super) fn grant_type(form: Node<'_>) -> Verdict {
    const GRANTS: [&str; 2] = ["refresh_token", "client_credentials"];
    match form.get("grant_type").and_then(Node::as_str) {
        Some(grant) if GRANTS.contains(&grant) => Ok(()),
        grant => Err(format!(
            "the form needs a `grant_type` of `refresh_token` or `client_credentials`{}",
            did_you_mean(grant.unwrap_or_default(), GRANTS)
        )),
    }
}

/// ECMAScript's blanks, which differ from Unicode's in two characters.
pub(crate) fn is_blank(character: char) -> bool {
    character == '\u{feff}' || (character.is_whitespace() && character != '\u{85}')
}
