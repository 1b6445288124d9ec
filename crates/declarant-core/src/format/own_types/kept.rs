//! The values that the checker kept.

use std::cell::RefCell;
use std::rc::Rc;

use crate::check::Checked;
use crate::document::Node;
use crate::shape::model::{Kind, PartId};
use crate::sort::Order;

/// A key with its value.
pub(super) type Entry<'a> = (Node<'a>, Kept<'a>);

/// A value without its ignored keys and skipped entries.
#[derive(Clone)]
pub(crate) struct Kept<'a> {
    pub(super) node: Node<'a>,
    /// `None` inside a value that the Shape takes whole.
    pub(super) checked: Option<Checked<'a>>,
    /// The marked members that declared enums have already taken for their variants.
    pub(super) followed: Rc<RefCell<Vec<PartId>>>,
    /// For an object that several types read, as with `flatten`, the entries that none has taken yet.
    pub(super) shared: Option<Rc<RefCell<Vec<Entry<'a>>>>>,
}

impl<'a> Kept<'a> {
    pub(super) fn checked(value: Checked<'a>) -> Self {
        Self { checked: Some(value), ..Self::whole(value.node()) }
    }

    fn whole(node: Node<'a>) -> Self {
        Self { node, checked: None, followed: Rc::default(), shared: None }
    }

    /// The same object with entries of its own, which its clones share.
    pub(super) fn copied(self) -> Self {
        Self { shared: Some(Rc::new(RefCell::new(self.entries()))), ..self }
    }

    pub(super) fn items(&self) -> Vec<Self> {
        match self.checked.filter(|list| matches!(list.found().kind, Kind::List(_))) {
            Some(list) => list.items().map(|(_, item)| Self::checked(item)).collect(),
            None => self.node.items().map(Self::whole).collect(),
        }
    }

    pub(super) fn entries(&self) -> Vec<Entry<'a>> {
        if let Some(shared) = &self.shared {
            return shared.borrow().clone();
        }
        let Some((value, object)) = self.checked.and_then(|value| Some((value, value.object()?))) else {
            return self.node.members().map(|(key, value)| (key, Self::whole(value))).collect();
        };
        // A key's token stands right before its value's.
        let with_key = |child: Checked<'a>| (self.node.document().node(child.node().index - 1), Self::checked(child));
        let mut entries: Vec<_> = value.children().map(with_key).collect();
        // A flattened enum takes the first key that names a variant, which must be the one that was checked.
        entries.order_by_key(|(key, _)| object.field(key.text()).is_none());
        entries
    }

    /// Up to `most` entries with these keys. The other readers of a shared object no longer see them.
    pub(super) fn take(&self, keys: &[&str], most: usize) -> Vec<Entry<'a>> {
        let is_wanted = |(key, _): &mut Entry<'a>| keys.contains(&key.text());
        match &self.shared {
            Some(shared) => shared.borrow_mut().extract_if(.., is_wanted).take(most).collect(),
            None => self.entries().extract_if(.., is_wanted).take(most).collect(),
        }
    }
}
