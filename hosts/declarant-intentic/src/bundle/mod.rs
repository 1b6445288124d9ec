//! Finds what an ES module imports, and whether a plugin host provides it.
//!
//! ```
//! use declarant_intentic::bundle::{HostExports, ProblemKind, scan};
//!
//! let imports = scan("import { draw, gone } from 'host';\nif (draw) /import 'no'/.test('');");
//! let [host] = imports.modules() else { panic!("the regex imports nothing") };
//! assert_eq!(host.specifier(), "host");
//! assert_eq!(host.names().unwrap(), ["draw", "gone"]);
//!
//! let exports = HostExports::from([("host".into(), ["draw".into()].into())]);
//! assert_eq!(imports.missing(&exports)["host"], ["gone"]);
//!
//! let problem = imports.problem(&["host"], Some(&exports)).unwrap();
//! assert_eq!((problem.kind, problem.line, problem.column), (ProblemKind::Missing, 1, 16));
//! assert_eq!(problem.to_string(), r#"the host does not export "gone" from "host""#);
//! ```
//!
//! Any text can be scanned, in linear time and without recursion. The scanner does not validate:
//! for text that is not a well-formed module, which no engine would load, the answer is a best
//! effort. It is not a sandbox either, since `import(name)` can load what no scan sees.

mod context;
mod declaration;
mod escapes;
mod imports;
mod leading;
mod lexical;
mod lookback;
mod problem;
mod skim;
mod stops;

pub use imports::{HostExports, Imports, Module};
pub use problem::{Problem, ProblemKind};

/// Finds every import of a module: declarations, re-exports, and `import()` of one literal.
#[must_use]
pub fn scan(source: &str) -> Imports<'_> {
    skim::scan(source)
}

/// Finds the imports at the head of a module, without reading the rest.
///
/// The head ends at the first statement that is not an import declaration, a re-export, a lone
/// string or empty. The result may lack what [`scan`] finds, and never holds more. Some bundlers
/// put helper variables first, which leaves the head empty.
///
/// ```
/// let imports = declarant_intentic::bundle::scan_leading("import 'early'; run(); import 'late';");
/// let specifiers: Vec<_> = imports.modules().iter().map(|module| module.specifier()).collect();
/// assert_eq!(specifiers, ["early"]);
/// ```
#[must_use]
pub fn scan_leading(source: &str) -> Imports<'_> {
    leading::scan(source)
}
