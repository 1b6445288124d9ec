//! Templates that are well formed, and cannot say what their author meant.

use super::Remarks;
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
        let (powers, restrictions) = (&part.meanings.powers, &part.meanings.restrictions);
        let implied = || powers.iter().flat_map(|power| &power.implies);
        for implied in implied().filter(|implied| !is_possible(implied)) {
            let hint = did_you_mean(implied.source(), keys.iter().map(|key| key.source()));
            remarks.doubts.push((id, format!("no power can have the implied key {}{hint}", quoted(implied.source()))));
        }

        let own_keys = powers.iter().map(|power| &power.key).chain(restrictions.iter().map(|one| &one.key));
        let identifying = own_keys.chain(implied()).chain(&part.meanings.identity);
        remarks.doubts.extend(identifying.filter_map(stray_dollar).map(|message| (id, message)));
        // No verdict rests on a sentence.
        let sentences = powers.iter().map(|power| &power.sentence).chain(restrictions.iter().map(|one| &one.sentence));
        remarks.notes.extend(sentences.filter_map(stray_dollar).map(|message| (id, message)));
    }
}

/// In JavaScript a hole is written `${id}`. Here that puts a `$` before the value.
fn stray_dollar(template: &Template) -> Option<String> {
    let source = template.source();
    let has_one = source.match_indices("${").any(|(at, _)| !source[..at].ends_with('\\'));
    has_one
        .then(|| format!("in {}, write a hole as `{{name}}` with no `$`, or `\\$` for the character", quoted(source)))
}
