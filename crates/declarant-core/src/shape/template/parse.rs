//! The syntax of templates and of the paths in their holes.

use super::{Hole, Path, Piece, Start, Style, USUAL_SEPARATOR};
use crate::text::{did_you_mean, quoted};

/// A key with choices is checked in every combination of them.
const MOST_CHOICES: usize = 8;

const BUILT_IN_NAMES: [&str; 3] = ["$value", "$key", "$document"];

impl Path {
    /// The farthest that `../` reaches.
    pub(crate) const FARTHEST: usize = 3;

    pub(crate) fn parse(source: &str) -> Result<Self, String> {
        let below = source.trim_start_matches("../");
        let levels = (source.len() - below.len()) / "../".len();
        let mut fields: Vec<String> =
            if below == "." { Vec::new() } else { below.split('.').map(str::to_owned).collect() };
        let start = match fields.first().map(String::as_str) {
            _ if levels > Self::FARTHEST => {
                return Err(format!("`../` reaches at most {} objects out", Self::FARTHEST));
            }
            _ if fields.iter().any(String::is_empty) => return Err(format!("{} names no field", quoted(source))),
            Some("$value") if levels == 0 => Start::Value,
            Some("$key") if source == "$key" => Start::Key,
            Some("$document") if source == "$document" => Start::Document,
            Some(other) if other.starts_with('$') => {
                let hint = did_you_mean(other, BUILT_IN_NAMES);
                if levels > 0 || !hint.is_empty() || BUILT_IN_NAMES.contains(&other) {
                    return Err(format!("{} names nothing{hint}", quoted(source)));
                }
                Start::Paired
            }
            _ => Start::Object(levels),
        };
        match start {
            Start::Object(_) => {}
            Start::Paired => fields[0] = fields[0]['$'.len_utf8()..].to_owned(),
            Start::Value | Start::Key | Start::Document => drop(fields.remove(0)),
        }
        Ok(Self { source: source.to_owned(), start, fields })
    }
}

pub(super) fn pieces(source: &str) -> Result<Vec<Piece>, String> {
    let mut parser = Parser { rest: source.chars(), choices: 0 };
    match parser.pieces_until(&['}'])? {
        (pieces, None) => Ok(pieces),
        (_, Some(_)) => Err("a `}` closes nothing; write `\\}` for the character".to_owned()),
    }
}

struct Parser<'source> {
    rest: std::str::Chars<'source>,
    choices: usize,
}

impl Parser<'_> {
    fn pieces_until(&mut self, ends: &[char]) -> Result<(Vec<Piece>, Option<char>), String> {
        let mut pieces = Vec::new();
        loop {
            let (text, end) = self.text_until(|next| next == '{' || ends.contains(&next));
            if !text.is_empty() {
                pieces.push(Piece::Text(text));
            }
            match end {
                Some('{') => pieces.push(self.hole()?),
                _ => return Ok((pieces, end)),
            }
        }
    }

    fn hole(&mut self) -> Result<Piece, String> {
        let (name, end) = self.text_until(|next| "}|!?".contains(next));
        let unclosed = || format!("the hole {} is not closed", quoted(&format!("{{{name}")));
        let end = end.ok_or_else(unclosed)?;
        let path = Path::parse(&name)?;
        let style = match end {
            '?' => {
                self.choices += 1;
                if self.choices > MOST_CHOICES {
                    return Err(format!("a template holds at most {MOST_CHOICES} choices"));
                }
                let (present, Some(':')) = self.pieces_until(&[':', '}'])? else {
                    return Err(format!("the choice on {} needs a `:` between its branches", quoted(&name)));
                };
                let (absent, end) = self.pieces_until(&['}'])?;
                return end.map(|_| Piece::Choice { test: path, present, absent }).ok_or_else(unclosed);
            }
            '}' => Style::Joined(USUAL_SEPARATOR.to_owned()),
            _ => match self.text_until(|next| next == '}') {
                (_, None) => return Err(unclosed()),
                (separator, _) if end == '|' && !separator.is_empty() => Style::Joined(separator),
                (style, _) if end == '!' && style == "json" => Style::Json,
                _ => return Err(format!("write `{{{name}|separator}}` or `{{{name}!json}}`")),
            },
        };
        Ok(Piece::Hole(Hole { path, style, reserved: Vec::new() }))
    }

    fn text_until(&mut self, is_end: impl Fn(char) -> bool) -> (String, Option<char>) {
        let mut text = String::new();
        while let Some(next) = self.rest.next() {
            match next {
                '\\' => text.extend(self.rest.next()),
                end if is_end(end) => return (text, Some(end)),
                _ => text.push(next),
            }
        }
        (text, None)
    }
}
