//! The runtime's modules import only downwards, so that each can be read without those above it.

use std::path::{Path, PathBuf};

/// From the bottom up.
const LAYERS: &[&str] = &[
    "limits",
    "sort",
    "routes",
    "text",
    "pattern",
    "diagnostic",
    "document",
    "findings",
    "shape",
    "check",
    "standard_formats",
    "load",
    "lint",
    "scope",
    "powers",
    "diff",
    "format",
    "derive",
    "lock",
    "operator",
    "foreign",
];

#[test]
fn the_runtime_imports_only_downwards() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut breaches = Vec::new();
    for file in rust_files(&root) {
        let path = file.strip_prefix(&root).unwrap();
        let top = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        if top == "lib" || path.ends_with("tests.rs") {
            continue;
        }
        let height = LAYERS.iter().position(|&layer| layer == top).unwrap_or_else(|| panic!("add `{top}` to LAYERS"));
        let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
        let source = std::fs::read_to_string(&file).unwrap();
        for name in names_from_the_root(&source, depth) {
            if !LAYERS[..=height].contains(&name) {
                breaches.push(format!("{} uses `crate::{name}`", path.display()));
            }
        }
    }
    assert!(breaches.is_empty(), "name a lower layer, by its module:\n{}", breaches.join("\n"));
}

#[test]
fn an_import_is_seen_however_it_is_spelt() {
    let source = "use crate::{lock::Lock, diff::{Diff, diff}};\n/// [`crate::Format`]\nsuper::super::powers::f();";
    assert_eq!(names_from_the_root(source, 2), ["lock", "diff", "powers"]);
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect()
}

/// The first step of each path from the crate's root, in a module that is `depth` below it. Tests may use any layer.
fn names_from_the_root(source: &str, depth: usize) -> Vec<&str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut names = Vec::new();
    for root in ["crate::".to_owned(), "super::".repeat(depth)] {
        for (start, _) in code.match_indices(&root) {
            let line_before = code[..start].rsplit('\n').next().unwrap();
            if !line_before.contains("//") {
                names.extend(first_steps(&code[start + root.len()..]));
            }
        }
    }
    names
}

/// Of `a::b` that is `a`, and of `{a::b, c::{d, e}}` it is `a` and `c`.
fn first_steps(path: &str) -> Vec<&str> {
    let Some(group) = path.strip_prefix('{') else {
        return path.trim_start().split(|next: char| !next.is_alphanumeric() && next != '_').take(1).collect();
    };
    let (mut steps, mut open) = (first_steps(group), 0);
    for (at, character) in group.char_indices() {
        match character {
            '{' => open += 1,
            '}' if open == 0 => break,
            '}' => open -= 1,
            ',' if open == 0 => steps.extend(first_steps(&group[at + 1..])),
            _ => {}
        }
    }
    steps.retain(|step| !step.is_empty());
    steps
}
