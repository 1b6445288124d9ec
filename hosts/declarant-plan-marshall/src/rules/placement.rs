//! Where a document must be for the host to find it, and what must be beside it.

use declarant::Findings;

use super::{Member, Siblings, refuse};
use crate::POINT_PREFIX;
use crate::place::{EXTENSION_FILE, Place, Role};
use crate::points::{declared, implements};

pub(super) fn check(member: &Member, siblings: &Siblings<'_>, findings: &mut Findings<'_>) {
    let (component, place) = (member.parsed.value(), &member.place);
    for (pointer, point) in declared(component) {
        if let Some(home) = point.strip_prefix(POINT_PREFIX).and_then(|point| missed_home(point, place)) {
            findings.warning("misplaced", &pointer, format!("plan-marshall looks for this point only in {home}"));
        }
    }
    if siblings.is_shadowed(member) {
        let message = "the step of this file name in `workflow/` is found first, so this one never runs";
        findings.warning("shadowed", "/implements", message);
    }
    if matches!(place.role(), Role::ProjectSkill { skill } if skill.starts_with("recipe-"))
        && component.recipe_domain.as_deref().is_none_or(str::is_empty)
    {
        refuse(
            findings,
            "missing-field",
            "",
            "a project's recipe needs `recipe_domain`, or it is skipped without a word",
        );
    }
    if implements(component, "domain-bundle") {
        domain_bundle(member, siblings, findings);
    }
}

/// Where the point's documents belong, if this one is elsewhere. One on its own may be a draft.
fn missed_home(point: &str, place: &Place) -> Option<&'static str> {
    let role = place.role();
    let (is_home, home) = match point {
        "finalize-step" => (
            role.is_scanned(),
            "the finalize phase, a bundle's `SKILL.md` or `.claude/skills/finalize-step-*/SKILL.md`",
        ),
        "build-verify-step" => (role == Role::VerifyStep, "`phase-5-execute/standards/` of its own bundle"),
        "execution-context-workflow" => {
            (place.is_skill() || place.folder() == "workflow", "a `SKILL.md` or `workflow/*.md`")
        }
        "dynamic-level-executor" => (role == Role::Agent, "a bundle's `agents/`"),
        "domain-bundle" => (matches!(role, Role::BundleSkill { .. }), "a bundle's `SKILL.md`"),
        "self-review-surfacing" => {
            (place.folder().starts_with("ext-self-review-"), "`skills/ext-self-review-{domain}/`")
        }
        _ => return None,
    };
    (place.tree.is_some() && !is_home).then_some(home)
}

fn domain_bundle(member: &Member, siblings: &Siblings<'_>, findings: &mut Findings<'_>) {
    if member.path.is_file() && !member.path.with_file_name(EXTENSION_FILE).is_file() {
        refuse(
            findings,
            "missing-extension",
            "/implements",
            "a domain bundle needs an `extension.py` beside this file",
        );
    }
    if let Some(first) = siblings.earlier_domain_bundle(member) {
        let message = format!("a bundle has one extension, and {} is found first", first.place.name);
        findings.warning("shadowed", "/implements", message);
    }
}
