//! An update in sentences alone, which need none of the values, pointers and fingerprint of a whole report.

use declarant::changes::ReasonKind;
use declarant::{Diff, Policy, diff};
use wasm_bindgen::prelude::*;
use wasm_format::{Format, Manifest, Refusal, Review};

/// The four lists of `PowersDiff` in index.ts, in its order, as JSON.
#[wasm_bindgen]
pub fn diff_powers(
    format: &Format,
    before: Option<Manifest>,
    after: &Manifest,
    review: &Review,
) -> Result<String, Refusal> {
    let policy = review.policy();
    let before = before.map(|manifest| format.powers_of(&manifest)).transpose()?;
    let after = format.powers_of(after)?;
    Ok(sentences(&diff(before.as_ref(), &policy.applied_to(&after)), policy.fail_on))
}

fn sentences(diff: &Diff, policy: Policy) -> String {
    let removed: Vec<&str> = diff.removed.iter().map(|power| power.sentence()).collect();
    let mut unchanged: Vec<&str> = diff.unchanged.iter().map(|power| power.sentence()).collect();
    let (mut asking, mut passing) = (Vec::new(), Vec::new());
    for added in &diff.added {
        let list = if added.needs_approval_under(policy) { &mut asking } else { &mut unchanged };
        list.push(added.power.sentence());
    }
    for changed in &diff.changed {
        let list = if changed.needs_approval(policy) {
            &mut asking
        } else if changed.is_narrowing {
            &mut unchanged
        } else {
            &mut passing
        };
        list.push(changed.power.sentence());
    }
    let others = reasons_of_no_power(diff, policy);
    asking.extend(others.iter().map(String::as_str));
    serde_json::to_string(&[asking, removed, unchanged, passing]).unwrap_throw()
}

fn reasons_of_no_power(diff: &Diff, policy: Policy) -> Vec<String> {
    let lifted = diff.lifted.iter().filter(|lifted| lifted.needs_approval());
    let mut sentences: Vec<String> =
        lifted.map(|lifted| format!("drops the restriction: {}", lifted.restriction.sentence())).collect();
    // Wording the reasons of the powers too is costly, and these are rare.
    if diff.identity_change.is_some() || !diff.effects.is_empty() {
        let mut reasons = diff.reasons(policy);
        reasons.retain(|reason| matches!(reason.kind, ReasonKind::Effect | ReasonKind::Identity));
        sentences.extend(reasons.into_iter().map(|reason| reason.sentence));
    }
    sentences
}
