//! The whole scan: hops between brackets, literals and the words `import` and `export`.
//!
//! Two questions need more than that: whether a slash opens a regex, and whether a keyword is a
//! member's name. [`lookback`] settles nearly all of them from the bytes just before. The rest go
//! to [`Context`], which follows the grammar but reads only when asked.

use std::ops::Range;

use crate::context::Context;
use crate::declaration::{self, Declaration};
use crate::imports::{Collector, Imports};
use crate::lexical::{self, Cursor, TemplateStop};
use crate::lookback;
use crate::stops::Stops;

pub(crate) fn scan(source: &str) -> Imports<'_> {
    let start = lexical::code_start(source);
    let mut skimmer = Skimmer {
        source,
        open: Vec::new(),
        closed: Vec::new(),
        last_closed: 0,
        context: Context::new(start),
        collector: Collector::new(source),
    };
    let mut stops = Stops::new(source.as_bytes(), start);
    while let Some(at) = stops.next() {
        match source.as_bytes()[at] {
            b'(' | b'[' | b'{' => skimmer.open_group(at),
            b')' | b']' | b'}' => {
                if let Some(end) = skimmer.close_group(at) {
                    stops.skip_to(end);
                }
            }
            byte => stops.skip_to(skimmer.token(byte, at)),
        }
    }
    skimmer.collector.finish()
}

struct Skimmer<'a> {
    source: &'a str,
    open: Vec<OpenGroup>,
    /// The outermost bracket pairs that `context` has not reached, which it can step over.
    closed: Vec<Range<usize>>,
    /// Where the group that closed last was opened.
    last_closed: usize,
    context: Context,
    collector: Collector<'a>,
}

struct OpenGroup {
    /// The offset of the bracket, or of the `$` of a template's hole.
    at: usize,
    closed_before: usize,
}

impl<'a> Skimmer<'a> {
    fn open_group(&mut self, at: usize) {
        self.open.push(OpenGroup {
            at,
            closed_before: self.closed.len(),
        });
    }

    /// Returns where code resumes, if the group was a template's hole.
    fn close_group(&mut self, at: usize) -> Option<usize> {
        let group = self.open.pop()?;
        if self.source.as_bytes()[group.at] == b'$' {
            return Some(self.template_text(at + 1));
        }
        self.last_closed = group.at;
        if group.at >= self.context.position() {
            self.closed.truncate(group.closed_before);
            self.closed.push(group.at..at);
        }
        None
    }

    /// Reads the token at a stop that is no bracket, and returns its end.
    fn token(&mut self, byte: u8, at: usize) -> usize {
        match byte {
            b'"' | b'\'' => lexical::string_end(self.source, at).unwrap_or_else(|end| end),
            b'`' => self.template_text(at + 1),
            b'/' => lexical::comment_end(self.source, at).unwrap_or_else(|| self.slash(at)),
            // The braces of an escape in a name are not brackets.
            b'\\' => lexical::word_end(self.source, at),
            _ => self.keyword(at).unwrap_or(at + 1),
        }
    }

    fn template_text(&mut self, at: usize) -> usize {
        let (end, stop) = lexical::template_text_end(self.source, at);
        if stop == TemplateStop::Hole {
            self.open_group(end - "${".len());
        }
        end
    }

    fn slash(&mut self, at: usize) -> usize {
        let opens_regex = lookback::opens_regex(self.source, at, self.last_closed)
            .unwrap_or_else(|| self.context_at(at).allows_regex());
        if opens_regex {
            lexical::regex_end(self.source, at)
        } else {
            at + 1
        }
    }

    /// Collects the import whose keyword has its `p` at `stop`, and returns where to resume.
    fn keyword(&mut self, stop: usize) -> Option<usize> {
        let start = stop.checked_sub("im".len())?;
        let end = start + "import".len();
        let keyword = self.source.get(start..end)?;
        if !matches!(keyword, "import" | "export")
            || self.source[..start].ends_with(lexical::is_word_character)
            || lexical::word_end(self.source, end) != end
        {
            return None;
        }
        let (declaration, resume) = self.import_after(keyword, end)?;
        let is_member = lookback::is_member(self.source, start)
            .unwrap_or_else(|| self.context_at(start).expects_member());
        if is_member {
            return None;
        }
        self.collector.add(declaration);
        Some(resume)
    }

    fn import_after(&self, keyword: &str, end: usize) -> Option<(Declaration<'a>, usize)> {
        let mut cursor = Cursor {
            source: self.source,
            at: end,
        };
        if keyword == "import"
            && let Some(call) = declaration::call(cursor)
        {
            // The call's brackets and options are skimmed like any other code.
            return Some((call, end));
        }
        // Declarations stand only at the top level. Deeper down, the word names a field or a key.
        if !self.open.is_empty() {
            return None;
        }
        Some((declaration::statement(keyword, &mut cursor)?, cursor.at))
    }

    fn context_at(&mut self, at: usize) -> &Context {
        self.context.read_to_end(&self.source[..at], &self.closed);
        self.closed.clear();
        &self.context
    }
}
