//! What a diagnostic says, with the word that it suggests.

use super::slip::is_slip;
use crate::text::{closest, folded, quoted};

/// These prefixes give a word the opposite meaning, so the word without one is never suggested.
const NEGATIONS: [&str; 6] = ["dis", "in", "no", "non", "not", "un"];

/// The words of a diagnostic, and what its author probably meant in place of the marked key or string.
///
/// ```
/// use declarant_core::{Document, Findings, Message, Mode};
///
/// let document = Document::from_json(r#"{ "colour": "gren" }"#)?;
/// let mut findings = Findings::new(&document, Mode::Strict);
/// let message = Message::from("there is no such colour").did_you_mean("gren", ["red", "green"]);
/// findings.error("unknown-colour", "/colour", message);
///
/// let report = findings.finish();
/// assert_eq!(report.diagnostics()[0].message, "there is no such colour; did you mean `green`?");
/// assert_eq!(report.diagnostics()[0].replacement.as_deref(), Some(r#""green""#));
/// # Ok::<(), declarant_core::Report>(())
/// ```
#[derive(Clone, Debug)]
pub struct Message {
    pub(crate) text: String,
    pub(crate) suggestion: Option<Suggestion>,
}

#[derive(Clone, Debug)]
pub(crate) struct Suggestion {
    pub(crate) word: String,
    /// Whether the word can be put in without asking.
    pub(crate) is_only_candidate: bool,
}

impl Message {
    /// Suggests the known word that is closest to the written one, or else one that is its start or end.
    ///
    /// Only a slip of the keyboard with one candidate gets a replacement.
    #[must_use]
    pub fn did_you_mean<'a>(self, written: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let typed = folded(written);
        let mut known: Vec<(&str, String)> = known.into_iter().map(|word| (word, folded(word))).collect();
        known.retain(|(_, other)| !are_opposites(&typed, other));
        if let Some(closest) = closest(written, known.iter().map(|(word, _)| *word)) {
            return self.with_suggestion(closest.word, !closest.is_tied && is_slip(written, closest.word));
        }
        match known.into_iter().find(|(_, other)| one_extends_the_other(&typed, other)) {
            Some((word, _)) => self.with_suggestion(word, false),
            None => self,
        }
    }

    /// Suggests a word that is known to be the one meant.
    #[must_use]
    pub fn suggesting(self, word: &str) -> Self {
        self.with_suggestion(word, true)
    }

    /// Keeps the suggestion in the words, and leaves applying it to the author.
    pub(crate) fn without_replacement(mut self) -> Self {
        if let Some(suggestion) = &mut self.suggestion {
            suggestion.is_only_candidate = false;
        }
        self
    }

    /// Whether a word is suggested.
    pub fn has_suggestion(&self) -> bool {
        self.suggestion.is_some()
    }

    fn with_suggestion(self, word: &str, is_only_candidate: bool) -> Self {
        Self {
            text: format!("{}; did you mean {}?", self.text, quoted(word)),
            suggestion: Some(Suggestion { word: word.to_owned(), is_only_candidate }),
        }
    }
}

fn are_opposites(one: &str, other: &str) -> bool {
    one.strip_suffix(other).or_else(|| other.strip_suffix(one)).is_some_and(|start| NEGATIONS.contains(&start))
}

/// Whether a word is more than half of the other, at its start or its end, as `warn` is of `warning`.
fn one_extends_the_other(one: &str, other: &str) -> bool {
    const SHORTEST: usize = 4;
    let (short, long) = if one.len() < other.len() { (one, other) } else { (other, one) };
    let is_most_of_it = short.len() >= SHORTEST && 2 * short.len() > long.len() && short != long;
    is_most_of_it && (long.starts_with(short) || long.ends_with(short))
}

impl<Text: Into<String>> From<Text> for Message {
    fn from(text: Text) -> Self {
        Self { text: text.into(), suggestion: None }
    }
}
