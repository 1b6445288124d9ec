//! Refusing a manifest whose powers would take far more memory than the file does.
//!
//! A key may repeat a long field once for each item of a list, and pairings multiply. Both are weighed here, before
//! anything is built.

use foldhash::{HashSet, HashSetExt};

use super::Declared;
use super::details::Watcher;
use super::site::{Found, Site};
use super::watch::Watch;
use crate::check::Checked;
use crate::diagnostic::Severity;
use crate::document::{Document, Node, Syntax};
use crate::findings::Findings;
use crate::limits;
use crate::shape::meanings::{Holding, Meanings, PowerDeclaration};
use crate::shape::template::{Style, Template};

const MEGABYTE: usize = 1024 * 1024;

/// A file of fewer bytes and fewer values than these is too small to do harm without pairings.
const HARMLESS_BYTES: usize = 8 * 1024;
const HARMLESS_VALUES: usize = 400;

/// What any manifest's powers may weigh, and those of a format with pairings.
const ALLOWANCE: usize = 4 * MEGABYTE;
const ALLOWANCE_WITH_PAIRINGS: usize = 32 * MEGABYTE;
/// How many times the manifest's own weight is added to that.
const ALLOWED_REPEATS: usize = 8;
const MOST_WEIGHT: usize = 224 * MEGABYTE;

/// How many pairings and list items may be looked at, whether or not they hold a power.
const MOST_TRIED: usize = 40 * limits::POWERS;

/// About the bytes that a value takes in memory beside its text, and that an object takes beside its values.
const VALUE_WEIGHT: usize = 48;
const OBJECT_WEIGHT: usize = 400;

/// Says whether it did.
pub(crate) fn refuse_if_too_costly(
    declared: &Declared,
    root: Checked<'_>,
    document: &Document,
    findings: &mut Findings<'_>,
) -> bool {
    // YAML's aliases make a file larger than its source.
    let is_small = document.source().len() < HARMLESS_BYTES
        && document.token_count() < HARMLESS_VALUES
        && document.syntax() != Some(Syntax::Yaml);
    if (is_small && !declared.has_pairings) || !root.parts().any(|part| part.has_meanings) {
        return false;
    }
    let allowance = if declared.has_pairings { ALLOWANCE_WITH_PAIRINGS } else { ALLOWANCE };
    let most_weight = weight(root.node()).saturating_mul(ALLOWED_REPEATS).saturating_add(allowance).min(MOST_WEIGHT);
    let mut scales = Scales { declared, most_weight, weight: 0, count: 0, tried: 0, watched: HashSet::new() };
    scales.visit(&Site::root(root, document.name()), false);
    if scales.is_over() {
        findings.report(Severity::Error, "too-many-powers", document.root(), || {
            if scales.weight > most_weight && scales.count <= limits::POWERS {
                format!(
                    "its powers would take more than {} MB, the limit for a file of this size",
                    most_weight / MEGABYTE
                )
            } else {
                format!("it has more than {} powers and restrictions, or too many pairings", limits::POWERS)
            }
        });
    }
    scales.is_over()
}

struct Scales<'a> {
    declared: &'a Declared,
    most_weight: usize,
    weight: usize,
    count: usize,
    tried: usize,
    watched: HashSet<Watch>,
}

