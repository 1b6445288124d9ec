//! Matching one path against one pattern, segment by segment.

pub(crate) const WILDCARD: &str = "*";

/// Whether each literal of `pattern` is identical and each `*` faces a segment that `accepts`.
pub fn matches(pattern: &str, path: &str, accepts: fn(&str) -> bool) -> bool {
    let mut segments = path.split('/');
    let all_fit = pattern.split('/').all(|wanted| {
        segments.next().is_some_and(|segment| if wanted == WILDCARD { accepts(segment) } else { wanted == segment })
    });
    all_fit && segments.next().is_none()
}

/// What a `*` may stand for: nothing that a server could resolve to another place.
pub(crate) fn fills_wildcard(segment: &str) -> bool {
    !segment.is_empty() && !segment.contains('\\') && !is_dot_segment(segment)
}

/// One or two dots, each written `.`, `%2e` or `%2E`.
pub(crate) fn is_dot_segment(segment: &str) -> bool {
    fn after_dot(text: &str) -> Option<&str> {
        [".", "%2e", "%2E"].iter().find_map(|dot| text.strip_prefix(dot))
    }
    after_dot(segment).is_some_and(|rest| rest.is_empty() || after_dot(rest) == Some(""))
}

/// The path up to its first `?`.
pub fn without_query(path: &str) -> &str {
    path.split_once('?').map_or(path, |(path, _)| path)
}
