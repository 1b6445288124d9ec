//! Key and sentence templates: `view:{id}`, `{hosts|, }`, `tools{perCard?-{perCard}:}`.

mod implied;
mod keys;
mod parse;
mod starts;

use serde::{Deserialize, Serialize};

pub(crate) use keys::escape;
pub(crate) use starts::KeyStarts;

/// Text with holes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Template {
    source: String,
    pub(crate) pieces: Vec<Piece>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Piece {
    Text(String),
    Hole(Hole),
    Choice { test: Path, present: Vec<Piece>, absent: Vec<Piece> },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Hole {
    pub(crate) path: Path,
    pub(crate) style: Style,
    /// In a key, the characters that may follow the hole, which its value must not contain bare.
    pub(crate) reserved: Vec<char>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Style {
    /// Text as it is, and a list joined by this separator.
    Joined(String),
    Json,
    /// One key for each item of a list. Only an implied key has it.
    EachItem,
}

/// What joins a list's items in a hole that names no separator.
const USUAL_SEPARATOR: &str = ", ";

/// Names a value near the one that a meaning sits on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Path {
    /// As it was written.
    pub source: String,
    /// Where it begins.
    pub start: Start,
    /// The fields to descend through.
    pub fields: Vec<String>,
}

/// Where a path begins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Start {
    /// `$value`: the value itself.
    Value,
    /// `$key`: the key of the nearest map entry.
    Key,
    /// `$document`: the document's name.
    Document,
    /// The context object, or with each `../` the next object out.
    Object(usize),
    /// `$name`: the item of a pairing, whose name is the path's first field.
    Paired,
}

impl Template {
    /// Reads a sentence.
    pub fn parse(source: &str) -> Result<Self, String> {
        Ok(Self { source: source.to_owned(), pieces: parse::pieces(source)? })
    }

    /// Reads a key, in which different values must give different text.
    pub fn parse_key(source: &str) -> Result<Self, String> {
        let mut key = Self::parse(source)?;
        keys::reserve_delimiters(&mut key.pieces, keys::Follows::default())?;
        if keys::branches_coincide(&key.pieces) {
            return Err("two branches of this key's choices can give the same text; begin each with its own".to_owned());
        }
        Ok(key)
    }

    /// As it was written.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Every path in a hole or a choice.
    pub fn paths(&self) -> Vec<&Path> {
        let mut paths = Vec::new();
        self.each_path(|path| paths.push(path));
        paths
    }

    /// Visits the [paths](Self::paths) without building their list.
    pub(crate) fn each_path<'a>(&'a self, mut visit: impl FnMut(&'a Path)) {
        fn walk<'a>(pieces: &'a [Piece], visit: &mut impl FnMut(&'a Path)) {
            for piece in pieces {
                match piece {
                    Piece::Text(_) => {}
                    Piece::Hole(hole) => visit(&hole.path),
                    Piece::Choice { test, present, absent } => {
                        visit(test);
                        walk(present, visit);
                        walk(absent, visit);
                    }
                }
            }
        }
        walk(&self.pieces, &mut visit);
    }

    /// Every hole, in either branch of a choice.
    pub(crate) fn holes(&self) -> Vec<&Hole> {
        fn holes(piece: &Piece) -> Vec<&Hole> {
            match piece {
                Piece::Text(_) => Vec::new(),
                Piece::Hole(hole) => vec![hole],
                Piece::Choice { present, absent, .. } => present.iter().chain(absent).flat_map(holes).collect(),
            }
        }
        self.pieces.iter().flat_map(holes).collect()
    }

    /// Whether it has a choice, so that its holes depend on the document.
    pub(crate) fn has_choices(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Piece::Choice { .. }))
    }

    /// The two texts of the choice that it ends in, if they have no holes.
    pub(crate) fn final_choice(&self) -> Option<(&str, &str)> {
        let Piece::Choice { present, absent, .. } = self.pieces.last()? else { return None };
        match (&present[..], &absent[..]) {
            ([Piece::Text(present)], [Piece::Text(absent)]) => Some((present, absent)),
            _ => None,
        }
    }

    /// Its text without the names of its holes. Two keys with one form mean the same by each position.
    pub(crate) fn form(&self) -> String {
        fn form(pieces: &[Piece]) -> String {
            let words = pieces.iter().map(|piece| match piece {
                Piece::Text(text) => text.replace('{', "{{"),
                Piece::Hole(_) => "{}".to_owned(),
                Piece::Choice { present, absent, .. } => format!("{{?{}{{:{}{{.", form(present), form(absent)),
            });
            words.collect()
        }
        form(&self.pieces)
    }

    /// The name of each hole and choice, once, in the order of the text.
    pub(crate) fn hole_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for path in self.paths() {
            if !names.contains(&path.source.as_str()) {
                names.push(path.source.as_str());
            }
        }
        names
    }

    /// For a reader of the schema: each hole as `<name>`, and each choice as if its field were set.
    pub fn outline(&self) -> String {
        fn outline(pieces: &[Piece]) -> String {
            let words = pieces.iter().map(|piece| match piece {
                Piece::Text(text) => text.clone(),
                Piece::Hole(hole) => format!("<{}>", hole.path.source.trim_start_matches(['$', '.', '/'])),
                Piece::Choice { present, .. } => outline(present),
            });
            words.collect()
        }
        outline(&self.pieces)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(source: &str) -> Template {
        Template::parse_key(source).unwrap()
    }

    #[test]
    fn a_malformed_template_says_what_is_wrong() {
        for (source, problem) in [
            ("a{b", "is not closed"),
            ("a}b", "closes nothing"),
            ("{}", "names no field"),
            ("{a?b}", "needs a `:`"),
            ("{$valeu}", "did you mean `$value`"),
            ("{a}{b}", "between two holes"),
            ("{a}{b?{c}:x}", "between two holes"),
            ("{a}2{b}", "cannot follow a hole"),
            ("p{a?-{a}:}{b?-{b}:}", "can give the same text"),
        ] {
            let found = Template::parse_key(source).unwrap_err();
            assert!(found.contains(problem), "{source}: {found}");
        }
    }

    #[test]
    fn a_key_gives_back_its_values() {
        let template = key("p:{doc}:{name}={value}");
        let values = template.capture("p:a%3Ab%25:c%3D:=d=%25").unwrap();
        let texts: Vec<&str> = values.iter().map(|(_, text)| text.as_str()).collect();
        assert_eq!(texts, ["a:b%", "c=:", "d=%25"]);
        assert!(key("p:{a}").capture("q:1").is_none());
    }

    #[test]
    fn keys_that_could_coincide_are_found() {
        let collide = |a, b| key(a).may_equal(&key(b));
        assert!(collide("view{id}", "view-badge:{id}"));
        assert!(collide("tools{card?-{card}:}", "tools"));
        assert!(collide("t:{doc}:{item}", "t:{doc}:*"));
        assert!(!collide("view:{id}", "view-badge:{id}"));
        assert!(!collide("a:{x}:read", "a:{x}:write"));
    }
}
