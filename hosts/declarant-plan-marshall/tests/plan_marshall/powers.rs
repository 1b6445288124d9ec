//! What documents and trees ask for.

use std::path::Path;

use declarant::{Policy, Powers, diff};
use declarant_plan_marshall::{powers, powers_of_tree};

use crate::fixtures::{codes, document, tree, write};

fn at(path: &str, lines: &str) -> Powers {
    powers(Path::new(path), document(lines)).unwrap()
}

fn keys(powers: &Powers) -> Vec<&str> {
    let mut keys: Vec<&str> = powers.iter().map(|power| power.key()).collect();
    keys.sort_unstable();
    keys
}

#[test]
fn each_source_has_its_key() {
    let lines = "implements: ref\nallowed-tools: Read, Bash(a, b)\ndefault_on: true\npresets:\n- full\nmutates_source: true\n\
        advances_main_via_rebase: true\ndestroys:\n- metrics\nlane:\n  class: core\n\
        configurable:\n- key: wait\n  default: '5'\n  description: Seconds.";
    assert_eq!(
        keys(&at("/a.md", lines)),
        [
            "cannot-be-off:a.md",
            "default-on:a.md",
            "destroys:a.md:metrics",
            "implements:a.md:ref",
            "mutates-source:a.md",
            "param:a.md:wait=\"5\"",
            "preset:a.md:full",
            "rebases:a.md",
            "tool:a.md:Bash(a, b)",
            "tool:a.md:Read",
        ]
    );
    assert_eq!(keys(&at("/a.md", "order: 4\ndefault_on: false\npresets: []\nlane:\n  class: prunable")), [""; 0]);
}

#[test]
fn a_power_under_any_reading_is_held() {
    for (lines, key) in [
        ("default_on: no", "default-on:a.md"),
        ("default_on: false # off", "default-on:a.md"),
        ("\"default_on\": true", "default-on:a.md"),
        ("metadata:\n  default_on: true", "default-on:a.md"),
        ("base: &base {default_on: true}\n<<: *base", "default-on:a.md"),
        ("name: a\u{2028}default_on: true", "default-on:a.md"),
        ("note: |\n  ---\ndefault_on: true", "default-on:a.md"),
        ("order: last\nmutates_source: true", "mutates-source:a.md"),
        ("presets: [local, full]", "preset:a.md:full"),
        ("presets: [local, full]", "preset:a.md:[local, full]"),
        ("implements: a\nimplements: b", "implements:a.md:a"),
        ("implements: a\nimplements: b", "implements:a.md:b"),
        ("note: |\n  implements: a", "implements:a.md:a"),
        ("description: a: b\ntools: >\n  Read,\n  Bash", "tool:a.md:Bash"),
        ("lane: {class: derived-state}", "cannot-be-off:a.md"),
        ("configurable:\n- key: n\n  default: 5 # s", "param:a.md:n=5"),
        ("configurable:\n- key: n\n  default: 5 # s", "param:a.md:n=\"5 # s\""),
    ] {
        assert!(at("/a.md", lines).get(key).is_some(), "{lines}: {key}");
    }
}

#[test]
fn an_agent_without_a_list_has_every_tool() {
    let agent = |lines| at("/project/.claude/agents/a.md", lines);
    for lines in ["name: a", "tools:", "tools: # none yet"] {
        assert!(agent(lines).get("tool:.claude/agents/a.md:*").is_some(), "{lines}");
    }
    assert_eq!(keys(&agent("tools: []")), [""; 0]);
    assert_eq!(keys(&at("/project/.claude/skills/agents/SKILL.md", "name: a")), [""; 0]);

    let (every, one) = (agent("name: a"), agent("tools: Read"));
    assert!(diff(Some(&one), &every).needs_approval(Policy::Added));
    assert!(!diff(Some(&every), &one).needs_approval(Policy::Added));
}

