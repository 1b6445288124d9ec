//! The formats of this workspace, and where their outputs go.

use declarant_codegen::{Declaration, Generator};

/// The generator that `cargo xtask schema` and the staleness test run.
pub fn generator() -> Generator {
    let intentic = Declaration::of::<schema_src::intentic::Manifest>(
        "intentic",
        "https://intentic.dev/intentic-extension.schema.json",
    )
    .schema_at("authoring-schema.json")
    .schema_at("site/public/intentic-extension.schema.json")
    .reference_at("docs/reference/intentic.md")
    .behind_feature("intentic");
    Generator::in_workspace()
        .format(intentic)
        .format(plan_marshall("plan-marshall", Declaration::of::<schema_src::plan_marshall::Component>))
        .format(plan_marshall("plan-marshall-module", Declaration::of::<schema_src::plan_marshall::Module>))
        .format(plan_marshall("plan-marshall-domain", Declaration::of::<schema_src::plan_marshall::SkillDomain>))
}

fn plan_marshall(name: &str, declare: fn(&str, &str) -> Declaration) -> Declaration {
    declare(name, &format!("https://declarant.example/{name}.schema.json"))
        .schema_at(format!("site/public/{name}.schema.json"))
        .reference_at(format!("docs/reference/{name}.md"))
        .behind_feature("plan-marshall")
}
