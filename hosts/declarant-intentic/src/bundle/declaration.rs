//! Reads one import declaration, re-export or `import()` call, from just after its keyword.

use std::borrow::Cow;

use crate::bundle::escapes;
use crate::bundle::lexical::{self, Cursor, TemplateStop};

/// One place where a module is imported.
pub(super) struct Declaration<'a> {
    pub(super) specifier: Text<'a>,
    /// `None` without a `from` clause.
    pub(super) names: Option<Vec<Text<'a>>>,
}

/// A specifier or a name with its escapes decoded, and the offset where it is written.
pub(super) struct Text<'a> {
    pub(super) value: Cow<'a, str>,
    pub(super) at: usize,
}

/// Reads an import declaration or a re-export. The cursor moves only if there is one.
pub(super) fn statement<'a>(keyword: &str, cursor: &mut Cursor<'a>) -> Option<Declaration<'a>> {
    let mut ahead = *cursor;
    let names = match (keyword, ahead.peek()) {
        ("import", b'"' | b'\'') => None,
        ("import", _) => Some(import_clause(&mut ahead)?),
        ("export", _) => Some(star_or_braces(&mut ahead, Vec::new())?),
        _ => return None,
    };
    if names.is_some() && !ahead.eat_word("from") {
        return None;
    }
    let specifier = string(&mut ahead)?;
    *cursor = after_attributes(ahead).unwrap_or(ahead);
    Some(Declaration { specifier, names })
}

/// Reads a call whose first argument is one literal. No method has a literal for a parameter, so
/// this also tells a call from a method named `import`.
pub(super) fn call(mut cursor: Cursor<'_>) -> Option<Declaration<'_>> {
    if cursor.eat(b'.') && !is_phase(cursor.word()?) || !cursor.eat(b'(') {
        return None;
    }
    let mut parentheses = 0_usize;
    while cursor.eat(b'(') {
        parentheses += 1;
    }
    let specifier = match cursor.peek() {
        b'`' => plain_template(&mut cursor)?,
        _ => string(&mut cursor)?,
    };
    let is_whole_argument = (0..parentheses).all(|_| cursor.eat(b')')) && matches!(cursor.peek(), b')' | b',');
    is_whole_argument.then_some(Declaration { specifier, names: None })
}

fn is_phase(word: &str) -> bool {
    matches!(word, "source" | "defer")
}

fn import_clause<'a>(cursor: &mut Cursor<'a>) -> Option<Vec<Text<'a>>> {
    let at = cursor.at;
    let Some(first) = cursor.word() else {
        return star_or_braces(cursor, Vec::new());
    };
    if is_phase(first) {
        if cursor.peek() == b'*' {
            return star_or_braces(cursor, Vec::new());
        }
        // `import source x from` binds the module's source, which is none of its exports.
        let mut ahead = *cursor;
        if ahead.word().is_some() && ahead.clone().eat_word("from") {
            *cursor = ahead;
            return Some(Vec::new());
        }
    }
    let names = vec![Text { value: Cow::Borrowed("default"), at }];
    if cursor.eat(b',') { star_or_braces(cursor, names) } else { Some(names) }
}

fn star_or_braces<'a>(cursor: &mut Cursor<'a>, mut names: Vec<Text<'a>>) -> Option<Vec<Text<'a>>> {
    if cursor.eat(b'*') {
        skip_alias(cursor)?;
        return Some(names);
    }
    if !cursor.eat(b'{') {
        return None;
    }
    while !cursor.eat(b'}') {
        names.push(name(cursor)?);
        skip_alias(cursor)?;
        if !cursor.eat(b',') && cursor.peek() != b'}' {
            return None;
        }
    }
    Some(names)
}

fn skip_alias(cursor: &mut Cursor) -> Option<()> {
    if cursor.eat_word("as") && cursor.word().is_none() {
        string(cursor)?;
    }
    Some(())
}

fn after_attributes(mut cursor: Cursor<'_>) -> Option<Cursor<'_>> {
    // `assert`, the older spelling, is not reserved: on a new line it starts a statement.
    let has_keyword = cursor.eat_word("with") || (!cursor.line_break_follows() && cursor.eat_word("assert"));
    if !has_keyword || !cursor.eat(b'{') {
        return None;
    }
    while !cursor.eat(b'}') {
        name(&mut cursor)?;
        cursor.eat(b':').then_some(())?;
        string(&mut cursor)?;
        cursor.eat(b',');
    }
    Some(cursor)
}

fn name<'a>(cursor: &mut Cursor<'a>) -> Option<Text<'a>> {
    if matches!(cursor.peek(), b'"' | b'\'') {
        return string(cursor);
    }
    let at = cursor.at;
    Some(Text { value: escapes::decode(cursor.word()?), at })
}

pub(super) fn string<'a>(cursor: &mut Cursor<'a>) -> Option<Text<'a>> {
    if !matches!(cursor.peek(), b'"' | b'\'') {
        return None;
    }
    let end = lexical::string_end(cursor.source, cursor.at).ok()?;
    Some(quoted(cursor, end))
}

fn plain_template<'a>(cursor: &mut Cursor<'a>) -> Option<Text<'a>> {
    let (end, stop) = lexical::template_text_end(cursor.source, cursor.at + 1);
    (stop == TemplateStop::Backtick).then(|| quoted(cursor, end))
}

fn quoted<'a>(cursor: &mut Cursor<'a>, end: usize) -> Text<'a> {
    let at = std::mem::replace(&mut cursor.at, end);
    Text { value: escapes::decode(&cursor.source[at + 1..end - 1]), at }
}
