//! Engine ranges.

use std::fmt;
use std::str::FromStr;

/// The version of a host's API: `X`, `X.Y` or `X.Y.Z`, with missing parts 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HostVersion([u64; 3]);

impl HostVersion {
    /// Whether an `engines.intentic` range admits this host. A range is one version, or `^` and a
    /// version; any other syntax admits none.
    pub fn satisfies(self, range: &str) -> bool {
        let Some(least) = range.strip_prefix('^') else { return range.parse() == Ok(self) };
        least.parse().is_ok_and(|least: Self| {
            let fixed = if least.0[0] == 0 { 2 } else { 1 };
            self >= least && self.0[..fixed] == least.0[..fixed]
        })
    }
}

impl FromStr for HostVersion {
    type Err = InvalidVersion;

    fn from_str(text: &str) -> Result<Self, InvalidVersion> {
        let mut numbers = [0; 3];
        for (position, part) in text.split('.').enumerate() {
            let number = part.parse().ok().filter(|_| !part.starts_with('+'));
            *numbers.get_mut(position).ok_or(InvalidVersion)? = number.ok_or(InvalidVersion)?;
        }
        Ok(Self(numbers))
    }
}

impl fmt::Display for HostVersion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch] = self.0;
        write!(out, "{major}.{minor}.{patch}")
    }
}

/// A text that is not a [`HostVersion`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidVersion;

impl fmt::Display for InvalidVersion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a version is X, X.Y or X.Y.Z, in digits")
    }
}

impl std::error::Error for InvalidVersion {}
