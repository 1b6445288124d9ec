//! Walks are sorted, and outlive a broken entry.

use std::collections::BTreeSet;
use std::path::Path;

use declarant_fs::Walk;

use crate::folder_with;

/// Each file's path, or a problem's path and code.
fn found(walk: Walk, root: &Path) -> Vec<String> {
    let inside = |path: &Path| path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
    let entries = walk.files(root).map(|entry| match entry {
        Ok(path) => inside(&path),
        Err(problem) if problem.is_dangling => format!("{}: dangling", inside(&problem.path)),
        Err(problem) => format!("{}: {}", inside(&problem.path), problem.report.diagnostics()[0].code),
    });
    entries.collect()
}

#[test]
fn files_come_sorted_with_hidden_ones_and_without_the_repository() {
    let folder = folder_with(&[("z", ""), ("a/ż b", ""), ("a/c", ""), (".plugin/m", ""), (".git/HEAD", "")]);
    assert_eq!(found(Walk::default(), folder.path()), [".plugin/m", "a/c", "a/ż b", "z"]);
}

#[test]
fn ignored_files_are_left_out_unless_asked_for() {
    let folder = folder_with(&[(".gitignore", "built/\r\n[z-a]\r\n"), ("built/m", ""), ("m", "")]);
    assert_eq!(found(Walk::default(), folder.path()), [".gitignore", "m"]);
    assert_eq!(found(Walk::default().including_ignored(), folder.path()), [".gitignore", "built/m", "m"]);
}

#[test]
fn rules_apply_from_the_top_of_the_repository_and_not_from_above_it() {
    let folder = folder_with(&[
        (".gitignore", "*.json"),
        ("repo/.git/HEAD", ""),
        ("repo/.gitignore", "*.log"),
        ("repo/plugin/a.json", ""),
        ("repo/plugin/a.log", ""),
    ]);
    assert_eq!(found(Walk::default(), &folder.path().join("repo/plugin")), ["a.json"]);
}

#[test]
fn a_root_that_is_absent_is_a_problem() {
    let folder = folder_with(&[]);
    assert_eq!(found(Walk::default(), &folder.path().join("absent")), [": unreadable-file"]);
}

#[cfg(unix)]
#[test]
fn the_walk_goes_on_past_a_loop_and_a_dangling_link() {
    let folder = folder_with(&[("a/m", ""), ("z", "")]);
    crate::link(folder.path(), "a/back", "..");
    crate::link(folder.path(), "b", "nowhere");
    assert_eq!(found(Walk::default(), folder.path()), ["a/back: link-loop", "a/m", "b: dangling", "z"]);
}

#[cfg(unix)]
#[test]
fn links_to_one_folder_enter_it_once() {
    let folder = folder_with(&[("store/m", ""), ("plugins/own", "")]);
    crate::link(folder.path(), "plugins/a", "../store");
    crate::link(folder.path(), "plugins/b", "../store");
    let plugins = folder.path().join("plugins");
    assert_eq!(found(Walk::default(), &plugins), ["a/m", "own"]);
    assert_eq!(found(Walk::default().skipping_linked_folders(), &plugins), ["a", "b", "own"]);
}

#[test]
fn the_nearest_rule_wins_and_a_repository_inside_starts_afresh() {
    let folder = folder_with(&[
        (".gitignore", "\u{feff}*.json\n/top"),
        ("a/.gitignore", "!kept.json"),
        ("a/kept.json", ""),
        ("a/lost.json", ""),
        ("a/top", ""),
        ("inner/.git/HEAD", ""),
        ("inner/own.json", ""),
        ("top", ""),
    ]);
    let expected = [".gitignore", "a/.gitignore", "a/kept.json", "a/top", "inner/own.json"];
    assert_eq!(found(Walk::default(), &folder.path().join("a/..")), expected);
}

#[test]
fn a_line_of_many_double_stars_does_not_stall_the_walk() {
    let (rules, file) = ("**/".repeat(60) + "hidden", "a/".repeat(20) + "kept");
    let folder = folder_with(&[(".gitignore", &rules), (&file, ""), ("a/hidden", "")]);
    assert_eq!(found(Walk::default(), folder.path()), [".gitignore", &file]);
}

#[test]
fn random_patterns_hide_what_git_hides() {
    const NAMES: [&str; 10] = ["a", "b", "ab", "1", "a,b", "{a,b}", "[a", "a]", "-", "ż"];
    const PIECES: [&str; 26] = [
        "a",
        "b",
        "1",
        "*",
        "*",
        "?",
        "/",
        "/",
        "/**/",
        "/**",
        "[",
        "]",
        "[!a]",
        "[^a-b]",
        "[]a]",
        "[a-]",
        "[b-a]",
        "[[:digit:]]",
        "[[:odd:]]",
        "[\\]-a]",
        "{a,b}",
        "{",
        "\\",
        "ż",
        " ",
        "-",
    ];
    let folder = folder_with(&[]);
    crate::git(folder.path(), &["init", "--quiet"]);
    let mut random = fastrand::Rng::with_seed(3);
    for case in 0..300 {
        let mut line = || {
            let start = random.choice(["", "", "", "!", "**/"]).unwrap();
            start.to_owned() + &(0..random.usize(1..4)).map(|_| random.choice(PIECES).unwrap()).collect::<String>()
        };
        let lines = [line(), line(), line(), line()].join("\n");
        crate::write(folder.path(), &format!("{case}/.gitignore"), &lines);
        let folders = ["", "a/", "a/b/", "{a,b}/"];
        for _ in 0..8 {
            let path = format!("{case}/{}{}", random.choice(folders).unwrap(), random.choice(NAMES).unwrap());
            if !folders.iter().any(|name| format!("{path}/") == format!("{case}/{name}")) {
                crate::write(folder.path(), &path, "");
            }
        }
    }
    let by_git = crate::git(folder.path(), &["ls-files", "--others", "--exclude-standard", "-z"]);
    let by_git: BTreeSet<String> = by_git.split_terminator('\0').map(str::to_owned).collect();
    let ours: BTreeSet<String> = found(Walk::default(), folder.path()).into_iter().collect();
    if let Some(path) = ours.symmetric_difference(&by_git).next() {
        let rules = folder.path().join(path.split('/').next().unwrap()).join(".gitignore");
        panic!("git and the walk differ on {path}, under {:?}", std::fs::read_to_string(rules));
    }
    assert!(ours.len() + 200 < found(Walk::default().including_ignored(), folder.path()).len());
}
