//! What the documents of one tree need to know of each other.

use std::collections::{HashMap, HashSet};

use super::Member;
use crate::place::Role;
use crate::points::implements;

const MERGE_GATE_STEP: &str = "default:branch-cleanup";
/// That step's order as plan-marshall ships it, for a tree that does not hold the step.
const SHIPPED_MERGE_GATE: i64 = 70;

#[derive(Default)]
pub struct Siblings<'a> {
    merge_gate: Option<i64>,
    workflow_steps: HashSet<&'a str>,
    steps_by_order: HashMap<i64, Vec<&'a Member>>,
    first_destroyers: HashMap<&'a str, (i64, &'a Member)>,
    first_domain_bundles: HashMap<&'a str, &'a Member>,
}

impl<'a> Siblings<'a> {
    /// `members` are in path order.
    pub fn of(members: &[&'a Member]) -> Self {
        let filling = |point| members.iter().copied().filter(move |member| implements(member.parsed.value(), point));
        let mut siblings = Self::default();
        for member in filling("domain-bundle") {
            if let Role::BundleSkill { bundle, .. } = member.place.role() {
                siblings.first_domain_bundles.entry(bundle).or_insert(member);
            }
        }
        for member in filling("finalize-step") {
            if let Role::FinalizeStep { folder: "workflow", file } = member.place.role() {
                siblings.workflow_steps.insert(file);
            }
        }
        filling("finalize-step").for_each(|member| siblings.add_step(member));
        siblings
    }

    pub(super) fn merge_gate(&self) -> i64 {
        self.merge_gate.unwrap_or(SHIPPED_MERGE_GATE)
    }

    /// Whether this is a step in `standards/` that one in `workflow/` replaces.
    pub(super) fn is_shadowed(&self, member: &Member) -> bool {
        matches!(member.place.role(), Role::FinalizeStep { folder: "standards", file } if self.workflow_steps.contains(file))
            && implements(member.parsed.value(), "finalize-step")
    }

    pub(super) fn other_step_at(&self, order: i64, member: &Member) -> Option<&'a Member> {
        self.steps_by_order.get(&order)?.iter().copied().find(|other| other.path != member.path)
    }

    pub(super) fn first_to_destroy(&self, artifact: &str) -> Option<(i64, &'a Member)> {
        self.first_destroyers.get(artifact).copied()
    }

    pub(super) fn earlier_domain_bundle(&self, member: &Member) -> Option<&'a Member> {
        let Role::BundleSkill { bundle, .. } = member.place.role() else { return None };
        self.first_domain_bundles.get(bundle).copied().filter(|first| first.path != member.path)
    }

    fn add_step(&mut self, member: &'a Member) {
        let step = member.parsed.value();
        let Some(order) = step.order.filter(|_| !self.is_shadowed(member)) else { return };
        // A skill is listed under its folder, so it cannot move the gate by taking the name.
        if step.name.as_deref() == Some(MERGE_GATE_STEP) && !member.place.is_skill() {
            self.merge_gate.get_or_insert(order);
        }
        self.steps_by_order.entry(order).or_default().push(member);
        for artifact in step.destroys.iter().flatten() {
            let first = self.first_destroyers.entry(artifact).or_insert((order, member));
            if order < first.0 {
                *first = (order, member);
            }
        }
    }
}
