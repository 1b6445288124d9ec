//! Sets of symbols.

use std::ops::RangeInclusive;

/// A character, or one of the marks beyond Unicode that a syntax uses for its structure.
pub(crate) type Symbol = u32;

/// A set of symbols, as the sorted points at which membership starts and stops.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Class(Vec<Symbol>);

impl Class {
    pub(crate) fn symbol(symbol: Symbol) -> Self {
        Self(vec![symbol, symbol + 1])
    }

    pub(crate) fn any_character() -> Self {
        // No character is a surrogate.
        Self(vec![0, 0xD800, 0xE000, Symbol::from(char::MAX) + 1])
    }

    pub(crate) fn range(range: RangeInclusive<char>) -> Self {
        if range.is_empty() {
            return Self::default();
        }
        Self(vec![Symbol::from(*range.start()), Symbol::from(*range.end()) + 1]).and(&Self::any_character())
    }

    pub(crate) fn of(characters: &str) -> Self {
        characters.chars().fold(Self::default(), |class, character| class.or(&Self::symbol(character.into())))
    }

    pub(crate) fn or(&self, other: &Self) -> Self {
        self.combined(other, |here, there| here || there)
    }

    pub(crate) fn and(&self, other: &Self) -> Self {
        self.combined(other, |here, there| here && there)
    }

    pub(crate) fn without(&self, other: &Self) -> Self {
        self.combined(other, |here, there| here && !there)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn contains(&self, symbol: Symbol) -> bool {
        self.0.partition_point(|&point| point <= symbol) % 2 == 1
    }

    /// What working with it costs.
    pub(super) fn size(&self) -> usize {
        self.0.len() / 2
    }

    /// Every symbol, with those first that read well in a witness. Some come twice.
    pub(super) fn symbols(&self) -> impl Iterator<Item = Symbol> {
        let readable = ('x'..='z').chain('a'..='w').chain('1'..='9').map(Symbol::from);
        let all = self.0.chunks_exact(2).flat_map(|range| range[0]..range[1]);
        let visible = all.clone().filter(|&symbol| symbol > Symbol::from(' '));
        let blank = all.take_while(|&symbol| symbol <= Symbol::from(' '));
        readable.filter(|&symbol| self.contains(symbol)).chain(visible).chain(blank)
    }

    fn combined(&self, other: &Self, keeps: fn(bool, bool) -> bool) -> Self {
        let mut points = [self.0.as_slice(), &other.0].concat();
        points.sort_unstable();
        let mut is_inside = false;
        points.retain(|&point| {
            let was_inside = is_inside;
            is_inside = keeps(self.contains(point), other.contains(point));
            is_inside != was_inside
        });
        Self(points)
    }
}
