//! Finding an object's field by its name, which the checker does for every key.

use std::hash::{BuildHasher, Hasher};
use std::sync::OnceLock;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::model::Field;

/// The fields' positions by their names. It is built on first use, since a manifest meets few of its format's objects.
#[derive(Clone, Debug, Default)]
pub(crate) struct FieldIndex {
    positions: OnceLock<HashTable<usize>>,
    hasher: RandomState,
}

/// So few fields are found sooner by looking at each.
const WIDEST_SEARCHED: usize = 6;

impl FieldIndex {
    #[inline]
    pub(super) fn position(&self, fields: &[Field], name: &[u8]) -> Option<usize> {
        if fields.len() <= WIDEST_SEARCHED {
            let mut names = fields.iter().map(|field| field.name.as_bytes());
            return names.position(|known| known.len() == name.len() && known.first() == name.first() && known == name);
        }
        let positions = self.positions.get_or_init(|| {
            let mut positions = HashTable::with_capacity(fields.len());
            (0..fields.len()).for_each(|position| insert(&mut positions, &self.hasher, fields, position));
            positions
        });
        positions.find(hash(&self.hasher, name), |&position| fields[position].name.as_bytes() == name).copied()
    }

    /// Takes in the field that was just added.
    pub(super) fn add_last(&mut self, fields: &[Field]) {
        if let Some(positions) = self.positions.get_mut() {
            insert(positions, &self.hasher, fields, fields.len() - 1);
        }
    }
}

/// It holds nothing that the fields do not.
impl PartialEq for FieldIndex {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

fn insert(positions: &mut HashTable<usize>, hasher: &RandomState, fields: &[Field], position: usize) {
    let hash_of = |&position: &usize| hash(hasher, fields[position].name.as_bytes());
    positions.insert_unique(hash_of(&position), position, hash_of);
}

#[inline]
fn hash(hasher: &RandomState, name: &[u8]) -> u64 {
    let mut state = hasher.build_hasher();
    state.write(name);
    state.finish()
}
