//! Powers that came to another entry, where the entries are no powers themselves.
//!
//! The key does not say which entry has the power, so nothing new is asked for. The change is listed all the same.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::remainder::{Content, Remainder};
use crate::document::Node;

/// A power that the old version had, in an entry that did not have it.
pub(super) struct Moved<'a> {
    pub(super) value: Node<'a>,
    /// The outermost entry around it.
    pub(super) entry: Node<'a>,
}

pub(super) fn between<'a>(old: &Remainder<'a>, new: &Remainder<'a>) -> Vec<Moved<'a>> {
    if old.origin.in_plain_entries.is_empty() || new.origin.in_plain_entries.is_empty() {
        return Vec::new();
    }
    let mut walk = Walk::default();
    walk.visit(old, None);
    let before: HashSet<(usize, &str)> = walk.found.drain(..).map(|(entry, key, _)| (entry.number, &**key)).collect();
    let old_keys: HashSet<&str> = before.iter().map(|(_, key)| *key).collect();
    walk.visit(new, None);
    walk.found.retain(|(entry, key, _)| old_keys.contains(&***key) && !before.contains(&(entry.number, &***key)));
    walk.found.dedup_by_key(|(.., value)| value.index);
    walk.found.into_iter().map(|(entry, _, value)| Moved { value, entry: entry.outermost }).collect()
}

#[derive(Clone, Copy)]
struct PlainEntry<'a> {
    /// The same for entries that look alike, in either version.
    number: usize,
    outermost: Node<'a>,
}

#[derive(Default)]
struct Walk<'a> {
    /// An entry is known by the one around it, and by its key or else by what is left in it.
    numbers: HashMap<(Option<usize>, Option<Value>), usize>,
    found: Vec<(PlainEntry<'a>, &'a Arc<str>, Node<'a>)>,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, value: &Remainder<'a>, around: Option<PlainEntry<'a>>) {
        let powers = &value.origin.in_plain_entries;
        let inside = &powers[powers.partition_point(|(token, _)| *token < value.node.index)..];
        if inside.first().is_none_or(|(token, _)| *token >= value.node.after()) {
            return;
        }
        if let Some(entry) = around {
            let on_value = inside.iter().take_while(|(token, _)| *token == value.node.index);
            self.found.extend(on_value.map(|(_, key)| (entry, key, value.node)));
        }
        match value.content() {
            Content::Fields(fields) => {
                for &(name, ref field) in fields {
                    let is_entry = value.has_entry(name) && !field.is_accounted_for();
                    let around = if is_entry { self.enter(around, field, Some(name.into())) } else { around };
                    self.visit(field, around);
                }
            }
            Content::Items { items, .. } => {
                for item in items {
                    let around =
                        if item.is_accounted_for() { around } else { self.enter(around, item, item.to_value()) };
                    self.visit(item, around);
                }
            }
            Content::AccountedFor | Content::Scalar => {}
        }
    }

    fn enter(
        &mut self,
        around: Option<PlainEntry<'a>>,
        entry: &Remainder<'a>,
        name: Option<Value>,
    ) -> Option<PlainEntry<'a>> {
        let unused = self.numbers.len();
        let number = *self.numbers.entry((around.map(|around| around.number), name)).or_insert(unused);
        Some(PlainEntry { number, outermost: around.map_or(entry.node, |around| around.outermost) })
    }
}
