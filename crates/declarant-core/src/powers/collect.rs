//! The walk that turns a checked document's meanings into [`Powers`].

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashSet, HashSetExt};
use serde_json::{Map, Value};
use smol_str::SmolStr;

use super::details::{Watcher, long_numbers};
use super::fill::{Read, Reads};
use super::first_match::FirstMatch;
use super::nesting::{self, Places, Sources};
use super::regions::{Regions, Unplaced};
use super::site::{Found, Site, SiteStep};
use super::watch::{Watched, details_of};
use super::{
    Declared, Detail, Effect, Entry, HoleValues, LoneEffect, NamedPath, Origin, Power, Powers, Restriction,
    RestrictionValues, Server, effects, exclusions,
};
use crate::check::{Checked, CheckedDocument, DROPPED};
use crate::document::Document;
use crate::shape::meanings::{Context, Holding, Meanings, Mint, Order, PowerDeclaration, RestrictionDeclaration};
use crate::shape::model::{Kind, PartId};
use crate::shape::template::Start;

/// Room for the powers of a typical manifest, so that the lists seldom grow.
const USUAL_POWERS: usize = 16;

pub(crate) fn collect(declared: &Arc<Declared>, tree: &Arc<CheckedDocument>) -> Powers {
    let root = Site::root(Checked::root(&declared.shape, tree, PartId::ROOT), tree.document.name());
    let mut collector = Collector {
        declared,
        document: &tree.document,
        powers: Powers::none(Arc::clone(declared)),
        requested: Vec::with_capacity(USUAL_POWERS),
        sources: Vec::with_capacity(USUAL_POWERS),
        restrictions: Vec::new(),
        held: Vec::with_capacity(4 * USUAL_POWERS),
        in_plain_entries: Vec::new(),
        watched: Watched::default(),
        minted: HashSet::new(),
        already_read: (!tree.overlaps.views.is_empty()).then(HashSet::new),
        has_ignored: tree.marks.contains(&DROPPED),
        first_match_depth: 0,
        power_depth: 0,
    };
    collector.visit(&root);
    collector.read_identity(&root);
    collector.relate_powers();

    let Collector { mut powers, mut requested, restrictions, mut held, mut in_plain_entries, has_ignored, .. } =
        collector;
    powers.regions = Regions::place(&restrictions, &requested);
    powers.standing.extend(super::regions::standing(declared, &restrictions));
    for power in &mut requested {
        powers.regions.attach(declared, power);
    }
    powers.positions.reserve(requested.len());
    powers.list.reserve(requested.len());
    powers.join_all(requested);
    if let Some(value) = root.value.filter(|_| has_ignored) {
        powers.list_ignored(&super::ignored_nodes(value));
    }
    held.sort_unstable();
    in_plain_entries.sort_unstable();
    powers.origins.push(Origin {
        declared: Arc::clone(declared),
        tree: Arc::clone(tree),
        held,
        in_plain_entries,
        prefix: String::new(),
    });
    powers
}

pub(crate) fn identity(root: Checked<'_>, document_name: &str) -> Option<String> {
    let root = Site::root(root, document_name);
    let template = root.parts().find_map(|part| part.meanings.identity.as_ref())?;
    Some(root.key(template, Context::Nearest, drop))
}

struct Collector<'a> {
    declared: &'a Arc<Declared>,
    document: &'a Document,
    powers: Powers,
    requested: Vec<Power>,
    /// For each of those, what its key was made from.
    sources: Vec<Sources>,
    restrictions: Vec<Unplaced>,
    /// The tokens of the values that something accounts for.
    held: Vec<u32>,
    in_plain_entries: Vec<(u32, Arc<str>)>,
    watched: Watched,
    minted: HashSet<String>,
    /// Views overlap, so in a document that has any, each declaration is read once for each pointer.
    already_read: Option<HashSet<(String, String, usize)>>,
    has_ignored: bool,
    first_match_depth: usize,
    /// How many values around the one that is visited hold a power.
    power_depth: usize,
}

