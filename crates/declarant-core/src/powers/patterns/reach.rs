//! Whether a power may reach, by its scopes, what a pattern names.

use serde_json::Value;
use smol_str::SmolStr;

use super::text::{is_spent, rests_after, rests_after_any, rests_after_value, without_repeats};
use crate::powers::{Declared, Entry, Power};
use crate::scope::RequestTexts;
use crate::shape::meanings::PowerDeclaration;
use crate::shape::scope::{ScopeDeclaration, ScopeKind};
use crate::shape::template::{Piece, Template};
use crate::text::fits_stars;

/// Whether a power may reach what any of the patterns names.
pub(super) fn reaches(declared: &Declared, power: &Power, patterns: &[&str]) -> bool {
    if patterns.iter().any(|pattern| fits_stars(pattern, &power.key)) {
        return true;
    }
    let Some(scope) = power.scope.as_deref() else { return false };
    if let Some(own) = declared.own_scope(scope) {
        let mut named = patterns.iter().map(|pattern| declared.bare_power(pattern));
        return named.any(|named| named.family == power.family && own.overlaps(power, &named));
    }
    // Merged powers have a prefix before their family and their key.
    let own = declared.declarations().find(|declaration| declaration.key.source() == power.declaration);
    let Some((own, prefix)) = own.and_then(|own| Some((own, power.family.strip_suffix(&*own.family)?))) else {
        return false;
    };
    let entries = if power.has_mixed_values() { power.entries.len() } else { 1 };
    let values: Vec<Vec<(SmolStr, Value)>> =
        power.entries.iter().take(entries).map(|entry| values_of(power, entry)).collect();
    let texts: Vec<Vec<Option<RequestTexts<'_>>>> = values.iter().map(|values| texts_of(power, own, values)).collect();

    // The declarations of a family cover each other, so a pattern for any of their keys concerns this power.
    let mut kin = declared.declarations().filter(|other| other.family == own.family && other.scope == own.scope);
    kin.any(|other| {
        let is_same_form = other.key.form() == own.key.form();
        let (key, subjects) =
            if is_same_form { (&own.key, power.subjects.clone()) } else { (&other.key, other.subjects(None)) };
        values.iter().zip(&texts).any(|(values, texts)| {
            let holes =
                Holes { values, texts, own_subjects: &power.subjects, subjects: &subjects, scopes: &own.scopes };
            patterns.iter().any(|pattern| holes.reach(pattern, names_a_kind_of_key(declared, pattern), prefix, key))
        })
    })
}

/// Whether the pattern's first word, after a `*`, is one that keys start with, as in `*use:shell:*`. A wildcard
/// value could spell `use:shell:` too, and that is not what such a pattern means.
fn names_a_kind_of_key(declared: &Declared, pattern: &str) -> bool {
    let Some((word, _)) = pattern.strip_prefix('*').and_then(|rest| rest.split_once(':')) else { return false };
    let mut first_words = declared.declarations().filter_map(|power| power.key.source().split_once(':'));
    first_words.any(|(first_word, _)| first_word == word || first_word.ends_with(&format!("-{word}")))
}

/// The values of one entry. They differ from the power's only if several values gave its key.
fn values_of(power: &Power, entry: &Entry) -> Vec<(SmolStr, Value)> {
    let mut values = power.key_values.to_vec();
    for (name, unsaid) in power.unsaid_by_key(entry) {
        for (_, value) in values.iter_mut().filter(|(hole, _)| hole == name) {
            value.clone_from(unsaid);
        }
    }
    values
}

/// For each scope of a declaration, the requests of the value that it compares.
fn texts_of<'a>(
    power: &Power,
    own: &'a PowerDeclaration,
    values: &[(SmolStr, Value)],
) -> Vec<Option<RequestTexts<'a>>> {
    let subjects = power.subjects.iter().map(|subject| values.iter().find(|(hole, _)| hole == subject));
    own.scopes.iter().zip(subjects).map(|((_, scope), subject)| Some(scope.texts_of(&subject?.1))).collect()
}

