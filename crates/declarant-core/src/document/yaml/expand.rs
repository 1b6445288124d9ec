//! Writes the nodes onto the tape, with each alias copied and each merge key applied.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashSet;

use super::events::{Written, WrittenKind};
use super::{Doubts, older, scalars};
use crate::diagnostic::Report;
use crate::document::builder::Builder;
use crate::document::{Document, Payload, causes};
use crate::limits;
use crate::text::quoted;

const MERGE_KEY: &str = "<<";

pub(super) fn expand<'a>(
    source: &'a str,
    nodes: &'a [Written<'a>],
    doubts: &mut Doubts<'_>,
) -> Result<Document, Report> {
    let mut expander = Expander { source, nodes, doubts, builder: Builder::new(source), copied: 0 };
    if nodes.is_empty() {
        expander.doubts.add("empty-file", 0..0, "the file is empty");
        expander.builder.push(Payload::Null, 0..0);
    } else {
        expander.value(Visit { position: 0, depth: 0, alias: None })?;
    }
    Ok(expander.builder.finish())
}

struct Expander<'a, 'doubts, 'text> {
    source: &'a str,
    nodes: &'a [Written<'a>],
    doubts: &'doubts mut Doubts<'text>,
    builder: Builder,
    /// The values and the bytes of text that aliases have copied.
    copied: usize,
}

/// A node, and the way to it.
#[derive(Clone, Copy)]
struct Visit {
    position: usize,
    depth: usize,
    /// The outermost alias on the way.
    alias: Option<usize>,
}

struct Entry<'a> {
    name: Cow<'a, str>,
    key_span: Range<usize>,
    /// What older readers take the key for, if that is no string.
    older_key: Option<Payload>,
    value: Visit,
}

impl<'a> Expander<'a, '_, '_> {
    fn value(&mut self, visit: Visit) -> Result<(), Report> {
        let span = self.nodes[visit.position].span.clone();
        let visit = self.enter(visit)?;
        let payload = match &self.nodes[visit.position].kind {
            WrittenKind::Text(text) => self.builder.text(self.source, text),
            WrittenKind::Plain(text) => self.plain(text, visit),
            WrittenKind::List => {
                let mut open = self.builder.open(span.start);
                for item in children(self.nodes, visit) {
                    self.value(item)?;
                    open.len += 1;
                }
                self.builder.close_list(&open, span.end);
                return Ok(());
            }
            WrittenKind::Map | WrittenKind::Alias(_) => {
                let mut open = self.builder.open(span.start);
                for Entry { name, key_span, older_key, value } in self.entries(visit)? {
                    open.count_key(name.as_bytes());
                    let key = self.builder.text(self.source, &name);
                    if let Some(older) = older_key {
                        self.builder.note_older_reading(older);
                    }
                    self.builder.push(key, key_span);
                    self.value(Visit { depth: visit.depth + 1, ..value })?;
                }
                self.builder.close_object(&open, span.end);
                return Ok(());
            }
        };
        self.builder.push(payload, span);
        Ok(())
    }

    fn plain(&mut self, text: &str, visit: Visit) -> Payload {
        let typed = self.resolve(text, visit);
        let older = match typed {
            None => older::value_of_text(text),
            Some(Payload::Null | Payload::Bool(_)) => None,
            Some(_) => older::is_text(text).then(|| self.builder.text(self.source, text)),
        };
        if let Some(older) = older {
            self.builder.note_older_reading(older);
        }
        typed.unwrap_or_else(|| self.builder.text(self.source, text))
    }

    /// Follows an alias, and holds the node to the limits.
    fn enter(&mut self, mut visit: Visit) -> Result<Visit, Report> {
        if let WrittenKind::Alias(anchored) = self.nodes[visit.position].kind {
            self.builder.share(self.nodes[anchored].span.clone());
            visit = Visit { position: anchored, alias: visit.alias.or(Some(visit.position)), ..visit };
        }
        let size = match &self.nodes[visit.position].kind {
            WrittenKind::Plain(text) | WrittenKind::Text(text) => 1 + text.len(),
            _ if visit.depth >= limits::NESTING => return Err(causes::too_deep(self.source, self.blamed(visit))),
            _ => 1,
        };
        if visit.alias.is_some() {
            self.copied += size;
        }
        if self.copied > limits::ALIAS_BYTES {
            let limit = limits::ALIAS_BYTES >> 20;
            let message = format!("the aliases here expand beyond the limit of {limit} MB; write the values out");
            return Err(Report::of_text(self.source, self.blamed(visit), "aliases-too-large", message));
        }
        Ok(visit)
    }

