//! The keys alone, which is all that a host needs at most starts.

use foldhash::{HashSet, HashSetExt};
use serde_json::Value;

use super::site::{Site, SiteStep};
use crate::check::Checked;
use crate::diagnostic::Severity;
use crate::document::Document;
use crate::findings::Findings;
use crate::shape::meanings::PowerDeclaration;
use crate::sort::Order;
use crate::text::quoted;

/// Room for the keys of a typical manifest, so that a collection seldom grows.
const USUAL_KEYS: usize = 16;
const USUAL_KEY_LENGTH: usize = 48;

/// The key of every entry that asks for a power.
pub(crate) fn keys(root: Checked<'_>, document_name: &str) -> Vec<String> {
    let mut keys = Vec::with_capacity(USUAL_KEYS);
    let mut note = |site: &Site<'_>, power: &PowerDeclaration| keys.push(site.key(&power.key, power.context, drop));
    each_power(&Site::root(root, document_name), |_| true, &mut note);
    keys
}

pub(crate) fn digest(mut keys: Vec<&str>) -> String {
    sort_keys(&mut keys);
    let json = Value::from(keys).to_string();
    hex_digest(json.as_bytes())
}

pub(crate) fn hex_digest(bytes: &[u8]) -> String {
    let nibbles = hmac_sha256::Hash::hash(bytes).into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
    nibbles.map(|nibble| char::from(b"0123456789abcdef"[usize::from(nibble)])).collect()
}

pub(crate) fn warn_of_shared_keys(root: Checked<'_>, document: &Document, findings: &mut Findings<'_>) {
    // One text holds all the keys, since they are only compared.
    let mut keys = String::with_capacity(USUAL_KEYS * USUAL_KEY_LENGTH);
    let mut asked = Vec::with_capacity(USUAL_KEYS);
    let mut note = |site: &Site<'_>, power: &PowerDeclaration| {
        let Some(rivals) = rivals(site, power) else { return };
        let start = keys.len();
        site.write_key(&power.key, power.context, &mut keys);
        asked.push((start..keys.len(), rivals, site.written_node().map(|node| node.index)));
    };
    // Pairings repeat by their nature, and a power that does not ask puts nothing before the owner twice.
    each_power(&Site::root(root, document.name()), |power| power.asks && power.each.is_empty(), &mut note);
    // Several subschemas may say the same of one value.
    if root.document_has_views() {
        let mut known = HashSet::new();
        asked.retain(|(span, rivals, index)| known.insert((&keys[span.clone()], rivals.clone(), *index)));
    }
    let mut seen = HashSet::with_capacity(asked.len());
    for (span, rivals, index) in &asked {
        let key = &keys[span.clone()];
        if let (false, Some(node)) = (seen.insert((key, rivals)), index.map(|index| document.node(index))) {
            findings.report(Severity::Warning, "shared-power-key", node, || {
                format!("an earlier entry also asks for {}; the owner approves both under that one key", quoted(key))
            });
        }
    }
}

/// The entries with which one may not share its key.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Rivals {
    All,
    /// Those of the list at this token.
    InList(u32),
    /// Those of that list which are written the same.
    CopiesInList(u32, Value),
}

/// `None` if any entry may share the key.
fn rivals(site: &Site<'_>, power: &PowerDeclaration) -> Option<Rivals> {
    let list = site.parent.filter(|_| matches!(site.step, SiteStep::Item(_))).and_then(Site::written_node);
    let item = list.map(|list| list.index).zip(site.value.map(Checked::node));
    // A bare pattern has no details to confuse, and two lists may both need it.
    let is_pattern = power.scope.is_some() && power.watch.is_empty();
    match item {
        Some((list, item)) if is_pattern && item.as_str().is_some() => Some(Rivals::InList(list)),
        _ if power.names_its_family => item.map(|(list, item)| Rivals::CopiesInList(list, item.to_value())),
        _ => Some(Rivals::All),
    }
}

fn each_power(
    site: &Site<'_>,
    is_wanted: fn(&PowerDeclaration) -> bool,
    visit: &mut dyn FnMut(&Site<'_>, &PowerDeclaration),
) {
    for part in site.parts() {
        for power in part.meanings.powers.iter().filter(|power| is_wanted(power)) {
            site.each_held(power.holding(), &mut |site| visit(site, power));
        }
    }
    site.each_child(|part| part.has_meanings, |child| each_power(child, is_wanted, visit));
    site.each_view(|view| each_power(view, is_wanted, visit));
}

/// Sorts by UTF-16 code unit, as the digest does, and drops repeats.
pub(crate) fn sort_keys<T: AsRef<str> + Ord>(keys: &mut Vec<T>) {
    if keys.iter().all(|key| key.as_ref().is_ascii()) {
        keys.order();
    } else {
        keys.order_by(|a, b| a.as_ref().encode_utf16().cmp(b.as_ref().encode_utf16()));
    }
    keys.dedup();
}
