//! One line of a `.gitignore`. The crate `ignore` reads braces and `[[:digit:]]` otherwise than git does, and would
//! hide files that git tracks. `gix-ignore` agrees with git, but each `**/` in a line doubles its time, and the
//! line may come from an extension's author.

use std::ops::RangeInclusive;

pub(super) struct IgnoreLine {
    steps: Vec<Wild<Name>>,
    /// A line that starts with `!` brings back what an earlier one hid.
    pub(super) hides: bool,
    only_folders: bool,
}

/// `*` among the bytes of a name, or `**` among the names of a path.
#[derive(Clone, PartialEq)]
enum Wild<T> {
    AnyRun,
    One(T),
}

type Name = Vec<Wild<ByteTest>>;

#[derive(Clone, PartialEq)]
enum ByteTest {
    Any,
    Is(u8),
    Class { ranges: Vec<RangeInclusive<u8>>, is_negated: bool },
}

impl IgnoreLine {
    /// `None` for a comment, a blank line, or a malformed pattern, which matches nothing.
    pub(super) fn parse(line: &[u8]) -> Option<Self> {
        if line.starts_with(b"#") {
            return None;
        }
        let line = without_trailing_spaces(line);
        let (line, hides) = line.strip_prefix(b"!").map_or((line, true), |rest| (rest, false));
        let (line, only_folders) = line.strip_suffix(b"/").map_or((line, false), |rest| (rest, true));
        if line.is_empty() {
            return None;
        }

        let tokens = tokens(line.strip_prefix(b"/").unwrap_or(line))?;
        let mut steps = Vec::new();
        if !line.contains(&b'/') {
            steps.push(Wild::AnyRun);
        }
        for name in tokens.split(|token| *token == Wild::One(ByteTest::Is(b'/'))) {
            let is_double_star = name.len() >= 2 && name.iter().all(|token| *token == Wild::AnyRun);
            steps.push(if is_double_star { Wild::AnyRun } else { Wild::One(name.to_vec()) });
        }
        // `a/**` is what is in the folder, without the folder itself.
        if steps.last() == Some(&Wild::AnyRun) {
            steps.push(Wild::One(vec![Wild::AnyRun]));
        }
        Some(Self { steps, hides, only_folders })
    }

    /// The names lead from the folder of the `.gitignore` to the file.
    pub(super) fn matches(&self, names: &[&[u8]], is_folder: bool) -> bool {
        let name_matches = |pattern: &Name, name: &&[u8]| wild_match(pattern, name, ByteTest::passes);
        (is_folder || !self.only_folders) && wild_match(&self.steps, names, name_matches)
    }
}

impl ByteTest {
    fn passes(&self, byte: &u8) -> bool {
        match self {
            Self::Any => true,
            Self::Is(wanted) => byte == wanted,
            Self::Class { ranges, is_negated } => ranges.iter().any(|range| range.contains(byte)) != *is_negated,
        }
    }
}

/// Only the last run is ever retried, so no pattern takes more than quadratic time.
fn wild_match<P, T>(pattern: &[Wild<P>], items: &[T], passes: impl Fn(&P, &T) -> bool) -> bool {
    let (mut in_pattern, mut in_items) = (0, 0);
    let mut last_run = None;
    while let Some(item) = items.get(in_items) {
        match (pattern.get(in_pattern), last_run) {
            (Some(Wild::AnyRun), _) => {
                in_pattern += 1;
                last_run = Some((in_pattern, in_items));
            }
            (Some(Wild::One(test)), _) if passes(test, item) => {
                in_pattern += 1;
                in_items += 1;
            }
            (_, Some((after_run, run_end))) => {
                (in_pattern, in_items) = (after_run, run_end + 1);
                last_run = Some((in_pattern, in_items));
            }
            (_, None) => return false,
        }
    }
    pattern[in_pattern..].iter().all(|rest| matches!(rest, Wild::AnyRun))
}

fn without_trailing_spaces(line: &[u8]) -> &[u8] {
    let mut end = 0;
    let mut is_escaped = false;
    for (position, &byte) in line.iter().enumerate() {
        if byte != b' ' || is_escaped {
            end = position + 1;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    &line[..end]
}

fn tokens(mut rest: &[u8]) -> Option<Vec<Wild<ByteTest>>> {
    let mut tokens = Vec::new();
    while let Some(&byte) = rest.split_off_first() {
        tokens.push(match byte {
            b'*' => Wild::AnyRun,
            b'?' => Wild::One(ByteTest::Any),
            b'[' => Wild::One(class(&mut rest)?),
            b'\\' => Wild::One(ByteTest::Is(*rest.split_off_first()?)),
            _ => Wild::One(ByteTest::Is(byte)),
        });
    }
    Some(tokens)
}

/// Reads from just after `[` to just after `]`.
fn class(rest: &mut &[u8]) -> Option<ByteTest> {
    let is_negated = matches!(rest.first(), Some(b'!' | b'^'));
    if is_negated {
        rest.split_off_first();
    }
    let mut ranges = Vec::new();
    loop {
        if !ranges.is_empty() && rest.first() == Some(&b']') {
            rest.split_off_first();
            return Some(ByteTest::Class { ranges, is_negated });
        }
        if let Some(name) = take_class_name(rest) {
            let is_member = named_class(name)?;
            ranges.extend((0..=127).filter(is_member).map(|byte| byte..=byte));
            continue;
        }
        let first = class_byte(rest)?;
        ranges.push(first..=first);
        if matches!(rest, [b'-', last, ..] if *last != b']') {
            rest.split_off_first();
            ranges.push(first..=class_byte(rest)?);
        }
    }
}

fn class_byte(rest: &mut &[u8]) -> Option<u8> {
    match *rest.split_off_first()? {
        b'\\' => rest.split_off_first().copied(),
        byte => Some(byte),
    }
}

/// The `digit` of `[:digit:]`, if such a name comes next.
fn take_class_name<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let inside = rest.strip_prefix(b"[:")?;
    let end = inside.iter().position(|&byte| byte == b']')?;
    let name = inside[..end].strip_suffix(b":")?;
    *rest = &inside[end + 1..];
    Some(name)
}

fn named_class(name: &[u8]) -> Option<fn(&u8) -> bool> {
    Some(match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| b" \t".contains(byte),
        b"cntrl" => u8::is_ascii_control,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| (b' '..=b'~').contains(byte),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |byte| b" \t\r\n".contains(byte),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    })
}
