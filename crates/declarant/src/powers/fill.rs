//! Filling templates from a document. What is inserted is never expanded again.

use super::site::{Found, Site};
use crate::document::Node;
use crate::shape::Shape;
use crate::shape::meanings::Context;
use crate::shape::model::{Kind, PartId};
use crate::shape::template::{Hole, Path, Piece, Style, Template, escape};
use crate::text::{shortened, visible};

/// The most characters that one value adds to a sentence. A key is never cut.
const LONGEST_INSERTION: usize = 300;

/// A path that a template read.
pub(super) struct Read<'t, 'a> {
    pub(super) path: &'t Path,
    pub(super) found: Found<'a>,
    /// False for the test of a choice.
    pub(super) is_inserted: bool,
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
        let mut key = String::with_capacity(48);
        self.fill(&template.pieces, context, &mut key, &mut on_read, insert);
        key
    }

    pub(super) fn sentence<'t>(
        &self,
        template: &'t Template,
        context: Context,
        mut on_read: impl FnMut(Read<'t, 'a>),
    ) -> String {
        let mut sentence = String::new();
        self.fill(&template.pieces, context, &mut sentence, &mut on_read, |hole, found, out| {
            let mut inserted = String::new();
            insert(hole, found, &mut inserted);
            out.push_str(&shortened(&inserted, LONGEST_INSERTION));
        });
        visible(&sentence).into_owned()
    }

    fn fill<'t>(
        &self,
        pieces: &'t [Piece],
        context: Context,
        out: &mut String,
        on_read: &mut impl FnMut(Read<'t, 'a>),
        write: fn(&Hole, Found<'_>, &mut String),
    ) {
        for piece in pieces {
            match piece {
                Piece::Text(text) => out.push_str(text),
                Piece::Hole(hole) => {
                    let found = self.find(&hole.path, context);
                    write(hole, found, out);
                    on_read(Read {
                        path: &hole.path,
                        found,
                        is_inserted: true,
                        is_json: matches!(hole.style, Style::Json),
                    });
                }
                Piece::Choice { test, present, absent } => {
                    let found = self.find(test, context);
                    on_read(Read { path: test, found, is_inserted: false, is_json: false });
                    self.fill(if found.is_present() { present } else { absent }, context, out, on_read, write);
                }
            }
        }
    }
}

fn insert(hole: &Hole, found: Found<'_>, out: &mut String) {
    let scalar = |node: Node<'_>, out: &mut String| match node.as_str() {
        Some(text) => escape(text, &hole.reserved, out),
        None => escape(&node.to_value().to_string(), &hole.reserved, out),
    };
    match (&hole.style, found) {
        (_, Found::Nothing) => {}
        (Style::Json, _) => escape(&found.to_value().to_string(), &hole.reserved, out),
        (Style::Joined(_), Found::Text(text)) => escape(text, &hole.reserved, out),
        (Style::Joined(separator), Found::Value(list)) if list.node().is_list() => {
            for (position, (_, item)) in list.items().enumerate() {
                escape(if position > 0 { separator } else { "" }, &hole.reserved, out);
                scalar(item.node(), out);
            }
        }
        (Style::Joined(_), Found::Value(value)) => scalar(value.node(), out),
    }
}
