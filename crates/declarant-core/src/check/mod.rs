//! The one engine that checks a document against a Shape, in both modes, reporting every problem.

mod applicators;
mod checked;
mod constraints;
mod deprecated;
mod filled;
mod list;
pub(crate) mod multiple;
mod nearest;
mod object;
mod older_yaml;
mod rules;
mod seen;
mod trial;
mod typed;
mod union;
mod unknown_key;
mod views;
mod wording;

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

pub use checked::Checked;
pub use typed::{Fields, FromChecked};

pub use crate::diagnostic::Mode;
use crate::diagnostic::{Message, Severity};
use crate::document::{Document, Node, Payload};
pub(crate) use crate::findings::DROPPED;
use crate::findings::Findings;
use crate::limits;
use crate::shape::Shape;
pub(crate) use crate::shape::marks::CheckedDocument;
use crate::shape::marks::Overlaps;
use crate::shape::model::{Kind, PartId, is_same};
use crate::shape::rules::Triggers;
use crate::shape::shortcut::Shortcut;
use deprecated::Outdated;
use trial::Fit;

pub(crate) type ValueRule = Arc<dyn Fn(Node<'_>) -> Result<(), String> + Send + Sync>;

/// The mark of a key that an open object keeps.
pub(crate) const FREE_KEY: u32 = u32::MAX - 1;

/// An offset that puts every mark out of range, for a check that leaves none.
const NO_MARKS: usize = usize::MAX / 2;

/// How many lists, objects, unions and branches may be open at once, so that the stack holds.
const DEEPEST: usize = 600;

/// What the checker decided. [`CheckedDocument`] says what it means.
pub(crate) struct Marks {
    pub(crate) by_token: Vec<u32>,
    pub(crate) overlaps: Overlaps,
    /// Whether a host would accept the document, even if its author is told of errors.
    pub(crate) passes_leniently: bool,
    pub(crate) unchecked: Unchecked,
}

/// Each value whose `x-check` no code supplies: its token, and the position of the rule's name.
pub(crate) type Unchecked = BTreeSet<(u32, usize)>;

pub(crate) fn run<'doc>(
    shape: &Shape,
    part: PartId,
    rules: &[Option<ValueRule>],
    document: &'doc Document,
    mode: Mode,
) -> (Marks, Findings<'doc>) {
    let mut checker = Checker::new(shape, rules, document, mode);
    checker.check_whole(part);
    if checker.is_exhausted() {
        checker.faults.invalid += 1;
        checker.findings = Findings::new(document, mode);
        checker.findings.error("schema-too-costly", "", "checking this file takes too many steps under its schema");
    }
    let passes_leniently = checker.faults.invalid == 0 && document.repeated_keys().next().is_none();
    let Checker { marks, overlaps, unchecked, findings, .. } = checker;
    (Marks { by_token: marks, overlaps, passes_leniently, unchecked }, findings)
}

/// The problems of a document, unless finding them takes more than some steps.
#[cfg(feature = "foreign")]
pub(crate) fn run_briefly<'doc>(
    shape: &Shape,
    rules: &[Option<ValueRule>],
    document: &'doc Document,
    mode: Mode,
    most_steps: usize,
) -> Option<Findings<'doc>> {
    let mut checker = Checker { most_steps, ..Checker::new(shape, rules, document, mode) };
    checker.check_whole(PartId::ROOT);
    (!checker.is_exhausted()).then_some(checker.findings)
}

struct Checker<'a, 'doc> {
    shape: &'a Shape,
    shortcuts: &'a [Shortcut],
    rules: &'a [Option<ValueRule>],
    document: &'doc Document,
    mode: Mode,
    marks: Vec<u32>,
    overlaps: Overlaps,
    findings: Findings<'doc>,
    faults: Faults,
    pass: Pass,
    /// Added to a token, it gives the position of its mark in this pass.
    offset: usize,
    restriction_depth: usize,
    depth: usize,
    steps: usize,
    most_steps: usize,
    /// The keys and entries that the main pass did not keep.
    skipped: BTreeSet<u32>,
    /// The values that are errors in both modes. It is kept only for a document that has older readings.
    refused: BTreeSet<u32>,
    unchecked: Unchecked,
    /// The triggers among the parts that have had a value so far.
    triggered: Triggers,
    /// Made on first use, which most documents never come to.
    memory: Option<Box<Memory>>,
}

/// Why a value is being checked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Pass {
    /// For the value that a host gets.
    Main,
    /// Because a further subschema applies to it.
    Beside,
    /// For the meanings of a subschema that it does not have to fit.
    Optional,
    /// To learn whether it fits. Nothing is reported, and the first error ends it.
    Trial,
}

