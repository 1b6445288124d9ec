//! The walk that turns a checked document's meanings into [`Powers`].

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::details::{Watcher, long_numbers};
use super::fill::Read;
use super::first_match::FirstMatch;
use super::regions::{self, Regions, Unplaced};
use super::site::{Found, Site, SiteStep};
use super::watch::{Watched, details_of};
use super::{Declared, Detail, Effect, Entry, NamedPath, Power, Powers, Restriction, RestrictionValues, Server};
use crate::check::Checked;
use crate::shape::meanings::{Context, Holding, Meanings, Mint, Order, PowerDeclaration, RestrictionDeclaration};
use crate::shape::model::Kind;
use crate::shape::template::Start;

pub(crate) fn collect(declared: Arc<Declared>, root: Checked<'_>, document_name: &str) -> Powers {
    let mut collector = Collector {
        declared: &declared,
        powers: Powers::none(Arc::clone(&declared)),
        requested: Vec::new(),
        restrictions: Vec::new(),
        watched: Watched::default(),
        minted: HashSet::new(),
        already_read: root.document_has_views().then(HashSet::new),
        first_match_depth: 0,
    };
    collector.visit(&Site::root(root, document_name));
    let Collector { mut powers, mut requested, restrictions, .. } = collector;
    powers.regions = Regions::place(&restrictions, &requested);
    powers.standing.extend(regions::standing(&restrictions));
    for power in &mut requested {
        powers.regions.attach(&declared, power);
    }
    powers.positions.reserve(requested.len());
    powers.join_all(requested);
    powers.identity = identity(root, document_name);
    powers
}

pub(crate) fn identity(root: Checked<'_>, document_name: &str) -> Option<String> {
    let root = Site::root(root, document_name);
    let template = root.parts().find_map(|part| part.meanings.identity.as_ref())?;
    Some(root.key(template, Context::Nearest, drop))
}

