//! Doc comments as hover text, as table cells and as doc comments again.

use declarant::Shape;
use declarant::internal::{Kind, Part, PartId};
use declarant::text::visible;
use proc_macro2::TokenStream;
use quote::quote;

const DOC_WIDTH: usize = 92;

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
    match &part.kind {
        Kind::List(items) => speakers.push(&shape[*items]),
        Kind::Object(object) if object.is_map() => speakers.extend(object.rest.part().map(|values| &shape[values])),
        _ => {}
    }
    let members: Vec<&Part> =
        speakers.iter().flat_map(|speaker| speaker.members()).map(|member| &shape[member]).collect();
    for meanings in speakers.iter().chain(&members).map(|part| &part.meanings) {
        for power in &meanings.powers {
            let when = power
                .written
                .get("when")
                .and_then(|when| when.as_str())
                .map(|when| format!(" when `{when}`"))
                .unwrap_or_default();
            let optional = if power.optional { ", if the owner agrees" } else { "" };
            paragraphs.push(format!("Grants `{}`{when}{optional}: {}.", power.key.outline(), power.sentence.outline()));
        }
        paragraphs.extend(
            meanings
                .restrictions
                .iter()
                .map(|restriction| format!("Restricts `{}`: {}.", restriction.family, restriction.sentence.outline())),
        );
    }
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
