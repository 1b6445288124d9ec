//! The formats of this workspace, and where their outputs go.

use declarant_codegen::{Declaration, Generator};
use schema_src::{mcp, plan_marshall, skill_map, tauri, webextension, zed};

/// The generator that `cargo xtask schema` and the staleness test run.
pub fn generator() -> Generator {
    let intentic = Declaration::of::<schema_src::intentic::Manifest>(
        "intentic",
        "https://intentic.dev/intentic-extension.schema.json",
    )
    .schema_at("authoring-schema.json")
    .schema_at("site/public/intentic-extension.schema.json")
    .reference_at("docs/reference/generated/intentic.md")
    .typescript_at("js/src/intentic/types.ts")
    .behind_feature("intentic");
    // The published schema takes one domain or a list. Hosts also have types and a parse for exactly one.
    let domain_url = "https://declarant.example/plan-marshall-domain.schema.json";
    let domains = Declaration::of::<plan_marshall::SkillDomains>("plan-marshall-domains", domain_url)
        .schema_at("site/public/plan-marshall-domain.schema.json")
        .reference_at("docs/reference/generated/plan-marshall-domain.md")
        .behind_feature("plan-marshall");
    let one_domain = Declaration::of::<plan_marshall::SkillDomain>("plan-marshall-domain", domain_url)
        .behind_feature("plan-marshall");
    Generator::in_workspace()
        .format(intentic)
        .format(published::<plan_marshall::Component>("plan-marshall", "plan-marshall"))
        .format(published::<plan_marshall::Module>("plan-marshall-module", "plan-marshall"))
        .format(domains)
        .format(one_domain)
        .format(published::<mcp::Listing>("mcp", "mcp"))
        .format(published::<skill_map::Action>("skill-map-action", "skill-map"))
        .format(published::<skill_map::Extension>("skill-map-extension", "skill-map"))
        .format(published::<skill_map::FindingsReport>("skill-map-findings", "skill-map"))
        .format(published::<webextension::Manifest>("webextension", "webextension").schema_only())
        .format(published::<zed::Manifest>("zed", "zed").schema_only())
        .format(published::<tauri::CapabilityFile>("tauri-capability", "tauri-capability").schema_only())
        .format(published::<tauri::Configuration>("tauri-config", "tauri-capability").schema_only())
        .format(published::<schema_src::keywords::Schema>("keywords", "keywords").schema_only())
        .format(published::<schema_src::settings::Project>("settings", "settings"))
}

/// A format whose schema and reference page go by its name.
fn published<Root: schemars::JsonSchema>(name: &str, feature: &str) -> Declaration {
    Declaration::of::<Root>(name, &format!("https://declarant.example/{name}.schema.json"))
        .schema_at(format!("site/public/{name}.schema.json"))
        .reference_at(format!("docs/reference/generated/{name}.md"))
        .behind_feature(feature)
}
