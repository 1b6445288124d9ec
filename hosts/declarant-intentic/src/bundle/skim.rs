//! The whole scan: hops between braces, literals and the words `import` and `export`.
//!
//! Two questions need more than that: whether a slash opens a regex, and whether a keyword is a
//! member's name. [`lookback`] settles nearly all of them from the bytes just before. The rest go
//! to [`Context`], which follows the grammar but reads only when asked.

use std::ops::Range;

use crate::bundle::context::Context;
use crate::bundle::declaration::{self, Declaration};
use crate::bundle::imports::{Collector, Imports};
use crate::bundle::lexical::{self, Cursor, TemplateStop};
use crate::bundle::lookback;
use crate::bundle::stops::Stops;

pub(super) fn scan(source: &str) -> Imports<'_> {
    let start = lexical::code_start(source);
    let mut skimmer = Skimmer {
        source,
        open: Vec::new(),
        closed: Vec::new(),
        plain_from: start,
        context: Context::new(start),
        collector: Collector::new(source),
    };
    let mut stops = Stops::new(source.as_bytes(), start);
    while let Some(at) = stops.next() {
        if let Some(end) = skimmer.visit(at) {
            skimmer.plain_from = end;
            stops.skip_to(end);
        }
    }
    skimmer.collector.finish()
}

struct Skimmer<'a> {
    source: &'a str,
    open: Vec<OpenGroup>,
    /// The outermost pairs of braces that `context` has not reached, which it can step over.
    closed: Vec<Range<usize>>,
    /// Where the last literal, comment, escaped name or declaration ended.
    plain_from: usize,
    context: Context,
    collector: Collector<'a>,
}

struct OpenGroup {
    /// The offset of the brace, or of the `$` of a template's hole.
    at: usize,
    closed_before: usize,
}

impl<'a> Skimmer<'a> {
    /// Handles one stop. Returns where code resumes, if the stop began something to step over.
    fn visit(&mut self, at: usize) -> Option<usize> {
        match self.source.as_bytes()[at] {
            b'{' => {
                self.open_group(at);
                None
            }
            b'}' => self.close_group(at),
            b'"' | b'\'' => Some(lexical::string_end(self.source, at).unwrap_or_else(|end| end)),
            b'`' => Some(self.template_text(at + 1)),
            b'/' => lexical::comment_end(self.source, at).or_else(|| self.regex(at)),
            // An escape in a name may hold braces.
            b'\\' => Some(lexical::word_end(self.source, at)),
            _ => self.keyword(at),
        }
    }

    fn open_group(&mut self, at: usize) {
        self.open.push(OpenGroup { at, closed_before: self.closed.len() });
    }

    /// Returns where code resumes, if the group was a template's hole.
    fn close_group(&mut self, at: usize) -> Option<usize> {
        let group = self.open.pop()?;
        if self.source.as_bytes()[group.at] == b'$' {
            return Some(self.template_text(at + 1));
        }
        if group.at >= self.context.position() {
            self.closed.truncate(group.closed_before);
            self.closed.push(group.at..at);
        }
        None
    }

    fn template_text(&mut self, at: usize) -> usize {
        let (end, stop) = lexical::template_text_end(self.source, at);
        if stop == TemplateStop::Hole {
            self.open_group(end - "${".len());
        }
        end
    }

    fn regex(&mut self, slash: usize) -> Option<usize> {
        lookback::opens_regex(self.plain_before(slash))
            .unwrap_or_else(|| self.context_at(slash).allows_regex())
            .then(|| lexical::regex_end(self.source, slash))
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
        let is_member =
            lookback::is_member(self.plain_before(start)).unwrap_or_else(|| self.context_at(start).expects_member());
        if is_member {
            return None;
        }
        self.collector.add(declaration);
        Some(resume)
    }

    fn import_after(&self, keyword: &str, end: usize) -> Option<(Declaration<'a>, usize)> {
        let mut cursor = Cursor { source: self.source, at: end };
        if keyword == "import"
            && let Some(call) = declaration::call(cursor)
        {
            // The call's arguments are skimmed like any other code.
            return Some((call, end));
        }
        // Declarations stand only at the top level. Inside braces, the word names a field or a key.
        if !self.open.is_empty() {
            return None;
        }
        Some((declaration::statement(keyword, &mut cursor)?, cursor.at))
    }

    fn plain_before(&self, at: usize) -> &'a [u8] {
        self.source.as_bytes().get(self.plain_from..at).unwrap_or_default()
    }

    fn context_at(&mut self, at: usize) -> &Context {
        self.context.read_to_end(&self.source[..at], &self.closed);
        self.closed.clear();
        &self.context
    }
}
