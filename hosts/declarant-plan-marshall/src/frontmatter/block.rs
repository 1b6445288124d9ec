//! Finding the block between the fences, and its lines.

use std::ops::Range;

use declarant::Report;

pub(super) const FENCE: &str = "---";
pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// Python's `splitlines` ends a line at these, and YAML does not.
pub const DISPUTED_LINE_BREAKS: [char; 8] =
    ['\u{b}', '\u{c}', '\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2028}', '\u{2029}'];

pub(super) struct Block<'text> {
    pub(super) source: &'text str,
    /// The lines that the host reads: none is blank or a comment.
    pub(super) lines: Vec<Line<'text>>,
    /// What a YAML reader is given. It reads on past an indented `---`, where the host stops.
    pub(super) yaml: Range<usize>,
}

/// A trimmed line, or a part of one.
#[derive(Clone, Copy)]
pub(super) struct Line<'text> {
    pub(super) text: &'text str,
    pub(super) start: usize,
    /// The bytes before `text` on its line.
    pub(super) indent: usize,
}

impl<'text> Block<'text> {
    pub(super) fn find(source: &'text str) -> Result<Self, Report> {
        let absent = |message: &str| Report::of_text(source, 0..FENCE.len(), "no-frontmatter", message);
        if !source.starts_with(FENCE) {
            return Err(absent(match source.strip_prefix(BYTE_ORDER_MARK) {
                Some(rest) if rest.starts_with(FENCE) => {
                    "a byte order mark (BOM) hides the frontmatter from plan-marshall; save the file as UTF-8 without one"
                }
                _ if source.trim_start().starts_with(FENCE) => "the frontmatter's `---` must be the very first bytes",
                _ => "there is no frontmatter: the file does not start with `---`",
            }));
        }
        let body = || lines_of(source).skip(1);
        let closing =
            body().find(|line| line.text == FENCE).ok_or_else(|| absent("no `---` closes the frontmatter"))?;
        let yaml_closing = body().find(|line| line.text == FENCE && line.indent == 0).unwrap_or(closing);
        let inside = body().take_while(|line| line.start < closing.start);
        Ok(Self {
            source,
            lines: inside.filter(|line| !line.text.is_empty() && !line.text.starts_with('#')).collect(),
            yaml: body().next().unwrap_or(closing).line_start()..yaml_closing.line_start(),
        })
    }
}

impl Line<'_> {
    pub(super) fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Some bytes of this, trimmed.
    pub(super) fn part(self, range: Range<usize>) -> Self {
        let text = self.text[range.clone()].trim_start_matches(is_space);
        let skipped = range.end - text.len();
        Self { text: text.trim_end_matches(is_space), start: self.start + skipped, indent: self.indent + skipped }
    }

    /// All from a byte on, trimmed.
    pub(super) fn rest(self, from: usize) -> Self {
        self.part(from..self.text.len())
    }

    fn line_start(self) -> usize {
        self.start - self.indent
    }
}

/// Whether a file's author began it with a fence, even if blank lines, a byte order mark or UTF-16 hide it.
pub fn is_opened(bytes: &[u8]) -> bool {
    let is_padding = |byte: &u8| byte.is_ascii_whitespace() || b"\0\xef\xbb\xbf\xfe\xff".contains(byte);
    bytes.iter().filter(|byte| !is_padding(byte)).take(FENCE.len()).eq(FENCE.as_bytes())
}

/// Python's `str.isspace`.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || ('\u{1c}'..='\u{1f}').contains(&character)
}

/// Lines end at LF, CRLF or CR, as in a file that Python opens as text.
pub(super) fn lines_of(source: &str) -> impl Iterator<Item = Line<'_>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = source.get(start..).filter(|rest| !rest.is_empty())?;
        let length = rest.find(['\n', '\r']).unwrap_or(rest.len());
        let line = Line { text: &rest[..length], start, indent: 0 }.rest(0);
        start += length + if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        Some(line)
    })
}