/// A power's values, set into a key of its family.
struct Holes<'a> {
    values: &'a [(SmolStr, Value)],
    texts: &'a [Option<RequestTexts<'a>>],
    /// The scoped holes by their names in the power, and in that key.
    own_subjects: &'a [SmolStr],
    subjects: &'a [SmolStr],
    scopes: &'a [(String, ScopeDeclaration)],
}

impl Holes<'_> {
    fn reach(&self, pattern: &str, is_about_kind: bool, prefix: &str, key: &Template) -> bool {
        let (start, pieces) = match key.pieces.as_slice() {
            [Piece::Text(start), others @ ..] => (start.as_str(), others),
            pieces => ("", pieces),
        };
        let mut rests = rests_after(rests_after(vec![pattern], prefix), start);
        if is_about_kind {
            rests.retain(|rest| rest.len() < pattern.len());
        }
        self.rests_after_pieces(rests, pieces, true).iter().any(|rest| is_spent(rest))
    }

    fn rests_after_pieces<'p>(&self, mut rests: Vec<&'p str>, pieces: &[Piece], ends_key: bool) -> Vec<&'p str> {
        // After a label such as ` window=`: the rests that spelt out its `=`.
        let mut past_label: Option<Vec<&'p str>> = None;
        for (position, piece) in pieces.iter().enumerate() {
            let is_last = ends_key && position + 1 == pieces.len();
            let labelled = past_label.take();
            rests = match piece {
                Piece::Text(text) => {
                    past_label = text.strip_suffix('=').map(|label| {
                        let at_sign = rests_after(rests.clone(), label).into_iter();
                        at_sign.filter_map(|rest| rest.trim_start_matches('*').strip_prefix('=')).collect()
                    });
                    rests_after(rests, text)
                }
                Piece::Choice { test, present, absent } => {
                    let is_absent =
                        self.value(&test.source).is_none_or(|value| value.is_null() || value == false || value == "");
                    self.rests_after_pieces(rests, if is_absent { absent } else { present }, is_last)
                }
                Piece::Hole(hole) => {
                    let Some((scope, value, texts)) = self.scoped(&hole.path.source) else {
                        let Some(value) = self.value(&hole.path.source) else { return Vec::new() };
                        rests = rests_after_value(rests, hole, value);
                        continue;
                    };
                    let by_scope = |rests| rests_after_any(rests, is_last, |given| reaches_named(scope, texts, given));
                    match labelled.filter(|_| matches!(scope.kind(), ScopeKind::Wildcard(_))) {
                        // `window=*` can spell any pattern at all, so it does so only for one that names the label.
                        Some(labelled) => {
                            without_repeats([by_scope(&labelled), rests_after_value(rests, hole, value)].concat())
                        }
                        None => by_scope(&rests),
                    }
                }
            };
        }
        rests
    }

    fn scoped(&self, hole: &str) -> Option<(&ScopeDeclaration, &Value, &RequestTexts<'_>)> {
        let position = self.subjects.iter().position(|name| name == hole)?;
        let (_, scope) = self.scopes.get(position)?;
        Some((scope, self.value(self.own_subjects.get(position)?)?, self.texts.get(position)?.as_ref()?))
    }

    fn value(&self, hole: &str) -> Option<&Value> {
        self.values.iter().find(|(name, _)| name == hole).map(|(_, value)| value)
    }
}

/// The text may be one of the scope's aliases, which stands for its patterns.
fn reaches_named(scope: &ScopeDeclaration, texts: &RequestTexts<'_>, text: &str) -> bool {
    let named = Value::from(text);
    let mut meant = scope.alternatives(&named).into_iter().filter_map(Value::as_str).filter(|meant| *meant != text);
    texts.reach(text) || meant.any(|meant| texts.reach(meant))
}
