//! What the checker can tell of a value from its type alone, worked out once for each part.

use serde_json::Value;

use super::model::{Kind, Limit, Part, PartId, Size};
use crate::document::Payload;

/// The most bytes that one code point takes.
const LONGEST_CHARACTER: usize = 4;

/// A set of the types that a token can have.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Types(u8);

impl Types {
    const NONE: Self = Self(0);
    const ALL: Self = Self(u8::MAX);
    const NULL: Self = Self(1);
    const SWITCH: Self = Self(1 << 1);
    const SIGNED: Self = Self(1 << 2);
    const UNSIGNED: Self = Self(1 << 3);
    const FLOAT: Self = Self(1 << 4);
    const TEXT: Self = Self(1 << 5);
    const LIST: Self = Self(1 << 6);
    const OBJECT: Self = Self(1 << 7);

    #[inline(always)]
    pub(crate) fn has(self, payload: Payload) -> bool {
        let own = match payload {
            Payload::Null => Self::NULL,
            Payload::Bool(_) => Self::SWITCH,
            Payload::Signed(_) => Self::SIGNED,
            Payload::Unsigned(_) => Self::UNSIGNED,
            Payload::Float(_) => Self::FLOAT,
            Payload::Text { .. } => Self::TEXT,
            Payload::List { .. } => Self::LIST,
            Payload::Object { .. } => Self::OBJECT,
        };
        self.0 & own.0 != 0
    }

    fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}

/// It only saves work. A value that it says nothing of is checked in full.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shortcut {
    /// The types that the part takes.
    pub(crate) takes: Types,
    /// The types of which it takes only some values, as an integer takes `1e30`.
    pub(crate) takes_some: Types,
    /// The types other than text whose values pass with nothing more to check.
    settled: Types,
    /// Whether it has no applicator, rule or deprecation, and is no restriction.
    pub(crate) is_plain: bool,
    /// A text passes with nothing more to check if it has at least so many bytes,
    least_bytes: u32,
    /// and fewer than so many beyond them.
    more_bytes: u32,
}

impl Shortcut {
    /// Whether a value passes, and leaves nothing to record but its mark.
    #[inline(always)]
    pub(crate) fn settles(&self, payload: Payload) -> bool {
        match payload {
            Payload::Text { start, end } => (end - start).wrapping_sub(self.least_bytes) < self.more_bytes,
            _ => self.settled.has(payload),
        }
    }
}

/// One for each part, in their order.
pub(super) fn shortcuts(parts: &[Part]) -> Box<[Shortcut]> {
    let mut known = vec![None; parts.len()];
    (0..parts.len() as u32).map(|id| shortcut(parts, PartId(id), &mut known)).collect()
}

fn shortcut(parts: &[Part], id: PartId, known: &mut [Option<Shortcut>]) -> Shortcut {
    if let Some(shortcut) = known[id.index()] {
        return shortcut;
    }
    let part = &parts[id.index()];
    let (takes, takes_some) = match &part.kind {
        Kind::Any => (Types::ALL, Types::NONE),
        Kind::Null => (Types::NULL, Types::NONE),
        Kind::Bool => (Types::SWITCH, Types::NONE),
        Kind::Integer => (Types::SIGNED.with(Types::UNSIGNED), Types::FLOAT),
        Kind::Number => (Types::SIGNED.with(Types::UNSIGNED).with(Types::FLOAT), Types::NONE),
        Kind::String => (Types::TEXT, Types::NONE),
        Kind::List(_) => (Types::LIST, Types::NONE),
        Kind::Object(_) | Kind::Tagged(_) => (Types::OBJECT, Types::NONE),
        Kind::Enum(values) => types_of_enum(values),
        Kind::Union(members) => members.iter().fold((Types::NONE, Types::NONE), |(takes, takes_some), &member| {
            let member = shortcut(parts, member, known);
            (takes.with(member.takes), takes_some.with(member.takes_some))
        }),
    };
    let is_plain = part.also.is_empty()
        && part.rules.is_empty()
        && part.deprecated.is_none()
        && part.meanings.restrictions.is_empty();
    let mut shortcut = Shortcut { takes, takes_some, is_plain, ..Shortcut::default() };
    if is_plain && part.trigger.is_empty() && part.kind.is_leaf() {
        if part.constraints.is_empty() {
            shortcut.settled = takes;
        }
        if let (Kind::Any | Kind::String, Some((least, most))) = (&part.kind, bytes_within_limits(part)) {
            shortcut.least_bytes = least;
            shortcut.more_bytes = most.saturating_add(1).saturating_sub(least);
        }
    }
    known[id.index()] = Some(shortcut);
    shortcut
}

fn types_of_enum(values: &[(Value, PartId)]) -> (Types, Types) {
    let takes = if values.iter().any(|(value, _)| value.is_string()) { Types::TEXT } else { Types::NONE };
    let is_only_text = values.iter().all(|(value, _)| value.is_string());
    (takes, if is_only_text { Types::NONE } else { Types(!Types::TEXT.0) })
}

/// The least and the most bytes with which any text is within a part's limits, if those are only lengths.
fn bytes_within_limits(part: &Part) -> Option<(u32, u32)> {
    let (mut least, mut most) = (0, usize::MAX);
    for constraint in &part.constraints {
        match constraint.limit {
            Limit::AtLeast(Size::Length, 0) => {}
            Limit::AtLeast(Size::Length, length) => {
                least = least.max((length - 1).saturating_mul(LONGEST_CHARACTER).saturating_add(1));
            }
            Limit::AtMost(Size::Length, length) => most = most.min(length),
            _ => return None,
        }
    }
    Some((u32::try_from(least).ok()?, u32::try_from(most).unwrap_or(u32::MAX)))
}
