//! URL patterns, such as `*://*.example.com/docs/*`.

use serde_json::Value;

use super::{BOUNDARY, PatternSyntax, Rooted, characters, pattern_text, stars, text_of};
use crate::scope::climbs;
use crate::scope::engine::{Class, Grammar, Step, Symbol};
use crate::scope::spelling::DEFAULT_PORTS;
use crate::shape::scope::UrlOptions;

/// A URL is its scheme, host, port and path, each before a boundary. The default port is empty.
pub(super) struct Urls {
    options: UrlOptions,
    grammar: Grammar,
    in_scheme: Class,
    in_host: Class,
    in_port: Class,
}

/// A URL or a pattern, cut into its parts.
struct Parts<'a> {
    scheme: String,
    host: String,
    port: Option<&'a str>,
    path: &'a str,
}

impl Urls {
    pub(super) fn new(options: UrlOptions) -> Self {
        let (boundary, dot, in_port) = (Class::symbol(BOUNDARY), Class::of("."), Class::range('0'..='9'));
        let in_scheme = Class::range('a'..='z').or(&in_port).or(&Class::of("+-."));
        let in_host = characters(true).without(&Class::range('\0'..=' ')).without(&Class::of("/\\@?#%*(){}<>^|"));
        let in_label = in_host.without(&dot);
        let [start, scheme, before_host, label, after_dot, port, before_path, path, end] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        let after_host = if options.host_only { end } else { port };
        let edges = vec![
            (start, Class::range('a'..='z'), scheme),
            (scheme, in_scheme.clone(), scheme),
            (scheme, boundary.clone(), before_host),
            (before_host, in_label.clone(), label),
            (label, in_label.clone(), label),
            (label, dot, after_dot),
            (label, boundary.clone(), after_host),
            (after_dot, in_label, label),
            (after_dot, boundary.clone(), after_host),
            (port, in_port.clone(), port),
            (port, boundary.clone(), before_path),
            (before_path, Class::of("/"), path),
            (path, Class::any_character(), path),
            (path, boundary, end),
        ];
        Self { options, grammar: Grammar { edges, ends: &[8] }, in_scheme, in_host, in_port }
    }

    fn split<'a>(&self, url: &'a str) -> Option<Parts<'a>> {
        let (scheme, rest) = url.split_once("://")?;
        let scheme = scheme.to_ascii_lowercase();
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let host_end = if authority.starts_with('[') { authority.find(']')? + 1 } else { 0 };
        let host_end = authority[host_end..].find(':').map_or(authority.len(), |colon| host_end + colon);
        let (host, port) = match (scheme.as_str(), &authority[..host_end]) {
            ("file", host) if host.is_empty() || self.options.host_only => ("localhost", None),
            (_, host) => (host, authority.get(host_end + 1..)),
        };
        let host = host.to_ascii_lowercase();
        let is_made_of = |part: &str, class: &Class| {
            !part.is_empty() && part.chars().all(|character| character == '*' || class.contains(character.into()))
        };
        let is_plain = is_made_of(&scheme, &self.in_scheme)
            && is_made_of(&host, &self.in_host)
            // With a final dot it is the same host under another name.
            && !host.ends_with('.')
            && port.is_none_or(|port| is_made_of(port, &self.in_port))
            && (self.options.host_only || is_plain_path(path));
        is_plain.then_some(Parts { scheme, host, port, path })
    }

    fn paths(path: &str) -> Option<Vec<String>> {
        let starts_name = |after: &str| after.starts_with(|first: char| first.is_alphabetic() || "_$".contains(first));
        if path.contains(['{', '}', '(', ')', '?', '#']) || path.split(':').skip(1).any(starts_name) {
            return None;
        }
        Some(match path.strip_suffix("/**") {
            _ if matches!(path, "" | "/" | "/**") => vec!["/*".to_owned()],
            Some(folder) => vec![folder.to_owned(), format!("{folder}/*")],
            None => vec![path.to_owned()],
        })
    }
}

impl PatternSyntax for Urls {
    fn patterns(&self, value: &Value) -> Option<Vec<Rooted<Step>>> {
        let Parts { scheme, host, port, path } = self.split(pattern_text(value)?)?;
        if is_address_range(&host, path) {
            return None;
        }
        let is_listed = scheme == "*" && !self.options.schemes.is_empty();
        let schemes = if is_listed { self.options.schemes.as_slice() } else { std::slice::from_ref(&scheme) };
        let bare_domain = host.strip_prefix("*.").filter(|_| self.options.bare_domain);
        // A browser has no subdomains of an address, so to it `*.0.0.1` does not match `127.0.0.1`.
        if bare_domain.is_some_and(ends_in_a_number) {
            return None;
        }
        let port = port.or(self.options.any_port.then_some("*"));

        let mut patterns = Vec::new();
        for scheme in schemes {
            for host in bare_domain.into_iter().chain([host.as_str()]) {
                let origin = [stars(scheme, &self.in_scheme), stars(host, &self.in_host)];
                if self.options.host_only {
                    patterns.push(joined(&origin).into());
                    continue;
                }
                for path in Self::paths(path)? {
                    let port = stars(&canonical_port(scheme, port)?, &self.in_port);
                    patterns.push(
                        [joined(&origin), joined(&[port, stars(&path, &Class::any_character())])].concat().into(),
                    );
                }
            }
        }
        Some(patterns)
    }

