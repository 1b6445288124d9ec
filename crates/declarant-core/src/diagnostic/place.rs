//! From byte offsets to lines, columns and the text to underline.

use std::ops::Range;

use crate::text::visible;

/// Bytes of the line kept on each side of the underline, and under it.
const CONTEXT: usize = 80;

/// Part of a source line, safe to print.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The line, cut around the problem when it is long. Empty when the problem has no place.
    pub text: String,
    /// The bytes of `text` to underline.
    pub underline: Range<usize>,
}

/// Counts forwards only, so that thousands of problems on one line cost one pass over it.
#[derive(Clone)]
pub(super) struct Cursor<'text> {
    source: &'text str,
    offset: usize,
    line_start: usize,
    pub(super) line: usize,
    pub(super) column: usize,
}

impl<'text> Cursor<'text> {
    pub(super) fn new(source: &'text str) -> Self {
        Self { source, offset: 0, line_start: 0, line: 1, column: 1 }
    }

    pub(super) fn advance_to(&mut self, offset: usize) {
        let bytes = self.source.as_bytes();
        let offset = self.source.floor_char_boundary(offset).max(self.offset);
        for at in memchr::memchr2_iter(b'\n', b'\r', &bytes[self.offset..offset]).map(|at| self.offset + at) {
            if bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n') {
                (self.line, self.column, self.line_start) = (self.line + 1, 1, at + 1);
            }
        }
        self.column += self.source[self.offset.max(self.line_start)..offset].chars().count();
        self.offset = offset;
    }

    pub(super) fn excerpt(&self, end: usize) -> Excerpt {
        let (source, start) = (self.source, self.offset);
        let from = source.ceil_char_boundary(start.saturating_sub(CONTEXT)).max(self.line_start);
        let window = source.floor_char_boundary(start + 2 * CONTEXT);
        let line_end = source[start..window].find(['\n', '\r']).map(|length| start + length);
        let to = line_end.unwrap_or(window);
        let end = source.floor_char_boundary(end.min(start + CONTEXT)).clamp(start, to);
        let show = |range: Range<usize>| visible(&source[range].replace('\t', "    ")).into_owned();

        let mut text = if from > self.line_start { "…".to_owned() } else { String::new() };
        text += &show(from..start);
        let underline_start = text.len();
        text += &show(start..end);
        let underline = underline_start..text.len();
        text += &show(end..to);
        if line_end.is_none() && to < source.len() {
            text.push('…');
        }
        Excerpt { text, underline }
    }
}
