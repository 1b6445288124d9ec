//! The powers that a plain value may turn out to be, such as a permission that can be asked for later.

use crate::powers::{Declared, Power};
use crate::shape::template::{Piece, Template, escape};

/// For a power with one value and no scope: the scoped powers of its family with that value, and, if it is only
/// listed, the power that the value names.
pub(super) fn stand_ins(declared: &Declared, power: &Power) -> Vec<Power> {
    let ([(_, value)], None) = (power.key_values.as_slice(), &power.scope) else { return Vec::new() };
    let Some(text) = value.as_str() else { return Vec::new() };

    let mut stand_ins = Vec::new();
    for other in declared.declarations() {
        let key = other.key.source();
        match other.scopes.as_slice() {
            [(_, scope)] if other.family == power.family && scope.could_name(text) => {
                stand_ins.extend(with_value(&other.key, text).map(|key| declared.bare_power(&key)));
            }
            [] if !power.asks && key.split_once(':').is_some_and(|(_, name)| name == text) => {
                let mut named = Power::new(key, "");
                declared.adopt(&mut named);
                stand_ins.push(named);
            }
            _ => {}
        }
    }
    stand_ins
}

/// `None` unless the key is some text and one hole.
fn with_value(key: &Template, value: &str) -> Option<String> {
    let [Piece::Text(start), Piece::Hole(hole)] = key.pieces.as_slice() else { return None };
    let mut key = start.clone();
    escape(value, &hole.reserved, &mut key);
    Some(key)
}
