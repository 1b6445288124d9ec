//! The grammar of a route permission, and the rule that matches a request against one.

use std::fmt;

use super::segment::{self, WILDCARD};

const METHODS: [&str; 7] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

/// A method and a path in which `*` stands for one segment.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    method: &'static str,
    path: Box<str>,
}

impl Route {
    /// Reads an entry such as `GET /notes/*`. Outer blanks and the method's case do not matter.
    pub fn parse(entry: &str) -> Result<Self, RouteError> {
        let (method, path) = split(entry)?;
        Ok(Self { method, path: path.into() })
    }

    /// Checks an entry as [`Route::parse`] does, without allocating.
    pub fn validate(entry: &str) -> Result<(), RouteError> {
        split(entry).map(drop)
    }

    /// The method, in upper case.
    pub fn method(&self) -> &str {
        self.method
    }

    /// The path, as it was written.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Whether this entry allows the request. The query is cut, and nothing is decoded.
    pub fn matches(&self, method: &str, path: &str) -> bool {
        self.method.eq_ignore_ascii_case(method)
            && segment::matches(&self.path, segment::without_query(path), segment::fills_wildcard)
    }

    /// Whether this entry allows every request that `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        // No literal is `*`, so as a request a `*` is matched by a wildcard alone.
        self.matches(other.method, &other.path)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.method, self.path)
    }
}

/// The gate over a list of route permissions.
#[derive(Clone, Debug, Default)]
pub struct RouteSet(Vec<Route>);

impl RouteSet {
    /// The first entry that allows the request.
    pub fn matching(&self, method: &str, path: &str) -> Option<&Route> {
        self.0.iter().find(|route| route.matches(method, path))
    }
}

impl FromIterator<Route> for RouteSet {
    fn from_iter<I: IntoIterator<Item = Route>>(routes: I) -> Self {
        Self(routes.into_iter().collect())
    }
}

/// Why an entry is not a route permission. Of several faults, the first listed here is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RouteError {
    /// It is not exactly two words.
    NotTwoWords,
    /// The first word is not an HTTP method.
    UnknownMethod,
    /// The path does not begin with `/`.
    RelativePath,
    /// The path has `?`, `#` or `\`.
    ForbiddenCharacter,
    /// A segment has a `*` and is not just `*`.
    PartialWildcard,
    /// A segment is `.` or `..`, however it is encoded.
    DotSegment,
}

impl fmt::Display for RouteError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotTwoWords => out.write_str("write a method and a path, such as `GET /notes/*`"),
            Self::UnknownMethod => write!(out, "the method must be one of {}", METHODS.join(", ")),
            Self::RelativePath => out.write_str("the path must begin with `/`"),
            Self::ForbiddenCharacter => out.write_str("the path may not hold `?`, `#` or `\\`"),
            Self::PartialWildcard => out.write_str("a `*` must be a whole segment, and stands for exactly one"),
            Self::DotSegment => out.write_str("the path may not have a `.` or `..` segment, even encoded"),
        }
    }
}

impl std::error::Error for RouteError {}

fn split(entry: &str) -> Result<(&'static str, &str), RouteError> {
    let (method, path) = entry.trim_matches(is_blank).split_once(is_blank).ok_or(RouteError::NotTwoWords)?;
    let path = path.trim_start_matches(is_blank);
    // Nearly every path is this plain, and then needs none of the searches below.
    let is_plain = path.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'/' | b'-'));
    if !is_plain && path.contains(is_blank) {
        return Err(RouteError::NotTwoWords);
    }
    let method =
        METHODS.into_iter().find(|known| known.eq_ignore_ascii_case(method)).ok_or(RouteError::UnknownMethod)?;
    if !path.starts_with('/') {
        return Err(RouteError::RelativePath);
    }
    if is_plain {
        return Ok((method, path));
    }
    if path.bytes().any(|byte| matches!(byte, b'?' | b'#' | b'\\')) {
        return Err(RouteError::ForbiddenCharacter);
    }
    for part in path.split('/') {
        if part != WILDCARD && part.contains('*') {
            return Err(RouteError::PartialWildcard);
        }
        if segment::is_dot_segment(part) {
            return Err(RouteError::DotSegment);
        }
    }
    Ok((method, path))
}

/// ECMAScript's `\s`, which the hosts that share this grammar split on.
fn is_blank(character: char) -> bool {
    character == '\u{feff}' || (character.is_whitespace() && character != '\u{85}')
}
