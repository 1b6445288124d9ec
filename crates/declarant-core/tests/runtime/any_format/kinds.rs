//! The kinds of value that a hole can have, and the requests that a value stands for.
//! Nothing here uses the library: each value is tried on every request of a small world.

use std::collections::BTreeSet;

use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Exact,
    Prefix,
    Segments,
    Host,
    Wildcard,
    Glob,
    Url,
    Level,
    /// A level that is the widest when it is not written.
    Mode,
    Number,
    Words,
    Arguments,
    Subset,
}

use Kind::*;

pub const TEXTS: [Kind; 8] = [Exact, Prefix, Segments, Host, Wildcard, Glob, Url, Level];
pub const OTHERS: [Kind; 5] = [Mode, Number, Words, Arguments, Subset];
const LEVELS: [&str; 3] = ["ro", "rw", "admin"];

impl Kind {
    pub fn is_text(self) -> bool {
        TEXTS.contains(&self)
    }

    pub fn is_list(self) -> bool {
        matches!(self, Words | Arguments | Subset)
    }

    pub fn scope(self) -> Option<Value> {
        Some(match self {
            Exact | Words => return None,
            Prefix => json!("prefix"),
            Segments => json!("segments"),
            Host => json!("host"),
            Wildcard => json!("wildcard"),
            Glob => json!("glob"),
            Url => json!({ "name": "url", "schemes": ["http", "https"] }),
            Level => json!({ "name": "ordered", "values": LEVELS }),
            Mode => json!({ "name": "ordered", "values": LEVELS, "absent": "admin" }),
            Number => json!("ordered"),
            Arguments => json!("arguments"),
            Subset => json!("subset"),
        })
    }

    pub fn schema(self) -> Value {
        match self {
            Level | Mode => json!({ "enum": LEVELS }),
            Number => json!({ "type": ["integer", "null"] }),
            Words | Arguments | Subset => json!({ "type": "array", "items": { "type": "string" } }),
            _ => json!({ "type": "string" }),
        }
    }

    /// The first is never empty, so that it can be a default.
    pub fn values(self) -> Vec<Value> {
        let values = match self {
            Exact => json!(["a", "b", "", "a:b", "a%3Ab"]),
            Prefix => json!(["a/", "", "a", "a/b", "b", "b/", "../b", "a/../b", "a/..%2fb"]),
            Segments => json!(["a/*", "*/b", "a/b", "b/b", "*/*", "*"]),
            Host => json!(["*.a.t", "x.a.t", "a.t", "*.t", "*.x.a.t"]),
            Wildcard => json!(["a*", "*", "*b", "ab", "a*b", ""]),
            Glob => json!(["a/*", "a/**", "a/b", "**", "*/b", "a/*/b"]),
            Url => json!(["http://a.t/*", "https://a.t/*", "*://a.t/*", "https://*.t/*", "*://a.t/x*"]),
            Level | Mode => json!(LEVELS),
            Number => json!([2, 0, 1, 5, -1, null]),
            Words => json!([["a b"], ["a", "b"], [], [""]]),
            Arguments => json!([["a", "*"], ["a b"], ["a", "b"], ["a *"], ["a", "**"], ["*"], ["**"], []]),
            Subset => json!([["a"], ["b"], ["a", "b"], ["a b"], []]),
        };
        values.as_array().unwrap().clone()
    }

    pub fn requests(self, value: &Value) -> BTreeSet<String> {
        let text = value.as_str().unwrap_or_default();
        let words: Vec<&str> = value.as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        let among = |world: &[&str], allows: &dyn Fn(&str) -> bool| {
            world.iter().filter(|request| allows(request)).map(|request| (*request).to_owned()).collect()
        };
        match self {
            Exact => [text.to_owned()].into(),
            Words => [value.to_string()].into(),
            Prefix => {
                let prefix = resolved(text);
                among(&["a", "ab", "a/a", "a/a/b", "a/b", "a/c", "b", "b/c", "c", "../b"], &|path| {
                    path.starts_with(&prefix)
                })
            }
            Segments => among(&["a", "a/a", "a/b", "b/b", "c/b", "c/c"], &|path| by_parts(text, path)),
            Glob => among(&["a/b", "a/c", "c/b", "c/c", "a/c/b", "a/c/c"], &|path| by_parts(text, path)),
            Host => among(&["a.t", "b.t", "x.a.t", "y.a.t", "y.x.a.t"], &|host| by_letters(text, host)),
            Wildcard => among(&["", "a", "b", "c", "ab", "ac", "cb", "acb"], &|name| by_letters(text, name)),
            Url => {
                let world = ["http://a.t/x", "http://a.t/y", "https://a.t/x", "https://a.t/y", "https://b.t/x"];
                among(&world, &|url| by_letters(text, url))
            }
            Level | Mode => {
                let rank = |level: &str| LEVELS.iter().position(|known| *known == level);
                among(&LEVELS, &|level| rank(level) <= rank(text))
            }
            // To this host, `null` and -1 are no limit, and an empty set is everything.
            Number => (0..=value.as_u64().unwrap_or(9)).map(|number| number.to_string()).collect(),
            Subset => among(&["a", "b", "c", "a b"], &|item| words.is_empty() || words.contains(&item)),
            Arguments => among(&["", "a", "c", "a b", "a *", "a/b", "a/c", "c/c", "a/b/c"], &|call| {
                fits(&words, &call.split_terminator('/').collect::<Vec<_>>())
            }),
        }
    }
}

/// A path as a server reads it, which decodes and then follows `..`.
fn resolved(path: &str) -> String {
    let decoded = path.replace("%2f", "/");
    let mut parts: Vec<&str> = Vec::new();
    for part in decoded.split('/') {
        if part == ".." && !parts.is_empty() {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}

fn by_parts(pattern: &str, path: &str) -> bool {
    fits(&pattern.split('/').collect::<Vec<_>>(), &path.split('/').collect::<Vec<_>>())
}

fn by_letters(pattern: &str, text: &str) -> bool {
    let pattern: Vec<&str> = pattern.split_inclusive(|_| true).map(|one| if one == "*" { "**" } else { one }).collect();
    fits(&pattern, &text.split_inclusive(|_| true).collect::<Vec<_>>())
}

/// `*` is one item, and `**` any number.
fn fits(pattern: &[&str], items: &[&str]) -> bool {
    match (pattern, items) {
        (["**", rest @ ..], _) => (0..=items.len()).any(|taken| fits(rest, &items[taken..])),
        ([wanted, rest @ ..], [item, later @ ..]) => (*wanted == "*" || wanted == item) && fits(rest, later),
        _ => pattern.is_empty() && items.is_empty(),
    }
}
