//! Reading a URL pattern with the library that Tauri uses.

use urlpattern::regexp::RegExp;
use urlpattern::{RegexSyntax, UrlPattern, UrlPatternInit, UrlPatternOptions};

/// Compiling takes many times a pattern's size in memory.
const LONGEST: usize = 4096;
const LONGEST_MATCHED: usize = 24;

/// Why a pattern cannot be read, if it cannot.
pub(super) fn fault_in(pattern: &str) -> Option<String> {
    if pattern.len() > LONGEST {
        return Some(format!("it is over the limit of {LONGEST} bytes"));
    }
    let parts = UrlPatternInit::parse_constructor_string::<Expression>(pattern, None);
    let parsed = parts.and_then(|parts| UrlPattern::<Expression>::parse(parts, UrlPatternOptions::default()));
    parsed.err().map(|error| error.to_string())
}

/// The engine that is linked already. The library's own choice would add a second one to the command.
struct Expression {
    source: String,
    compiled: regress::Regex,
}

impl RegExp for Expression {
    fn syntax() -> RegexSyntax {
        RegexSyntax::EcmaScript
    }

    fn parse(pattern: &str, flags: &str, _force_eval: bool) -> Result<Self, ()> {
        let compiled = regress::Regex::with_flags(pattern, flags).map_err(|_| ())?;
        Ok(Self { source: pattern.to_owned(), compiled })
    }

    fn matches<'a>(&self, text: &'a str) -> Option<Vec<Option<&'a str>>> {
        // Only a scheme is ever matched, to see whether it is a usual one. None of those is costly to backtrack in.
        let has_several_loops = self.source.matches(['*', '+']).count() > 1 || self.source.contains('{');
        if self.source.len() > LONGEST_MATCHED || has_several_loops {
            return None;
        }
        let found = self.compiled.find(text)?;
        Some(found.captures.into_iter().map(|group| group.map(|range| &text[range])).collect())
    }

    fn pattern_string(&self) -> &str {
        &self.source
    }
}
