//! The walk that turns a checked document's meanings into [`Powers`].

use std::collections::HashSet;
use std::fmt::Display;
use std::sync::Arc;

use serde_json::Value;

use super::details::Watcher;
use super::fill::Read;
use super::first_match::FirstMatch;
use super::regions::{Restrictions, Unplaced};
use super::site::{Found, Site, Step};
use super::{Declared, Detail, Effect, Entry, Power, Powers, Restriction, Server};
use crate::check::Checked;
use crate::shape::meanings::{Context, Meanings, Mint, Order, PowerDeclaration, RestrictionDeclaration};
use crate::shape::model::Kind;
use crate::shape::template::{Path, Start, Template};

pub(crate) fn collect(declared: Arc<Declared>, root: Checked<'_>, document_name: &str) -> Powers {
    let already_read = root.document_has_views().then(HashSet::new);
    let root = Site::root(root, document_name);
    let mut collector = Collector {
        powers: Powers::none(declared),
        requested: Vec::new(),
        restrictions: Vec::new(),
        minted: HashSet::new(),
        already_read,
        first_match_depth: 0,
    };
    collector.visit(&root);
    let Collector { mut powers, requested, restrictions, .. } = collector;
    powers.restrictions = Restrictions::place(restrictions, &requested);
    powers.positions.reserve(requested.len());
    for power in requested {
        powers.insert(power);
    }
    let identity = root.parts().find_map(|part| part.meanings.identity.as_ref());
    powers.identity = identity.map(|template| root.key(template, Context::Nearest, drop));
    powers
}

struct Collector {
    powers: Powers,
    requested: Vec<Power>,
    restrictions: Vec<Unplaced>,
    minted: HashSet<String>,
    /// Views overlap, so in a document that has any, each declaration is read once for each pointer.
    already_read: Option<HashSet<(String, String, usize)>>,
    first_match_depth: usize,
}

impl Collector {
    /// Returns which of `requested` sit on this very site.
    fn visit(&mut self, site: &Site<'_>) -> std::ops::Range<usize> {
        let first = self.requested.len();
        let mut first_match = None;
        for part in site.parts() {
            self.read(site, &part.meanings);
            if let Order::FirstMatch { apart_by } = &part.meanings.order {
                first_match = Some(FirstMatch::new(apart_by.as_deref()));
            }
        }
        let own = first..self.requested.len();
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
            list.record(&self.powers.declared, &mut self.requested);
        }
        site.each_view(|view| {
            self.visit(view);
        });
        own
    }

    /// A view in which a list is first-match says more of its entries than one in which it is not.
    fn is_new(&mut self, site: &Site<'_>, declaration: &dyn Display) -> bool {
        let depth = self.first_match_depth;
        self.already_read.as_mut().is_none_or(|read| read.insert((site.pointer(), declaration.to_string(), depth)))
    }

    fn read(&mut self, site: &Site<'_>, meanings: &Meanings) {
        for power in meanings.powers.iter().filter(|power| site.holds(power.when.as_ref(), power.context)) {
            if !self.is_new(site, &power.written) {
                continue;
            }
            let is_on_one_value = site.value.is_some_and(|value| {
                std::ptr::eq(&value.found().meanings, meanings)
                    && site.parts().any(|part| matches!(part.kind, Kind::Enum(_)))
            });
            self.requested.push(request(&self.powers.declared, site, power, is_on_one_value));
        }
        for restriction in meanings
            .restrictions
            .iter()
            .filter(|restriction| site.holds(restriction.when.as_ref(), restriction.context))
        {
            if self.is_new(site, &restriction.written) {
                self.restrictions.push(Unplaced::new(site, restriction, restrict(site, restriction)));
            }
        }
        if !site.holds(None, Context::Nearest) {
            return;
        }
        for name in &meanings.effects {
            if self.is_new(site, name) {
                self.powers.effects.push(Effect { name: name.clone(), pointer: site.pointer() });
            }
        }
        if let Some(id) =
            meanings.mints_server.as_ref().map(|mint| server_id(site, mint)).filter(|id| self.minted.insert(id.clone()))
        {
            self.powers.servers.push(Server { id, pointer: site.pointer(), details: serde_json::Map::new() });
        }
    }
}

