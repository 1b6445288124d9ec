//! The YAML reader. What two readers could take differently is a doubt, for which a file is refused.

mod events;
mod expand;
mod older;
mod scalars;

use std::ops::Range;

use foldhash::{HashSet, HashSetExt};

use super::{Document, Syntax, causes};
use crate::diagnostic::{Collector, Report, Severity};
use crate::text::without_bom;

impl Document {
    /// Reads YAML as a common loader does, with the report for which [`Document::read`] would refuse it.
    ///
    /// It takes the first document and passes over unknown tags. This is for comparing readers: a verdict needs
    /// [`Document::read`].
    pub fn from_yaml_lossy(bytes: impl AsRef<[u8]>) -> Result<(Self, Report), Report> {
        read_with_doubts(without_bom(Self::decode(bytes.as_ref())?))
    }
}

pub(super) fn read(source: &str) -> Result<Document, Report> {
    let (document, doubts) = read_with_doubts(source)?;
    if doubts.is_valid() { Ok(document) } else { Err(doubts) }
}

fn read_with_doubts(source: &str) -> Result<(Document, Report), Report> {
    let mut doubts = Doubts { problems: Collector::new(source), starts: HashSet::new() };
    let nodes = events::first_document(source, &mut doubts)?;
    let preamble = &source[..nodes.first().map_or(0, |root| root.span.start)];
    for directive in causes::lines_starting_with(preamble, "%YAML") {
        if source[directive.clone()].split_whitespace().nth(1) != Some("1.2") {
            doubts.add("ambiguous-yaml", directive, "this file is read as YAML 1.2; remove the directive");
        }
    }
    // A comment could hide a key from one reader and not from another.
    if let Some(at) = causes::doubtful_line_break(source) {
        doubts.add("ambiguous-yaml", causes::character_at(source, at), causes::line_break_message(source, at));
    }
    let mut document = expand::expand(source, &nodes, &mut doubts)?;
    document.syntax = Some(Syntax::Yaml);
    Ok((document, doubts.problems.finish()))
}

struct Doubts<'text> {
    problems: Collector<'text>,
    /// An anchored value is read once for each alias, and reported once.
    starts: HashSet<usize>,
}

impl Doubts<'_> {
    fn add(&mut self, code: &str, span: Range<usize>, message: &str) {
        if self.starts.insert(span.start) && self.problems.count(Severity::Error) {
            self.problems.keep(Severity::Error, code, span, message);
        }
    }
}
