//! The text that a pattern fixes around its named groups. It is the same in every match, so it says nothing.

use std::iter::Peekable;
use std::str::Chars;

use super::Pattern;

/// What stands between two groups, or between a group and an end of the text.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Gap {
    /// The fixed text that it starts with. Empty if the whole gap is fixed.
    pub(crate) opening: String,
    /// The fixed text that it ends in.
    pub(crate) closing: String,
    /// The group that follows; none for the last gap.
    pub(crate) next_group: Option<String>,
}

/// A pattern, as far as its fixed text goes.
#[derive(Debug)]
pub(super) enum Piece {
    Character(char),
    Start,
    End,
    /// Anything that can match in more than one way.
    Free,
    Group {
        name: Option<String>,
        branches: Vec<Vec<Piece>>,
        is_optional: bool,
    },
}

/// What one match is known to consist of.
#[derive(PartialEq)]
enum Step<'a> {
    Character(char),
    End,
    Free,
    Group(&'a str),
}

impl Pattern {
    /// The gaps around these groups, in a match in which they all took part.
    pub(crate) fn gaps(&self, groups: &[&str]) -> Vec<Gap> {
        let branches = self.outline.get_or_init(|| read_branches(&mut self.source.chars().peekable()));
        // A pattern without anchors may match anywhere in the text.
        let mut steps = vec![Step::Free];
        follow(branches, false, groups, &mut steps);
        if steps.last() != Some(&Step::End) {
            steps.push(Step::Free);
        }
        steps.retain(|step| *step != Step::End);

        let mut names = steps.iter().filter_map(|step| if let Step::Group(name) = step { Some(*name) } else { None });
        let between = steps.split(|step| matches!(step, Step::Group(_)));
        let gap = |steps: &[Step<'_>]| {
            let mut runs = steps.split(|step| *step == Step::Free).map(text_of);
            let closing = runs.next_back().unwrap_or_default();
            Gap { opening: runs.next().unwrap_or_default(), closing, next_group: names.next().map(str::to_owned) }
        };
        between.map(gap).collect()
    }
}

impl Gap {
    /// What was written in the gap beyond its fixed text.
    pub(crate) fn free_part<'a>(&self, written: &'a str) -> &'a str {
        let rest = written.strip_prefix(&self.opening).and_then(|rest| rest.strip_suffix(&self.closing));
        rest.unwrap_or(written)
    }
}

fn text_of(steps: &[Step<'_>]) -> String {
    steps
        .iter()
        .filter_map(|step| if let Step::Character(character) = step { Some(*character) } else { None })
        .collect()
}

/// A branch or an optional group is known to be taken only if one of the groups is in it.
fn follow<'a>(branches: &'a [Vec<Piece>], is_optional: bool, groups: &[&str], steps: &mut Vec<Step<'a>>) {
    let mut possible = branches.iter().filter(|branch| has_one_of(branch, groups));
    let taken = match (branches, possible.next(), possible.next()) {
        ([only], ..) if !is_optional => only,
        (_, Some(only), None) => only,
        _ => return steps.push(Step::Free),
    };
    for piece in taken {
        match piece {
            Piece::Character(character) => steps.push(Step::Character(*character)),
            Piece::Start if steps[..] == [Step::Free] => steps.clear(),
            Piece::Start => {}
            Piece::End => steps.push(Step::End),
            Piece::Free => steps.push(Step::Free),
            Piece::Group { name: Some(name), .. } if groups.contains(&name.as_str()) => steps.push(Step::Group(name)),
            Piece::Group { branches, is_optional, .. } => follow(branches, *is_optional, groups, steps),
        }
    }
}

fn has_one_of(pieces: &[Piece], groups: &[&str]) -> bool {
    pieces.iter().any(|piece| match piece {
        Piece::Group { name, branches, .. } => {
            name.as_deref().is_some_and(|name| groups.contains(&name))
                || branches.iter().any(|branch| has_one_of(branch, groups))
        }
        _ => false,
    })
}

type PatternChars<'a> = Peekable<Chars<'a>>;

/// Reads to the end of the group that is open. The pattern compiled, so it is well formed.
fn read_branches(source: &mut PatternChars<'_>) -> Vec<Vec<Piece>> {
    let (mut branches, mut branch) = (Vec::new(), Vec::new());
    while let Some(next) = source.next().filter(|next| *next != ')') {
        let piece = match next {
            '|' => {
                branches.push(std::mem::take(&mut branch));
                continue;
            }
            '^' => Piece::Start,
            '$' => Piece::End,
            '.' => Piece::Free,
            '[' => skip_past(']', source),
            '(' => read_group(source),
            '\\' => read_escape(source),
            character => Piece::Character(character),
        };
        branch.push(with_quantifier(piece, source));
    }
    branches.push(branch);
    branches
}

fn read_group(source: &mut PatternChars<'_>) -> Piece {
    let mut name = None;
    if source.next_if_eq(&'?').is_some() && source.next_if_eq(&':').is_none() {
        let is_named = source.next_if_eq(&'<').is_some() && !matches!(source.peek(), Some('=' | '!'));
        if !is_named {
            read_branches(source);
            return Piece::Free;
        }
        name = Some(source.take_while(|character| *character != '>').collect());
    }
    Piece::Group { name, branches: read_branches(source), is_optional: false }
}

fn read_escape(source: &mut PatternChars<'_>) -> Piece {
    match source.next() {
        Some(character) if character.is_ascii_punctuation() => Piece::Character(character),
        Some('k') => skip_past('>', source),
        // What follows a letter, as in `\x41`, may belong to the escape.
        _ => {
            while source.next_if(char::is_ascii_alphanumeric).is_some() {}
            Piece::Free
        }
    }
}

fn with_quantifier(piece: Piece, source: &mut PatternChars<'_>) -> Piece {
    let piece = match (source.next_if(|next| "?*+{".contains(*next)), piece) {
        (None, piece) => return piece,
        (Some('?'), Piece::Group { name, branches, .. }) => Piece::Group { name, branches, is_optional: true },
        (Some('{'), _) => skip_past('}', source),
        _ => Piece::Free,
    };
    // A lazy quantifier, or a quantifier on an escape that ends in braces.
    with_quantifier(piece, source)
}

fn skip_past(end: char, source: &mut PatternChars<'_>) -> Piece {
    while let Some(next) = source.next().filter(|next| *next != end) {
        if next == '\\' {
            source.next();
        }
    }
    Piece::Free
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each gap as `opening…closing`, with the groups between them.
    fn outline(source: &str, groups: &[&str]) -> String {
        let gap = |gap: Gap| format!("{}…{}<{}>", gap.opening, gap.closing, gap.next_group.unwrap_or_default());
        Pattern::new(source).unwrap().gaps(groups).into_iter().map(gap).collect()
    }

    #[test]
    fn only_text_that_every_match_has_is_fixed() {
        let mount = r"^--mount=(?<path>[a-z)]+)(:(?<mode>ro|rw))?\.$";
        assert_eq!(outline(mount, &["path", "mode"]), "…--mount=<path>…:<mode>….<>");
        assert_eq!(outline(mount, &["path"]), "…--mount=<path>….<>");
        assert_eq!(outline("^-(?:ro|rw)=(?<a>.)s?!$", &["a"]), "-…=<a>…!<>");
        assert_eq!(outline("^(?:in:(?<a>.)|out:(?<b>.))$", &["b"]), "…out:<b>…<>");
        assert_eq!(outline(r"ab{2}\x41c-(?<a>.)", &["a"]), "…-<a>…<>");
        assert_eq!(outline("^(,(?<a>.))+$", &["a"]), "…<>");
    }
}
