//! How one value contains another.

use std::collections::BTreeMap;

use declarant::shape;
use serde_json::Value;

use super::Texts;

/// How one value contains another.
#[shape]
#[serde(untagged)]
pub enum Scope {
    /// A built-in scope.
    BuiltIn(ScopeName),
    /// A scope that the host's code supplies.
    Supplied(String),
    /// A scope with options.
    WithOptions(Box<ScopeOptions>),
}

/// A built-in scope.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum ScopeName {
    /// A method and a path, such as `GET /notes/*`.
    Route,
    /// A path, with `*` for one segment.
    Segments,
    /// A text that contains all which begin with it.
    Prefix,
    /// A host name, such as `*.example.com`.
    Host,
    /// A list that contains every list of its items.
    Subset,
    /// A text with `*` for any text.
    Wildcard,
    /// A file pattern, with `*` within a folder and `**` across folders.
    Glob,
    /// A URL pattern, such as `https://*.example.com/*`.
    Url,
    /// A list of arguments, with `*` for one and `**` for any number.
    Arguments,
    /// A number or a level, where a larger one allows more.
    Ordered,
}

/// A built-in scope with its options. Each scope takes only its own, and `aliases`, `absent` and `field`.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct ScopeOptions {
    /// Which scope.
    pub name: ScopeName,
    /// Values that stand for patterns, such as `{ "all": ["**"] }`.
    pub aliases: Option<BTreeMap<String, Value>>,
    /// What a missing value stands for.
    pub absent: Option<Value>,
    /// An object stands for this field of it.
    pub field: Option<String>,
    /// For `wildcard` and `glob`: case does not count.
    pub ignore_case: Option<bool>,
    /// For `wildcard`: `?` and `[a-c]` are wildcards too.
    pub sets: Option<bool>,
    /// For `wildcard`: only a `*` that stands alone is one.
    pub whole: Option<bool>,
    /// For `glob`: whether a wildcard matches a dot that starts a name. Unsaid, a proof must hold either way.
    pub dotfiles: Option<bool>,
    /// For `glob`: a pattern must start with `/`, `**` or a variable.
    pub rooted: Option<bool>,
    /// For `url`: what the scheme `*` stands for. Unsaid, every scheme.
    pub schemes: Option<Texts>,
    /// For `url`: `*.example.com` also matches `example.com`.
    pub bare_domain: Option<bool>,
    /// For `url`: a pattern with no port matches every port.
    pub any_port: Option<bool>,
    /// For `url`: ports and paths do not count.
    pub host_only: Option<bool>,
    /// For `arguments`: what follows a `**` is never read.
    pub stop_at_rest: Option<bool>,
    /// For `ordered`: the levels, narrowest first. Unsaid, the values are numbers.
    pub values: Option<Vec<Value>>,
    /// For `ordered`: a smaller value allows more.
    pub descending: Option<bool>,
}
