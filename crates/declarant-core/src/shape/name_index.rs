//! Finding an object's field or an enum's value by its name, which the checker does for most tokens.

use std::hash::{BuildHasher, Hasher};
use std::sync::OnceLock;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// So few names are found sooner by looking at each.
const WIDEST_SEARCHED: usize = 6;

/// The positions of a list's items by their names. It is built on first use, since a manifest meets few of its
/// format's objects. An item may have no name.
#[derive(Clone, Debug, Default)]
pub(crate) struct NameIndex(OnceLock<Box<Table>>);

#[derive(Clone, Debug)]
struct Table {
    positions: HashTable<usize>,
    hasher: RandomState,
}

impl NameIndex {
    /// The position of the first item of this name.
    #[inline]
    pub(crate) fn position<T>(&self, items: &[T], name_of: impl Fn(&T) -> Option<&str>, name: &[u8]) -> Option<usize> {
        let has_name = |item: &T| {
            let known = name_of(item).map(str::as_bytes);
            known.is_some_and(|known| known.len() == name.len() && known.first() == name.first() && known == name)
        };
        if items.len() <= WIDEST_SEARCHED {
            return items.iter().position(has_name);
        }
        let table = self.0.get_or_init(|| {
            let mut table = Table { positions: HashTable::with_capacity(items.len()), hasher: RandomState::default() };
            (0..items.len()).for_each(|position| table.insert(position, &|position| name_of(&items[position])));
            Box::new(table)
        });
        table.positions.find(hash(&table.hasher, name), |&position| has_name(&items[position])).copied()
    }

    /// Takes in the item that was just added.
    pub(super) fn add_last<T>(&mut self, items: &[T], name_of: impl Fn(&T) -> Option<&str>) {
        if let Some(table) = self.0.get_mut() {
            table.insert(items.len() - 1, &|position| name_of(&items[position]));
        }
    }
}

/// It holds nothing that its list does not.
impl PartialEq for NameIndex {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Table {
    fn insert<'a>(&mut self, position: usize, name_at: &dyn Fn(usize) -> Option<&'a str>) {
        let Some(name) = name_at(position) else { return };
        let hash_at = |&position: &usize| hash(&self.hasher, name_at(position).unwrap_or_default().as_bytes());
        self.positions.entry(hash_at(&position), |&known| name_at(known) == Some(name), hash_at).or_insert(position);
    }
}

#[inline]
fn hash(hasher: &RandomState, name: &[u8]) -> u64 {
    let mut state = hasher.build_hasher();
    state.write(name);
    state.finish()
}
