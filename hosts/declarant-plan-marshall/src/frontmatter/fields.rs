//! The form that each known field ends up in, whatever was written.

use std::ops::Range;

use declarant::text::quoted;
use declarant::{Document, Findings, Severity, Tree};

use super::block::{FENCE, Line};
use super::scalar::unquote;
use super::{Entry, Frontmatter, Scalar};
use crate::contract;
use crate::rules::refusal;

const SWITCHES: [&str; 6] =
    ["default_on", "mutates_source", "post_run_review", "head_dependent", "advances_main_via_rebase", "user-invocable"];

/// Discovery's lists, in which `[a, b]` is one item.
pub(super) const DISCOVERED_LISTS: [&str; 2] = ["presets", "canonicals"];

/// Lists that discovery does not read. Real steps write `[a, b]` for them, and mean two items.
const OTHER_LISTS: [&str; 7] =
    ["reads", "destroys", "verdict_inputs", "records_facts", "requires_prompt_fields", "requires", "levels"];

const TOOLS: [&str; 3] = ["tools", "allowed-tools", "disallowedTools"];

/// Fields whose text often starts with a bracket, as in `argument-hint: [file]`.
pub(super) const TEXTS: [&str; 3] = ["argument-hint", "description", "name"];

pub(super) fn tree(frontmatter: &Frontmatter<'_>) -> Tree {
    let member = |entry: &Entry| Some((entry.key.clone(), entry.key_span.clone(), form(entry, frontmatter.source())?));
    Tree::object(frontmatter.fields.iter().filter_map(member).collect(), 0..FENCE.len())
}

/// Reports what [`tree`] had to change, since the Shape's check no longer sees it.
pub(super) fn report(frontmatter: &Frontmatter<'_>, document: &Document, findings: &mut Findings<'_>) {
    for Entry { key, value, .. } in &frontmatter.fields {
        let (key, written) = (key.as_str(), &frontmatter.source()[value.span.clone()]);
        let node = || document.root().get(key).unwrap_or(document.root());
        if SWITCHES.contains(&key) && !matches!(value.scalar(), Some(Scalar::Bool(_))) {
            findings.report(refusal(findings), "not-a-boolean", node(), || {
                format!("plan-marshall takes {} for {}; write `true` or `false`", quoted(written), value.is_true())
            });
        } else if is_list(key) && value.scalar().is_some() && !value.is_nothing() && !written.starts_with('[') {
            findings.report(Severity::Warning, "not-a-list", node(), || {
                format!("{} is a list; write each item on a line of its own, after `- `", quoted(key))
            });
        }
    }
}

/// The parts of a text between commas that are outside parentheses.
pub fn split_tools(text: &str) -> impl Iterator<Item = &str> {
    parts(Line { text, start: 0, indent: 0 }).map(|part| part.text)
}

pub(super) fn is_known_list(key: &str) -> bool {
    is_list(key) || TOOLS.contains(&key) || key == "implements"
}

fn is_list(key: &str) -> bool {
    DISCOVERED_LISTS.contains(&key) || OTHER_LISTS.contains(&key)
}

fn form(Entry { key, value, .. }: &Entry, source: &str) -> Option<Tree> {
    let (key, span) = (key.as_str(), value.span.clone());
    let written = Line { text: &source[span.clone()], start: span.start, indent: 0 };
    let inside = || written.part(1..written.text.len() - 1);
    let is_tools = TOOLS.contains(&key);
    let is_bracketed = written.text.starts_with('[') && written.text.ends_with(']');
    Some(match value.scalar() {
        _ if key == "configurable" && contract::problems(value).next().is_some() => return None,
        _ if SWITCHES.contains(&key) => Tree::value(value.is_true(), span),
        _ if value.is_nothing() && (is_tools || matches!(key, "metadata" | "permissionMode")) => return None,
        _ if value.is_nothing() && is_list(key) => Tree::list(Vec::new(), span),
        Some(Scalar::Text(_)) if is_bracketed && (is_tools || OTHER_LISTS.contains(&key)) => split(inside(), span),
        Some(Scalar::Text(_)) if is_tools => split(unquote(written.text).map_or(written, |_| inside()), span),
        Some(_) if is_list(key) => Tree::list(vec![value.to_tree()], span),
        _ => value.to_tree(),
    })
}

fn split(line: Line<'_>, span: Range<usize>) -> Tree {
    Tree::list(
        parts(line).map(|part| Tree::value(unquote(part.text).unwrap_or(part.text), part.span())).collect(),
        span,
    )
}

fn parts(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let (mut depth, mut start) = (0_usize, 0);
    let is_separator = move |&(_, character): &(usize, char)| {
        match character {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == ',' && depth == 0
    };
    let ends = line.text.char_indices().filter(is_separator).map(|(at, _)| at).chain([line.text.len()]);
    ends.map(move |end| line.part(std::mem::replace(&mut start, end + 1)..end)).filter(|part| !part.text.is_empty())
}
