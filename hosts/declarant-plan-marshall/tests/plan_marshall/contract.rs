//! `configurable:`, step ids, and the TOON that they print as.

use declarant_plan_marshall::{Reply, params, resolve};

use crate::fixtures::{document, problems, tree};

fn with_default(default: &str) -> String {
    format!("configurable:\n  - key: from\n    default: {default}\n    description: Says where.")
}

#[test]
fn the_first_failure_is_the_hosts() {
    let whole = "- key: a\n  default: 1\n  description: Text.";
    for (entries, code) in [
        ("", "empty-block"),
        ("- key: 1\n  extra: 1", "missing-subfield"),
        ("- key: 1\n  default: 1\n  description: 1\n  extra: 1", "extra-subfield"),
        ("- key: ~\n  default: 1\n  description: 1", "key-not-string"),
        ("- key: a\n  default: 1\n  description: 1.5", "description-not-string"),
        ("- key: a\n  default: 1\n  description: ' '", "description-empty"),
        (&format!("{whole}\n{whole}\n- key: b"), "duplicate-key"),
    ] {
        assert_eq!(params(document(&format!("configurable:\n{entries}"))).unwrap_err().code, code, "{entries}");
    }
    assert_eq!(params(document("name: a")).unwrap_err().code, "no-block");
    assert_eq!(params("# Title").unwrap_err().code, "no-frontmatter");
}

#[test]
fn check_reports_every_faulty_entry() {
    let lines = "configurable:\n- key: a\n- key: true\n  default: 1\n  description: Text.\ndefault_on: 1";
    assert_eq!(problems(lines), ["missing-subfield", "key-not-string", "not-a-boolean"]);
}

#[test]
fn values_print_as_the_host_prints_them() {
    for (written, printed) in [
        ("plain words", "plain words"),
        ("a, b", "\"a, b\""),
        (r#"say "\x""#, r#""say \"\x\"""#),
        ("'null'", "\"null\""),
        ("'True'", "True"),
        ("'-1.5'", "\"-1.5\""),
        ("1.2.3", "1.2.3"),
        ("80%", "\"80%\""),
        ("'- a'", "\"- a\""),
        ("#a", "\"#a\""),
        ("1e3", "1000.0"),
        ("1e16", "1e+16"),
        ("0.0001", "0.0001"),
        ("-0.000015", "-1.5e-05"),
        ("-Infinity", "-inf"),
        ("NaN", "nan"),
        ("+00123456789012345678901234567890", "123456789012345678901234567890"),
    ] {
        let toon = Reply::of_defaults("tidy", &params(document(&with_default(written))).unwrap()).to_toon();
        assert_eq!(toon, format!("status: success\nstep_id: tidy\ndefaults:\n  from: {printed}\n"));
    }
}

#[test]
fn a_step_id_leads_to_one_document() {
    let root = tree(&[
        ("PHASE/workflow/both.md", &with_default("workflow")),
        ("PHASE/standards/both.md", &with_default("shadowed")),
        ("PHASE/standards/one.md", &with_default("standards")),
        ("marketplace/bundles/plan-marshall/skills/automatic-review/SKILL.md", &with_default("review")),
        ("marketplace/bundles/kit/skills/tidy/SKILL.md", &with_default("bundle")),
        (".claude/skills/own/SKILL.md", &with_default("project")),
    ]);
    for (id, wanted) in [
        ("default:both", "workflow"),
        ("one", "standards"),
        ("automatic-review", "review"),
        ("project:own", "project"),
        ("kit:tidy", "file-not-found"),
        ("project:../../marketplace/bundles/kit/skills/tidy", "path-escape"),
        ("default:../../automatic-review/SKILL", "path-escape"),
    ] {
        let found = resolve(root.path(), id).map_or_else(|error| error.code, |params| params[0].default.to_string());
        assert_eq!(found, wanted, "{id}");
    }
    assert_eq!(resolve(tree(&[]).path(), "project:../x").unwrap_err().code, "path-escape");
}

#[cfg(unix)]
#[test]
fn a_link_may_not_lead_out() {
    let root = tree(&[("elsewhere/SKILL.md", &with_default("1")), (".claude/skills/own/SKILL.md", "name: own")]);
    std::os::unix::fs::symlink("../../elsewhere", root.path().join(".claude/skills/linked")).unwrap();
    assert_eq!(resolve(root.path(), "project:linked").unwrap_err().code, "path-escape");
}
