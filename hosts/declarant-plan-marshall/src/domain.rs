//! The skill-domain records that a bundle returns, as JSON.

use std::sync::LazyLock;

use declarant::text::quoted;
use declarant::{Findings, Format, Node, Severity};
/// The generated types of the record. The `parse` there knows no hand-written rule: use [`format()`].
pub use declarant_generated::plan_marshall_domain as types;
pub use declarant_generated::plan_marshall_domain::SkillDomain;
use declarant_generated::plan_marshall_domains::shape;
pub use declarant_generated::plan_marshall_domains::{SCHEMA, SCHEMA_URL};

use declarant_project::{Clue, KnownFormat};

/// Documented as required. Real domains do without some, so a missing one is a warning.
const EXPECTED_PROFILES: [&str; 4] = ["core", "implementation", "module_testing", "quality"];

/// The format, for a tool that meets files of any format.
pub fn known_format() -> KnownFormat<'static> {
    KnownFormat::on_first_use("plan-marshall-domain", one_or_many)
        .with_schema(SCHEMA, SCHEMA_URL)
        .with_codes(super::CODES)
        .claiming(claims)
}

/// The format of one record, with all of its rules.
pub fn format() -> &'static Format<SkillDomain> {
    static FORMAT: LazyLock<Format<SkillDomain>> = LazyLock::new(|| types::format().with_rule(check_profiles));
    &FORMAT
}

/// The format of one record or of a list of them, as a hook returns it.
pub fn one_or_many() -> &'static Format {
    static FORMAT: LazyLock<Format> = LazyLock::new(|| Format::new(shape()).with_rule(check_profiles));
    &FORMAT
}

fn check_profiles<T>(_: &T, findings: &mut Findings<'_>) {
    let root = findings.document().root();
    for profiles in root.items().chain([root]).filter_map(|record| record.get("profiles")) {
        for name in EXPECTED_PROFILES.into_iter().filter(|&name| profiles.get(name).is_none()) {
            findings.report(Severity::Warning, "missing-profile", profiles, || {
                format!("a domain should have the profile `{name}`")
            });
        }
        for (name, profile) in profiles.entries() {
            for list in ["defaults", "optionals"].into_iter().filter(|&list| profile.get(list).is_none()) {
                findings.report(Severity::Warning, "missing-skill-list", profile, || {
                    format!("the profile {} has no `{list}`; write `[]` for none", quoted(name))
                });
            }
        }
    }
}

fn claims(clue: Clue<'_>) -> bool {
    let Clue::Json(root) = clue else { return false };
    let record = root.items().next().unwrap_or(root);
    ["domain", "profiles"].iter().all(|key| record.get(key).is_some_and(Node::is_object))
}