/// What keeps overlapping subschemas from doing one thing twice.
#[derive(Default)]
struct Memory {
    fits: HashMap<(u32, PartId), Fit>,
    applied: HashSet<(u32, PartId, Pass)>,
    reported: HashSet<(u32, String)>,
    deprecated: HashSet<u32>,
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

impl<'a, 'doc> Checker<'a, 'doc> {
    fn new(shape: &'a Shape, rules: &'a [Option<ValueRule>], document: &'doc Document, mode: Mode) -> Self {
        Self {
            shape,
            shortcuts: shape.shortcuts(),
            rules,
            document,
            mode,
            marks: vec![0; document.token_count()],
            overlaps: Overlaps::default(),
            findings: Findings::new(document, mode),
            faults: Faults::default(),
            pass: Pass::Main,
            offset: 0,
            restriction_depth: 0,
            depth: 0,
            steps: 0,
            most_steps: limits::CHECK_STEPS
                .saturating_add(document.token_count().saturating_mul(limits::STEPS_PER_VALUE)),
            skipped: BTreeSet::new(),
            refused: BTreeSet::new(),
            unchecked: Unchecked::new(),
            triggered: Triggers::default(),
            memory: None,
        }
    }

    fn check_whole(&mut self, part: PartId) {
        self.findings.report_repeated_keys();
        self.check_root(part);
        if !self.document.older_readings().is_empty() {
            self.refuse_older_readings(part);
        }
    }

    fn check_root(&mut self, part: PartId) {
        if let Err(unknown) = self.value(self.document.root(), part) {
            self.report_unknown(unknown, Fault::Invalid);
        }
    }

    #[inline(always)]
    fn value(&mut self, node: Node<'doc>, id: PartId) -> Result<(), Unknown> {
        if self.is_settled(node, id) { Ok(()) } else { self.unsettled_value(node, id) }
    }

    /// Marks a value, and says whether that was all. It is for most texts, switches and numbers, which so need no call.
    #[inline(always)]
    fn is_settled(&mut self, node: Node<'doc>, id: PartId) -> bool {
        let payload = node.payload();
        self.mark(node, id.0);
        self.shortcuts[id.index()].settles(payload)
    }

    /// Most parts have only a structure, or only limits.
    #[inline(never)]
    fn unsettled_value(&mut self, node: Node<'doc>, id: PartId) -> Result<(), Unknown> {
        let (part, shortcut) = (&self.shape[id], &self.shortcuts[id.index()]);
        self.triggered.add(part.trigger);
        if !shortcut.is_plain {
            return self.value_in_full(node, id);
        }
        match (&part.kind, node.payload(), part.constraints.is_empty()) {
            (Kind::Object(object), Payload::Object { .. }, true) => self.object(node, object),
            (Kind::List(others), Payload::List { .. }, true) => self.list(node, &part.prefix, *others),
            (Kind::Enum(values), _, true) => self.enumeration(node, id, values),
            (Kind::Union(members), _, true) => self.union(node, id, members),
            (Kind::String, Payload::Text { .. }, _) => {
                self.constraints(node, &part.constraints);
                Ok(())
            }
            _ => self.value_in_full(node, id),
        }
    }

    #[inline(never)]
    fn value_in_full(&mut self, node: Node<'doc>, id: PartId) -> Result<(), Unknown> {
        let part = &self.shape[id];
        let errors_before = self.faults.invalid;
        if let Some(advice) = &part.deprecated {
            self.warn_of_deprecation(Outdated::Field, node, advice);
        }
        let restricts = usize::from(!part.meanings.restrictions.is_empty());
        self.restriction_depth += restricts;
        let has_its_type = self.structure(node, id);
        self.restriction_depth -= restricts;
        if !has_its_type? || self.is_exhausted() {
            return Ok(());
        }
        if !part.constraints.is_empty() {
            self.constraints(node, &part.constraints);
        }
        if !part.also.is_empty() {
            self.depth += 1;
            self.applicators(node, &part.also, errors_before);
            self.depth -= 1;
        }
        if !part.rules.is_empty() && self.faults.invalid == errors_before {
            self.declared_rules(node, &part.rules);
        }
        Ok(())
    }

