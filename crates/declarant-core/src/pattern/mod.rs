//! ECMAScript patterns. `regress` defines their meaning; the plain ones run as an automaton,
//! which is several times faster and cannot backtrack.

mod automaton;
mod fixed_text;
mod groups;
mod syntax;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

pub use automaton::Automaton;
pub(crate) use fixed_text::Gap;

/// A compiled `pattern` keyword.
#[derive(Debug, Serialize, Deserialize)]
pub struct Pattern {
    source: String,
    /// These are built on first use, since a manifest meets few of its format's patterns.
    #[serde(skip)]
    automaton: OnceLock<Option<Box<Automaton>>>,
    #[serde(skip)]
    general: OnceLock<Option<Box<regress::Regex>>>,
    #[serde(skip)]
    outline: OnceLock<Vec<Vec<fixed_text::Piece>>>,
    #[serde(skip)]
    latest: groups::LatestGroups,
}

impl Pattern {
    /// Compiles a pattern under the `u` flag, or says why it is none.
    pub fn new(source: &str) -> Result<Self, String> {
        let general = match syntax::parse(source) {
            Some(_) => OnceLock::new(),
            None => Some(compile(source).map_err(|error| error.to_string())?).into(),
        };
        Ok(Self {
            source: source.to_owned(),
            automaton: OnceLock::new(),
            general,
            outline: OnceLock::new(),
            latest: Default::default(),
        })
    }

    /// Compiles a pattern that published schemas have and the `u` flag forbids: one in JavaScript's older syntax,
    /// such as `\_`, or one that begins with `(?i)` as in other languages.
    pub(crate) fn without_unicode_flag(source: &str) -> Result<Self, String> {
        let (flags, body) = source.strip_prefix("(?i)").map_or(("", source), |body| ("i", body));
        let general = regress::Regex::with_flags(body, flags).map_err(|error| error.to_string())?;
        Ok(Self {
            source: source.to_owned(),
            automaton: None.into(),
            general: Some(Box::new(general)).into(),
            outline: OnceLock::new(),
            latest: Default::default(),
        })
    }

    /// The pattern as it was written.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The automaton, unless the pattern needs backtracking or too many states.
    #[inline]
    pub fn automaton(&self) -> Option<&Automaton> {
        self.automaton.get_or_init(|| Automaton::build(&syntax::parse(&self.source)?).map(Box::new)).as_deref()
    }

    /// Whether the pattern matches anywhere in the text.
    #[inline]
    pub fn is_match(&self, text: &str) -> bool {
        match self.automaton() {
            Some(automaton) => automaton.is_match(text),
            None => self
                .general
                .get_or_init(|| compile(&self.source).ok())
                .as_ref()
                .is_some_and(|regex| regex.find(text).is_some()),
        }
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

fn compile(source: &str) -> Result<Box<regress::Regex>, regress::Error> {
    regress::Regex::with_flags(source, "u").map(Box::new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_automaton_agrees_with_regress() {
        let pieces = [
            "a", "b", "-", "é", ".", "^", "$", "|", "(", "(?:", "(?<n>", ")", "*", "+", "?", "{2}", "{0,2}", "{1,}",
            "{2,1}", "{", "}", "[", "[^", "]", "a-z", "[a-c]", "[^a]", r"\s", r"\S", r"\d", r"\W", r"\w", r"\.", r"\-",
            r"\/", r"\n", r"\u00e9", r"\]", "😀",
        ];
        let letters: Vec<char> = "aab-c.1_ /]é😀\n\r\u{85}\u{feff}\u{2028}\u{a0}".chars().collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut compared = 0;
        for _ in 0..12_000 {
            let source: String = (0..random.usize(1..7)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let reference = compile(&source);
            assert_eq!(Pattern::new(&source).is_ok(), reference.is_ok(), "{source}");
            let (Ok(pattern), Ok(reference)) = (Pattern::new(&source), reference) else { continue };
            compared += usize::from(pattern.automaton().is_some());
            for _ in 0..12 {
                // A long text begins with ASCII, which is taken in strides.
                let (most, ascii) = if random.bool() { (5, 0) } else { (24, random.usize(..20)) };
                let mut letter = |position| letters[random.usize(..if position < ascii { 11 } else { letters.len() })];
                let text: String = (0..most).map(&mut letter).collect();
                let text: String = text.chars().take(random.usize(..most)).collect();
                assert_eq!(pattern.is_match(&text), reference.find(&text).is_some(), "{source} on {text:?}");
            }
        }
        assert!(compared > 2000, "{compared}");
    }

    #[test]
    fn nested_repetition_does_not_backtrack() {
        assert!(!Pattern::new("^(a+)+$").unwrap().is_match(&("a".repeat(10_000) + "!")));
    }

    #[test]
    fn lookahead_goes_to_regress() {
        let pattern = Pattern::new("^(?!no$)[a-z]+$").unwrap();
        assert!(pattern.automaton().is_none() && pattern.is_match("not") && !pattern.is_match("no"));
    }
}
