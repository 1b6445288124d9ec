//! TOML writes one key many times, in headers and dotted keys. To rename it is to rename them all.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};
use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, parse_document};

use crate::document::{Document, KeyRepeats, Node};

pub(in crate::document) fn key_repeats(document: &Document) -> KeyRepeats {
    let source = Source::new(document.source());
    let mut events: Vec<Event> = Vec::new();
    parse_document(&source.lex().into_vec(), &mut events, &mut ());

    let index = Index::of(document);
    let mut repeats = KeyRepeats::new();
    let mut note = |key: Node<'_>, span: Range<usize>| {
        if key.span() != span {
            repeats.entry(key.index).or_default().push(span);
        }
    };
    // The table of the last header, then each inline table that is open.
    let mut tables = vec![Some(document.root())];
    let mut path: Vec<(String, Range<usize>)> = Vec::new();
    for event in events {
        let span = event.span().start()..event.span().end();
        match event.kind() {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => {
                tables = vec![index.tables.get(&span.start).copied()]
            }
            EventKind::InlineTableOpen => tables.push(index.tables.get(&span.start).copied()),
            EventKind::InlineTableClose => drop(tables.pop()),
            EventKind::SimpleKey => {
                let mut name = String::new();
                if let Some(written) = source.get(event) {
                    written.decode_key(&mut name, &mut ());
                }
                path.push((name, span));
            }
            EventKind::StdTableClose | EventKind::ArrayTableClose => {
                let upwards = std::iter::successors(tables.last().copied().flatten(), |table| table.parent());
                for (key, (_, span)) in upwards.filter_map(Node::key).zip(path.drain(..).rev()) {
                    note(key, span);
                }
            }
            EventKind::KeyValSep => {
                let mut table = tables.last().copied().flatten();
                for (name, span) in path.drain(..) {
                    let Some(&(key, value)) = table.and_then(|table| index.members.get(&(table.index, name))) else {
                        break;
                    };
                    note(key, span);
                    table = Some(value);
                }
            }
            _ => {}
        }
    }
    repeats
}

struct Index<'doc> {
    /// The tables, by the offset of their header or opening brace.
    tables: HashMap<usize, Node<'doc>>,
    /// Keys and values, by their table's token and their name.
    members: HashMap<(u32, String), (Node<'doc>, Node<'doc>)>,
}

impl<'doc> Index<'doc> {
    fn of(document: &'doc Document) -> Self {
        let mut index = Self { tables: HashMap::new(), members: HashMap::new() };
        let nodes = (0..document.token_count() as u32).map(|token| document.node(token));
        for table in nodes.filter(|node| node.is_object()) {
            if table.index > 0 {
                index.tables.insert(table.span().start, table);
            }
            for (key, value) in table.members() {
                index.members.insert((table.index, key.text().to_owned()), (key, value));
            }
        }
        index
    }
}
