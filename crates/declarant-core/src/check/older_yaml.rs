//! Words that YAML 1.1 reads otherwise, such as `yes` and `22:22`.
//!
//! A host may load the file with such a reader. Where the schema allows only one reading, that one is meant. So the
//! document is checked again as an older reader sees it, and each such word that passes both times is refused.

use super::{Checker, Fault};
use crate::document::{Node, OlderReading, Payload};
use crate::shape::model::{Kind, Part, PartId};
use crate::text::quoted;

impl<'doc> Checker<'_, 'doc> {
    pub(super) fn refuse_older_readings(&mut self, root: PartId) {
        let document = self.document;
        let older_document = document.as_older_yaml();
        let mut older = Checker::new(self.shape, self.rules, &older_document, self.mode);
        older.check_root(root);
        for &OlderReading { token, value } in document.older_readings() {
            let node = document.node(token);
            let is_ambiguous = if node.is_key() {
                self.has_meaning_as(node, &value.as_key())
            } else {
                !self.refused.contains(&token) && older.may_keep(node) && !self.is_idle_number(node)
            };
            if is_ambiguous {
                self.report(Fault::Invalid, "ambiguous-yaml", node, || message(node, value));
            }
        }
    }

    fn may_keep(&self, node: Node<'_>) -> bool {
        // An ignored key is skipped by its own token, which stands right before its value's.
        let is_skipped = |node: Node<'_>| {
            self.skipped.contains(&node.index) || node.key().is_some_and(|key| self.skipped.contains(&key.index))
        };
        !self.refused.contains(&node.index) && !std::iter::successors(Some(node), |node| node.parent()).any(is_skipped)
    }

    /// JSON writes `1e-9` too. Where the schema takes any value, it matters little that some readers keep it as text.
    fn is_idle_number(&self, node: Node<'_>) -> bool {
        let is_typed = |part: &Part| matches!(part.kind, Kind::Integer | Kind::Number | Kind::Enum(_));
        node.as_f64().is_some() && !self.part_of(node).is_some_and(is_typed)
    }

    /// Whether an entry that is no field would be one, or have meanings, under another key.
    fn has_meaning_as(&self, key: Node<'_>, name: &str) -> bool {
        let holder = key.parent().and_then(|holder| self.part_of(holder));
        let Some(Kind::Object(object)) = holder.map(|part| &part.kind) else { return false };
        let is_read = |part: PartId| self.shape[part].is_read();
        object.field(key.text()).is_none()
            && (object.field(name).is_some() || object.free_part(name).is_some_and(is_read))
    }

    /// `None` inside a value that was taken whole or dropped. There a mark is still zero, which is the root's.
    fn part_of(&self, node: Node<'_>) -> Option<&Part> {
        let part = self.shape.parts.get(self.mark_of(node)? as usize)?;
        let was_entered = match node.parent() {
            Some(parent) => {
                self.part_of(parent).is_some_and(|outer| matches!(outer.kind, Kind::Object(_) | Kind::List(_)))
            }
            None => true,
        };
        (was_entered && !node.key().is_some_and(|key| self.skipped.contains(&key.index))).then_some(part)
    }
}

fn message(node: Node<'_>, older: Payload) -> String {
    let written = quoted(&node.document().source()[node.span()]);
    match older {
        Payload::Text { .. } => {
            format!("some readers take {written} for a string; quote it, or write the number as {}", plainly(node))
        }
        _ => format!("some readers take {written} for {0}; quote it, or write {0}", quoted(&older.as_key())),
    }
}

/// Without an exponent or a radix.
fn plainly(number: Node<'_>) -> String {
    quoted(&number.payload().as_key())
}
