//! Filling templates from a document. What is inserted is never expanded again.

use std::borrow::Cow;

use serde_json::Value;
use smallvec::SmallVec;

use super::details::long_numbers;
use super::site::{Found, Site, pattern_with_group};
use crate::check::Checked;
use crate::document::Node;
use crate::shape::Shape;
use crate::shape::meanings::{Context, Holding};
use crate::shape::model::{Kind, PartId};
use crate::shape::template::{Hole, Path, Piece, Style, Template, escape};
use crate::text::{shortened, visible};

/// The most characters that one value adds to a sentence. A key is never cut.
pub(super) const LONGEST_INSERTION: usize = 300;

/// Room for the values of a typical key or sentence, so that its text seldom grows.
const USUAL_INSERTION: usize = 48;

/// What one template read. Few have more than two holes.
pub(super) type Reads<'t, 'a> = SmallVec<[Read<'t, 'a>; 3]>;

/// A path that a template read.
pub(super) struct Read<'t, 'a> {
    pub(super) path: &'t Path,
    pub(super) found: Found<'a>,
    /// False for the test of a choice.
    pub(super) is_inserted: bool,
    /// The string that the path names a group of, even one that took no part in the match.
    pub(super) group_of: Option<Checked<'a>>,
    is_json: bool,
}

impl Read<'_, '_> {
    /// Whether another value gives the same text: `1` and `"1"`, `["a, b"]` and `["a", "b"]`, none and `""`.
    pub(super) fn is_ambiguous(&self) -> bool {
        fn admits_text(shape: &Shape, part: PartId) -> bool {
            match &shape[part].kind {
                Kind::Any | Kind::String | Kind::List(_) => true,
                Kind::Enum(values) => values.iter().any(|(value, _)| value.is_string()),
                Kind::Union(members) => members.iter().any(|&member| admits_text(shape, member)),
                _ => false,
            }
        }
        match self.found {
            _ if !self.is_inserted || self.is_json => false,
            Found::Value(value) => value.node().as_str().is_none() && admits_text(value.shape, value.declared),
            Found::Text(_) => false,
            Found::Nothing => true,
        }
    }
}

