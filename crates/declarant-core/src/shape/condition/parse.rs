//! The syntax of conditions.

use serde_json::Value;

use super::{Comparison, Condition, Question, Test};
use crate::document::Document;
use crate::pattern::Pattern;
use crate::shape::template::Path;
use crate::text::{did_you_mean, quoted};

/// The most brackets and `!`s around one test. It bounds every recursion over a condition.
const DEEPEST: usize = 32;

const WORDS: [&str; 4] = ["in", "contains", "matches", "exists"];
const SIGNS: [&str; 6] = ["&&", "||", "==", "!=", "<", ">"];

/// What a path that begins with `value` names.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BareValue {
    IsField,
    IsItself,
}

pub(super) fn condition(source: &str, bare_value: BareValue) -> Result<Condition, String> {
    let mut parser = Parser { rest: source, bare_value, depth: 0, open_brackets: 0 };
    let condition = parser.any()?;
    match parser.rest.trim() {
        "" => Ok(condition),
        rest => Err(format!("expected `&&` or `||` before {}", quoted(rest))),
    }
}

struct Parser<'source> {
    rest: &'source str,
    bare_value: BareValue,
    depth: usize,
    open_brackets: usize,
}

impl Parser<'_> {
    fn any(&mut self) -> Result<Condition, String> {
        let mut parts = vec![self.all()?];
        while self.take("||") {
            parts.push(self.all()?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Condition::Any(parts) })
    }

    fn all(&mut self) -> Result<Condition, String> {
        let mut parts = vec![self.term(false)?];
        while self.take("&&") {
            parts.push(self.term(false)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Condition::All(parts) })
    }

    fn term(&mut self, follows_not: bool) -> Result<Condition, String> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(format!("a condition nests at most {DEEPEST} levels deep"));
        }
        let term = if self.take("!") {
            Condition::Not(Box::new(self.term(true)?))
        } else if self.take("(") {
            self.bracketed()?
        } else {
            let test = self.test()?;
            let is_bare_path = matches!(&test, Condition::Test(test) if test.question == Question::Present);
            if follows_not && !is_bare_path {
                return Err(format!("`!` needs brackets here: write {}", quoted(&format!("!({test})"))));
            }
            test
        };
        self.depth -= 1;
        Ok(term)
    }

    fn bracketed(&mut self) -> Result<Condition, String> {
        self.open_brackets += 1;
        let inner = self.any()?;
        self.open_brackets -= 1;
        if self.take(")") { Ok(inner) } else { Err("a `(` is not closed".to_owned()) }
    }

    fn test(&mut self) -> Result<Condition, String> {
        let path = self.path()?;
        let is_negated = self.take("!=");
        let question = if is_negated { Question::Equals(self.literal()?) } else { self.question()? };
        let test = Condition::Test(Test { path, question });
        Ok(if is_negated { Condition::Not(Box::new(test)) } else { test })
    }

    /// A field's name may hold spaces and most punctuation, so a path runs up to what must follow it.
    fn path(&mut self) -> Result<Path, String> {
        let text = self.rest.trim_start();
        let is_end = |rest: &str| {
            SIGNS.iter().any(|sign| rest.starts_with(sign))
                || (self.open_brackets > 0 && rest.starts_with(')'))
                || rest.strip_prefix(char::is_whitespace).is_some_and(starts_with_word)
        };
        let end = text.char_indices().map(|(at, _)| at).find(|&at| is_end(&text[at..])).unwrap_or(text.len());
        let source = text[..end].trim_end();
        self.rest = &text[end..];
        if source.is_empty() {
            return Err("a test is missing: it begins with the name of a field".to_owned());
        }
        if let Some(word) = misspelt_operator(source) {
            let known = WORDS.into_iter().chain(["==", "!="]);
            return Err(format!("{} is not an operator{}", quoted(word), did_you_mean(word, known)));
        }
        if source.ends_with(')') && !source.contains('(') {
            return Err("a `)` closes nothing".to_owned());
        }
        if self.bare_value == BareValue::IsItself && source.split('.').next() == Some("value") {
            return Path::parse(&format!("${source}"));
        }
        Path::parse(source)
    }

    fn question(&mut self) -> Result<Question, String> {
        if let Some(comparison) = Comparison::ALL.into_iter().find(|comparison| self.take(comparison.sign())) {
            let bound = self.literal()?.as_f64().ok_or_else(|| format!("`{}` takes a number", comparison.sign()))?;
            return Ok(Question::Compares(comparison, bound));
        }
        if self.take("==") {
            Ok(Question::Equals(self.literal()?))
        } else if self.take("exists") {
            Ok(Question::Exists)
        } else if self.take("contains") {
            Ok(Question::Contains(self.literal()?))
        } else if self.take("in") {
            Ok(Question::In(self.list()?))
        } else if self.take("matches") {
            let literal = self.literal()?;
            let source = literal.as_str().ok_or("`matches` takes a pattern in quotes")?;
            let pattern = Pattern::new(source).map_err(|why| format!("{} is not a pattern: {why}", quoted(source)))?;
            Ok(Question::Matches(Box::new(pattern)))
        } else {
            Ok(Question::Present)
        }
    }

    fn list(&mut self) -> Result<Vec<Value>, String> {
        let advice = || "`in` takes a list with at least one literal, such as `['read', 'write']`".to_owned();
        if !self.take("[") || self.take("]") {
            return Err(advice());
        }
        let mut literals = vec![self.literal_before(&[",", "]"])?];
        while self.take(",") {
            literals.push(self.literal_before(&[",", "]"])?);
        }
        if self.take("]") { Ok(literals) } else { Err(advice()) }
    }

    fn literal(&mut self) -> Result<Value, String> {
        self.literal_before(if self.open_brackets > 0 { &["&&", "||", ")"] } else { &["&&", "||"] })
    }

    /// Quoted text has no escapes: it ends at the first `'` that one of `ends`, or nothing, follows.
    fn literal_before(&mut self, ends: &[&str]) -> Result<Value, String> {
        let text = self.rest.trim_start();
        let is_end = |rest: &str| rest.trim().is_empty() || ends.iter().any(|end| rest.trim_start().starts_with(end));
        if let Some(inside) = text.strip_prefix('\'') {
            let closing = inside.match_indices('\'').map(|(at, _)| at).find(|&at| is_end(&inside[at + 1..]));
            let closing = closing.ok_or_else(|| format!("the quotes of {} are not closed", quoted(text)))?;
            self.rest = &inside[closing + 1..];
            return Ok(inside[..closing].into());
        }
        let length = if text.starts_with(['"', '[', '{']) {
            json_length(text)
        } else {
            ends.iter().filter_map(|end| text.find(end)).min()
        };
        let (source, rest) = text.split_at(length.unwrap_or(text.len()));
        self.rest = rest;
        match Document::from_json(source) {
            Ok(literal) => Ok(literal.root().to_value()),
            Err(_) => Err(format!("{} is not a literal; write 'text', a number, true or false", quoted(source.trim()))),
        }
    }

    fn take(&mut self, token: &str) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(token) else { return false };
        self.rest = rest;
        true
    }
}

/// Whether an operator word comes next, and not just a field's name that has the word in it.
fn starts_with_word(text: &str) -> bool {
    WORDS.iter().any(|&word| match text.strip_prefix(word) {
        Some(rest) if word == "exists" => rest.trim().is_empty() || rest.trim_start().starts_with(['&', '|', ')']),
        Some(rest) if rest.starts_with(char::is_whitespace) => starts_with_literal(rest.trim_start()),
        Some(rest) => rest.starts_with(['\'', '"', '[']),
        None => false,
    })
}

fn starts_with_literal(text: &str) -> bool {
    text.starts_with(|first: char| "'\"[{-".contains(first) || first.is_ascii_digit())
        || ["true", "false", "null"].iter().any(|word| text.starts_with(word))
}

/// The word before a quoted text or a list, in what would otherwise be taken for a path.
fn misspelt_operator(path: &str) -> Option<&str> {
    let words: Vec<&str> = path.split_whitespace().collect();
    words.windows(2).find(|pair| pair[1].starts_with(['\'', '"', '['])).map(|pair| pair[0])
}

/// The length of the JSON string, list or object that begins the text.
fn json_length(text: &str) -> Option<usize> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    values.next()?.ok().map(|_| values.byte_offset())
}
