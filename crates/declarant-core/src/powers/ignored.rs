//! What a lenient parse passed over.

use super::Powers;
use crate::check::Checked;
use crate::document::Node;
use crate::sort::Order;
use crate::text::{shortened, visible};

/// Many pointers may repeat one long key. Past this many bytes of them, the rest are only counted.
const MOST_LISTED_BYTES: usize = 4 * 1024 * 1024;

const LONGEST_TEXT: usize = 80;

/// An unknown key, or an entry that was skipped for its unknown value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ignored {
    /// Its JSON Pointer. It may hold any text: print it through [`visible`].
    pub pointer: String,
    /// The key, or the entry in short. It is safe to print.
    pub text: String,
}

impl Powers {
    pub(crate) fn list_ignored(&mut self, nodes: &[Node<'_>]) {
        let mut bytes = 0;
        for (position, node) in nodes.iter().enumerate() {
            if bytes > MOST_LISTED_BYTES {
                self.ignored.push(Ignored { pointer: String::new(), text: format!("{} more", nodes.len() - position) });
                return;
            }
            let text = match node.key().unwrap_or(*node).as_str() {
                Some(text) => shortened(text, LONGEST_TEXT).into_owned(),
                None => shortened(&node.to_value().to_string(), LONGEST_TEXT).into_owned(),
            };
            let ignored = Ignored { pointer: node.pointer(), text: visible(&text).into_owned() };
            bytes += ignored.pointer.len();
            self.ignored.push(ignored);
        }
    }
}

/// In the order of the source.
pub(crate) fn ignored_nodes(root: Checked<'_>) -> Vec<Node<'_>> {
    let (mut pending, mut ignored) = (vec![root], Vec::new());
    while let Some(value) = pending.pop() {
        ignored.extend(value.ignored().map(|(_, node)| node));
        pending.extend(value.children());
    }
    ignored.order_by_key(|node| node.index);
    ignored
}