impl<'a> Site<'a> {
    #[inline]
    pub(super) fn key<'t>(
        &self,
        template: &'t Template,
        context: Context,
        mut on_read: impl FnMut(Read<'t, 'a>),
    ) -> String {
        let mut key = String::with_capacity(template.source().len() + USUAL_INSERTION);
        self.fill(&template.pieces, context, &mut key, &mut on_read, &insert);
        key
    }

    /// Adds the key to the end of a text.
    pub(super) fn write_key(&self, template: &Template, context: Context, out: &mut String) {
        self.fill(&template.pieces, context, out, &mut drop, &insert);
    }

    pub(super) fn sentence<'t>(
        &self,
        template: &'t Template,
        holding: Holding<'_>,
        mut on_read: impl FnMut(Read<'t, 'a>),
    ) -> String {
        let mut sentence = String::with_capacity(template.source().len() + USUAL_INSERTION);
        self.fill(&template.pieces, holding.context, &mut sentence, &mut on_read, &|hole, found, out| {
            let start = out.len();
            // The owner reads what a missing value stands for, and not a blank.
            match holding.when_absent(&hole.path.source).filter(|_| found.is_missing()) {
                Some(Value::String(meant)) => out.push_str(meant),
                Some(meant) => out.push_str(&meant.to_string()),
                None => insert(hole, found, out),
            }
            if let Cow::Owned(short) = shortened(&out[start..], LONGEST_INSERTION) {
                out.replace_range(start.., &short);
            }
        });
        match visible(&sentence) {
            Cow::Owned(spelt_out) => spelt_out,
            Cow::Borrowed(_) => sentence,
        }
    }

    /// The keys of an implied template: one for each item of a list in a hole that takes a single value.
    pub(super) fn implied_keys(&self, pieces: &[Piece], context: Context, mut keys: Vec<String>) -> Vec<String> {
        for piece in pieces {
            let endings = match piece {
                Piece::Text(text) => vec![text.clone()],
                Piece::Hole(hole) => insertions(hole, self.find(&hole.path, context)),
                Piece::Choice { test, present, absent } => {
                    let branch = if self.find(test, context).is_present() { present } else { absent };
                    self.implied_keys(branch, context, vec![String::new()])
                }
            };
            keys = keys.iter().flat_map(|start| endings.iter().map(move |ending| format!("{start}{ending}"))).collect();
        }
        keys
    }

    #[inline]
    fn read<'t>(&self, path: &'t Path, found: Found<'a>, context: Context) -> Read<'t, 'a> {
        let group_of = match (found, path.fields.len().checked_sub(1)) {
            (Found::Text(_) | Found::Nothing, Some(last)) => match self.follow(path, last, context) {
                Found::Value(string) if string.node().as_str().is_some() => {
                    pattern_with_group(string, &path.fields[last]).map(|_| string)
                }
                _ => None,
            },
            _ => None,
        };
        Read { path, found, group_of, is_inserted: false, is_json: false }
    }

    fn fill<'t>(
        &self,
        pieces: &'t [Piece],
        context: Context,
        out: &mut String,
        on_read: &mut impl FnMut(Read<'t, 'a>),
        write: &impl Fn(&Hole, Found<'_>, &mut String),
    ) {
        for piece in pieces {
            match piece {
                Piece::Text(text) => out.push_str(text),
                Piece::Hole(hole) => {
                    let found = self.find(&hole.path, context);
                    write(hole, found, out);
                    let is_json = hole.style == Style::Json;
                    on_read(Read { is_inserted: true, is_json, ..self.read(&hole.path, found, context) });
                }
                Piece::Choice { test, present, absent } => {
                    let found = self.find(test, context);
                    on_read(self.read(test, found, context));
                    self.fill(if found.is_present() { present } else { absent }, context, out, on_read, write);
                }
            }
        }
    }
}

fn insert(hole: &Hole, found: Found<'_>, out: &mut String) {
    match (&hole.style, found) {
        (_, Found::Nothing) => {}
        (Style::Json, _) => escape(&found.to_value().to_string(), &hole.reserved, out),
        (_, Found::Text(text)) => escape(text, &hole.reserved, out),
        (Style::Joined(separator), Found::Value(list)) if list.node().is_list() => {
            for (position, (_, item)) in list.items().enumerate() {
                escape(if position > 0 { separator } else { "" }, &hole.reserved, out);
                insert_node(hole, item.node(), out);
            }
        }
        (_, Found::Value(value)) => insert_node(hole, value.node(), out),
    }
}

fn insert_node(hole: &Hole, node: Node<'_>, out: &mut String) {
    match node.as_str() {
        Some(text) => escape(text, &hole.reserved, out),
        None => escape(&node.to_value().to_string(), &hole.reserved, out),
    }
}

/// The texts that a hole of an implied key stands for.
fn insertions(hole: &Hole, found: Found<'_>) -> Vec<String> {
    let text_of = |node: Node<'_>| {
        let mut text = String::new();
        match long_numbers(node).as_ref().and_then(Value::as_str) {
            Some(digits) => escape(digits, &hole.reserved, &mut text),
            None => insert_node(hole, node, &mut text),
        }
        text
    };
    match found {
        // To a scope the empty text may be everything, and an absent field did not ask for that.
        Found::Nothing => vec![Value::Null.to_string()],
        Found::Value(number) if number.node().as_f64().is_some() => vec![text_of(number.node())],
        Found::Value(list) if hole.style == Style::EachItem && list.node().is_list() => match list.found().kind {
            Kind::List(_) => list.items().map(|(_, item)| text_of(item.node())).collect(),
            _ => list.node().items().map(text_of).collect(),
        },
        _ => {
            let mut text = String::new();
            insert(hole, found, &mut text);
            vec![text]
        }
    }
}