fn request(declared: &Declared, site: &Site<'_>, declaration: &PowerDeclaration, is_on_one_value: bool) -> Power {
    let context = declaration.context;
    let (key, reads, mut watcher) = read_key(site, &declaration.key, context);
    watcher.keeps_ignored = declaration.pinned;
    // Exact capacities, here and below: most of these lists hold one item, and a push reserves four.
    let mut key_values: Vec<(String, Value)> = Vec::with_capacity(reads.len());
    // A field both tested and inserted is known by its value.
    for read in reads.iter().filter(|read| read.is_inserted).chain(&reads) {
        if key_values.iter().all(|(name, _)| *name != read.path.source) {
            key_values.push((
                read.path.source.clone(),
                if read.is_inserted { read.found.to_value() } else { read.found.is_present().into() },
            ));
        }
    }
    let mut sentence_values: Vec<(String, Value)> = Vec::new();
    let sentence = site.sentence(&declaration.sentence, context, |read| {
        if key_values.iter().chain(&sentence_values).all(|(name, _)| *name != read.path.source) {
            sentence_values.reserve_exact(1);
            sentence_values.push((read.path.source.clone(), read.found.to_value()));
        }
    });

    let mut entry = Entry { pointer: site.pointer(), ..Entry::default() };
    // That the power is held already says `true`, or the one enum value it sits on.
    if let Some(own) = watcher.detail(site, "").filter(|own| !is_on_one_value && own.value != true) {
        entry.details = vec![own];
    }
    for (name, value) in unsaid_by_key(site, &reads) {
        entry.set_detail(Detail { name: name.to_owned(), value, ..Detail::default() });
    }
    for path in &declaration.watch {
        watch(site, path, context, &mut watcher, &mut entry);
    }
    let implied = declaration.implies.iter().map(|template| site.key(template, context, drop));
    Power {
        implies: declared.with_further_implications(&key, implied.collect()),
        subject: reads.iter().rfind(|read| read.is_inserted).map(|read| read.path.source.clone()),
        sentence,
        key_values,
        sentence_values,
        entries: vec![entry],
        ..declaration.blank_power(&key)
    }
}

fn watch(site: &Site<'_>, path: &Path, context: Context, watcher: &mut Watcher<'_>, entry: &mut Entry) {
    if let Found::Text(text) = site.find(path, context) {
        return entry.set_detail(Detail { name: path.source.clone(), value: text.into(), ..Detail::default() });
    }
    // That a window was approved does not say that this grant may apply to it.
    watcher.keeps_powers = !path.fields.is_empty();
    site.with_site(path, context, &mut |watched| {
        watcher.detail(watched, &path.source).into_iter().for_each(|detail| entry.set_detail(detail))
    });
}

fn restrict(site: &Site<'_>, declaration: &RestrictionDeclaration) -> Restriction {
    let (key, reads, watcher) = read_key(site, &declaration.key, declaration.context);
    let own = watcher.detail(site, "").map(|detail| detail.value).filter(|value| *value != true);
    let mut unsaid = unsaid_by_key(site, &reads).peekable();
    let details = match unsaid.peek() {
        Some(_) => Some(unsaid.chain(own.map(|own| ("", own))).collect()),
        None => own,
    };
    Restriction { key, sentence: site.sentence(&declaration.sentence, declaration.context, drop), details }
}

/// The values whose text in the key could stand for another, and a map entry's name if the key lacks it.
fn unsaid_by_key<'t>(site: &Site<'_>, reads: &[Read<'t, '_>]) -> impl Iterator<Item = (&'t str, Value)> {
    let entry_name = match site.step {
        Step::Entry(name) if reads.iter().all(|read| read.path.start != Start::Key) => Some(("$key", name.into())),
        _ => None,
    };
    let ambiguous = reads.iter().filter(|read| read.is_ambiguous());
    ambiguous.map(|read| (read.path.source.as_str(), read.found.to_value())).chain(entry_name)
}

fn read_key<'t, 'a>(
    site: &Site<'a>,
    template: &'t Template,
    context: Context,
) -> (String, Vec<Read<'t, 'a>>, Watcher<'a>) {
    let mut reads = Vec::new();
    let key = site.key(template, context, |read| reads.push(read));
    let in_key = reads.iter().filter_map(|read| match read.found {
        Found::Value(value) if read.is_inserted => Some(value),
        _ => None,
    });
    let watcher = Watcher { in_key: in_key.collect(), ..Watcher::default() };
    (key, reads, watcher)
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
