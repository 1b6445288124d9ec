//! The skill-domain records that a bundle returns, as JSON.

use std::sync::LazyLock;

use declarant::text::quoted;
use declarant::{Findings, Format, Node, pointer_to};
/// The generated types of the record. The `parse` there knows no hand-written rule: use [`format()`].
pub use declarant_generated::plan_marshall_domain as types;
pub use declarant_generated::plan_marshall_domain::{SCHEMA, SCHEMA_URL, SkillDomain};

use crate::{Clue, KnownFormat};

/// Documented as required. Real domains do without some, so a missing one is a warning.
const EXPECTED_PROFILES: [&str; 4] = ["core", "implementation", "module_testing", "quality"];

pub(crate) fn known_format() -> KnownFormat<'static> {
    KnownFormat::on_first_use("plan-marshall-domain", format).with_schema(SCHEMA, SCHEMA_URL).claiming(claims)
}

/// The format with all of its rules.
pub fn format() -> &'static Format<SkillDomain> {
    static FORMAT: LazyLock<Format<SkillDomain>> =
        LazyLock::new(|| types::format().with_rule(expected_profiles).with_rule(skill_lists));
    &FORMAT
}

fn expected_profiles(domain: &SkillDomain, findings: &mut Findings<'_>) {
    for name in EXPECTED_PROFILES.into_iter().filter(|&name| !domain.profiles.contains_key(name)) {
        findings.warning("missing-profile", "/profiles", format!("a domain should have the profile `{name}`"));
    }
}

fn skill_lists(domain: &SkillDomain, findings: &mut Findings<'_>) {
    for (name, profile) in &domain.profiles {
        for (list, skills) in [("defaults", &profile.defaults), ("optionals", &profile.optionals)] {
            if skills.is_none() {
                let message = format!("the profile {} has no `{list}`; write `[]` for none", quoted(name));
                findings.warning("missing-skill-list", &pointer_to("/profiles", name), message);
            }
        }
    }
}

fn claims(clue: Clue<'_>) -> bool {
    matches!(clue, Clue::Json(root) if ["domain", "profiles"].iter().all(|key| root.get(key).is_some_and(Node::is_object)))
}
