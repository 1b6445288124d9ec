//! Declared rules, which run on a value once its structure and limits have passed.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;

use super::seen::Seen;
use super::wording::found;
use super::{Checker, Mode, NO_MARKS};
use crate::diagnostic::{Message, Severity};
use crate::document::Node;
use crate::shape::rules::{Demand, Names, Pick, Rule};

const SHORT_TEXT: usize = 256;

/// Each name, and whether its entry meets the rule's condition.
type KnownNames = BTreeMap<String, bool>;

impl<'doc> Checker<'_, 'doc> {
    pub(super) fn declared_rules(&mut self, node: Node<'doc>, rules: &[Rule]) {
        // A trial leaves no marks. So a rule, like a meaning, has no say in which branch a value takes.
        if self.offset == NO_MARKS {
            return;
        }
        for rule in rules {
            let binds = rule.severity == Severity::Error || self.mode == Mode::Strict;
            let may_be_broken = rule.needs.iter().all(|any_of| any_of.overlaps(self.triggered));
            self.steps += 1;
            if self.is_exhausted() {
                return;
            }
            if !binds || !may_be_broken || is_kept_by_short_text(rule, node) {
                continue;
            }
            let (broken, known) = self.breaches(node, rule);
            for token in broken {
                self.report_broken(rule, self.document.node(token), known.as_ref());
                // On one value, a rule is a limit like any other: what is built on that value is not checked further.
                if rule.severity == Severity::Error && !node.is_list() && !node.is_object() {
                    self.faults.invalid += 1;
                    return;
                }
            }
        }
    }

    /// The tokens to mark, and the names that they were looked up in.
    fn breaches(&mut self, node: Node<'doc>, rule: &Rule) -> (Vec<u32>, Option<KnownNames>) {
        let steps_left = Cell::new(self.most_steps.saturating_sub(self.steps));
        let carrier = Seen::new(self.shape, &self.marks[self.offset..], node, &steps_left);
        let (known, mut broken) = (OnceCell::new(), Vec::new());
        carrier.each(&rule.each, &mut |subject| {
            if !rule.when.as_ref().is_none_or(|when| subject.meets(when)) {
                return;
            }
            match &rule.demand {
                Demand::Must(condition) if subject.meets(condition) => {}
                Demand::Must(_) => broken.push(subject.last_written(&rule.at)),
                Demand::Names(names) => subject.each(&rule.at, &mut |marked| {
                    let Some(name) = name_of(marked.node) else { return };
                    if known.get_or_init(|| known_names(&carrier, names)).get(&name) != Some(&true) {
                        broken.push(marked.last_written(&Default::default()));
                    }
                }),
            }
        });
        self.steps = self.most_steps + 1 - steps_left.get();
        (broken, known.into_inner())
    }

    fn report_broken(&mut self, rule: &Rule, marked: Node<'doc>, known: Option<&KnownNames>) {
        if !self.findings.is_full(rule.severity) && !self.memory().reported.insert((marked.index, rule.code.clone())) {
            return;
        }
        self.findings.report(rule.severity, &rule.code, marked, || {
            let message = Message::from(rule.message.replace("{value}", &shown(marked)));
            match (marked.as_str(), known) {
                (Some(written), Some(known)) if !known.contains_key(written) => {
                    let fitting = known.iter().filter(|(_, fits)| **fits).map(|(name, _)| name.as_str());
                    message.did_you_mean(written, fitting)
                }
                _ => message,
            }
        });
    }
}

/// Most rules test one short string, which needs neither a walk nor a budget.
fn is_kept_by_short_text(rule: &Rule, node: Node<'_>) -> bool {
    let Demand::Must(condition) = &rule.demand else { return false };
    rule.is_on_value && (1..=SHORT_TEXT).contains(&node.bytes().len()) && condition.holds(&|_| Some(node))
}

fn known_names(carrier: &Seen<'_>, names: &Names) -> KnownNames {
    let mut known = KnownNames::new();
    carrier.each(&names.selector, &mut |entry| {
        let Some(name) = name_of(entry.node) else { return };
        let fits = names.condition.as_ref().is_none_or(|condition| entry.meets(condition));
        let so_far = known.entry(name).or_insert(fits);
        match names.pick {
            Pick::Any => *so_far |= fits,
            Pick::First => {}
            Pick::Last => *so_far = fits,
        }
    });
    known
}

/// A number names what its digits do, as the key of a map would. `null` names nothing.
fn name_of(node: Node<'_>) -> Option<String> {
    match node.as_str() {
        Some(text) => Some(text.to_owned()),
        None if node.is_null() || node.is_list() || node.is_object() => None,
        None => Some(node.to_value().to_string()),
    }
}

fn shown(node: Node<'_>) -> String {
    node.as_str().map_or_else(|| found(node), crate::text::quoted)
}
