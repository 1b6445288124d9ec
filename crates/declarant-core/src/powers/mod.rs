//! What a manifest asks for, read from the meanings in its Shape.

mod collect;
mod cost;
mod declared;
mod details;
mod effects;
mod entry;
mod exclusions;
mod files;
mod fill;
mod first_match;
mod gate;
mod holding;
mod ignored;
mod index;
mod json;
mod keys;
mod left_out;
mod leftovers;
mod listing;
mod nesting;
mod origin;
mod own_scope;
mod patterns;
mod power;
mod regions;
mod restriction;
pub(crate) mod selective;
mod shown;
mod site;
mod watch;

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use serde_json::{Map, Value};

pub(crate) use collect::{collect, identity};
pub(crate) use cost::refuse_if_too_costly;
pub(crate) use declared::Declared;
pub(crate) use details::{ListLayout, long_numbers};
pub(crate) use effects::LoneEffect;
pub(crate) use entry::{Detail, DetailKind, Entry, Typing};
pub use files::{NamedPath, file_hash};
pub(crate) use files::{named_paths, warn_of_escapes};
pub use gate::{Gate, GateError};
pub use ignored::Ignored;
pub(crate) use ignored::ignored_nodes;
pub(crate) use index::Index;
pub(crate) use json::PowerPrinter;
pub(crate) use keys::{digest, hex_digest, keys, sort_keys, warn_of_shared_keys};
pub(crate) use leftovers::without_fixed_text;
pub use listing::RestrictionListing;
pub(crate) use origin::{Origin, Outcomes};
pub use own_scope::Scope;
pub use power::Power;
pub(crate) use power::{HoleValues, Holes};
pub(crate) use regions::outward;
pub use restriction::Restriction;
pub(crate) use restriction::{RestrictionList, RestrictionValues};

use crate::sort::Order;
use crate::text::visible;

/// The powers of one manifest, with its effects and the servers it mints.
#[derive(Clone)]
pub struct Powers {
    pub(crate) declared: Arc<Declared>,
    /// Dropped before `list`, so that the keys are freed in their own order. In the map's, it takes far longer.
    positions: HashMap<Arc<str>, usize>,
    /// Shared with each diff and lock that holds them.
    pub(crate) list: Vec<Arc<Power>>,
    /// The restrictions that count with no power beside them.
    pub(crate) standing: Vec<Arc<RestrictionList>>,
    /// Each pinned file's hash, by its path.
    pub(crate) files: Option<Arc<FileHashes>>,
    /// The lists whose order a format's code has said to mean nothing: a power's key, and a JSON Pointer.
    pub(crate) unordered: HashSet<(String, String)>,
    pub(crate) lone_effects: Vec<LoneEffect>,
    /// The caps that it leaves out, each as the power that it would be.
    pub(crate) missing_caps: Vec<Power>,
    /// The documents that they were read from.
    pub(crate) origins: Vec<Origin>,
    /// The names of the `x-check` rules that some value met, and that no code ran. Sorted.
    pub(crate) skipped_rules: Vec<String>,
    regions: regions::Regions,
    paths: Vec<NamedPath>,
    ignored: Vec<Ignored>,
    effects: Vec<Effect>,
    pub(crate) servers: Vec<Server>,
    identity: Option<String>,
    is_partial: bool,
}

pub(crate) type FileHashes = BTreeMap<String, String>;

/// Something that adding an entry does to the host.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// Its declared name.
    pub name: String,
    /// The JSON Pointer of the value that has it.
    pub pointer: String,
}

/// An entry whose id becomes an `mcp__<id>__` server.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Server {
    /// The id.
    pub id: String,
    /// The JSON Pointer of the first value that mints it.
    pub pointer: String,
    /// What the format's own code adds, such as who serves it.
    pub details: Map<String, Value>,
}

impl Server {
    /// For a format's code: a server as it [describes](crate::Format::with_server_details) one.
    pub fn new(id: impl Into<String>, pointer: impl Into<String>, details: Map<String, Value>) -> Self {
        Self { id: id.into(), pointer: pointer.into(), details }
    }
}

