//! `not`, `if`, `contains` and their kin, which are checked after a value's own structure.

use foldhash::{HashSet, HashSetExt};

use super::nearest::has_field;
use super::trial::Fit;
use super::unknown_key::has_key;
use super::views::Subject;
use super::wording::{counted, expected, found};
use super::{Checker, FREE_KEY, Fault, Pass};
use crate::diagnostic::Message;
use crate::document::Node;
use crate::shape::Shape;
use crate::shape::applicators::{Applicator, Evaluated, Guard};
use crate::shape::model::{Kind, PartId};
use crate::text::quoted;

impl<'a, 'doc> Checker<'a, 'doc> {
    pub(super) fn applicators(&mut self, node: Node<'doc>, applicators: &'a [Applicator], errors_before: usize) {
        for applicator in applicators {
            if self.has_failed_trial() || !self.take_step() {
                return;
            }
            match applicator {
                Applicator::All(part) => self.apply(Subject::itself(node), *part),
                Applicator::Not { test, advice } => self.not(node, *test, advice.as_deref()),
                Applicator::If { test, then, otherwise } => self.conditional(node, *test, *then, *otherwise),
                Applicator::Dependent { key, part } if node.get(key).is_some() => {
                    self.apply(Subject::itself(node), *part)
                }
                Applicator::Dependent { .. } => {}
                Applicator::Contains { part, least, most } => self.contains(node, *part, *least, *most),
                // A subschema that failed evaluates nothing, so its keys would all be called unknown.
                Applicator::Unevaluated { .. } if self.faults.invalid > errors_before => {}
                Applicator::Unevaluated { evaluated, part, is_sealed } => {
                    let applying = self.applying(node, evaluated);
                    self.unevaluated_items(node, &applying, *part);
                    self.unevaluated_keys(
                        node,
                        &applying,
                        *part,
                        if *is_sealed { Fault::Invalid } else { Fault::Ignored },
                    );
                }
            }
        }
    }

    fn not(&mut self, node: Node<'doc>, test: PartId, advice: Option<&str>) {
        if self.fit(node, test) != Fit::Exact {
            return;
        }
        let keys = if self.pass == Pass::Trial { Vec::new() } else { self.keys_that_fit(node, test) };
        self.report(Fault::Invalid, "not-allowed", keys.last().copied().unwrap_or(node), || {
            let names: Vec<String> = keys.iter().map(|key| quoted(key.text())).collect();
            let problem = match &names[..] {
                [] if node.is_object() || node.is_list() => "this has a form that is not allowed here".to_owned(),
                [] => format!("{} is not allowed here", found(node)),
                [key] => format!("the key {key} is not allowed here"),
                [others @ .., last] => format!("the key {last} is not allowed together with {}", others.join(" and ")),
            };
            match advice {
                Some(advice) => format!("{problem}: {advice}"),
                None => problem,
            }
        });
    }

