//! Templates that are well formed, and cannot say what their author meant.

use super::{Remarks, Spot};
use crate::shape::Shape;
use crate::shape::template::{KeyStarts, Template};
use crate::text::{did_you_mean, quoted};

pub(super) fn check(shape: &Shape, remarks: &mut Remarks) {
    let keys: Vec<&Template> =
        shape.parts.iter().flat_map(|part| &part.meanings.powers).map(|power| &power.key).collect();
    let starts = KeyStarts::of(keys.iter().copied());
    let is_possible =
        |implied: &Template| starts.agreeing_with(implied).into_iter().any(|key| keys[key].may_equal(implied));
    for (id, part) in shape.parts() {
        for (position, power) in part.meanings.powers.iter().enumerate() {
            let spot = Spot::power(id, position);
            check_key_and_sentence(spot, &power.key, &power.sentence, remarks);
            for (item, implied) in power.implies.iter().enumerate() {
                let spot = spot.item_of("implies", item);
                if !is_possible(implied) {
                    let hint = did_you_mean(implied.source(), keys.iter().map(|key| key.source()));
                    let message = format!("no power can have the implied key {}{hint}", quoted(implied.source()));
                    remarks.doubts.push((spot, message));
                }
                remarks.doubts.extend(stray_dollar(spot, implied));
            }
        }
        for (position, restriction) in part.meanings.restrictions.iter().enumerate() {
            check_key_and_sentence(Spot::restriction(id, position), &restriction.key, &restriction.sentence, remarks);
        }
        if let Some(identity) = &part.meanings.identity {
            remarks.doubts.extend(stray_dollar(Spot::meaning(id, "x-identity", 0), identity));
        }
    }
}

fn check_key_and_sentence(spot: Spot, key: &Template, sentence: &Template, remarks: &mut Remarks) {
    remarks.doubts.extend(stray_dollar(spot.setting("key"), key));
    // No verdict rests on a sentence.
    remarks.notes.extend(stray_dollar(spot.setting("sentence"), sentence));
}

/// In JavaScript a hole is written `${id}`. Here that puts a `$` before the value.
fn stray_dollar(spot: Spot, template: &Template) -> Option<(Spot, String)> {
    let source = template.source();
    let has_one = source.match_indices("${").any(|(at, _)| !source[..at].ends_with('\\'));
    let advice = "write a hole as `{name}` with no `$`, or `\\$` for the character";
    has_one.then(|| (spot, format!("in {}, {advice}", quoted(source))))
}
