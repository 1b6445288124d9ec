//! What a bundle says about a skill domain.

use std::collections::BTreeMap;

use declarant::shape;

use crate::common::Text;

/// A plan-marshall skill domain, or the list of them that a bundle's hook returns.
#[shape]
#[serde(untagged)]
pub enum SkillDomains {
    /// One domain.
    One(SkillDomain),
    /// A bundle's domains.
    Many(Vec<SkillDomain>),
}

/// A plan-marshall skill domain: the skills to load for each kind of work in one field.
#[shape]
pub struct SkillDomain {
    /// Which domain this is.
    pub domain: Domain,
    /// The skills by profile. Give `core`, `implementation`, `module_testing` and `quality`;
    /// `integration_testing`, `documentation` and `security` are known too.
    pub profiles: BTreeMap<String, Profile>,
}

/// A domain's names.
#[shape]
pub struct Domain {
    /// Names the domain in configuration.
    pub key: Text,
    /// What people read.
    #[meaning(cosmetic)]
    pub name: Text,
    /// What the domain covers.
    #[meaning(cosmetic)]
    pub description: Option<String>,
}

/// The skills for one kind of work.
#[shape]
pub struct Profile {
    /// The skills that are always loaded. Write `[]` for none.
    pub defaults: Option<Vec<Skill>>,
    /// The skills that are loaded when a task calls for them. Write `[]` for none.
    pub optionals: Option<Vec<Skill>>,
    /// The field of a module record that lists this profile's packages.
    pub package_source: Option<String>,
}

/// A skill, with or without a description.
#[shape]
#[serde(untagged)]
pub enum Skill {
    /// Its name alone.
    Named(SkillName),
    /// Its name and what it is for.
    Described(DescribedSkill),
}

/// A skill and what it is for.
#[shape]
pub struct DescribedSkill {
    /// The skill, as `bundle:skill`.
    pub skill: SkillName,
    /// When to load it.
    #[meaning(cosmetic)]
    pub description: Option<String>,
}

/// A skill, as `bundle:skill`.
#[shape]
#[rule(pattern = "^[^:]+:[^:]+$", advice = "write `bundle:skill`", authoring_only)]
pub struct SkillName(pub String);
