//! Finding an object's field or an enum's value by its name, which the checker does for most tokens.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use foldhash::fast::RandomState;

/// The positions of a list's items by their names. It is built on first use, since a manifest meets few of its
/// format's objects. An item may have no name.
#[derive(Clone, Debug, Default)]
pub(crate) struct NameIndex(OnceLock<Box<Table>>);

/// Each name is in the first free slot from its hash on. At least half of the slots are free.
#[derive(Clone, Debug)]
struct Table {
    slots: Box<[Slot]>,
    hasher: RandomState,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    ends: Ends,
    length: u32,
    position: u32,
}

const FREE: Slot = Slot { ends: (0, 0), length: u32::MAX, position: 0 };

/// The first and the last bytes of a name. With its length they are the whole of most names, so that a search
/// compares three numbers and no text.
type Ends = (u64, u64);

const LONGEST_IN_ENDS: usize = size_of::<Ends>();

impl NameIndex {
    /// The position of the first item of this name.
    #[inline(always)]
    pub(crate) fn position<T>(&self, items: &[T], name_of: impl Fn(&T) -> Option<&str>, name: &[u8]) -> Option<usize> {
        let name_at = |position: usize| name_of(&items[position]);
        let table = self.0.get_or_init(|| Table::new(items.len(), &name_at));
        table.search(name, name_at).ok()
    }

    /// Takes in the item that was just added.
    pub(super) fn add_last<T>(&mut self, items: &[T], name_of: impl Fn(&T) -> Option<&str>) {
        match self.0.get_mut() {
            Some(table) if 2 * items.len() <= table.slots.len() => {
                table.insert(items.len() - 1, &|position| name_of(&items[position]));
            }
            _ => *self = Self::default(),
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
    fn new<'a>(count: usize, name_at: &dyn Fn(usize) -> Option<&'a str>) -> Box<Self> {
        let slots = vec![FREE; (3 * count).next_power_of_two()].into();
        let mut table = Box::new(Self { slots, hasher: RandomState::default() });
        (0..count).for_each(|position| table.insert(position, name_at));
        table
    }

    fn insert<'a>(&mut self, position: usize, name_at: &dyn Fn(usize) -> Option<&'a str>) {
        let Some(name) = name_at(position).map(str::as_bytes) else { return };
        if let Err(free) = self.search(name, name_at) {
            self.slots[free] = Slot { ends: ends(name), length: name.len() as u32, position: position as u32 };
        }
    }

    /// The position of the item, or else the free slot where it would be.
    #[inline(always)]
    fn search<'a>(&self, name: &[u8], name_at: impl Fn(usize) -> Option<&'a str>) -> Result<usize, usize> {
        let (ends, is_short) = (ends(name), name.len() <= LONGEST_IN_ENDS);
        let mut at = if is_short { self.hasher.hash_one(ends) } else { self.hash_of_long(name) } as usize;
        loop {
            at &= self.slots.len() - 1;
            let slot = &self.slots[at];
            let position = slot.position as usize;
            if slot.length as usize == name.len()
                && slot.ends == ends
                && (is_short || name_at(position).map(str::as_bytes) == Some(name))
            {
                return Ok(position);
            }
            if slot.length == FREE.length {
                return Err(at);
            }
            at += 1;
        }
    }

    #[inline(never)]
    fn hash_of_long(&self, name: &[u8]) -> u64 {
        self.hasher.hash_one(name)
    }
}

#[inline(always)]
fn ends(name: &[u8]) -> Ends {
    if let (Some(&first), Some(&last)) = (name.first_chunk(), name.last_chunk()) {
        (u64::from_ne_bytes(first), u64::from_ne_bytes(last))
    } else if let (Some(&first), Some(&last)) = (name.first_chunk(), name.last_chunk()) {
        (u32::from_ne_bytes(first).into(), u32::from_ne_bytes(last).into())
    } else if let (Some(&first), Some(&last)) = (name.first_chunk(), name.last_chunk()) {
        (u16::from_ne_bytes(first).into(), u16::from_ne_bytes(last).into())
    } else {
        (name.first().map_or(0, |&only| only.into()), 0)
    }
}

#[cfg(test)]
mod tests {
    use super::NameIndex;

    #[test]
    fn it_finds_what_looking_at_each_name_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        // Few letters, so that many names have the same ends.
        let mut name =
            || -> String { (0..random.usize(..22)).map(|_| if random.u8(..12) == 0 { '\0' } else { 'a' }).collect() };
        let (mut index, mut names) = (NameIndex::default(), Vec::<String>::new());
        for _ in 0..300 {
            for sought in (0..20).map(|_| name()) {
                let found = index.position(&names, |name| Some(name), sought.as_bytes());
                assert_eq!(found, names.iter().position(|name| *name == sought), "{sought:?}");
            }
            names.push(name());
            index.add_last(&names, |name| Some(name));
        }
    }
}