impl Collector<'_> {
    /// Returns which of `requested` sit on this very site.
    fn visit(&mut self, site: &Site<'_>) -> Range<usize> {
        let (first_power, first_effect) = (self.requested.len(), self.powers.effects.len());
        let mut first_match = None;
        for part in site.parts() {
            self.read(site, &part.meanings);
            if let Order::FirstMatch { apart_by } = &part.meanings.order {
                first_match = Some(FirstMatch::new(apart_by.as_deref()));
            }
        }
        let own = first_power..self.requested.len();
        if site.shape[site.declared].has_caps {
            site.each_missing_cap(&mut |site, cap| self.powers.missing_caps.push(missing_cap(site, cap)));
        }
        // A host may well not apply the restrictions of a group that is left out, so only its powers count.
        site.each_in_left_out_group(&mut |inner| {
            inner.parts().for_each(|part| self.read_powers(inner, &part.meanings))
        });
        self.power_depth += usize::from(!own.is_empty());
        if self.power_depth == 0 && self.powers.effects.len() > first_effect {
            self.record_lone_effects(site, first_effect);
        }
        self.first_match_depth += usize::from(first_match.is_some());
        site.each_child(
            |part| part.has_meanings,
            |child| {
                let on_child = self.visit(child);
                if let Some(list) = &mut first_match {
                    list.push(child, on_child);
                }
            },
        );
        if let Some(list) = first_match {
            self.first_match_depth -= 1;
            list.record(self.declared, &mut self.requested);
        }
        site.each_view(|view| {
            self.visit(view);
        });
        self.power_depth -= usize::from(!own.is_empty());
        own
    }

    /// A view in which a list is first-match says more of its entries than one in which it is not.
    fn is_repeat(&mut self, site: &Site<'_>, holding: Holding<'_>, declaration: &dyn Display) -> bool {
        let Some(already_read) = &mut self.already_read else { return false };
        site.holds(holding) && !already_read.insert((site.pointer(), declaration.to_string(), self.first_match_depth))
    }

    fn read_identity(&mut self, root: &Site<'_>) {
        let Some(template) = root.parts().find_map(|part| part.meanings.identity.as_ref()) else { return };
        let mut reads = Reads::new();
        self.powers.identity = Some(root.key(template, Context::Nearest, |read| reads.push(read)));
        self.hold_inserted(&reads);
    }

    /// What can be known only once all are found, since a power and what is inside it may come from different views.
    fn relate_powers(&mut self) {
        let places = Places::new(&self.requested);
        self.powers.lone_effects.retain(|lone| places.around(&lone.effect.pointer).next().is_none());
        let effect_names = effects::names_by_power(&self.powers.effects, &places, self.requested.len());
        let holders = places.holders(&self.requested);
        effects::give_names(&mut self.requested, effect_names);
        nesting::name_holders(&mut self.requested, &self.sources, holders);
        exclusions::record_order(self.declared, &mut self.requested);
    }

    fn record_lone_effects(&mut self, site: &Site<'_>, first: usize) {
        let value = Watcher::default().detail(site, "").map_or(Value::Null, |detail| detail.value);
        let lone = |effect: &Effect| LoneEffect { effect: effect.clone(), value: value.clone() };
        self.powers.lone_effects.extend(self.powers.effects[first..].iter().map(lone));
        self.hold(site.value);
    }

    /// Notes that a change to these values shows in a diff. A default is no part of the document.
    fn hold<'v>(&mut self, values: impl IntoIterator<Item = Checked<'v>>) {
        let written = values.into_iter().map(Checked::node).filter(|node| std::ptr::eq(node.document(), self.document));
        self.held.extend(written.map(|node| node.index));
    }

    fn hold_inserted(&mut self, reads: &[Read<'_, '_>]) {
        // Of a value that is only tested, a key says all only if it is a switch.
        let values = reads.iter().filter_map(|read| Some((read, read.found.checked()?)));
        self.hold(
            values.filter(|(read, value)| read.is_inserted || value.node().as_bool().is_some()).map(|(_, value)| value),
        );
    }

    /// Notes the own node of a power or a restriction, the values of its key, and the lists that it pairs.
    fn hold_meaning(&mut self, site: &Site<'_>, holding: Holding<'_>, reads: &[Read<'_, '_>]) {
        match holding.only {
            Some(only) => self.hold(only.iter().filter_map(|name| site.value?.field(name))),
            None => self.hold(site.value),
        }
        self.hold_inserted(reads);
        for list in holding.each.iter().filter_map(|pairing| pairing.list.as_ref()) {
            self.hold(site.find(list, holding.context).checked());
        }
    }

    fn read_powers(&mut self, site: &Site<'_>, meanings: &Meanings) {
        for power in &meanings.powers {
            if self.is_repeat(site, power.holding(), &power.written.text()) {
                continue;
            }
            site.each_held(power.holding(), &mut |site| {
                let is_on_one_value = site.value.is_some_and(|value| {
                    std::ptr::eq(&value.found().meanings, meanings)
                        && site.parts().any(|part| matches!(part.kind, Kind::Enum(_)))
                });
                let requested = self.request(site, power, is_on_one_value);
                if self.power_depth == 0 && site.is_written && site.parent.is_some_and(Site::is_in_entry) {
                    self.in_plain_entries
                        .extend(site.value.map(|value| (value.node().index, Arc::clone(&requested.key))));
                }
                self.requested.push(requested);
            });
        }
    }

    fn read(&mut self, site: &Site<'_>, meanings: &Meanings) {
        // A power that is switched off is nothing to tell of.
        if meanings.is_judged() {
            self.hold(site.value.filter(|value| !value.is_present()));
        }
        self.read_powers(site, meanings);
        for restriction in &meanings.restrictions {
            if self.is_repeat(site, restriction.holding(), &restriction.written.text()) {
                continue;
            }
            site.each_held(restriction.holding(), &mut |site| {
                let mut reads = Reads::new();
                let key = site.key(&restriction.key, restriction.context, |read| reads.push(read));
                self.hold_meaning(site, restriction.holding(), &reads);
                self.restrictions.push(Unplaced::new(site, restriction, restrict(site, restriction, key, &reads)));
            });
        }
        if let Some(path) = NamedPath::at(site, meanings)
            && !self.is_repeat(site, Holding::default(), &format_args!("{path:?}"))
        {
            self.powers.paths.push(path);
        }
        if (meanings.effects.is_empty() && meanings.mints_server.is_none()) || !site.holds(Holding::default()) {
            return;
        }
        for name in &meanings.effects {
            if !self.is_repeat(site, Holding::default(), name) {
                self.powers.effects.push(Effect { name: name.clone(), pointer: site.pointer() });
            }
        }
        if let Some(id) = meanings.mints_server.as_ref().map(|mint| server_id(site, mint))
            && self.minted.insert(id.clone())
        {
            self.powers.servers.push(Server { id, pointer: site.pointer(), details: Map::new() });
        }
    }

    fn request(&mut self, site: &Site<'_>, declaration: &PowerDeclaration, is_on_one_value: bool) -> Power {
        let (mut reads, mut shown) = (Reads::new(), Reads::new());
        let key = site.key(&declaration.key, declaration.context, |read| reads.push(read));
        let sentence = site.sentence(&declaration.sentence, declaration.holding(), |read| shown.push(read));
        let key_values = key_values(&reads);
        shown.retain(|read| {
            !reads.iter().any(|other| other.path == read.path && (other.is_inserted || !read.is_inserted))
        });
        let mut sentence_values: Vec<(SmolStr, Value)> = Vec::new();
        for read in &shown {
            if key_values.iter().chain(&sentence_values).all(|(name, _)| *name != read.path.source) {
                sentence_values.reserve_exact(1);
                sentence_values.push((read.path.source.as_str().into(), read.found.to_value()));
            }
        }
        self.hold_meaning(site, declaration.holding(), &reads);
        self.sources.push(nesting::sources(&reads));
        Power {
            subjects: declaration.subjects(reads.iter().rfind(|read| read.is_inserted).map(|read| &*read.path.source)),
            implies: self.implied_keys(site, declaration, &key),
            sentence,
            key_values,
            sentence_values,
            ..declaration.blank_power(&key, self.entry(site, declaration, &reads, &shown, is_on_one_value))
        }
    }

    /// `reads` went into the key, and `shown` only into the sentence.
    fn entry<'a>(
        &mut self,
        site: &Site<'a>,
        declaration: &'a PowerDeclaration,
        reads: &[Read<'a, 'a>],
        shown: &[Read<'_, '_>],
        is_on_one_value: bool,
    ) -> Entry {
        let mut watcher = Watcher::beside_key(reads, site, declaration.holding());
        watcher.keeps_ignored = declaration.pinned;
        let read_as = Some((Arc::clone(self.declared), site.typing()));
        let mut entry = Entry { pointer: site.pointer(), read_as, ..Entry::default() };
        // That the power is held already says `true`, or the one enum value it sits on.
        for own in details_of(site, "", &watcher).filter(|own| !is_on_one_value && own.value != true) {
            entry.has_only_its_tag |= own.name.is_empty() && is_only_a_tag(site, &own.value);
            entry.set_detail(own);
        }
        if self.has_ignored && !declaration.pinned && site.value.is_some_and(has_ignored_below) {
            entry.with_unknown_keys = Watcher { keeps_ignored: true, ..watcher.clone() }.detail(site, "").map(Arc::new);
        }
        for (name, value) in unsaid_by_key(site, reads, &watcher) {
            entry.set_detail(Detail::new(&name, value));
        }
        for path in &declaration.watch {
            self.watched.add_to(&mut entry, &path.source, site, path, declaration.context, &watcher);
            self.hold(site.find(path, declaration.context).checked());
        }
        for read in shown {
            if self.watched.add_shown(&mut entry, site, declaration, read, &watcher) {
                self.hold_inserted(std::slice::from_ref(read));
            }
        }
        entry
    }

    fn implied_keys(&self, site: &Site<'_>, declaration: &PowerDeclaration, key: &str) -> Vec<String> {
        if declaration.implies.is_empty() {
            return Vec::new();
        }
        let mut direct = Vec::new();
        for implied in &declaration.implies {
            let pieces = &self.declared.fitted(implied).pieces;
            direct.extend(site.implied_keys(pieces, declaration.context, vec![String::new()]));
        }
        self.declared.with_further_implications(key, direct)
    }
}

