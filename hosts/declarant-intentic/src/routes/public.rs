//! Which public route a request from the internet lands on.

use declarant::routes::segment;

/// An ordered list of public routes, where the first match takes the request.
#[derive(Clone, Debug, Default)]
pub struct PublicRoutes(Vec<(Box<str>, Vec<Box<str>>)>);

impl PublicRoutes {
    /// Appends a route such as `hooks/*`, with the methods it serves.
    pub fn push<'a>(&mut self, path: &str, methods: impl IntoIterator<Item = &'a str>) {
        self.0.push((path.into(), methods.into_iter().map(Into::into).collect()));
    }

    /// The position of the route that takes a request. `path` is relative to the extension's
    /// door, with no leading `/`; a query is cut.
    pub fn landing(&self, method: &str, path: &str) -> Option<usize> {
        let path = segment::without_query(path);
        self.0.iter().position(|(pattern, methods)| {
            methods.iter().any(|served| served.eq_ignore_ascii_case(method))
                && segment::matches(pattern, path, fills_public_wildcard)
        })
    }
}

fn fills_public_wildcard(segment: &str) -> bool {
    !matches!(segment, "" | "." | "..") && !segment.contains('\\')
}
