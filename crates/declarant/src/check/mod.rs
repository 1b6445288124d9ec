//! The one engine that checks a document against a Shape, in both modes, reporting every problem.

mod checked;
mod constraints;
mod object;
mod typed;
mod union;

use std::collections::HashMap;
use std::sync::Arc;

pub use checked::Checked;
pub(crate) use checked::CheckedDocument;
pub use typed::{Fields, FromChecked};

pub use crate::diagnostic::Mode;
use crate::diagnostic::{Message, Severity};
use crate::document::{Document, Node, Payload};
pub(crate) use crate::findings::DROPPED;
use crate::findings::Findings;
use crate::shape::Shape;
use crate::shape::model::{Kind, PartId};

pub(crate) type ValueRule = Arc<dyn Fn(Node<'_>) -> Result<(), String> + Send + Sync>;

/// The mark of a key that an open object keeps.
pub(crate) const FREE_KEY: u32 = u32::MAX - 1;

/// What the checker decided, so that no later reader decides again.
pub(crate) struct Marks {
    /// For a value, the part it turned out to be; for a key, its field's position.
    pub(crate) by_token: Vec<u32>,
    /// Whether a host would accept the document, even if its author is told of errors.
    pub(crate) passes_leniently: bool,
}

pub(crate) fn run<'doc>(
    shape: &Shape,
    part: PartId,
    rules: &[Option<ValueRule>],
    document: &'doc Document,
    mode: Mode,
) -> (Marks, Findings<'doc>) {
    let mut checker = Checker {
        shape,
        rules,
        document,
        mode,
        marks: vec![0; document.token_count()],
        findings: Findings::new(document, mode),
        faults: Faults::default(),
        is_trial: false,
        restriction_depth: 0,
        choices: None,
    };
    checker.findings.add_repeated_keys();
    if let Err(unknown) = checker.value(document.root(), part) {
        checker.report_unknown(unknown, Fault::Invalid);
    }
    let passes_leniently = checker.faults.invalid == 0 && document.repeated_keys().next().is_none();
    (Marks { by_token: checker.marks, passes_leniently }, checker.findings)
}

struct Checker<'a, 'doc> {
    shape: &'a Shape,
    rules: &'a [Option<ValueRule>],
    document: &'doc Document,
    mode: Mode,
    marks: Vec<u32>,
    findings: Findings<'doc>,
    faults: Faults,
    /// While a union's member is tried, faults are counted and not reported.
    is_trial: bool,
    restriction_depth: usize,
    /// Remembered so that nested unions cost linear time, not exponential.
    choices: Option<HashMap<(u32, PartId), Option<PartId>>>,
}

#[derive(Clone, Copy, Default)]
struct Faults {
    invalid: usize,
    tolerated: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    /// An error in both modes.
    Invalid,
    /// An error for authors, and a warning for hosts.
    Tolerated,
    /// An error for authors, of which hosts hear nothing.
    Ignored,
}

/// An unknown value of a tolerant type, on its way up to the entry that is dropped for it.
#[derive(Clone, Copy)]
struct Unknown {
    token: u32,
    part: PartId,
}

impl<'doc> Checker<'_, 'doc> {
    #[inline]
    fn value(&mut self, node: Node<'doc>, id: PartId) -> Result<(), Unknown> {
        let part = &self.shape[id];
        self.marks[node.index as usize] = id.0;
        match (&part.kind, node.payload()) {
            (Kind::String, Payload::Text { .. }) | (Kind::Bool, Payload::Bool(_)) => {}
            _ => {
                let restricts = usize::from(!part.meanings.restrictions.is_empty());
                self.restriction_depth += restricts;
                let fits = self.structure(node, id);
                self.restriction_depth -= restricts;
                if !fits? {
                    return Ok(());
                }
            }
        }
        if !part.constraints.is_empty() {
            self.constraints(node, &part.constraints);
        }
        Ok(())
    }

    /// Checks all but the part's own limits, and says whether the value has the right type.
    fn structure(&mut self, node: Node<'doc>, id: PartId) -> Result<bool, Unknown> {
        match &self.shape[id].kind {
            Kind::Enum(values) => self.enumeration(node, id, values)?,
            Kind::Union(members) => self.union(node, id, members)?,
            _ if !self.has_type_of(node, id) => {
                self.report_wrong_type(node, id);
                return Ok(false);
            }
            Kind::Tagged(tagged) => self.tagged(node, id, tagged)?,
            Kind::Object(object) => self.object(node, object)?,
            Kind::List(items) => {
                for item in node.items() {
                    self.entry(item, *items);
                }
            }
            _ => {}
        }
        Ok(true)
    }

    /// Checks a value that the document can do without, and says whether it was kept.
    #[inline]
    fn entry(&mut self, node: Node<'doc>, id: PartId) -> bool {
        let Err(unknown) = self.value(node, id) else { return true };
        let loses_restriction = self.restriction_depth > 0 || self.shape[id].restricts_outside;
        self.report_unknown(unknown, if loses_restriction { Fault::Invalid } else { Fault::Tolerated });
        self.marks[node.index as usize] = DROPPED;
        false
    }

    fn report<M: Into<Message>>(&mut self, fault: Fault, code: &str, node: Node<'doc>, message: impl FnOnce() -> M) {
        if let Some(severity) = self.count(fault) {
            self.findings.report(severity, code, node, message);
        }
    }

    /// Counts a fault, and gives its severity if it is to be reported.
    fn count(&mut self, fault: Fault) -> Option<Severity> {
        *(if fault == Fault::Invalid { &mut self.faults.invalid } else { &mut self.faults.tolerated }) += 1;
        match (fault, self.mode) {
            _ if self.is_trial => None,
            (Fault::Invalid, _) | (_, Mode::Strict) => Some(Severity::Error),
            (Fault::Tolerated, Mode::Lenient) => Some(Severity::Warning),
            (Fault::Ignored, Mode::Lenient) => None,
        }
    }
}
