//! One browser's demands on a manifest whose types are right.

use declarant::{Findings, Node, Severity};

/// Reports under that browser's code.
pub(super) struct Demands<'a, 'doc> {
    pub(super) findings: &'a mut Findings<'doc>,
    pub(super) code: &'static str,
}

impl<'doc> Demands<'_, 'doc> {
    pub(super) fn manifest(&self) -> Node<'doc> {
        self.findings.document().root()
    }

    /// Each value at a path must pass a test.
    pub(super) fn value(&mut self, path: &str, holds: impl Fn(Node<'doc>) -> bool, message: &str) {
        for value in values_at(self.manifest(), path).into_iter().filter(|&value| !holds(value)) {
            self.refuse(value, message);
        }
    }

    /// Each string at a path must pass a test.
    pub(super) fn text(&mut self, path: &str, holds: impl Fn(&str) -> bool, message: &str) {
        self.value(path, |value| value.as_str().is_none_or(&holds), message);
    }

    /// Each object at a path must have a key.
    pub(super) fn key(&mut self, path: &str, key: &str) {
        self.value(path, |object| object.get(key).is_some(), &format!("the key `{key}` is missing"));
    }

    pub(super) fn refuse(&mut self, value: Node<'_>, message: &str) {
        self.findings.report(Severity::Error, self.code, value, || message);
    }
}

/// A path joins keys with dots, and `*` is every item of a list or value of an object.
pub(super) fn values_at<'doc>(start: Node<'doc>, path: &str) -> Vec<Node<'doc>> {
    let step = |nodes: Vec<Node<'doc>>, key: &str| match key {
        "*" => nodes.iter().flat_map(|node| node.items().chain(node.entries().map(|(_, value)| value))).collect(),
        _ => nodes.iter().filter_map(|node| node.get(key)).collect(),
    };
    path.split('.').fold(vec![start], step)
}

/// The strings at a path.
pub(super) fn texts_at<'doc>(start: Node<'doc>, path: &str) -> impl Iterator<Item = &'doc str> + use<'doc> {
    values_at(start, path).into_iter().filter_map(Node::as_str)
}

/// Whether a text names a file of the extension, and not a URL.
pub(super) fn is_own_file(text: &str) -> bool {
    !text.starts_with("//") && url::Url::parse(text).is_err()
}

/// Whether a text holds a `__MSG_name__`, so that only its translation can be judged.
pub(super) fn is_translated(text: &str) -> bool {
    text.contains("__MSG_")
}

/// The scheme and the path of a match pattern, if it is one under any scheme.
pub(super) fn scheme_and_path(pattern: &str) -> Option<(&str, &str)> {
    if pattern == "<all_urls>" {
        return Some(("*", "/*"));
    }
    let (scheme, rest) = pattern.split_once("://")?;
    let (authority, path) = rest.split_at(rest.find('/')?);
    let host = authority.strip_suffix(":*").unwrap_or(authority);
    let name = host.strip_prefix("*.").unwrap_or(host);
    let is_any = host == "*" || host.starts_with("*:");
    let has_host = is_any || scheme == "file" || (!name.is_empty() && !name.contains('*'));
    (!scheme.is_empty() && has_host).then_some((scheme, path))
}
