//! Entries of the lists of permissions that a browser passes over, so that the author lacks what they asked for.

use std::sync::LazyLock;

use declarant::diagnostics::Message;
use declarant::text::quoted;
use declarant::{Findings, Node, Severity};

use super::demands::{scheme_and_path, values_at};
use super::{format, is_version_3, names_gecko};

/// Permissions of Firefox and of ChromeOS whose effect the declaration does not know.
const UNDECLARED: [&str; 21] = [
    "activityLog",
    "browserSettings",
    "captivePortal",
    "contextualIdentities",
    "devtools",
    "fileSystemProvider",
    "find",
    "geckoProfiler",
    "menus",
    "menus.overrideContext",
    "mozillaAddons",
    "networkStatus",
    "normandyAddonStudy",
    "pkcs11",
    "publicSuffix",
    "tabHide",
    "telemetry",
    "theme",
    "trialML",
    "webRequestFilterResponse",
    "webRequestFilterResponse.serviceWorkerScript",
];

static KNOWN: LazyLock<Vec<&'static str>> = LazyLock::new(|| {
    let keys = format().shape().declarations().into_iter().map(|power| power.key.source());
    let mut names: Vec<&str> = keys.filter_map(|key| key.strip_prefix("permission:")).chain(UNDECLARED).collect();
    names.sort_unstable();
    names.dedup();
    names
});

pub(super) fn check(findings: &mut Findings<'_>) {
    let manifest = findings.document().root();
    let lists_sites_apart = is_version_3(manifest);
    for (names, sites) in [("permissions", "host_permissions"), ("optional_permissions", "optional_host_permissions")] {
        // Firefox takes optional sites in either list.
        let takes_sites = !lists_sites_apart || (names == "optional_permissions" && names_gecko(manifest));
        for (entry, text) in entries(manifest, names) {
            let is_site = text == "<all_urls>" || text.contains(['/', '*']);
            if is_site && !takes_sites {
                let message = || format!("version 3 grants no site here; move {} to `{sites}`", quoted(text));
                findings.report(Severity::Warning, "misplaced-site", entry, message);
            } else if is_site {
                check_site(entry, text, findings);
            } else if !KNOWN.contains(&text) {
                findings.report(Severity::Warning, "unknown-permission", entry, || {
                    let unknown = format!("{} is not a known permission of Chrome or Firefox", quoted(text));
                    Message::from(unknown).did_you_mean(text, KNOWN.iter().copied())
                });
            }
        }
        if lists_sites_apart {
            entries(manifest, sites).for_each(|(entry, text)| check_site(entry, text, findings));
        }
    }
}

fn check_site(entry: Node<'_>, text: &str, findings: &mut Findings<'_>) {
    if scheme_and_path(text).is_some() {
        return;
    }
    findings.report(Severity::Warning, "malformed-site", entry, || {
        let malformed = format!("{} is not a match pattern, so it grants nothing", quoted(text));
        let with_path = format!("{text}/*");
        if scheme_and_path(&with_path).is_some() {
            Message::from(malformed).suggesting(&with_path)
        } else if KNOWN.contains(&text) {
            format!("{malformed}; it belongs among the permissions").into()
        } else {
            format!("{malformed}; write `scheme://host/path`, such as `https://*.example.com/*`").into()
        }
    });
}

fn entries<'doc>(manifest: Node<'doc>, list: &str) -> impl Iterator<Item = (Node<'doc>, &'doc str)> + use<'doc> {
    values_at(manifest, &format!("{list}.*")).into_iter().filter_map(|entry| Some((entry, entry.as_str()?)))
}
