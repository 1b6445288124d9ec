//! Rules about one value.

use declarant::Node;
use declarant::text::quoted;

type Verdict = Result<(), String>;

pub(super) fn of_text(rule: impl Fn(&str) -> Verdict) -> impl Fn(Node<'_>) -> Verdict {
    move |node| node.as_str().map_or(Ok(()), &rule)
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
        .map_err(|problem| format!("this is not an ECMAScript regular expression under the `u` flag: {problem}"))
}

pub(super) fn absolute_url(text: &str) -> Verdict {
    url::Url::parse(text.trim_matches(is_blank)).map(drop).map_err(|problem| {
        format!("{} is not an absolute URL, such as `https://example.com/`: {problem}", quoted(text))
    })
}

/// ECMAScript's blanks, which differ from Unicode's in two characters.
pub(crate) fn is_blank(character: char) -> bool {
    character == '\u{feff}' || (character.is_whitespace() && character != '\u{85}')
}