impl Scales<'_> {
    fn is_over(&self) -> bool {
        self.weight > self.most_weight || self.count > limits::POWERS || self.tried > MOST_TRIED
    }

    /// `is_weighed` says that a power around this site has already paid for it as a detail.
    fn visit(&mut self, site: &Site<'_>, mut is_weighed: bool) {
        if self.is_over() {
            return;
        }
        for part in site.parts() {
            let count = self.count;
            self.weigh(site, &part.meanings);
            if part.meanings.is_judged() && self.count > count && !is_weighed {
                self.add(site.value.map_or(0, |value| weight(value.node())));
                is_weighed = true;
            }
        }
        site.each_in_left_out_group(&mut |inner| inner.parts().for_each(|part| self.weigh(inner, &part.meanings)));
        site.each_child(|part| part.has_meanings, |child| self.visit(child, is_weighed));
        site.each_view(|view| self.visit(view, false));
    }

    fn weigh(&mut self, site: &Site<'_>, meanings: &Meanings) {
        for power in &meanings.powers {
            self.each_held(site, power.holding(), &mut |scales, site| scales.weigh_power(site, power));
        }
        for restriction in &meanings.restrictions {
            self.each_held(site, restriction.holding(), &mut |scales, site| {
                scales.weigh_template(site, &restriction.key, restriction.holding());
                scales.weigh_template(site, &restriction.sentence, restriction.holding());
            });
        }
        let others = meanings.effects.len() + usize::from(meanings.mints_server.is_some() || meanings.path.is_some());
        if others > 0 && site.value.is_some() {
            self.add(others * (site.pointer_length() + 2 * VALUE_WEIGHT));
            if let Some(id) = meanings.mints_server.as_ref().and_then(|mint| mint.id.as_ref()) {
                self.weigh_template(site, id, Holding::default());
            }
        }
    }

    fn each_held(&mut self, site: &Site<'_>, holding: Holding<'_>, weigh: &mut dyn FnMut(&mut Self, &Site<'_>)) {
        if !holding.each.is_empty() && !self.is_over() {
            let lengths: Vec<usize> = site.columns(holding).iter().map(Vec::len).collect();
            let pairings = lengths.iter().copied().fold(1, usize::saturating_mul);
            self.tried = self.tried.saturating_add(pairings.max(lengths.iter().sum()));
        }
        if self.is_over() {
            return;
        }
        site.each_held(holding, &mut |site| {
            if self.is_over() {
                return;
            }
            self.count += 1;
            self.add(site.pointer_length());
            if !holding.each.is_empty() {
                self.weigh_pairing(site, holding);
            }
            weigh(self, site);
        });
    }

    /// Each pairing has its own copy of its items, and of the rest of the value that it sits on.
    fn weigh_pairing(&mut self, site: &Site<'_>, holding: Holding<'_>) {
        let lists = Watcher::beside_key(&[], site, holding).paired_lists;
        self.add(site.value.map_or(0, |own| weight_without(own.node(), &lists)));
        self.add(site.paired.iter().map(|(_, item)| found_weight(*item)).sum());
    }

    fn weigh_power(&mut self, site: &Site<'_>, power: &PowerDeclaration) {
        let holding = power.holding();
        self.weigh_template(site, &power.key, holding);
        self.weigh_template(site, &power.sentence, holding);
        for implied in &power.implies {
            self.weigh_implied(site, self.declared.fitted(implied), holding);
        }
        if power.watch.is_empty() || self.is_over() {
            return;
        }
        let mut reads = Vec::new();
        site.key(&power.key, power.context, |read| reads.push(read));
        let watcher = Watcher::beside_key(&reads, site, holding);
        for path in &power.watch {
            let found = site.find(path, power.context);
            if Watch::new(site, path, found, &watcher).is_none_or(|watch| self.watched.insert(watch)) {
                self.add(found_weight(found));
            }
        }
    }

    fn weigh_template(&mut self, site: &Site<'_>, template: &Template, holding: Holding<'_>) {
        template.each_path(|path| self.add(found_weight(site.find(path, holding.context))));
    }

    /// A list in a hole gives a key for each item, and each key repeats the other holes.
    fn weigh_implied(&mut self, site: &Site<'_>, implied: &Template, holding: Holding<'_>) {
        let (mut keys, mut key_weight) = (1_usize, VALUE_WEIGHT);
        for hole in implied.holes() {
            let found = site.find(&hole.path, holding.context);
            let items = match found {
                Found::Value(list) if hole.style == Style::EachItem => list.node().items().len().max(1),
                _ => 1,
            };
            keys = keys.saturating_mul(items);
            key_weight += found_weight(found) / items;
        }
        self.count = self.count.saturating_add(keys - 1);
        self.add(keys.saturating_mul(key_weight));
    }

    fn add(&mut self, weight: usize) {
        self.weight = self.weight.saturating_add(weight);
    }
}

fn found_weight(found: Found<'_>) -> usize {
    match found {
        Found::Value(value) => weight(value.node()),
        Found::Text(text) => VALUE_WEIGHT + text.len(),
        Found::Nothing => 0,
    }
}

fn weight(node: Node<'_>) -> usize {
    (node.index..node.after()).map(|token| own_weight(node.document().node(token))).sum()
}

/// Without what is inside it.
fn own_weight(node: Node<'_>) -> usize {
    if node.is_object() { OBJECT_WEIGHT } else { VALUE_WEIGHT + node.bytes().len() }
}

fn weight_without(node: Node<'_>, left_out: &[Checked<'_>]) -> usize {
    if left_out
        .iter()
        .any(|other| std::ptr::eq(other.node().document(), node.document()) && other.node().index == node.index)
    {
        return 0;
    }
    let items: usize = node.items().map(|item| weight_without(item, left_out)).sum();
    let fields: usize = node.members().map(|(key, value)| weight(key) + weight_without(value, left_out)).sum();
    own_weight(node) + items + fields
}
