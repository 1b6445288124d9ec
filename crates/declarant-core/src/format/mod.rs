//! A Shape with the code that a format adds to it, and what parsing gives.

mod aliases;
mod any;
pub(crate) mod own_types;
mod reach;
mod text;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use crate::check::{Checked, CheckedDocument, FromChecked, Mode, Unchecked, ValueRule};
use crate::diagnostic::{Diagnostic, Report, Severity};
use crate::document::{Document, Node};
use crate::findings::Findings;
use crate::powers::{self, Declared, Powers, Server};
use crate::shape::Shape;
use crate::shape::model::PartId;
use crate::text::{did_you_mean, quoted};
pub use any::AnyFormat;

/// Parses the manifests of one format into `T`. Build it once and keep it.
pub struct Format<T = ()> {
    declared: Arc<Declared>,
    build: Build<T>,
    has_aliases: bool,
    pub(crate) value_rules: Vec<Option<ValueRule>>,
    /// The names of value rules that were supplied, and that no field asks for.
    unused_rules: Vec<String>,
    rules: Vec<CodeRule<T>>,
    suppliers: Arc<[Supplier<T>]>,
    describe_servers: Option<ServerDetails<T>>,
}

type Build<T> = for<'a> fn(Checked<'a>, &'a Document) -> Result<T, Report>;
type CodeRule<T> = Box<dyn Fn(&T, &mut Findings<'_>) + Send + Sync>;
type Supplier<T> = Arc<dyn Fn(&T, &mut Powers) + Send + Sync>;
type ServerDetails<T> = Arc<dyn Fn(&T, &mut Vec<Server>) + Send + Sync>;

impl<T: FromChecked> Format<T> {
    /// A format with no rules but its Shape's. For a host's own types, see [`for_serde`](Self::for_serde).
    pub fn new(shape: Shape) -> Self {
        Self::building(shape, |root, _| {
            let advice = "the generated types do not fit the schema; run `cargo xtask schema`";
            root.build().ok_or_else(|| Report::of_file("stale-types", advice))
        })
    }
}

impl<T> Format<T> {
    fn building(shape: Shape, build: Build<T>) -> Self {
        Self {
            value_rules: shape.rule_names.iter().map(|name| crate::standard_formats::rule(name)).collect(),
            has_aliases: shape.parts.iter().any(|part| part.alias.is_some()),
            declared: Arc::new(Declared::new(shape)),
            build,
            unused_rules: Vec::new(),
            rules: Vec::new(),
            suppliers: Arc::default(),
            describe_servers: None,
        }
    }

    /// Supplies the rule that a field names with `check = "name"` or `format`. It runs with the
    /// other limits, on values of the right type, and `name` is its diagnostic's code.
    ///
    /// If no field names it, every report says `unused-rule`. That is an error if the name is close
    /// to that of a rule which nothing supplies, since manifests would pass unchecked.
    #[must_use]
    pub fn with_value_rule(
        mut self,
        name: &str,
        rule: impl Fn(Node<'_>) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        match self.shape().rule_names.iter().position(|known| known == name) {
            Some(slot) => self.value_rules[slot] = Some(Arc::new(rule)),
            None => self.unused_rules.push(name.to_owned()),
        }
        self
    }

    /// Lets values pass a rule that a field names with `check = "name"`, for a caller that checks them in another way.
    #[must_use]
    pub fn skipping_rule(self, name: &str) -> Self {
        self.with_value_rule(name, |_| Ok(()))
    }

    /// Adds a rule that spans fields. It runs on any document whose shape a host would accept.
    #[must_use]
    pub fn with_rule(mut self, rule: impl Fn(&T, &mut Findings<'_>) + Send + Sync + 'static) -> Self {
        self.rules.push(Box::new(rule));
        self
    }

    /// Adds code that supplies powers or details which the document does not hold.
    #[must_use]
    pub fn with_supplier(mut self, supplier: impl Fn(&T, &mut Powers) + Send + Sync + 'static) -> Self {
        let supplier: Supplier<T> = Arc::new(supplier);
        self.suppliers = self.suppliers.iter().cloned().chain([supplier]).collect();
        self
    }

    /// Sets the code that fills in the [details](Server::details) of minted servers.
    #[must_use]
    pub fn with_server_details(self, describe: impl Fn(&T, &mut Vec<Server>) + Send + Sync + 'static) -> Self {
        Self { describe_servers: Some(Arc::new(describe)), ..self }
    }

    /// The Shape.
    pub fn shape(&self) -> &Shape {
        &self.declared.shape
    }

    /// Every problem in a document from any reader.
    pub fn check_document(&self, document: Document, mode: Mode) -> Report {
        self.inspect(document, mode).map_or_else(|report| report, |parsed| parsed.report)
    }

    /// Checks a document against the Shape alone: nothing is built, and no rule over `T` runs.
    pub fn check_shape(&self, document: &Document, mode: Mode) -> Report {
        let (_, mut report) = self.check_and_rename(&mut Cow::Borrowed(document), mode);
        self.report_unused_rules(document, &mut report);
        report
    }

    /// Parses a document from any reader.
    ///
    /// What was not judged does not pass: it refuses a value whose `x-check` no code supplies, and any document while
    /// the Shape has [doubts](Shape::doubts).
    pub fn parse_document(&self, document: Document, mode: Mode) -> Result<Parsed<T>, Report> {
        self.shape().require_no_doubts()?;
        let (parsed, unchecked) = self.read(document, mode)?;
        if unchecked.is_empty() {
            return Ok(parsed);
        }
        let mut findings = Findings::new(parsed.document(), mode);
        for (token, slot) in unchecked {
            findings.report(Severity::Error, "unsupplied-rule", parsed.document().node(token), || {
                format!(
                    "the rule {} applies here, and the host supplies no code for it",
                    quoted(&self.shape().rule_names[slot])
                )
            });
        }
        Err(findings.finish())
    }

    /// For a tool that has a host's schema and not its code: parses whatever passes the check. The report and the powers
    /// name the rules that were [skipped](Report::skipped_rules).
    pub fn inspect(&self, document: Document, mode: Mode) -> Result<Parsed<T>, Report> {
        self.read(document, mode).map(|(parsed, _)| parsed)
    }

    fn read(&self, document: Document, mode: Mode) -> Result<(Parsed<T>, Unchecked), Report> {
        let mut document = Cow::Owned(document);
        let (marks, mut report) = self.check_and_rename(&mut document, mode);
        let document = document.into_owned();
        self.report_unused_rules(&document, &mut report);
        for slot in marks.unchecked.iter().map(|(_, slot)| *slot).collect::<BTreeSet<_>>() {
            report.skip_rule(&self.shape().rule_names[slot]);
        }
        if !marks.passes_leniently {
            return Err(report);
        }
        let tree = CheckedDocument { document, marks: marks.by_token, overlaps: marks.overlaps };
        let root = Checked::root(self.shape(), &tree, PartId::ROOT);
        let value = match (self.build)(root, &tree.document) {
            Ok(value) => value,
            Err(refusal) => {
                report.merge(refusal);
                return Err(report);
            }
        };
        let mut findings = Findings::new(&tree.document, mode);
        findings.skipping_dropped(&tree.marks);
        for rule in &self.rules {
            rule(&value, &mut findings);
        }
        let is_too_costly = powers::refuse_if_too_costly(&self.declared, root, &tree.document, &mut findings);
        if mode == Mode::Strict && !is_too_costly {
            powers::warn_of_shared_keys(root, &tree.document, &mut findings);
            powers::warn_of_escapes(root, &mut findings);
        }
        report.merge(findings.finish());
        if !report.is_valid() {
            return Err(report);
        }
        let parsed = Parsed {
            value,
            report,
            tree: Arc::new(tree),
            declared: Arc::clone(&self.declared),
            suppliers: Arc::clone(&self.suppliers),
            describe_servers: self.describe_servers.clone(),
        };
        Ok((parsed, marks.unchecked))
    }

    fn report_unused_rules(&self, document: &Document, report: &mut Report) {
        for name in &self.unused_rules {
            let mut findings = Findings::new(document, Mode::Lenient);
            let hint = did_you_mean(name, self.unsupplied());
            let severity = if hint.is_empty() { Severity::Warning } else { Severity::Error };
            findings.report_span(severity, "unused-rule", 0..0, || {
                format!("the host supplies a rule named {}, which no field asks for{hint}", quoted(name))
            });
            report.merge(findings.finish());
        }
    }
}

/// A manifest that passed.
pub struct Parsed<T = ()> {
    value: T,
    report: Report,
    tree: Arc<CheckedDocument>,
    declared: Arc<Declared>,
    suppliers: Arc<[Supplier<T>]>,
    describe_servers: Option<ServerDetails<T>>,
}

impl<T> Parsed<T> {
    /// The typed manifest.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// The typed manifest alone.
    pub fn into_value(self) -> T {
        self.value
    }

    /// The document that it was read from, with the current name in place of each alias.
    pub fn document(&self) -> &Document {
        &self.tree.document
    }

    /// What was accepted but deserves a look.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.report.diagnostics()
    }

    /// The warnings, as the report of the file.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Everything that it asks for, with sentences and details.
    pub fn powers(&self) -> Powers {
        let mut powers = self.declared_powers();
        for supply in self.suppliers.iter() {
            supply(&self.value, &mut powers);
        }
        if let Some(describe) = &self.describe_servers {
            describe(&self.value, &mut powers.servers);
        }
        powers
    }

    fn root(&self) -> Checked<'_> {
        Checked::root(&self.declared.shape, &self.tree, PartId::ROOT)
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for Parsed<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Parsed")
            .field("value", &self.value)
            .field("warnings", &self.warnings())
            .finish_non_exhaustive()
    }
}