impl Powers {
    /// Each power once, in the order of the declarations.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Power> {
        self.list.iter().map(Arc::as_ref)
    }

    /// The power with this key.
    pub fn get(&self, key: &str) -> Option<&Power> {
        self.shared(key).map(Arc::as_ref)
    }

    /// The SHA-256, in hex, of the compact JSON array of the keys sorted by UTF-16 code unit.
    pub fn digest(&self) -> String {
        digest(self.iter().map(Power::key).collect())
    }

    /// Every value that has an effect.
    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }

    /// The distinct names of the effects, in the format's order.
    pub fn effect_names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.effects.iter().map(|effect| effect.name.as_str()).collect();
        let order = self.declared.shape.effect_order();
        names.order_by_key(|&name| (order.iter().position(|known| known == name), name));
        names.dedup();
        names
    }

    /// The servers that the manifest mints.
    pub fn servers(&self) -> &[Server] {
        &self.servers
    }

    /// The unknown keys and the skipped entries of the manifest. They grant nothing, but a newer host may read them.
    pub fn ignored(&self) -> &[Ignored] {
        &self.ignored
    }

    /// The `x-check` rules that apply to some value and were not run, since no code supplies them. Only
    /// [`Format::inspect`](crate::Format::inspect) leaves any, and such powers cannot be approved.
    pub fn skipped_rules(&self) -> &[String] {
        &self.skipped_rules
    }

    /// Lets the powers be approved although this rule was not run.
    pub fn excuse_rule(&mut self, name: &str) {
        self.skipped_rules.retain(|rule| rule != name);
    }

    /// The name that approvals are kept under, if the format declares one.
    pub fn identity(&self) -> Option<&str> {
        self.identity.as_deref()
    }

    /// Whether this is only part of what is asked for, such as one page of a list. Nothing is then
    /// reported as removed, and it cannot be approved.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// For a format's code: says that this is [partial](Self::is_partial).
    pub fn mark_partial(&mut self) {
        self.is_partial = true;
    }

    /// For a format's code: sets the name that approvals are kept under.
    pub fn set_identity(&mut self, identity: impl Into<String>) {
        self.identity = Some(identity.into());
    }

    /// For a format's code: adds a power from outside the document. If its key fits a declaration,
    /// it joins that family, with its scope, implications and restrictions.
    pub fn add(&mut self, mut power: Power) {
        self.declared.adopt(&mut power);
        self.regions.attach(&self.declared, &mut power);
        self.join_all([power]);
    }

    /// For a format's code: adds a detail from outside the document, such as a file's text, to the
    /// power with this key. Says whether there is one.
    pub fn add_detail(&mut self, key: &str, name: &str, value: impl Into<Value>) -> bool {
        let power = self.positions.get(key).map(|&position| Arc::make_mut(&mut self.list[position]));
        power.map(|power| power.add_detail(name, value.into())).is_some()
    }

    /// For a format's code: says that the list at a JSON Pointer, within the details of the power with
    /// this key, is unchanged if only its order is. It serves where the Shape cannot declare a set.
    pub fn ignore_order(&mut self, key: &str, pointer: &str) {
        self.unordered.insert((key.to_owned(), pointer.to_owned()));
    }

    /// Takes in the powers of another document, with `prefix` before each of its keys. Prefixed
    /// powers cover only one another.
    pub fn merge(&mut self, other: Self, prefix: &str) {
        let mut prefixer = Prefixer { prefix, known: HashMap::new() };
        self.join_all(other.list.into_iter().map(|power| prefixer.power(Arc::unwrap_or_clone(power))));
        self.standing.extend(other.standing.iter().map(|list| list.with_prefix(prefix)));
        if let Some(files) = other.files {
            let prefixed = files.iter().map(|(path, hash)| (format!("{prefix}{path}"), hash.clone()));
            Arc::make_mut(self.files.get_or_insert_default()).extend(prefixed);
        }
        self.unordered.extend(other.unordered.into_iter().map(|(key, pointer)| (format!("{prefix}{key}"), pointer)));
        self.lone_effects.extend(other.lone_effects);
        self.missing_caps.extend(other.missing_caps.into_iter().map(|cap| prefixer.power(cap)));
        let prefixed = |origin: Origin| Origin { prefix: format!("{prefix}{}", origin.prefix), ..origin };
        self.origins.extend(other.origins.into_iter().map(prefixed));
        self.skipped_rules.extend(other.skipped_rules);
        self.skipped_rules.order();
        self.skipped_rules.dedup();
        self.paths.extend(other.paths);
        self.ignored.extend(other.ignored);
        self.effects.extend(other.effects);
        self.servers.extend(other.servers);
        self.is_partial |= other.is_partial;
    }

    pub(crate) fn none(declared: Arc<Declared>) -> Self {
        Self {
            declared,
            list: Vec::new(),
            positions: HashMap::new(),
            standing: Vec::new(),
            files: None,
            unordered: HashSet::new(),
            lone_effects: Vec::new(),
            missing_caps: Vec::new(),
            origins: Vec::new(),
            skipped_rules: Vec::new(),
            regions: regions::Regions::default(),
            paths: Vec::new(),
            ignored: Vec::new(),
            effects: Vec::new(),
            servers: Vec::new(),
            identity: None,
            is_partial: false,
        }
    }

    pub(crate) fn shared(&self, key: &str) -> Option<&Arc<Power>> {
        self.positions.get(key).map(|&position| &self.list[position])
    }

    fn join_all(&mut self, powers: impl IntoIterator<Item = Power>) {
        let mut grown = Vec::new();
        for power in powers {
            match self.positions.get(&power.key) {
                Some(&position) => {
                    Arc::make_mut(&mut self.list[position]).absorb(power);
                    grown.push(position);
                }
                None => {
                    self.positions.insert(power.key.clone(), self.list.len());
                    self.list.push(Arc::new(power));
                }
            }
        }
        grown.order();
        grown.dedup();
        for position in grown {
            Arc::make_mut(&mut self.list[position]).settle();
        }
    }
}

/// Puts a prefix before every key that a power holds.
struct Prefixer<'a> {
    prefix: &'a str,
    /// Keys that many powers share stay shared.
    known: HashMap<Arc<str>, Arc<str>>,
}

impl Prefixer<'_> {
    fn power(&mut self, mut power: Power) -> Power {
        let prefix = self.prefix;
        if prefix.is_empty() {
            return power;
        }
        power.sentence = format!("{} {}", visible(prefix), power.sentence);
        power.family = self.shared(&power.family);
        power.key = self.shared(&power.key);
        for key in &mut power.implies {
            key.insert_str(0, prefix);
        }
        for entry in &mut power.entries {
            entry.behind = entry.behind.iter().map(|key| self.shared(key)).collect();
            if let Some(implies) = &mut entry.implies {
                *implies = implies.iter().map(|key| format!("{prefix}{key}")).collect();
            }
        }
        power
    }

    fn shared(&mut self, key: &Arc<str>) -> Arc<str> {
        let prefix = self.prefix;
        Arc::clone(self.known.entry(Arc::clone(key)).or_insert_with(|| format!("{prefix}{key}").into()))
    }
}

impl std::fmt::Debug for Powers {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_list().entries(&self.list).finish()
    }
}
