//! A Shape with the code that a format adds to it, and what parsing gives.

mod reach;
mod text;

use std::sync::Arc;

use crate::check::{self, Checked, CheckedDocument, FromChecked, Mode, ValueRule};
use crate::diagnostic::{Diagnostic, Report};
use crate::document::{Document, Node};
use crate::findings::Findings;
use crate::powers::{self, Declared, Powers, Server};
use crate::shape::Shape;
use crate::shape::model::PartId;

/// Parses the manifests of one format into `T`. Build it once and keep it.
pub struct Format<T = ()> {
    declared: Arc<Declared>,
    value_rules: Vec<Option<ValueRule>>,
    rules: Vec<fn(&T, &mut Findings<'_>)>,
    suppliers: Arc<[Supplier<T>]>,
    describe_servers: fn(&T, &mut Vec<Server>),
}

type Supplier<T> = fn(&T, &mut Powers);

impl<T: FromChecked> Format<T> {
    /// A format with no rules but its Shape's.
    pub fn new(shape: Shape) -> Self {
        Self {
            value_rules: vec![None; shape.rule_names.len()],
            declared: Arc::new(Declared::new(shape)),
            rules: Vec::new(),
            suppliers: Arc::default(),
            describe_servers: |_, _| (),
        }
    }

    /// Supplies the rule that a field names with `check = "name"` or `format`. It runs with the
    /// other limits, on values of the right type, and `name` is its diagnostic's code.
    #[must_use]
    pub fn with_value_rule(
        mut self,
        name: &str,
        rule: impl Fn(Node<'_>) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        if let Some(slot) = self.shape().rule_names.iter().position(|known| known == name) {
            self.value_rules[slot] = Some(Arc::new(rule));
        }
        self
    }

    /// Adds a rule that spans fields. It runs on any document whose shape a host would accept.
    #[must_use]
    pub fn with_rule(mut self, rule: fn(&T, &mut Findings<'_>)) -> Self {
        self.rules.push(rule);
        self
    }

    /// Adds code that supplies powers or details which the document does not hold.
    #[must_use]
    pub fn with_supplier(mut self, supplier: fn(&T, &mut Powers)) -> Self {
        self.suppliers = self.suppliers.iter().copied().chain([supplier]).collect();
        self
    }

    /// Sets the code that fills in the [details](Server::details) of minted servers.
    #[must_use]
    pub fn with_server_details(self, describe_servers: fn(&T, &mut Vec<Server>)) -> Self {
        Self { describe_servers, ..self }
    }

    /// The Shape.
    pub fn shape(&self) -> &Shape {
        &self.declared.shape
    }

    /// Every problem in a document from any reader.
    pub fn check_document(&self, document: Document, mode: Mode) -> Report {
        self.parse_document(document, mode).map_or_else(|report| report, |parsed| parsed.report)
    }

    /// Checks a document against the Shape alone: nothing is built, and no rule over `T` runs.
    pub fn check_shape(&self, document: &Document, mode: Mode) -> Report {
        check::run(self.shape(), PartId::ROOT, &self.value_rules, document, mode).1.finish()
    }

    /// Parses a document from any reader.
    pub fn parse_document(&self, document: Document, mode: Mode) -> Result<Parsed<T>, Report> {
        let (marks, findings) = check::run(self.shape(), PartId::ROOT, &self.value_rules, &document, mode);
        let mut report = findings.finish();
        if !marks.passes_leniently {
            return Err(report);
        }
        let tree = CheckedDocument { document, marks: marks.by_token };
        let root = Checked::root(self.shape(), &tree, PartId::ROOT);
        let Some(value) = root.build() else {
            return Err(Report::of_file(
                "stale-types",
                "the generated types do not fit the Shape; run `cargo xtask schema`",
            ));
        };
        let mut findings = Findings::new(&tree.document, mode);
        findings.skipping_dropped(&tree.marks);
        for rule in &self.rules {
            rule(&value, &mut findings);
        }
        if mode == Mode::Strict {
            powers::warn_of_shared_keys(root, &tree.document, &mut findings);
        }
        report.merge(findings.finish());
        if !report.is_valid() {
            return Err(report);
        }
        Ok(Parsed {
            value,
            report,
            tree,
            declared: Arc::clone(&self.declared),
            suppliers: Arc::clone(&self.suppliers),
            describe_servers: self.describe_servers,
        })
    }
}

/// A manifest that passed.
pub struct Parsed<T = ()> {
    value: T,
    report: Report,
    tree: CheckedDocument,
    declared: Arc<Declared>,
    suppliers: Arc<[Supplier<T>]>,
    describe_servers: fn(&T, &mut Vec<Server>),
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

    /// The document that it was read from.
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
        (self.describe_servers)(&self.value, &mut powers.servers);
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