fn missing_cap(site: &Site<'_>, declaration: &PowerDeclaration) -> Power {
    let mut reads = Reads::new();
    let key = site.key(&declaration.key, declaration.context, |read| reads.push(read));
    let blank = declaration.blank_power(&key, Entry::default());
    Power { key_values: key_values(&reads), subjects: declaration.subjects(Some("$value")), ..blank }
}

fn is_only_a_tag(site: &Site<'_>, details: &Value) -> bool {
    let Some(fields) = details.as_object().filter(|fields| fields.len() == 1) else { return false };
    site.parts().any(|part| matches!(&part.kind, Kind::Tagged(tagged) if fields.contains_key(&tagged.tag)))
}

fn has_ignored_below(value: Checked<'_>) -> bool {
    value.ignored().next().is_some() || value.children().any(has_ignored_below)
}

/// A field that is both tested and inserted is known by its value.
fn key_values(reads: &[Read<'_, '_>]) -> HoleValues {
    let mut values = HoleValues::new();
    for read in reads.iter().filter(|read| read.is_inserted).chain(reads) {
        if values.iter().all(|(name, _)| *name != read.path.source) {
            let value = if read.is_inserted { read.found.to_value() } else { read.found.is_present().into() };
            values.push((read.path.source.as_str().into(), value));
        }
    }
    values
}