    fn grammar(&self) -> &Grammar {
        &self.grammar
    }

    fn read_request(&self, request: &Value) -> Option<Rooted<Symbol>> {
        let Parts { scheme, host, port, path } = self.split(request.as_str()?.split(['?', '#']).next()?)?;
        let parts: [&str; 4] =
            [&scheme, &host, &canonical_port(&scheme, port)?, if path.is_empty() { "/" } else { path }];
        let counted = parts.into_iter().take(if self.options.host_only { 2 } else { 4 });
        Some(counted.flat_map(|part| part.chars().map(Symbol::from).chain([BOUNDARY])).collect::<Vec<_>>().into())
    }

    fn write_request(&self, request: &Rooted<Symbol>) -> Value {
        let mut parts = request.row.split(|&symbol| symbol == BOUNDARY).map(text_of);
        let [scheme, host, port, path] = std::array::from_fn(|_| parts.next().unwrap_or_default());
        let host = if scheme == "file" && host == "localhost" { "" } else { &host };
        let colon = if port.is_empty() { "" } else { ":" };
        format!("{scheme}://{host}{colon}{port}{}", if path.is_empty() { "/" } else { &path }).into()
    }

    fn spellings(&self, pattern: Rooted<Step>) -> Vec<Vec<Step>> {
        let mut parts = pattern.row.split(|step| matches!(step, Step::Symbol(BOUNDARY))).map(<[Step]>::to_vec);
        let [scheme, host, mut port, mut path] = std::array::from_fn(|_| parts.next().unwrap_or_default());
        if self.options.host_only {
            (port, path) = (stars("*", &self.in_port), stars("/*", &Class::any_character()));
        }
        let literal = |text| Step::literal(text).collect::<Vec<_>>();
        let is_file = scheme == literal("file");
        let origin = [scheme, literal("://"), if is_file { Vec::new() } else { host }].concat();
        let with_port = [origin.clone(), literal(":"), port].concat();
        [origin, with_port].into_iter().flat_map(|start| [[start.as_slice(), &path].concat(), start]).collect()
    }
}

/// Whether a URL parser takes a host for an IPv4 address.
fn ends_in_a_number(host: &str) -> bool {
    let last = host.rsplit('.').next().unwrap_or_default();
    last.starts_with("0x") || last.bytes().all(|digit| digit.is_ascii_digit())
}

/// Whether some hosts read a URL as a range of addresses, as they do `https://192.0.2.0/24:*`.
fn is_address_range(host: &str, path: &str) -> bool {
    let is_numeric = |text: &str| {
        text.contains(|character: char| character.is_ascii_digit())
            && text.chars().all(|character| character.is_ascii_digit() || ".*".contains(character))
    };
    let prefix_length = path.split(['/', ':']).nth(1).unwrap_or_default();
    (host.starts_with('[') || is_numeric(host)) && is_numeric(prefix_length)
}

/// Whether a path is free of spellings that a server takes for another path, such as `/./a` and `/%61`.
fn is_plain_path(path: &str) -> bool {
    let is_needed_escape = |after: &str| {
        let byte = after.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        byte.is_some_and(|byte| !byte.is_ascii_alphanumeric() && !b"-._~".contains(&byte))
    };
    !path.contains(['\\', '\t', '\n', '\r'])
        && !climbs(path)
        && path.split('/').all(|segment| segment != ".")
        && path.split('%').skip(1).all(is_needed_escape)
}

fn joined(parts: &[Vec<Step>]) -> Vec<Step> {
    parts.iter().flat_map(|part| part.iter().cloned().chain([Step::Symbol(BOUNDARY)])).collect()
}

/// `None` for a number that is not a port.
fn canonical_port(scheme: &str, port: Option<&str>) -> Option<String> {
    match port {
        None => Some(String::new()),
        Some(pattern) if pattern.contains('*') => Some(pattern.to_owned()),
        Some(digits) => {
            let number: u16 = digits.parse().ok()?;
            Some(if DEFAULT_PORTS.contains(&(scheme, number)) { String::new() } else { number.to_string() })
        }
    }
}
