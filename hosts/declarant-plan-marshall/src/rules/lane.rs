//! The two shapes of `lane:`.

use declarant::Findings;

use super::refuse;
use crate::Component;
use crate::types::{Lane, LaneClass};

pub(super) fn check(component: &Component, findings: &mut Findings<'_>) {
    match &component.lane {
        Some(lane) if lane.profile.is_some() => suggestion(lane, findings),
        Some(lane) => element(lane, findings),
        None => {}
    }
}

fn element(lane: &Lane, findings: &mut Findings<'_>) {
    for (field, is_there) in [("class", lane.class.is_some()), ("cost_size", lane.cost_size.is_some())] {
        if !is_there {
            refuse(findings, "missing-field", "/lane", format!("a lane element needs `{field}`"));
        }
    }
    if lane.class == Some(LaneClass::Prunable) && lane.prunable_when.is_none() {
        refuse(findings, "missing-field", "/lane", "a `prunable` element needs `prunable_when`");
    }
    if lane.steps.is_some() {
        refuse(
            findings,
            "mixed-lane",
            "/lane/steps",
            "`steps` belongs to a recipe's suggestion, which needs `profile`",
        );
    }
}

fn suggestion(lane: &Lane, findings: &mut Findings<'_>) {
    let fields = [
        ("class", lane.class.is_some()),
        ("cost_size", lane.cost_size.is_some()),
        ("tier", lane.tier.is_some()),
        ("prunable_when", lane.prunable_when.is_some()),
    ];
    for (field, _) in fields.into_iter().filter(|&(_, is_there)| is_there) {
        let message = format!("`{field}` belongs to a lane element, and `profile` makes this a recipe's suggestion");
        refuse(findings, "mixed-lane", &format!("/lane/{field}"), message);
    }
}