    /// The keys for which an object fits a part that asks for nothing but keys.
    fn keys_that_fit(&mut self, node: Node<'doc>, id: PartId) -> Vec<Node<'doc>> {
        let shape = self.shape;
        let Kind::Object(object) = &shape[id].kind else {
            let member = shape[id].members().find(|&member| self.fit(node, member) == Fit::Exact);
            return member.map(|member| self.keys_that_fit(node, member)).unwrap_or_default();
        };
        let asks_for_keys = object.fields.iter().all(|field| field.required && is_any(shape, field.part));
        node.members().map(|(key, _)| key).filter(|key| asks_for_keys && object.field(key.text()).is_some()).collect()
    }

    fn conditional(&mut self, node: Node<'doc>, test: PartId, then: Option<PartId>, otherwise: Option<PartId>) {
        let fit = self.fit(node, test);
        let (taken, other) = if fit == Fit::Exact { (then, otherwise) } else { (otherwise, then) };
        if let Some(taken) = taken {
            self.apply(Subject::itself(node), taken);
        }
        // A host tests what is left after a lenient parse, with defaults filled in, and may so take the other branch.
        if let Some(other) = other.filter(|&other| self.pass != Pass::Trial && self.shape[other].is_read())
            && (fit == Fit::Lenient
                || self.may_test_skipped(node, test)
                || self.fits_with_defaults(node, test).is_some_and(|fits| fits != (fit == Fit::Exact)))
        {
            self.view_if_it_fits(Subject::itself(node), other);
        }
    }

    /// Whether a test could look at an entry that was dropped, or names a key that was ignored.
    fn may_test_skipped(&self, node: Node<'doc>, test: PartId) -> bool {
        let mut skipped = self.skipped.range(node.index..node.after()).map(|&token| self.document.node(token));
        skipped.any(|skipped| !skipped.is_key() || names_at_any_depth(self.shape, test, skipped.text()))
    }

    fn contains(&mut self, list: Node<'doc>, part: PartId, least: usize, most: Option<usize>) {
        let (mut exact, mut lenient) = (0, 0);
        for (position, item) in list.items().enumerate() {
            match self.fit(item, part) {
                Fit::Exact => exact += 1,
                Fit::Lenient => lenient += 1,
                Fit::No | Fit::Newer => continue,
            }
            self.view_if_it_fits(Subject::item(list, position, item), part);
        }
        let shape = self.shape;
        let message = |side: &str, count| {
            format!(
                "must have {side} {} of this kind: {}; found {exact}",
                counted(count, "item"),
                expected(shape, part)
            )
        };
        if exact < least {
            let fault = if exact + lenient < least { Fault::Invalid } else { Fault::Tolerated };
            self.report(fault, "too-few-items", list, || message("at least", least));
        }
        if let Some(most) = most.filter(|&most| exact > most) {
            self.report(Fault::Invalid, "too-many-items", list, || message("at most", most));
        }
    }

    /// The subschemas whose guards hold on this value.
    fn applying(&mut self, node: Node<'doc>, evaluated: &'a Evaluated) -> Vec<&'a Evaluated> {
        let (mut applying, mut next) = (vec![evaluated], 0);
        while let Some(&outer) = applying.get(next) {
            next += 1;
            for (guard, inner) in &outer.guarded {
                let holds = match guard {
                    Guard::Fits(part) => self.fit(node, *part) == Fit::Exact,
                    Guard::Fails(part) => self.fit(node, *part) != Fit::Exact,
                    Guard::HasKey(key) => node.get(key).is_some(),
                };
                applying.extend(holds.then_some(inner));
            }
        }
        applying
    }

    fn unevaluated_items(&mut self, list: Node<'doc>, applying: &[&Evaluated], part: PartId) {
        for (position, item) in list.items().enumerate() {
            let mut contained = applying.iter().flat_map(|evaluated| &evaluated.contains);
            let is_evaluated = applying.iter().any(|evaluated| evaluated.all || position < evaluated.prefix)
                || contained.any(|&contained| self.fit(item, contained) == Fit::Exact);
            if is_evaluated {
                continue;
            }
            if self.shape[part].is_false() {
                self.report(Fault::Invalid, "too-many-items", item, || "this item is not allowed here");
            } else {
                self.apply(Subject::item(list, position, item), part);
            }
        }
    }

    fn unevaluated_keys(&mut self, object: Node<'doc>, applying: &[&Evaluated], part: PartId, fault: Fault) {
        for (key, value) in object.members() {
            if applying.iter().any(|evaluated| evaluated.has_key(key.text())) {
                continue;
            }
            if !self.shape[part].is_false() {
                self.apply(Subject::entry(object, value), part);
                continue;
            }
            self.report(fault, "unknown-key", key, || {
                let known = applying.iter().flat_map(|evaluated| &evaluated.names).map(String::as_str);
                let unused = known.filter(|name| !has_key(Some(object), name));
                Message::from(format!("unknown key {}", quoted(key.text()))).did_you_mean(key.text(), unused)
            });
            // A key that another subschema gives a meaning stays, so that the meaning is read.
            let is_plain = |mark: u32| (mark as usize) < self.shape.parts.len() && is_any(self.shape, PartId(mark));
            if self.mark_of(key) == Some(FREE_KEY) && self.mark_of(value).is_some_and(is_plain) {
                self.skip(key);
            }
        }
    }
}

fn is_any(shape: &Shape, id: PartId) -> bool {
    shape[id].kind == Kind::Any && shape[id].also.is_empty() && !shape[id].is_read()
}

pub(super) fn names_at_any_depth(shape: &Shape, test: PartId, key: &str) -> bool {
    let (mut pending, mut seen) = (vec![test], HashSet::new());
    while let Some(id) = pending.pop() {
        if has_field(shape, id, key) {
            return true;
        }
        if seen.insert(id) {
            pending.extend(shape[id].children());
            pending.extend(shape[id].also.iter().filter_map(Applicator::test));
        }
    }
    false
}
