//! The rules of one document, and those that span a tree.

use std::path::Path;

use declarant::Mode;
use declarant_plan_marshall::check_tree;

use crate::fixtures::{check, codes, document, problems, step, tree, write};

/// Each problem, after the last two parts of its file's path.
fn problems_under(root: &Path) -> Vec<String> {
    let of_file = |file: declarant_project::FileReport| {
        let parts: Vec<_> = file.path.iter().map(|part| part.to_str().unwrap()).collect();
        let name = parts[parts.len() - 2..].join("/");
        codes(&file.report).into_iter().map(move |code| format!("{name} {code}"))
    };
    check_tree(root, Mode::Strict).into_iter().flat_map(of_file).collect()
}

#[test]
fn each_point_asks_for_its_fields() {
    assert_eq!(problems("implements: EP-finalize-step"), ["missing-field"; 5]);
    assert_eq!(problems("implements:\n  - ref\n  - EP-build-verify-step"), ["missing-field"; 4]);
    assert_eq!(codes(&check("implements: EP-finalize-step", Mode::Lenient)), ["missing-field?"; 5]);
    assert_eq!(problems("implements: EP-dynamic-level-executor\nmodel: large\neffort: high"), ["forbidden-field"; 2]);
    assert_eq!(problems("implements: EP-triage\nmodel: large"), [""; 0]);
}

#[test]
fn slips_in_open_names_are_pointed_out() {
    let message = |lines| check(lines, Mode::Strict).to_string();
    assert!(message("implements: EP-finalise-step").ends_with("ext-point-finalize-step`?"));
    assert!(message("implements: recipe").contains("ext-point-recipe`"));
    assert!(message("default-on: true").contains("did you mean `default_on`?"));
    assert_eq!(problems("implements: persona\nscope: hybrid"), [""; 0]);
}

#[test]
fn a_step_keeps_to_its_side_of_the_merge_gate() {
    for (order, lines, wanted) in [
        (69, "", &[][..]),
        (69, "mutates_source: true", &[]),
        (70, "", &["mutation-unstated"]),
        (70, "mutates_source: true", &["mutates-after-gate"]),
        (70, "mutates_source: false\npost_run_review: true", &["review-before-gate"]),
        (71, "mutates_source: false\npost_run_review: true", &[]),
        (950, "post_run_review: true", &["mutation-unstated", "review-may-mutate"]),
        (0, "", &["order-outside-bands?"]),
        (5, "verdict_inputs:\n  - src/**", &["unused-verdict-inputs?"]),
        (5, "reads:\n  - work-tree", &["unknown-artifact?"]),
    ] {
        assert_eq!(problems(&step("tidy", order, lines)), wanted, "{order} {lines}");
    }
}

#[test]
fn a_lane_is_an_element_or_a_suggestion() {
    for (lines, wanted) in [
        ("class: core\n  cost_size: XS", &[][..]),
        ("tier: full", &["missing-field", "missing-field"]),
        ("class: prunable\n  cost_size: M", &["missing-field"]),
        ("class: core\n  cost_size: XS\n  steps:\n    push: off", &["mixed-lane"]),
        ("profile: full\n  class: core", &["mixed-lane"]),
        ("profile: full\n  teir: full", &["unknown-key"]),
    ] {
        assert_eq!(problems(&format!("lane:\n  {lines}")), wanted, "{lines}");
    }
}

#[test]
fn steps_are_checked_against_each_other() {
    let root = tree(&[
        (
            "PHASE/standards/gate.md",
            &step("default:branch-cleanup", 40, "mutates_source: false\ndestroys:\n- worktree"),
        ),
        ("PHASE/standards/early.md", &step("early", 10, "reads:\n- worktree")),
        ("PHASE/workflow/early.md", &step("early", 10, "")),
        ("PHASE/workflow/late.md", &step("late", 50, "mutates_source: true\nreads:\n- worktree")),
        (".claude/skills/finalize-step-own/SKILL.md", &step("own", 10, "")),
        ("copy/PHASE/workflow/late.md", &step("late", 50, "mutates_source: true")),
    ]);
    assert_eq!(
        problems_under(root.path()),
        [
            "finalize-step-own/SKILL.md duplicate-order",
            "standards/early.md shadowed?",
            "workflow/early.md duplicate-order",
            "workflow/late.md mutates-after-gate",
            "workflow/late.md reads-destroyed",
        ]
    );
}

#[test]
fn a_document_must_be_where_the_host_looks() {
    let root = tree(&[
        (".claude/skills/recipe-bare/SKILL.md", "implements: EP-recipe"),
        (".claude/skills/recipe-whole/SKILL.md", "implements: EP-recipe\nrecipe_domain: java"),
        (".claude/skills/tidy/SKILL.md", &step("tidy", 5, "")),
        ("marketplace/bundles/kit/skills/a/SKILL.md", "implements: EP-domain-bundle"),
        ("marketplace/bundles/kit/skills/b/SKILL.md", "implements: EP-domain-bundle"),
    ]);
    write(root.path(), "marketplace/bundles/kit/skills/b/extension.py", "");
    assert_eq!(
        problems_under(root.path()),
        [
            "recipe-bare/SKILL.md missing-field",
            "tidy/SKILL.md misplaced?",
            "a/SKILL.md missing-extension",
            "b/SKILL.md shadowed?"
        ]
    );
}

#[test]
fn a_tree_passes_over_plain_markdown_and_not_over_hidden_frontmatter() {
    let root = tree(&[("docs/fine.md", "name: fine")]);
    write(root.path(), "docs/latin.md", b"# Caf\xe9\n");
    write(root.path(), "docs/heading.md", "概要\n---\n");
    write(root.path(), "docs/marked.md", format!("\u{feff}{}", document("name: a")));
    write(root.path(), "docs/spaced.md", format!("\n{}", document("name: a")));
    write(root.path(), "docs/SKILL.md", "# Nothing\n");
    assert_eq!(
        problems_under(root.path()),
        ["docs/SKILL.md no-frontmatter?", "docs/marked.md no-frontmatter", "docs/spaced.md no-frontmatter"]
    );
}

#[test]
fn advice_fits_what_the_author_wrote() {
    let only = |lines| crate::fixtures::check(lines, declarant::Mode::Strict).diagnostics()[0].clone();
    assert!(only("argument-hint: [file]").message.ends_with("quote it, since YAML reads a list"));
    assert!(only("reads: [metrics]").message.ends_with("after `- `"));
    assert_eq!(only("configurable:\n- key: maxWait\n  default: 1\n  description: D").code, "not-snake-case");
    let point = "plan-marshall:extension-api/standards/ext-point-triage";
    assert_eq!(only("implements: EP-traige").replacement.as_deref(), Some(point));
    assert!(only("implements: triage").message.ends_with(&format!("did you mean `{point}`?")));
}

#[test]
fn only_a_slip_in_a_point_gets_a_replacement() {
    let meant = "ext-point-finalize-step`?";
    for (written, is_slip) in [
        ("EP-finalzie-step", true),
        ("EP-fnalise-step", false),
        ("finalize-step", false),
        ("other:standards/ext-point-finalize-step", false),
    ] {
        let report = check(&format!("implements: {written}"), Mode::Strict);
        let found = report.diagnostics().iter().find(|found| found.code == "unknown-point").unwrap();
        assert!(found.message.ends_with(meant), "{written}: {}", found.message);
        assert_eq!(found.replacement.is_some(), is_slip, "{written}");
    }
}
