//! Checking a value against a further part, and keeping that reading if the part has meanings.

use super::trial::Fit;
use super::{Checker, Fault, NO_MARKS, Pass};
use crate::document::Node;
use crate::shape::marks::{View, ViewPlace};
use crate::shape::model::PartId;

/// How many marks a document may have, as a multiple of its tokens and beyond that.
const MOST_MARKS: (usize, usize) = (16, 4_000_000);

/// A value, and the one that holds its views: itself, or the list or object around it.
#[derive(Clone, Copy)]
pub(super) struct Subject<'doc> {
    pub(super) node: Node<'doc>,
    holder: Node<'doc>,
    place: ViewPlace,
}

impl<'doc> Subject<'doc> {
    pub(super) fn itself(node: Node<'doc>) -> Self {
        Self { node, holder: node, place: ViewPlace::Same }
    }

    pub(super) fn entry(object: Node<'doc>, node: Node<'doc>) -> Self {
        Self { node, holder: object, place: ViewPlace::Entry }
    }

    pub(super) fn item(list: Node<'doc>, position: usize, node: Node<'doc>) -> Self {
        Self { node, holder: list, place: ViewPlace::Item(position) }
    }
}

impl<'doc> Checker<'_, 'doc> {
    /// The value must be this part too.
    pub(super) fn apply(&mut self, subject: Subject<'doc>, id: PartId) {
        let fit = self.fit(subject.node, id);
        match self.pass {
            Pass::Trial => self.count_fit(fit),
            _ if fit == Fit::Exact && !self.shape[id].is_read() => {}
            Pass::Optional => self.check_again(subject, id, Pass::Optional),
            Pass::Main | Pass::Beside => self.check_again(subject, id, Pass::Beside),
        }
    }

    /// The value need not be this part. If a host could take it for one, the part's meanings count.
    pub(super) fn view_if_it_fits(&mut self, subject: Subject<'doc>, id: PartId) {
        if self.pass != Pass::Trial && self.shape[id].is_read() && self.fit(subject.node, id) >= Fit::Lenient {
            self.check_again(subject, id, Pass::Optional);
        }
    }

    fn check_again(&mut self, Subject { node, holder, place }: Subject<'doc>, id: PartId, pass: Pass) {
        if !self.memory().applied.insert((node.index, id, pass)) {
            return;
        }
        let mut offset = NO_MARKS;
        if self.offset != NO_MARKS && self.shape[id].is_read() {
            let mark_count = self.marks.len() + (node.after() - node.index) as usize;
            if mark_count > MOST_MARKS.0 * self.document.token_count() + MOST_MARKS.1 {
                self.most_steps = 0;
                return;
            }
            offset = self.marks.len() - node.index as usize;
            self.marks.resize(mark_count, 0);
            let view = View { token: node.index, part: id, offset: offset as u32, place };
            self.overlaps.views.entry(self.offset as u32 + holder.index).or_default().push(view);
        }
        let outer = (self.pass, self.offset);
        (self.pass, self.offset) = (pass, offset);
        if let Err(unknown) = self.value(node, id) {
            self.report_unknown(unknown, Fault::Invalid);
        }
        (self.pass, self.offset) = outer;
    }
}
