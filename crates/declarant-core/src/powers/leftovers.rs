//! What a string says beyond the named groups that a key holds.

use serde_json::{Map, Value};

use super::site::pattern_with_group;
use crate::check::Checked;
use crate::pattern::Gap;
use crate::sort::Order;

/// The rest of the string by where it stands, as in `{ "before mode": ",exec" }`. `None` if the pattern fixes all of it.
pub(super) fn beside_groups(string: Checked<'_>, names: &[&str]) -> Option<Value> {
    let text = string.node().as_str()?;
    let mut held = Vec::new();
    for &name in names {
        let pattern = pattern_with_group(string, name)?;
        held.extend(pattern.group(text, name).map(|bytes| (name, pattern, bytes)));
    }
    held.order_by_key(|(.., bytes)| (bytes.start, std::cmp::Reverse(bytes.end)));
    // A group inside another is held with it.
    held.dedup_by(|(.., inner), (.., outer)| inner.end <= outer.end && inner.start < outer.end);

    let (mut pieces, mut position) = (Vec::new(), 0);
    for (.., bytes) in &held {
        pieces.push(&text[position..bytes.start.max(position)]);
        position = position.max(bytes.end);
    }
    pieces.push(&text[position..]);

    let matched: Vec<&str> = held.iter().map(|(name, ..)| *name).collect();
    let pattern =
        held.first().map(|(_, pattern, _)| *pattern).or_else(|| pattern_with_group(string, names.first()?))?;
    let mut gaps = pattern.gaps(&matched);
    if !gaps.iter().filter_map(|gap| gap.next_group.as_deref()).eq(matched.iter().copied()) {
        let unfixed = |name: Option<&str>| Gap { next_group: name.map(str::to_owned), ..Gap::default() };
        gaps = matched.iter().copied().map(Some).chain([None]).map(unfixed).collect();
    }
    without_fixed_text(&gaps, &pieces)
}

/// There is one piece of text for each gap.
pub(crate) fn without_fixed_text(gaps: &[Gap], pieces: &[impl AsRef<str>]) -> Option<Value> {
    let mut rest = Map::new();
    for (gap, piece) in gaps.iter().zip(pieces) {
        let free = gap.free_part(piece.as_ref());
        if !free.is_empty() {
            let place =
                gap.next_group.as_ref().map_or_else(|| "at the end".to_owned(), |name| format!("before {name}"));
            rest.insert(place, free.into());
        }
    }
    rest.sort_keys();
    (!rest.is_empty()).then(|| rest.into())
}