struct Collector<'a> {
    declared: &'a Declared,
    powers: Powers,
    requested: Vec<Power>,
    restrictions: Vec<Unplaced>,
    watched: Watched,
    minted: HashSet<String>,
    /// Views overlap, so in a document that has any, each declaration is read once for each pointer.
    already_read: Option<HashSet<(String, String, usize)>>,
    first_match_depth: usize,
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
        if !own.is_empty() {
            self.give_effects(own.clone(), first_effect);
        }
        own
    }

    /// A view in which a list is first-match says more of its entries than one in which it is not.
    fn is_repeat(&mut self, site: &Site<'_>, holding: Holding<'_>, declaration: &dyn Display) -> bool {
        let Some(already_read) = &mut self.already_read else { return false };
        site.holds(holding) && !already_read.insert((site.pointer(), declaration.to_string(), self.first_match_depth))
    }

    fn give_effects(&mut self, powers: Range<usize>, first_effect: usize) {
        let mut names: Vec<String> = Vec::new();
        for effect in &self.powers.effects[first_effect..] {
            if !names.contains(&effect.name) {
                names.push(effect.name.clone());
            }
        }
        for power in &mut self.requested[powers] {
            power.effects.clone_from(&names);
        }
    }

    fn read(&mut self, site: &Site<'_>, meanings: &Meanings) {
        for power in &meanings.powers {
            if self.is_repeat(site, power.holding(), &power.written) {
                continue;
            }
            site.each_held(power.holding(), &mut |site| {
                let is_on_one_value = site.value.is_some_and(|value| {
                    std::ptr::eq(&value.found().meanings, meanings)
                        && site.parts().any(|part| matches!(part.kind, Kind::Enum(_)))
                });
                let requested = self.request(site, power, is_on_one_value);
                self.requested.push(requested);
            });
        }
        for restriction in &meanings.restrictions {
            if self.is_repeat(site, restriction.holding(), &restriction.written) {
                continue;
            }
            site.each_held(restriction.holding(), &mut |site| {
                self.restrictions.push(Unplaced::new(site, restriction, restrict(site, restriction)));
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
        let context = declaration.context;
        let mut reads = Vec::new();
        let key = site.key(&declaration.key, context, |read| reads.push(read));
        let key_values = key_values(&reads);
        let mut sentence_values: Vec<(String, Value)> = Vec::new();
        let sentence = site.sentence(&declaration.sentence, context, |read| {
            if key_values.iter().chain(&sentence_values).all(|(name, _)| *name != read.path.source) {
                sentence_values.reserve_exact(1);
                sentence_values.push((read.path.source.clone(), read.found.to_value()));
            }
        });

        let watcher =
            Watcher { keeps_ignored: declaration.pinned, ..Watcher::beside_key(&reads, site, declaration.holding()) };
        let mut entry = Entry { pointer: site.pointer(), ..Entry::default() };
        // That the power is held already says `true`, or the one enum value it sits on.
        for own in details_of(site, "", &watcher).into_iter().filter(|own| !is_on_one_value && own.value != true) {
            entry.set_detail(own);
        }
        for (name, value) in unsaid_by_key(site, &reads, &watcher) {
            entry.set_detail(Detail::new(&name, value));
        }
        for path in &declaration.watch {
            self.watched.add_to(&mut entry, site, path, context, &watcher);
        }
        let (implies, implies_in_version_1) = self.implied_keys(site, declaration, &key);
        Power {
            subjects: declaration.subjects(reads.iter().rfind(|read| read.is_inserted).map(|read| &read.path.source)),
            implies,
            implies_in_version_1,
            sentence,
            key_values,
            sentence_values,
            entries: vec![entry],
            ..declaration.blank_power(&key)
        }
    }

    /// The implied keys, and how a version 1 lock spelt them if that differs.
    fn implied_keys(&self, site: &Site<'_>, declaration: &PowerDeclaration, key: &str) -> (Vec<String>, Vec<String>) {
        let (mut direct, mut as_written) = (Vec::new(), Vec::new());
        for implied in &declaration.implies {
            let pieces = &self.declared.fitted(implied).pieces;
            direct.extend(site.implied_keys(pieces, declaration.context, vec![String::new()]));
            as_written.push(site.key(implied, declaration.context, drop));
        }
        if as_written == direct {
            as_written = Vec::new();
        }
        let all = |direct| self.declared.with_further_implications(key, direct);
        (all(direct), all(as_written))
    }
}

/// A field that is both tested and inserted is known by its value.
fn key_values(reads: &[Read<'_, '_>]) -> Vec<(String, Value)> {
    // An exact capacity, since most keys have one hole and a push reserves four.
    let mut values: Vec<(String, Value)> = Vec::with_capacity(reads.len());
    for read in reads.iter().filter(|read| read.is_inserted).chain(reads) {
        if values.iter().all(|(name, _)| *name != read.path.source) {
            let value = if read.is_inserted { read.found.to_value() } else { read.found.is_present().into() };
            values.push((read.path.source.clone(), value));
        }
    }
    values
}

fn restrict(site: &Site<'_>, declaration: &RestrictionDeclaration) -> Restriction {
    let mut reads = Vec::new();
    let key = site.key(&declaration.key, declaration.context, |read| reads.push(read));
    let watcher = Watcher::beside_key(&reads, site, declaration.holding());
    let mut own = details_of(site, "", &watcher).into_iter().filter(|own| own.value != true);
    let (own, digits) = (own.next().map(|own| own.value), own.next().map(|digits| (digits.name, digits.value)));
    let mut unsaid = unsaid_by_key(site, &reads, &watcher);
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
        let by_hole = key_values(&reads).into_iter().map(|(_, value)| value).collect();
        Arc::new(RestrictionValues { form: Arc::clone(form), by_hole })
    });
    Restriction {
        key: key.into(),
        sentence: site.sentence(&declaration.sentence, declaration.context, drop).into(),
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
