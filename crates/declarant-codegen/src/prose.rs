//! Doc comments as hover text, as table cells and as doc comments again.

use std::collections::HashSet;

use declarant::internal::{Kind, Meanings, Part, PartId, PowerDeclaration, RestrictionDeclaration, Rule};
use declarant::text::visible;
use declarant::{Severity, Shape};
use proc_macro2::TokenStream;
use quote::quote;

use crate::reach;

const DOC_WIDTH: usize = 92;
/// With more powers and restrictions on one value, hover text only names them.
const MOST_SPELT_OUT: usize = 4;

/// Joins the lines that were only wrapped. Paragraphs, list items and code blocks stay apart.
pub(crate) fn unwrapped(doc: &str) -> String {
    let paragraphs = doc.split("\n\n").map(|paragraph| {
        if paragraph.contains("```") {
            return paragraph.to_owned();
        }
        let lines = paragraph
            .lines()
            .map(str::trim)
            .map(|line| format!("{}{line}", if line.starts_with("- ") { '\n' } else { ' ' }));
        lines.collect::<String>().trim().to_owned()
    });
    paragraphs.collect::<Vec<_>>().join("\n\n")
}

/// A part's own text, then what it grants and does. Where it is a list, its items speak too.
pub(crate) fn hover(shape: &Shape, id: PartId) -> Option<String> {
    let part = &shape[id];
    let mut paragraphs: Vec<String> = part.doc.as_deref().map(unwrapped).into_iter().collect();
    let mut speakers = vec![part];
    match &part.besides_null(shape).map_or(part, |other| &shape[other]).kind {
        Kind::List(items) => speakers.push(&shape[*items]),
        Kind::Object(object) if object.is_map() => speakers.extend(object.rest.part().map(|values| &shape[values])),
        _ => {}
    }
    let members: Vec<&Part> =
        speakers.iter().flat_map(|speaker| speaker.members()).map(|member| &shape[member]).collect();
    for speaker in speakers.iter().chain(&members) {
        let meanings = &speaker.meanings;
        if meanings.powers.len() + meanings.restrictions.len() > MOST_SPELT_OUT {
            paragraphs.extend(summary(meanings));
        } else {
            paragraphs.extend(meanings.powers.iter().map(grant));
            paragraphs.extend(meanings.restrictions.iter().map(restriction));
        }
        paragraphs.extend(reach::of_path(shape, speaker));
        paragraphs.extend(reach::of_narrowing(speaker));
    }
    paragraphs.extend(speakers.iter().flat_map(|part| &part.rules).map(rule));
    paragraphs.extend(
        speakers
            .iter()
            .flat_map(|part| &part.meanings.effects)
            .map(|effect| format!("Disclosed to the owner as the effect `{effect}`.")),
    );
    paragraphs.extend(
        part.meanings
            .mints_server
            .as_ref()
            .map(|_| "Becomes an `mcp__<id>__` server, so reserved names apply.".to_owned()),
    );
    paragraphs.extend(
        part.default
            .as_ref()
            .filter(|default| !default.is_object() && !default.is_array())
            .map(|default| format!("Default: `{default}`.")),
    );
    (!paragraphs.is_empty()).then(|| paragraphs.join("\n\n"))
}

fn summary(meanings: &Meanings) -> Vec<String> {
    let granted = meanings.powers.iter().map(|power| match power.key.source().split_once('{') {
        Some((start, _)) => format!("Grants `{start}…`."),
        None => format!("Grants `{}`.", power.key.source()),
    });
    let restricted = meanings.restrictions.iter().map(|restriction| format!("Restricts {}.", narrowed(restriction)));
    let mut seen = HashSet::new();
    granted.chain(restricted).filter(|line| seen.insert(line.clone())).collect()
}

fn narrowed(restriction: &RestrictionDeclaration) -> String {
    if restriction.family.is_empty() { "the extension".to_owned() } else { format!("`{}`", restriction.family) }
}

fn rule(rule: &Rule) -> String {
    let verb = if rule.severity == Severity::Error { "Refused" } else { "Warned of" };
    format!("{verb} as `{}`: {}.", rule.code, rule.outline.trim_end_matches('.'))
}

fn grant(power: &PowerDeclaration) -> String {
    let when = reach::condition(&power.written).map(|when| format!(" when `{when}`")).unwrap_or_default();
    let optional = if power.optional { ", if the owner agrees" } else { "" };
    let reach = reach::sentence(&reach::of_power(power));
    format!("Grants `{}`{when}{optional}: {}.{reach}", power.key.outline(), power.sentence.outline())
}

fn restriction(restriction: &RestrictionDeclaration) -> String {
    let family = narrowed(restriction);
    let when = reach::condition(&restriction.written).map(|when| format!(" when `{when}`")).unwrap_or_default();
    let reach = reach::sentence(&reach::of_restriction(restriction));
    format!("Restricts {family}{when}: {}.{reach}", restriction.sentence.outline())
}

/// Keeps code spans, and makes sure that nothing outside them is read as a link or a tag.
pub(crate) fn markdown(text: &str) -> String {
    let is_balanced = text.matches('`').count().is_multiple_of(2);
    let pieces = text.split('`').enumerate().map(|(position, piece)| match position % 2 {
        1 if is_balanced => piece.to_owned(),
        _ => piece.replace('<', "\\<").replace('[', "\\[").replace(']', "\\]"),
    });
    pieces.collect::<Vec<_>>().join(if is_balanced { "`" } else { "\\`" })
}

/// Text for one cell of a Markdown table.
pub(crate) fn cell(text: &str) -> String {
    markdown(&text.split_whitespace().collect::<Vec<_>>().join(" ")).replace('|', "\\|")
}

/// Doc attributes in which text from anywhere stays text: no block of it becomes a doc test, a
/// list or a quotation, and it holds nothing that could reorder the source around it.
pub(crate) fn doc_attributes(text: &str) -> TokenStream {
    let lines = doc_lines(text);
    quote!(#(#[doc = #lines])*)
}

/// What follows each `///` of those attributes.
pub(crate) fn doc_lines(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in without_fences(text).split("\n\n").filter(|paragraph| !paragraph.trim().is_empty()) {
        if !lines.is_empty() {
            lines.push(String::new());
        }
        let mut line = String::new();
        for word in paragraph.split_whitespace().map(visible) {
            if line.len() + word.len() >= DOC_WIDTH && !line.is_empty() {
                lines.push(std::mem::take(&mut line));
            }
            let digits = word.len() - word.trim_start_matches(|next: char| next.is_ascii_digit()).len();
            let starts_block = line.is_empty()
                && if digits == 0 {
                    word.starts_with(['-', '*', '+', '>', '#', '=', '|'])
                } else {
                    matches!(&word[digits..], "." | ")")
                };
            line = format!("{line} {}{}{}", &word[..digits], if starts_block { "\\" } else { "" }, &word[digits..]);
        }
        lines.push(line);
    }
    lines
}

fn without_fences(text: &str) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    characters.dedup_by(|next, last| next == last && matches!(next, '`' | '~'));
    characters.into_iter().collect()
}
