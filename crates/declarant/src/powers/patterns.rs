//! An operator's patterns over keys, in which `*` is any text.

use std::sync::Arc;

use serde_json::Value;

use super::{Declared, Power, Powers};
use crate::shape::scope::ScopeDeclaration;
use crate::shape::template::{Piece, Template, escape};

impl Powers {
    /// Pins each power whose key fits a pattern, so that a change to it asks. In a pattern, `*` is any text.
    pub fn pin(&mut self, patterns: &[impl AsRef<str>]) {
        for power in &mut self.list {
            if !power.pinned && patterns.iter().any(|pattern| fits(pattern.as_ref(), &power.key)) {
                Arc::make_mut(power).pinned = true;
            }
        }
    }

    /// The powers that fit a pattern, imply one that does, or reach by their scope what one names: `net:*.a.com`
    /// reaches `net:pay.a.com`. In a pattern, `*` is any text. Restrictions excuse nothing.
    pub fn denied(&self, patterns: &[impl AsRef<str>]) -> Vec<&Power> {
        let declared = &*self.declared;
        let is_denied = |power: &Power| patterns.iter().any(|pattern| reaches(declared, power, pattern.as_ref()));
        let implies_denied = |power: &Power| power.implies.iter().any(|key| is_denied(&declared.bare_power(key)));
        self.iter().filter(|power| !patterns.is_empty() && (is_denied(power) || implies_denied(power))).collect()
    }
}

fn fits(pattern: &str, key: &str) -> bool {
    rests_after(vec![pattern], key).iter().any(|rest| is_spent(rest))
}

/// Whether what is left of a pattern fits the end of a key.
fn is_spent(rest: &str) -> bool {
    rest.chars().all(|character| character == '*')
}

/// What can be left of each pattern once it has matched the text.
fn rests_after<'p>(mut rests: Vec<&'p str>, text: &str) -> Vec<&'p str> {
    for character in text.chars() {
        let after = |rest: &&'p str| {
            let within_star = rest.starts_with('*').then_some(*rest);
            within_star.into_iter().chain(rest.trim_start_matches('*').strip_prefix(character))
        };
        rests = rests.iter().flat_map(after).collect();
        rests.sort_unstable_by_key(|rest| rest.len());
        rests.dedup_by_key(|rest| rest.len());
        if rests.is_empty() {
            break;
        }
    }
    rests
}

fn reaches(declared: &Declared, power: &Power, pattern: &str) -> bool {
    if fits(pattern, &power.key) {
        return true;
    }
    let Some(scope) = power.scope.as_deref() else { return false };
    if let Some(own) = declared.own_scope(scope) {
        let named = declared.bare_power(pattern);
        return named.family == power.family && own.overlaps(power, &named);
    }
    let Some(scopes) = declared.built_in_scopes(scope) else { return false };
    // Merged powers have a prefix before their family and their key.
    let own = declared.declarations().find(|declaration| declaration.key.source() == power.declaration);
    let Some((own, prefix)) = own.and_then(|own| Some((own, power.family.strip_suffix(&*own.family)?))) else {
        return false;
    };
    // The declarations of a family cover each other, so a pattern for any of their keys concerns this power.
    let kin = declared.declarations().filter(|other| other.family == own.family && other.scope == own.scope);
    let values: Vec<Vec<(String, Value)>> = power.entries.iter().map(|entry| values_of(power, entry)).collect();
    kin.into_iter().any(|other| {
        let is_same_form = other.key.form() == own.key.form();
        let (key, subjects) =
            if is_same_form { (&own.key, power.subjects.clone()) } else { (&other.key, other.subjects(None)) };
        let search = |values: &Vec<(String, Value)>| {
            let holes = Holes { values, own_subjects: &power.subjects, subjects: &subjects, scopes: &scopes };
            holes.rests_after(rests_after(vec![pattern], prefix), key).iter().any(|rest| is_spent(rest))
        };
        values.iter().take(if power.has_mixed_values() { values.len() } else { 1 }).any(search)
    })
}

/// The values of one entry. They differ from the power's only if several values gave its key.
fn values_of(power: &Power, entry: &super::Entry) -> Vec<(String, Value)> {
    let mut values = power.key_values.clone();
    for (name, unsaid) in power.unsaid_by_key(entry) {
        for (_, value) in values.iter_mut().filter(|(hole, _)| hole == name) {
            value.clone_from(unsaid);
        }
    }
    values
}

/// A power's values, set into a key of its family.
struct Holes<'a> {
    values: &'a [(String, Value)],
    /// The scoped holes by their names in the power, and in that key.
    own_subjects: &'a [String],
    subjects: &'a [String],
    scopes: &'a [ScopeDeclaration],
}

impl Holes<'_> {
    fn rests_after<'p>(&self, rests: Vec<&'p str>, key: &Template) -> Vec<&'p str> {
        self.rests_after_pieces(rests, &key.pieces)
    }

    fn rests_after_pieces<'p>(&self, mut rests: Vec<&'p str>, pieces: &[Piece]) -> Vec<&'p str> {
        for piece in pieces {
            rests = match piece {
                Piece::Text(text) => rests_after(rests, text),
                Piece::Choice { test, present, absent } => {
                    let is_absent =
                        self.value(&test.source).is_none_or(|value| value.is_null() || value == false || value == "");
                    self.rests_after_pieces(rests, if is_absent { absent } else { present })
                }
                Piece::Hole(hole) => match self.subjects.iter().position(|name| *name == hole.path.source) {
                    Some(position) => self.rests_after_scope(&rests, position),
                    None => {
                        let Some(value) = self.value(&hole.path.source) else { return Vec::new() };
                        let mut text = String::new();
                        escape(
                            &value.as_str().map_or_else(|| value.to_string(), str::to_owned),
                            &hole.reserved,
                            &mut text,
                        );
                        rests_after(rests, &text)
                    }
                },
            };
        }
        rests
    }

    /// Tries each way to give the start of a pattern to the hole. A `*` at the cut serves both sides.
    fn rests_after_scope<'p>(&self, rests: &[&'p str], position: usize) -> Vec<&'p str> {
        let value = self.own_subjects.get(position).and_then(|hole| self.value(hole));
        let (Some(scope), Some(value)) = (self.scopes.get(position), value) else { return Vec::new() };
        let mut left = Vec::new();
        for rest in rests {
            for cut in (0..=rest.len()).filter(|&cut| rest.is_char_boundary(cut)) {
                let after = &rest[cut..];
                let given = &rest[..cut + usize::from(after.starts_with('*'))];
                if !left.contains(&after) && reaches_named(scope, value, given) {
                    left.push(after);
                }
            }
        }
        left
    }

    fn value(&self, hole: &str) -> Option<&Value> {
        self.values.iter().find(|(name, _)| name == hole).map(|(_, value)| value)
    }
}

/// The text may be one of the scope's aliases, which stands for its patterns.
fn reaches_named(scope: &ScopeDeclaration, value: &Value, text: &str) -> bool {
    let named = Value::from(text);
    let mut meant = scope.alternatives(&named).into_iter().filter_map(Value::as_str).filter(|meant| *meant != text);
    scope.reaches_text(value, text) || meant.any(|meant| scope.reaches_text(value, meant))
}
