//! Stands in for `regress` in WebAssembly. That crate implements ECMAScript's regular expressions, which the
//! JavaScript engine around a module already has.

use std::fmt;
use std::ops::Range;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Debug)]
    type RegExp;

    #[wasm_bindgen(constructor, catch)]
    fn new(source: &str, flags: &str) -> Result<RegExp, SyntaxError>;

    #[wasm_bindgen(method)]
    fn exec(this: &RegExp, text: &str) -> Option<Found>;

    type Found;

    #[wasm_bindgen(method, getter)]
    fn indices(this: &Found) -> Option<Indices>;

    type Indices;

    #[wasm_bindgen(method, getter)]
    fn groups(this: &Indices) -> Option<Groups>;

    type Groups;

    #[wasm_bindgen(method, indexing_getter)]
    fn get(this: &Groups, name: &str) -> Option<Vec<usize>>;

    type SyntaxError;

    #[wasm_bindgen(method, getter)]
    fn message(this: &SyntaxError) -> String;
}

/// The flags of a pattern.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flags {
    /// The `i` flag.
    pub icase: bool,
    /// The `u` flag.
    pub unicode: bool,
    /// Turns off an optimiser that is not here.
    pub no_opt: bool,
}

impl From<&str> for Flags {
    fn from(letters: &str) -> Self {
        Self { icase: letters.contains('i'), unicode: letters.contains('u'), no_opt: false }
    }
}

/// A compiled pattern.
#[derive(Debug)]
pub struct Regex(RegExp);

impl Regex {
    /// Compiles a pattern.
    pub fn with_flags(source: &str, flags: impl Into<Flags>) -> Result<Self, Error> {
        let flags = flags.into();
        // `d` records where groups matched, which slows every match.
        let wanted = [('d', source.contains("(?<")), ('i', flags.icase), ('u', flags.unicode)];
        let letters: String = wanted.into_iter().filter_map(|(letter, is_set)| is_set.then_some(letter)).collect();
        RegExp::new(source, &letters).map(Self).map_err(|error| Error(error.message()))
    }

    /// The first match in the text.
    pub fn find<'t>(&self, text: &'t str) -> Option<Match<'t>> {
        self.0.exec(text).map(|found| Match { found, text })
    }
}

/// Where a pattern matched.
pub struct Match<'t> {
    found: Found,
    text: &'t str,
}

impl Match<'_> {
    /// The bytes that a group matched, if it took part.
    pub fn named_group(&self, name: &str) -> Option<Range<usize>> {
        let [start, end] = self.found.indices()?.groups()?.get(name)?[..] else { return None };
        Some(self.byte_offset(start)..self.byte_offset(end))
    }

    /// JavaScript counts UTF-16 code units.
    fn byte_offset(&self, units: usize) -> usize {
        let mut passed = 0;
        for (offset, character) in self.text.char_indices() {
            if passed >= units {
                return offset;
            }
            passed += character.len_utf16();
        }
        self.text.len()
    }
}

/// Why a pattern is not valid, in the JavaScript engine's words.
#[derive(Debug)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Some engines quote the whole pattern before the cause.
        out.write_str(self.0.rsplit_once(": ").map_or(&self.0, |(_, cause)| cause))
    }
}