    /// A map's own entries, then those that it merges and does not override.
    fn entries(&mut self, map: Visit) -> Result<Vec<Entry<'a>>, Report> {
        let (mut entries, mut merged_maps, mut has_merge) = (Vec::new(), Vec::new(), false);
        let mut nodes = children(self.nodes, map);
        while let (Some(key), Some(value)) = (nodes.next(), nodes.next()) {
            let name = self.key(key)?;
            if name == MERGE_KEY {
                if has_merge {
                    self.doubt("repeated-key", key, "the key `<<` is repeated; merge a list, as in `<<: [*a, *b]`");
                }
                has_merge = true;
                merged_maps.extend(self.maps_to_merge(key, value)?);
            } else {
                let older_key = self.is_plain(key).then(|| older::value_of_text(&name)).flatten();
                let older_key = older_key.filter(|older| older.as_key() != name);
                entries.push(Entry { name, key_span: self.nodes[key.position].span.clone(), older_key, value });
            }
        }
        if has_merge {
            self.merge(&mut entries, merged_maps)?;
        }
        Ok(entries)
    }

    /// A key of the map itself wins, and then one of an earlier merged map.
    fn merge(&mut self, entries: &mut Vec<Entry<'a>>, maps: Vec<Visit>) -> Result<(), Report> {
        let mut taken: HashSet<Cow<'a, str>> = entries.iter().map(|entry| entry.name.clone()).collect();
        for map in maps {
            // A key that one merged map repeats is kept twice, for the checker to refuse.
            let mut added = self.entries(map)?;
            added.retain(|entry| !taken.contains(&entry.name));
            taken.extend(added.iter().map(|entry| entry.name.clone()));
            entries.append(&mut added);
        }
        Ok(())
    }

    fn maps_to_merge(&mut self, key: Visit, value: Visit) -> Result<Vec<Visit>, Report> {
        if !matches!(self.nodes[key.position].kind, WrittenKind::Plain(_)) {
            self.doubt("ambiguous-yaml", key, "only some readers merge at this `<<`; write it without quotes");
        }
        let value = self.enter(value)?;
        let mut maps = match self.nodes[value.position].kind {
            WrittenKind::List => children(self.nodes, value).map(|item| self.enter(item)).collect::<Result<_, _>>()?,
            _ => vec![value],
        };
        let count = maps.len();
        maps.retain(|map| matches!(self.nodes[map.position].kind, WrittenKind::Map));
        if maps.len() < count {
            self.doubt("ambiguous-yaml", key, "`<<` merges a map or a list of maps, and readers disagree on the rest");
        }
        Ok(maps)
    }

    fn key(&mut self, key: Visit) -> Result<Cow<'a, str>, Report> {
        let key = self.enter(key)?;
        let text = match &self.nodes[key.position].kind {
            WrittenKind::Text(text) => return Ok(Cow::Borrowed(text)),
            WrittenKind::Plain(text) => text,
            _ => {
                self.doubt(
                    "ambiguous-yaml",
                    key,
                    "a key must be a string, not a list or a map; quote it if it is text",
                );
                return Ok(Cow::Borrowed("?"));
            }
        };
        // An invisible first character looks like indentation, but it is part of the key.
        if let Some(first) = text.chars().next().filter(|&first| causes::is_invisible(first)) {
            self.doubt("invisible-character", key, &causes::invisible_character(first));
        }
        match self.resolve(text, key).map(Payload::as_key) {
            Some(typed) if typed != *text => {
                let message = format!("some readers turn the key {} into {}; quote it", quoted(text), quoted(&typed));
                self.doubt("ambiguous-yaml", key, &message);
                Ok(Cow::Owned(typed))
            }
            _ => Ok(Cow::Borrowed(text)),
        }
    }

    fn is_plain(&self, visit: Visit) -> bool {
        match self.nodes[visit.position].kind {
            WrittenKind::Alias(anchored) => matches!(self.nodes[anchored].kind, WrittenKind::Plain(_)),
            ref kind => matches!(kind, WrittenKind::Plain(_)),
        }
    }

    /// `None` for a string.
    fn resolve(&mut self, text: &str, visit: Visit) -> Option<Payload> {
        scalars::resolve(text).unwrap_or_else(|unclear| {
            self.doubt(unclear.code, visit, &unclear.message);
            unclear.reading
        })
    }

    fn doubt(&mut self, code: &str, visit: Visit, message: &str) {
        self.doubts.add(code, self.nodes[visit.position].span.clone(), message);
    }

    fn blamed(&self, visit: Visit) -> Range<usize> {
        self.nodes[visit.alias.unwrap_or(visit.position)].span.clone()
    }
}

fn children(nodes: &[Written<'_>], parent: Visit) -> impl Iterator<Item = Visit> {
    let within = move |position: usize| (position < nodes[parent.position].after).then_some(position);
    std::iter::successors(within(parent.position + 1), move |&position| within(nodes[position].after))
        .map(move |position| Visit { position, depth: parent.depth + 1, alias: parent.alias })
}
