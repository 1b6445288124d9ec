//! One spelling for each host, so that a deny is not escaped by writing a host in another way.

use std::net::Ipv6Addr;

use crate::scope::engine::{Class, Step, Symbol};

pub(in crate::scope) const DEFAULT_PORTS: [(&str, u16); 5] =
    [("http", 80), ("https", 443), ("ws", 80), ("wss", 443), ("ftp", 21)];

/// A URL or a pattern for URLs, with its host and port as a browser would write them. `None` if it has neither.
pub(super) fn usual_url(url: &str) -> Option<String> {
    let (scheme, rest) = url.split_once("://")?;
    let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let (host, port) = split_port(authority);
    let is_default = |number: u16| {
        DEFAULT_PORTS
            .iter()
            .any(|&(known, port)| port == number && (scheme == "*" || scheme.eq_ignore_ascii_case(known)))
    };
    let port = match port.map(|port| (port, port.parse::<u16>())) {
        None | Some(("", _)) => String::new(),
        Some((_, Ok(number))) if is_default(number) => String::new(),
        Some((_, Ok(number))) => format!(":{number}"),
        Some((pattern, Err(_))) => format!(":{pattern}"),
    };
    Some(format!("{scheme}://{}{port}{path}", usual_host(host)?))
}

/// A host or a pattern for hosts, as a browser would look it up. `None` if it is none.
pub(super) fn usual_host(host: &str) -> Option<String> {
    // The parser would take what stands beside these for another part of the URL.
    if host.contains(['@', '/', '\\', '?', '#']) {
        return None;
    }
    let bracketed = host.parse::<Ipv6Addr>().map(|address| format!("[{address}]"));
    let url = url::Url::parse(&format!("http://{}/", bracketed.as_deref().unwrap_or(host))).ok()?;
    let host = url.host_str()?.trim_end_matches('.');
    let version_6 = host.trim_matches(['[', ']']).parse::<Ipv6Addr>().ok();
    Some(version_6.and_then(|address| address.to_ipv4_mapped()).map_or_else(|| host.to_owned(), |ip| ip.to_string()))
}

/// A host, and what follows its `:`. The colons of an IPv6 address start no port.
pub(super) fn split_port(authority: &str) -> (&str, Option<&str>) {
    match authority.rsplit_once(':') {
        Some((host, port)) if host.ends_with(']') || !host.contains(':') => (host, Some(port)),
        _ => (authority, None),
    }
}

/// The fixed end of the host in a pattern for URLs, in lower case: `.a.com` for `*://*.A.com:80/*`. Empty if it has none.
///
/// If two patterns match one text, the ending of one ends with that of the other. That holds for any pattern,
/// since the host is taken to be what stands after the second `/`, less the digits and colons at its end.
pub(super) fn host_ending(pattern: &[Step]) -> String {
    let slash = Symbol::from('/');
    let segments: Vec<&[Step]> = pattern.split(|step| *step == Step::Symbol(slash)).take(3).collect();
    let [_, _, authority] = segments[..] else { return String::new() };
    let may_match_slash = |step: &Step| match step {
        Step::Symbol(_) => false,
        Step::One(class) | Step::Many(class) => class.contains(slash),
        Step::Pieces(..) => true,
    };
    if segments.iter().copied().flatten().any(may_match_slash) {
        return String::new();
    }

    let character = |step: &Step| if let Step::Symbol(symbol) = step { char::from_u32(*symbol) } else { None };
    let is_in_port = |step: &&Step| match step {
        Step::Many(class) => *class == Class::range('0'..='9'),
        _ => character(step).is_some_and(|character| character == ':' || character.is_ascii_digit()),
    };
    let backwards: Vec<char> = authority.iter().rev().skip_while(is_in_port).map_while(character).collect();
    backwards.iter().rev().map(char::to_ascii_lowercase).collect()
}
