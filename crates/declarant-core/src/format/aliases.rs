//! Older names of keys and values. Each is rewritten to the name that it stands for before anything reads the
//! document, so that limits, rules, meanings and the host's types all know one name.

use std::borrow::Cow;
use std::collections::HashSet;

use serde_json::Value;

use super::Format;
use crate::check::{self, Marks, ValueRule};
use crate::diagnostic::{Message, Mode, Report, Severity};
use crate::document::{Document, Tree};
use crate::findings::Findings;
use crate::shape::Shape;
use crate::shape::aliases::{Renaming, renamings, renamings_in_views};
use crate::shape::model::PartId;
use crate::text::quoted;

/// What is under an older key is checked only once that key is renamed, so each level of them takes a round.
const MOST_ROUNDS: usize = 12;

impl<T> Format<T> {
    /// Checks a document against the Shape, and leaves it with no older name.
    pub(super) fn check_and_rename(&self, document: &mut Cow<'_, Document>, mode: Mode) -> (Marks, Report) {
        let check = Check {
            shape: self.shape(),
            part: PartId::ROOT,
            rules: &self.value_rules,
            may_have_aliases: self.has_aliases,
        };
        check.run(document, mode)
    }
}

impl Shape {
    /// Whether a value may stand at a part, value rules aside.
    #[doc(hidden)]
    pub fn admits(&self, part: PartId, value: &Value, mode: Mode) -> bool {
        let check = Check { shape: self, part, rules: &[], may_have_aliases: true };
        let document = Tree::value(value.clone(), 0..0).into_document("");
        document.is_ok_and(|document| check.run(&mut Cow::Owned(document), mode).1.is_valid())
    }
}

struct Check<'a> {
    shape: &'a Shape,
    part: PartId,
    rules: &'a [Option<ValueRule>],
    may_have_aliases: bool,
}

impl Check<'_> {
    fn run(&self, document: &mut Cow<'_, Document>, mode: Mode) -> (Marks, Report) {
        if !self.may_have_aliases {
            let (marks, findings) = check::run(self.shape, self.part, self.rules, document, mode);
            return (marks, findings.finish());
        }
        let mut of_older_names = Report::default();
        let mut rounds = 0;
        loop {
            let (mut marks, findings) = check::run(self.shape, self.part, self.rules, document, mode);
            let mut report = findings.finish();
            let may_rename = document.repeated_keys().next().is_none();
            let found = if may_rename { renamings(self.shape, document, &marks.by_token) } else { Vec::new() };
            rounds += 1;
            if !found.is_empty() {
                of_older_names.merge(describe(&found, document, mode, rounds));
                marks.passes_leniently = false;
            } else if may_rename {
                let in_doubt = renamings_in_views(self.shape, document, &marks.by_token, &marks.overlaps);
                marks.passes_leniently &= in_doubt.is_empty();
                of_older_names.merge(refuse(&in_doubt, document, mode));
            }
            if found.is_empty() || !of_older_names.is_valid() {
                report.merge(of_older_names);
                return (marks, report);
            }
            for Renaming { token, name } in found {
                document.to_mut().rename(token, name);
            }
        }
    }
}

/// To rename these would hide them from the form that the value was taken for. To leave them would hide their meanings.
fn refuse(renamings: &[Renaming<'_>], document: &Document, mode: Mode) -> Report {
    let mut findings = Findings::new(document, mode);
    for &Renaming { token, name } in renamings {
        let written = document.node(token);
        findings.report(Severity::Error, "older-name", written, || {
            let text = format!("{} is an older name in only some of the forms that fit here", quoted(written.text()));
            Message::from(text).suggesting(name)
        });
    }
    findings.finish()
}

fn describe(renamings: &[Renaming<'_>], document: &Document, mode: Mode, round: usize) -> Report {
    let mut findings = Findings::new(document, mode);
    let mut new_keys = HashSet::new();
    for &Renaming { token, name } in renamings {
        let written = document.node(token);
        let older = || format!("{} is an older name", quoted(written.text()));
        let object = written.parent().filter(|_| written.is_key());
        if object.is_some_and(|object| object.get(name).is_some() || !new_keys.insert((object.index, name))) {
            let message = || format!("{} of {}, which is written here already", older(), quoted(name));
            findings.report(Severity::Error, "repeated-key", written, message);
        } else if round == MOST_ROUNDS {
            let message = || Message::from(format!("{}, inside too many others", older())).suggesting(name);
            findings.report(Severity::Error, "older-name", written, message);
        } else if mode == Mode::Strict {
            findings.report(Severity::Warning, "older-name", written, || Message::from(older()).suggesting(name));
        }
    }
    findings.finish()
}
