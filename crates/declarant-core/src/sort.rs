//! Stable sorts that share one copy of the algorithm.
//!
//! The standard library's are compiled again for each element type and each closure, at about 5 KB a time. That came
//! to a tenth of a WebAssembly module.

use std::cmp::Ordering;

pub(crate) trait Order<T> {
    /// As `sort`. Lists of whole numbers are many and hot, so they keep a standard sort.
    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }

    /// As `sort_by`.
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// As `sort_by_key`.
    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }

    /// As `sort_by_cached_key`.
    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &mut |one, other| compare(&self[one], &self[other]));
        for (one, other) in swaps.into_iter().enumerate() {
            self.swap(one, other);
        }
    }

    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if self.len() < 2 {
            return;
        }
        let keys: Vec<K> = self.iter().map(key).collect();
        let swaps = swaps(keys.len(), &mut |one, other| keys[one].cmp(&keys[other]));
        for (one, other) in swaps.into_iter().enumerate() {
            self.swap(one, other);
        }
    }
}

/// For each position in turn, the one to swap it with. A list that is in order needs none.
#[inline(never)]
fn swaps(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..length).all(|position| compare(position - 1, position).is_le()) {
        return Vec::new();
    }
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_unstable_by(|&one, &other| compare(one, other).then(one.cmp(&other)));
    for position in 0..length {
        // An earlier swap has moved the item, and that position records where to.
        let mut source = sources[position];
        while source < position {
            source = sources[source];
        }
        sources[position] = source;
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::Order;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in (0..200).flat_map(|length| [length % 5, length]) {
            let list: Vec<(u8, usize)> = (0..length).map(|position| (random.u8(..12), position)).collect();
            let (mut expected, mut by_key, mut by_cached_key) = (list.clone(), list.clone(), list);
            expected.sort_by_key(|(key, _)| *key);
            by_key.order_by_key(|(key, _)| *key);
            by_cached_key.order_by_cached_key(|(key, _)| *key);
            assert_eq!(by_key, expected);
            assert_eq!(by_cached_key, expected);
        }
    }
}
