//! Warning an author of a field or a value that is on its way out.

use super::{Checker, Mode, Pass};
use crate::diagnostic::Severity;
use crate::document::Node;
use crate::text::quoted;

/// What a schema deprecates.
#[derive(Clone, Copy)]
pub(super) enum Outdated {
    /// The place, whatever it holds.
    Field,
    /// One value of an enum.
    Value,
}

impl<'doc> Checker<'_, 'doc> {
    #[cold]
    pub(super) fn warn_of_deprecation(&mut self, outdated: Outdated, node: Node<'doc>, advice: &str) {
        let applies = self.mode == Mode::Strict && matches!(self.pass, Pass::Main | Pass::Beside);
        if !applies || !self.memory().deprecated.insert(node.index) {
            return;
        }
        let marked = match outdated {
            Outdated::Field => node.key().unwrap_or(node),
            Outdated::Value => node,
        };
        self.findings.report(Severity::Warning, "deprecated", marked, || {
            let subject = marked.as_str().map_or_else(|| "this".to_owned(), quoted);
            match advice {
                "" | "Deprecated." => format!("{subject} is deprecated"),
                _ => format!("{subject} is deprecated: {advice}"),
            }
        });
    }
}