    /// Checks all but the part's own limits, and says whether the value has the right type.
    fn structure(&mut self, node: Node<'doc>, id: PartId) -> Result<bool, Unknown> {
        let part = &self.shape[id];
        match (&part.kind, node.payload()) {
            (Kind::Object(object), Payload::Object { .. }) => self.object(node, object)?,
            (Kind::List(others), Payload::List { .. }) => self.list(node, &part.prefix, *others)?,
            (Kind::Tagged(tagged), Payload::Object { .. }) => self.deeper(|inner| inner.tagged(node, id, tagged))?,
            (Kind::Enum(values), _) => self.enumeration(node, id, values)?,
            (Kind::Union(members), _) => self.union(node, id, members)?,
            _ if has_type_of(self.shape, node, id) => {}
            _ => {
                self.report_wrong_type(node, id);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Checks what is inside a list, an object or a union, unless the check has gone too far.
    #[inline(always)]
    fn deeper(&mut self, check: impl FnOnce(&mut Self) -> Result<(), Unknown>) -> Result<(), Unknown> {
        self.depth += 1;
        let outcome = if self.take_step() { check(self) } else { Ok(()) };
        self.depth -= 1;
        outcome
    }

    /// Checks a value that the document can do without, and says whether it was kept.
    #[inline(always)]
    fn entry(&mut self, node: Node<'doc>, id: PartId) -> bool {
        let Err(unknown) = self.value(node, id) else { return true };
        self.drop_entry(node, id, unknown);
        false
    }

    #[cold]
    fn drop_entry(&mut self, node: Node<'doc>, id: PartId, unknown: Unknown) {
        let may_drop = match self.pass {
            Pass::Main | Pass::Trial => self.restriction_depth == 0 && !self.shape[id].restricts_outside,
            // The host would get an entry whose meanings under this subschema nobody read.
            Pass::Beside | Pass::Optional => self.skipped.contains(&node.index),
        };
        self.report_unknown(unknown, if may_drop { Fault::Tolerated } else { Fault::Invalid });
        self.skip(node);
    }

    #[inline]
    fn mark(&mut self, node: Node<'_>, mark: u32) {
        if let Some(slot) = self.marks.get_mut(self.offset + node.index as usize) {
            *slot = mark;
        }
    }

    fn mark_of(&self, node: Node<'_>) -> Option<u32> {
        self.marks.get(self.offset + node.index as usize).copied()
    }

    /// Leaves a key or an entry out of what a host gets.
    fn skip(&mut self, node: Node<'_>) {
        self.mark(node, DROPPED);
        if self.pass == Pass::Main {
            self.skipped.insert(node.index);
        }
    }

    /// Says whether the check may go on.
    #[inline]
    fn take_step(&mut self) -> bool {
        self.steps += 1;
        if self.depth > DEEPEST {
            self.most_steps = 0;
        }
        !self.is_exhausted()
    }

    #[inline]
    fn is_exhausted(&self) -> bool {
        self.steps > self.most_steps
    }

    #[inline]
    fn has_failed_trial(&self) -> bool {
        self.pass == Pass::Trial && self.faults.invalid > 0
    }

    fn memory(&mut self) -> &mut Memory {
        self.memory.get_or_insert_default()
    }

    fn report<M: Into<Message>>(&mut self, fault: Fault, code: &str, node: Node<'doc>, message: impl FnOnce() -> M) {
        let Some(severity) = self.count(fault) else { return };
        if fault == Fault::Invalid && !self.document.older_readings().is_empty() {
            self.refused.insert(node.index);
        }
        if !self.shape.has_overlaps || self.findings.is_full(severity) {
            return self.findings.report(severity, code, node, message);
        }
        // Several subschemas often have the same thing to say.
        let message: Message = message().into();
        if self.memory().reported.insert((node.index, message.text.clone())) {
            self.findings.report(severity, code, node, || message);
        }
    }

    /// Counts a fault, and gives its severity if it is to be reported.
    fn count(&mut self, fault: Fault) -> Option<Severity> {
        match (fault, self.pass) {
            (Fault::Invalid, _) => self.faults.invalid += 1,
            (_, Pass::Optional) => return None,
            _ => self.faults.tolerated += 1,
        }
        match (fault, self.mode) {
            _ if self.pass == Pass::Trial => None,
            (Fault::Invalid, _) | (_, Mode::Strict) => Some(Severity::Error),
            (Fault::Tolerated, Mode::Lenient) => Some(Severity::Warning),
            (Fault::Ignored, Mode::Lenient) => None,
        }
    }
}

/// Whether a value has a type that the part takes, which is enough to tell most members of a union apart.
#[inline(always)]
fn has_type_of(shape: &Shape, node: Node<'_>, id: PartId) -> bool {
    let shortcut = &shape.shortcuts()[id.index()];
    shortcut.takes.has(node.payload()) || shortcut.takes_some.has(node.payload()) && takes_this_value(shape, node, id)
}

fn takes_this_value(shape: &Shape, node: Node<'_>, id: PartId) -> bool {
    match (&shape[id].kind, node.payload()) {
        (Kind::Integer, Payload::Float(number)) => number.fract() == 0.0,
        (Kind::Enum(values), _) => values.iter().any(|(value, _)| is_same(node, value)),
        _ => shape[id].members().any(|member| has_type_of(shape, node, member)),
    }
}
