//! Matchers that say what the manual says, by plain recursion and with no care for speed.

use serde_json::Value;

/// `*` is any text and, with `sets`, `?` and `[..]` are one character. If `hides`, none of them matches a leading dot.
fn text(pattern: &str, name: &str, sets: bool, hides: bool) -> bool {
    let first = name.chars().next();
    let wild = first.filter(|&first| !(hides && first == '.'));
    let rest_matches = |pattern: &str| text(pattern, &name[first.unwrap().len_utf8()..], sets, false);
    match pattern.chars().next() {
        None => name.is_empty(),
        Some('*') => text(&pattern[1..], name, sets, hides) || (wild.is_some() && rest_matches(pattern)),
        Some('?') if sets => wild.is_some() && rest_matches(&pattern[1..]),
        Some('[') if sets => {
            let (set, after) = pattern[1..].split_once(']').unwrap();
            let has = |letter: char| match set.trim_start_matches('!').split_once('-') {
                Some((low, high)) => (low..=high).contains(&letter.to_string().as_str()),
                None => set.trim_start_matches('!').contains(letter),
            };
            wild.is_some_and(|letter| has(letter) != set.starts_with('!')) && rest_matches(after)
        }
        Some(letter) => first == Some(letter) && rest_matches(&pattern[letter.len_utf8()..]),
    }
}

fn cased(scope: &Value, value: &Value) -> String {
    let text = value.as_str().unwrap();
    if scope["ignoreCase"] == true { text.to_ascii_lowercase() } else { text.to_owned() }
}

fn wildcard(scope: &Value, pattern: &Value, name: &Value) -> bool {
    let (pattern, name) = (cased(scope, pattern), cased(scope, name));
    if scope["whole"] == true {
        pattern == "*" || pattern == name
    } else {
        text(&pattern, &name, scope["sets"] == true, false)
    }
}

fn glob(scope: &Value, pattern: &Value, path: &Value) -> bool {
    fn segments(pattern: &[&str], path: &[&str], hides: bool) -> bool {
        let is_seen = |name: &&str| !(hides && name.starts_with('.'));
        match (pattern, path) {
            ([], _) => path.is_empty(),
            (["**"], _) => !path.is_empty() && path.iter().all(is_seen),
            (["**", rest @ ..], _) => {
                segments(rest, path, hides)
                    || (path.first().is_some_and(is_seen) && segments(pattern, &path[1..], hides))
            }
            ([first, rest @ ..], [name, below @ ..]) => text(first, name, true, hides) && segments(rest, below, hides),
            _ => false,
        }
    }
    let cut = |path: &str| {
        let path = if path.starts_with(['/', '$']) { path.to_owned() } else { format!("./{path}") };
        path.split('/').map(str::to_owned).collect::<Vec<_>>()
    };
    let (pattern, path) = (cut(&cased(scope, pattern)), cut(&cased(scope, path)));
    let [pattern, path] = [&pattern, &path].map(|parts| parts.iter().map(String::as_str).collect::<Vec<_>>());
    pattern[0] == path[0] && segments(&pattern[1..], &path[1..], scope["dotfiles"] != true)
}

fn url(scope: &Value, pattern: &Value, url: &Value) -> bool {
    fn cut(url: &Value) -> (&str, String, Option<&str>, &str) {
        let (scheme, rest) = url.as_str().unwrap().split_once("://").unwrap();
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (host, port) = authority.split_once(':').map_or((authority, None), |(host, port)| (host, Some(port)));
        (scheme, host.to_lowercase(), port, path)
    }
    let ((schemes, hosts, ports, paths), (scheme, host, port, path)) = (cut(pattern), cut(url));
    let star = |pattern: &str, name: &str| text(pattern, name, false, false);
    let scheme_fits = match scope["schemes"].as_array() {
        Some(listed) if schemes == "*" => listed.contains(&scheme.into()),
        _ => star(schemes, scheme),
    };
    let is_bare_domain = scope["bareDomain"] == true && hosts.strip_prefix("*.").is_some_and(|bare| star(bare, &host));
    let default = [("http", "80"), ("https", "443"), ("ws", "80")].into_iter().find(|(known, _)| *known == scheme);
    let default = default.map(|(_, port)| port);
    let port_fits =
        ports == Some("*") || (ports.is_none() && scope["anyPort"] == true) || ports.or(default) == port.or(default);
    let path_fits = matches!(paths, "" | "/")
        || star(paths, path)
        || paths.strip_suffix("/**").is_some_and(|folder| star(folder, path));
    scheme_fits && (star(&hosts, &host) || is_bare_domain) && (scope["hostOnly"] == true || (port_fits && path_fits))
}

fn arguments(scope: &Value, pattern: &[Value], given: &[Value]) -> bool {
    match pattern {
        [] => given.is_empty(),
        [first, ..] if first == "**" && scope["stopAtRest"] == true => true,
        [first, rest @ ..] if first == "**" => {
            (0..=given.len()).any(|skipped| arguments(scope, rest, &given[skipped..]))
        }
        [first, rest @ ..] => {
            given.first().is_some_and(|one| first == "*" || first == one) && arguments(scope, rest, &given[1..])
        }
    }
}

fn ordered(scope: &Value, level: &Value, needed: &Value) -> bool {
    let rank = |value: &Value| match scope["values"].as_array() {
        Some(levels) => levels.iter().position(|level| level == value).unwrap() as f64,
        None => value.as_f64().unwrap(),
    };
    if scope["descending"] == true { rank(level) <= rank(needed) } else { rank(level) >= rank(needed) }
}

fn segments(pattern: &str, path: &str) -> bool {
    pattern.split('/').count() == path.split('/').count()
        && pattern.split('/').zip(path.split('/')).all(|(wanted, name)| wanted == "*" || wanted == name)
}

/// Whether a pattern allows a request, under any built-in scope.
pub fn matches(scope: &Value, pattern: &Value, request: &Value) -> bool {
    let texts = || (pattern.as_str().unwrap(), request.as_str().unwrap());
    match (scope["name"].as_str().unwrap(), pattern.as_array()) {
        ("arguments", Some(pattern)) => arguments(scope, pattern, request.as_array().unwrap()),
        (_, Some(alternatives)) => alternatives.iter().any(|pattern| matches(scope, pattern, request)),
        ("wildcard", _) => wildcard(scope, pattern, request),
        ("glob", _) => glob(scope, pattern, request),
        ("url", _) => url(scope, pattern, request),
        ("ordered", _) => ordered(scope, pattern, request),
        ("subset", _) => pattern == request,
        ("prefix", _) => texts().1.starts_with(texts().0),
        ("host", _) => text(texts().0, texts().1, false, false),
        ("segments", _) => segments(texts().0, texts().1),
        ("route", _) => {
            let (method, path) = pattern.as_str().unwrap().split_once(' ').unwrap();
            request["method"] == method && segments(path, request["path"].as_str().unwrap())
        }
        (other, _) => panic!("no plain matcher for {other}"),
    }
}
