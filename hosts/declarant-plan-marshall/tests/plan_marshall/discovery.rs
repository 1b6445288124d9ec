//! Finding implementors and domain bundles.

use std::path::Path;

use declarant_plan_marshall::{Reply, Search, domain_bundles, implementors};

use crate::fixtures::{document, tree, write};

fn listed(root: &Path, search: Search) -> Vec<String> {
    let found = implementors(root, "p", search).unwrap().implementors;
    found
        .iter()
        .map(|one| format!("{} {}{}", one.name, one.source.as_str(), if one.is_missed { " missed" } else { "" }))
        .collect()
}

#[test]
fn the_host_scans_four_places_and_misses_the_rest() {
    let root = tree(&[
        ("PHASE/workflow/a.md", "implements: p\nname: first\norder: -1"),
        ("PHASE/standards/a.md", "implements: p\nname: shadowed\norder: 1"),
        ("PHASE/SKILL.md", "implements: p\norder: 2"),
        (
            "marketplace/bundles/plan-marshall/skills/phase-5-execute/standards/a.md",
            "implements: p\nname: verify\norder: 3",
        ),
        ("marketplace/bundles/kit/skills/on/SKILL.md", "implements: p\ndefault_on: yes\norder: 10"),
        ("marketplace/bundles/kit/skills/off/SKILL.md", "implements: p\norder: 10"),
        ("marketplace/bundles/kit/skills/other/SKILL.md", "implements: pp"),
        ("marketplace/bundles/kit/agents/a.md", "implements: p\nname: agent\norder: 4"),
        (".claude/skills/finalize-step-own/SKILL.md", "implements: p"),
        (".claude/skills/recipe-own/SKILL.md", "implements: p\norder: 5"),
    ]);
    let mut all = listed(root.path(), Search::Everywhere);
    assert_eq!(
        all,
        [
            "first built-in",
            "project:finalize-step-own project",
            "shadowed built-in missed",
            "plan-marshall:phase-6-finalize bundle-optional missed",
            "verify built-in",
            "agent bundle-optional missed",
            "project:recipe-own project missed",
            "kit:off bundle-optional",
            "kit:on built-in",
        ]
    );
    all.retain(|one| !one.ends_with("missed"));
    assert_eq!(listed(root.path(), Search::AsHost), all);
}

#[test]
fn an_order_that_cannot_be_sorted_names_its_file() {
    let root = tree(&[("PHASE/workflow/odd.md", "implements: p\nname: odd\norder: last")]);
    assert_eq!(listed(root.path(), Search::AsHost), ["odd built-in"]);
    write(root.path(), "PHASE/workflow/a.md", document("implements: p"));
    let error = implementors(root.path(), "p", Search::AsHost).unwrap_err();
    assert!(error.code == "order-not-comparable" && error.to_string().contains("workflow/odd.md"), "{error}");
}

#[test]
fn a_table_has_a_column_for_every_key() {
    let root = tree(&[
        (".claude/skills/finalize-step-a/SKILL.md", "implements: p\npresets:\n- é\n- full"),
        (".claude/skills/finalize-step-b/SKILL.md", "implements: p\nmetadata:\n  verification_profile: quality"),
    ]);
    let found = implementors(root.path(), "p", Search::AsHost).unwrap().implementors;
    let wanted = r#"status: success
ext_point: p
count: 2
implementors[2]{name,order,default_on,presets,canonicals,description,source,path,verification_profile}:
  "project:finalize-step-a",0,false,"[\"\u00e9\", \"full\"]","[]","",project,.claude/skills/finalize-step-a/SKILL.md,""
  "project:finalize-step-b",0,false,"[]","[]","",project,.claude/skills/finalize-step-b/SKILL.md,quality
"#;
    assert_eq!(Reply::of_implementors("p", &found).to_toon(), wanted);
}

#[test]
fn only_a_bundles_first_marker_counts() {
    let marker = "implements: EP-domain-bundle";
    let root = tree(&[
        ("marketplace/bundles/kit/skills/any/SKILL.md", marker),
        ("marketplace/bundles/late/skills/a/SKILL.md", marker),
        ("marketplace/bundles/late/skills/b/SKILL.md", marker),
    ]);
    let extension = "marketplace/bundles/kit/skills/any/extension.py";
    write(root.path(), extension, "");
    write(root.path(), "marketplace/bundles/late/skills/b/extension.py", "");
    assert_eq!(domain_bundles(root.path()), [("kit".into(), Some(extension.into())), ("late".into(), None)].into());
}
