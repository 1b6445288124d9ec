//! Finalize steps: what each may do at its place in the pipeline.

use declarant::Findings;
use declarant::diagnostics::Message;
use declarant::text::quoted;

use super::{Member, Siblings, refuse};
use crate::Component;
use crate::points::implements;

const ARTIFACTS: [&str; 3] = ["metrics", "worktree", "plan-directory"];
const ORDERS: std::ops::RangeInclusive<i64> = 1..=1100;

pub(super) fn check_fields(step: &Component, findings: &mut Findings<'_>) {
    if !implements(step, "finalize-step") {
        return;
    }
    if step.order.is_some_and(|order| !ORDERS.contains(&order)) {
        findings.warning("order-outside-bands", "/order", "finalize steps run from order 1 to 1100, the archive");
    }
    if step.verdict_inputs.is_some() && step.head_dependent != Some(true) {
        let message = "`verdict_inputs` means nothing without `head_dependent: true`";
        findings.warning("unused-verdict-inputs", "/verdict_inputs", message);
    }
    if step.post_run_review == Some(true) && step.mutates_source != Some(false) {
        refuse(
            findings,
            "review-may-mutate",
            "/post_run_review",
            "a post-run review must state `mutates_source: false`",
        );
    }
    for (field, artifacts) in [("reads", &step.reads), ("destroys", &step.destroys)] {
        for (position, artifact) in artifacts.iter().flatten().enumerate() {
            if !ARTIFACTS.contains(&artifact.as_str()) {
                let message = Message::from(format!("no known artifact is called {}", quoted(artifact)))
                    .did_you_mean(artifact, ARTIFACTS);
                findings.warning("unknown-artifact", &format!("/{field}/{position}"), message);
            }
        }
    }
}

pub(super) fn check_position(member: &Member, siblings: &Siblings<'_>, findings: &mut Findings<'_>) {
    let step = member.parsed.value();
    let Some(order) = step.order.filter(|_| implements(step, "finalize-step")) else { return };
    around_the_gate(step, order, siblings.merge_gate(), findings);
    if siblings.is_shadowed(member) {
        return;
    }
    if let Some(other) = siblings.other_step_at(order, member) {
        refuse(findings, "duplicate-order", "/order", format!("{} has order {order} too", other.place.name));
    }
    for (position, artifact) in step.reads.iter().flatten().enumerate() {
        if let Some((gone_at, other)) = siblings.first_to_destroy(artifact).filter(|&(gone_at, _)| gone_at < order) {
            let message =
                format!("{} is gone by now: {} destroys it at order {gone_at}", quoted(artifact), other.place.name);
            refuse(findings, "reads-destroyed", &format!("/reads/{position}"), message);
        }
    }
}

fn around_the_gate(step: &Component, order: i64, gate: i64, findings: &mut Findings<'_>) {
    match step.mutates_source {
        None if order >= gate => {
            let message = format!("from the merge gate (order {gate}) on, a step must state `mutates_source: false`");
            refuse(findings, "mutation-unstated", "/order", message);
        }
        Some(true) if order >= gate => {
            let message = format!("only a step before the merge gate (order {gate}) may edit source files");
            refuse(findings, "mutates-after-gate", "/mutates_source", message);
        }
        _ => {}
    }
    if step.post_run_review == Some(true) && order <= gate {
        let message = format!("a post-run review comes after the merge gate (order {gate})");
        refuse(findings, "review-before-gate", "/post_run_review", message);
    }
}