fn restrict<'a>(
    site: &Site<'a>,
    declaration: &'a RestrictionDeclaration,
    key: String,
    reads: &[Read<'a, 'a>],
) -> Restriction {
    let watcher = Watcher::beside_key(reads, site, declaration.holding());
    let mut own = details_of(site, "", &watcher).filter(|own| own.value != true);
    let (own, digits) = (own.next().map(|own| own.value), own.next().map(|digits| (digits.name, digits.value)));
    let mut unsaid = unsaid_by_key(site, reads, &watcher);
    unsaid.extend(digits);
    // The values of a restriction with a form are kept whole, and a scope is to compare them.
    unsaid.retain(|(name, _)| declaration.scopes.iter().all(|(hole, _)| hole != name));
    let details = if unsaid.is_empty() {
        own
    } else {
        let mut named: Map<String, Value> = unsaid.into_iter().chain(own.map(|own| (String::new(), own))).collect();
        named.sort_keys();
        Some(named.into())
    };
    let values = declaration.form.as_ref().map(|form| {
        let by_hole = key_values(reads).into_iter().map(|(_, value)| value).collect();
        Arc::new(RestrictionValues { form: Arc::clone(form), by_hole })
    });
    Restriction {
        key: key.into(),
        sentence: site.sentence(&declaration.sentence, declaration.holding(), drop).into(),
        details: details.map(Arc::new),
        values,
    }
}

/// The values whose text in the key could stand for another, a map entry's name if the key lacks it, and what the
/// key lacks of a pairing's items.
fn unsaid_by_key(site: &Site<'_>, reads: &[Read<'_, '_>], watcher: &Watcher<'_>) -> Vec<(String, Value)> {
    let mut unsaid = Vec::new();
    for read in reads.iter().filter(|read| read.is_inserted) {
        let digits = if let Found::Value(value) = read.found { long_numbers(value.node()) } else { None };
        if let Some(digits) = digits {
            unsaid.push((read.path.source.clone(), vec![read.found.to_value(), digits].into()));
        } else if read.is_ambiguous() {
            unsaid.push((read.path.source.clone(), read.found.to_value()));
        }
    }
    if let SiteStep::Entry(name) = site.step
        && reads.iter().all(|read| read.path.start != Start::Key)
    {
        unsaid.push(("$key".to_owned(), name.into()));
    }
    for &(name, item) in site.paired {
        let is_in_key = reads.iter().any(|read| read.is_inserted && read.path.source.strip_prefix('$') == Some(name));
        let rest = match item {
            _ if is_in_key => None,
            Found::Value(item) => watcher.of_paired(site, item),
            Found::Text(_) | Found::Nothing => Some(item.to_value()),
        };
        unsaid.extend(rest.map(|rest| (format!("${name}"), rest)));
    }
    unsaid
}

fn server_id(site: &Site<'_>, mint: &Mint) -> String {
    match &mint.id {
        Some(template) => site.key(template, Context::Nearest, drop),
        None => site
            .upward()
            .find_map(|site| site.value?.field("id"))
            .map(|id| id.node().text().to_owned())
            .unwrap_or_default(),
    }
}
