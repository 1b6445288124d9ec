//! The content security policies that Chromium takes in version 3, where no code may come from outside.

use declarant::Node;
use declarant::text::quoted;

use super::demands::Demands;

const SAFE_KEYWORDS: [&str; 3] = ["'self'", "'none'", "'wasm-unsafe-eval'"];
const OWN_COMPUTER: [&str; 2] = ["http://localhost", "http://127.0.0.1"];

pub(super) fn check(demands: &mut Demands<'_, '_>) {
    let Some(policies) = demands.manifest().get("content_security_policy") else { return };
    for (key, fault_in) in [("extension_pages", fault_for_pages as fn(&str) -> _), ("sandbox", fault_for_sandbox)] {
        let Some((value, policy)) = policies.get(key).zip(policies.get(key).and_then(Node::as_str)) else { continue };
        if policy.contains([',', '\r', '\n', '\0']) {
            demands.refuse(value, "a policy holds no comma and no line break; part its directives with `;`");
        } else if let Some(fault) = fault_in(&policy.to_ascii_lowercase()) {
            demands.refuse(value, &fault);
        }
    }
}

fn fault_for_pages(policy: &str) -> Option<String> {
    let Some(scripts) = sources(policy, "script-src").or_else(|| sources(policy, "default-src")) else {
        return Some("the policy needs a `script-src`, such as `script-src 'self'`".to_owned());
    };
    let others = ["object-src", "worker-src"].into_iter().filter_map(|name| sources(policy, name));
    let unsafe_source = scripts.into_iter().chain(others.flatten()).find(|source| !is_safe(source))?;
    Some(format!("version 3 runs only the extension's own code, so {} is not allowed", quoted(unsafe_source)))
}

fn fault_for_sandbox(policy: &str) -> Option<String> {
    let is_sandboxed = sources(policy, "sandbox").is_some_and(|allowed| !allowed.contains(&"allow-same-origin"));
    (!is_sandboxed).then(|| "the policy needs a `sandbox` directive, without `allow-same-origin`".to_owned())
}

/// The words of the first directive of this name.
fn sources<'a>(policy: &'a str, name: &str) -> Option<Vec<&'a str>> {
    policy.split(';').find_map(|directive| {
        let mut words = directive.split_ascii_whitespace();
        (words.next() == Some(name)).then(|| words.collect())
    })
}

fn is_safe(source: &str) -> bool {
    let is_on =
        |origin: &&str| source.strip_prefix(origin).is_some_and(|rest| rest.is_empty() || rest.starts_with(':'));
    SAFE_KEYWORDS.contains(&source) || OWN_COMPUTER.iter().any(is_on)
}