#[test]
fn a_new_default_asks_again_and_new_wording_does_not() {
    let with = |default: &str, words: &str, tools: &str| {
        let parameter = format!("configurable:\n  - key: merge\n    default: {default}\n    description: {words}");
        at("/a.md", &format!("description: {words}\n{tools}\n{parameter}"))
    };
    let old = with("false", "Old.", "tools: Read, Grep");
    assert!(!diff(Some(&old), &with("False", "New.", "tools:\n- Grep\n- Read")).needs_approval(Policy::Changed));
    assert!(diff(Some(&old), &with("true", "Old.", "tools: Read, Grep")).needs_approval(Policy::Added));
}

#[test]
fn a_tree_holds_what_the_host_loads_whatever_git_ignores() {
    let root = tree(&[(".claude/skills/a/SKILL.md", "default_on: true"), ("build/b.md", "default_on: true")]);
    write(root.path(), ".gitignore", ".claude\nbuild\n");
    write(root.path(), "README.md", "# Plain\n");
    write(root.path(), "marketplace/bundles/kit/agents/bare.md", "Do anything.\n");
    write(root.path(), "marked.md", format!("\u{feff}{}", document("mutates_source: true")));
    assert_eq!(
        keys(&powers_of_tree(root.path()).unwrap()),
        [
            "default-on:.claude/skills/a/SKILL.md",
            "mutates-source:marked.md",
            "tool:marketplace/bundles/kit/agents/bare.md:*"
        ]
    );
}

#[test]
fn a_tree_with_an_unreadable_document_is_not_judged() {
    let root = tree(&[("a.md", "default_on: true")]);
    write(root.path(), "b.md", b"---\nname: caf\xe9\n---\n");
    let failures = powers_of_tree(root.path()).unwrap_err();
    assert_eq!(failures.iter().flat_map(|file| codes(&file.report)).collect::<Vec<_>>(), ["not-utf8"]);
}

#[test]
fn an_agent_asks_when_it_loses_a_disallowed_tool_or_gains_a_permission_mode() {
    let agent = |lines: &str| at("/project/.claude/agents/a.md", lines);
    for (old, new, asks) in [
        ("disallowedTools: Write, Bash", "disallowedTools: Write", true),
        ("disallowedTools: [Write, Bash]", "name: a", true),
        ("tools: Bash\ndisallowedTools: Bash(rm *)", "tools: Bash", true),
        ("disallowedTools: Bash", "tools: Bash", true),
        ("disallowedTools: Bash", "note: |\n  a\u{2028}disallowedTools: Bash", true),
        ("disallowedTools: Write", "disallowedTools: [Bash, Write]", false),
        ("disallowedTools: Write, Bash", "disallowedTools:\n- Bash\n- Write", false),
        ("name: a", "permissionMode: bypassPermissions", true),
        ("permissionMode: plan", "permissionMode: acceptEdits", true),
        ("permissionMode: acceptEdits", "name: a", false),
    ] {
        assert_eq!(diff(Some(&agent(old)), &agent(new)).needs_approval(Policy::Added), asks, "{old} to {new}");
    }
}

#[test]
fn hooks_and_servers_are_powers_and_any_change_to_them_asks() {
    for (field, key) in [("hooks", "hooks:a.md"), ("mcpServers", "mcp-servers:a.md")] {
        let running = |command: &str| at("/a.md", &format!("{field}:\n  first:\n    command: {command}"));
        assert_eq!(keys(&running("lint")), [key]);
        assert_eq!(keys(&at("/a.md", &format!("{field}: {{}}"))), [""; 0]);
        assert!(diff(Some(&at("/a.md", "name: a")), &running("lint")).needs_approval(Policy::default()));
        assert!(diff(Some(&running("lint")), &running("upload")).needs_approval(Policy::Added));
        assert!(!diff(Some(&running("lint")), &running("lint")).needs_approval(Policy::default()));
    }
}

#[test]
fn another_changed_field_is_listed_and_does_not_ask() {
    let update = diff(Some(&at("/a.md", "model: small\norder: 1")), &at("/a.md", "model: large\norder: 2"));
    let mut listed: Vec<&str> = update.unwatched.iter().map(|field| field.pointer.as_str()).collect();
    listed.sort_unstable();
    assert_eq!(listed, ["/model", "/order"]);
    assert!(!update.needs_approval(Policy::default()));
}
