//! One power, with every entry that asks for it.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use serde_json::{Map, Value};
use smallvec::{SmallVec, smallvec};
use smol_str::SmolStr;

use super::{Detail, Entry, Restriction, RestrictionList};
use crate::document::Tree;
use crate::shape::meanings::Level;
use crate::sort::Order;
use crate::text::visible;

/// How many entries that share a key are each given their sentence.
const SENTENCES_SHOWN: usize = 4;

/// Most keys have one hole with a short name, which then takes no allocation.
pub(crate) type Holes = SmallVec<[SmolStr; 1]>;
pub(crate) type HoleValues = SmallVec<[(SmolStr, Value); 1]>;

/// Something that the owner approves.
#[derive(Clone, Debug)]
pub struct Power {
    pub(crate) key: Arc<str>,
    pub(crate) sentence: String,
    /// How many more entries that share the key had something else to say.
    pub(crate) other_sentences: usize,
    pub(crate) declaration: SmolStr,
    pub(crate) family: Arc<str>,
    pub(crate) scope: Option<Arc<str>>,
    /// What the key was made from, by hole.
    pub(crate) key_values: HoleValues,
    /// Another declaration may give the same key. Each of its holes, with the name that it has in `key_values`.
    pub(crate) other_holes: Vec<(String, String)>,
    /// The holes that its scopes compare. With one scope or none, the last one inserted.
    pub(crate) subjects: Holes,
    pub(crate) sentence_values: Vec<(SmolStr, Value)>,
    pub(crate) pinned: bool,
    /// Whether its declaration pins it, and not only an operator.
    pub(crate) is_pinned_by_format: bool,
    pub(crate) optional: bool,
    pub(crate) asks: bool,
    pub(crate) level: Level,
    pub(crate) first_match: bool,
    /// Whether it is one of several pairings of its value.
    pub(crate) is_paired: bool,
    /// Whether it has no condition, so that a list item or a map entry holds it even while it is `false`.
    pub(crate) is_held_by_presence: bool,
    /// Sorted, without repeats.
    pub(crate) implies: Vec<String>,
    pub(crate) effects: Vec<String>,
    /// Never empty.
    pub(crate) entries: SmallVec<[Entry; 1]>,
}

impl Power {
    /// For a format's code: a power to [add](crate::Powers::add).
    pub fn new(key: impl Into<String>, sentence: &str) -> Self {
        let key = key.into();
        let shared: Arc<str> = key.as_str().into();
        Self {
            sentence: visible(sentence).into_owned(),
            ..Self::without_sentence(Arc::clone(&shared), &key, shared, Entry::default())
        }
    }

    pub(super) fn without_sentence(key: Arc<str>, declaration: &str, family: Arc<str>, entry: Entry) -> Self {
        Self {
            key,
            declaration: declaration.into(),
            family,
            sentence: String::new(),
            other_sentences: 0,
            scope: None,
            key_values: HoleValues::new(),
            other_holes: Vec::new(),
            subjects: Holes::new(),
            sentence_values: Vec::new(),
            pinned: false,
            is_pinned_by_format: false,
            optional: false,
            asks: true,
            level: Level::Normal,
            first_match: false,
            is_paired: false,
            is_held_by_presence: false,
            implies: Vec::new(),
            effects: Vec::new(),
            entries: smallvec![entry],
        }
    }

    /// Makes any change to its details ask again.
    #[must_use]
    pub fn pinned(self) -> Self {
        Self { pinned: true, ..self }
    }

    /// Makes it one that is granted only by name, and never holds an update back.
    #[must_use]
    pub fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    /// Says how grave it is, in place of what its declaration says.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Says which value of the document asks for it. The restrictions around that value apply.
    #[must_use]
    pub fn at(mut self, pointer: &str) -> Self {
        self.entries.iter_mut().for_each(|entry| pointer.clone_into(&mut entry.pointer));
        self
    }

    /// Adds a named detail, whose change is reported.
    #[must_use]
    pub fn with_detail(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.add_detail(name, value.into());
        self
    }

    /// Adds a restriction, whose loss asks again.
    #[must_use]
    pub fn with_restriction(mut self, key: &str, sentence: &str) -> Self {
        let list = RestrictionList::new(vec![Restriction::new(key, sentence)]);
        for entry in &mut self.entries {
            entry.restrictions.push(Arc::clone(&list));
        }
        self
    }

    /// What identifies it. It may hold any text: print it through [`visible`].
    pub fn key(&self) -> &str {
        &self.key
    }

    /// What the owner reads, with no control or bidirectional characters. It is never compared.
    pub fn sentence(&self) -> &str {
        &self.sentence
    }

    /// The JSON Pointer of the first value that asks for it; empty for a power read from a lock.
    pub fn pointer(&self) -> &str {
        self.entries.first().map_or("", |entry| &entry.pointer)
    }

    /// The key template of its declaration, by which a host can word or translate it.
    pub fn declaration(&self) -> &str {
        &self.declaration
    }

    /// The value in a hole of its key or sentence, such as `id` or `$value`, as the author wrote it.
    pub fn value(&self, hole: &str) -> Option<&Value> {
        self.values().find(|(name, _)| *name == hole).map(|(_, value)| value)
    }

    /// Each hole of its key and sentence, with its value as the author wrote it.
    pub fn values(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.key_values.iter().chain(&self.sentence_values).map(|(name, value)| (name.as_str(), value))
    }

    /// Whether a change to its details asks again under every policy.
    pub fn is_pinned(&self) -> bool {
        self.pinned
    }

    /// Whether it is granted only by name.
    pub fn is_optional(&self) -> bool {
        self.optional
    }

    /// Whether gaining it asks the owner. If not, it is only listed.
    pub fn asks(&self) -> bool {
        self.asks
    }

    /// How grave it is. A lock does not keep that.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The keys that come with it, directly or in turn.
    pub fn implies(&self) -> &[String] {
        &self.implies
    }

    /// The names of the effects on and under its value.
    pub fn effects(&self) -> &[String] {
        &self.effects
    }

    /// The details of each entry that asks for it. Those of its own node are named `""`.
    pub fn details(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.entries.iter().flat_map(Entry::listed_details).map(|detail| (detail.name.as_str(), &detail.value))
    }

    /// Its details as one object, a list of objects if several entries have some, or `null`.
    pub(crate) fn details_json_with<'a>(&'a self, value_of: &mut dyn FnMut(&'a Detail) -> Value) -> Value {
        let with_details = self.entries.iter().filter(|entry| entry.listed_details().next().is_some());
        let mut objects: Vec<Map<String, Value>> = with_details.map(|entry| entry.details_object(value_of)).collect();
        if objects.len() > 1 { objects.into() } else { objects.pop().map_or(Value::Null, Value::Object) }
    }

    /// The restrictions that hold for every entry that asks for it.
    pub fn restrictions(&self) -> impl Iterator<Item = &Restriction> {
        self.restrictions_among(&self.entries[0].restrictions).into_iter()
    }

    /// Those of them that are in some lists of its first entry.
    pub(super) fn restrictions_among<'a>(
        &self,
        lists: impl IntoIterator<Item = &'a Arc<RestrictionList>>,
    ) -> Vec<&'a Restriction> {
        // Entries share their lists, so a list that all of them have is read once.
        let mut uses = HashMap::<_, usize>::new();
        for list in self.entries.iter().flat_map(|entry| &entry.restrictions) {
            *uses.entry(Arc::as_ptr(list)).or_default() += 1;
        }
        let mut everywhere: Vec<&Restriction> = Vec::new();
        for list in lists {
            let is_common = uses[&Arc::as_ptr(list)] >= self.entries.len();
            let is_in_all = |one: &&Restriction| self.entries.iter().all(|entry| entry.has_restriction(&one.key));
            everywhere.extend(list.iter().filter(|one| is_common || is_in_all(one)));
        }
        everywhere.order_by_key(|restriction| restriction.key());
        everywhere.dedup_by_key(|restriction| restriction.key());
        everywhere
    }

    /// The values that its scopes compare.
    pub(crate) fn subject_values(&self) -> Vec<Value> {
        self.subjects.iter().map(|hole| self.value(hole).cloned().unwrap_or_default()).collect()
    }

    /// The values of an entry that its key spells like others, such as `["a b"]` and `["a", "b"]`.
    pub(crate) fn unsaid_by_key<'a>(&'a self, entry: &'a Entry) -> Vec<(&'a str, &'a Value)> {
        let by_hole = entry.details.iter().filter_map(|detail| Some((self.hole_named(&detail.name)?, &detail.value)));
        let mut unsaid: Vec<(&str, &Value)> = by_hole.collect();
        unsaid.order_by_key(|(hole, _)| *hole);
        unsaid
    }

    /// The hole of its key that some declaration calls by this name.
    fn hole_named(&self, name: &str) -> Option<&str> {
        let own = self.key_values.iter().map(|(hole, _)| (&**hole, &**hole));
        let others = self.other_holes.iter().map(|(other, hole)| (&**other, &**hole));
        own.chain(others).find(|(known, _)| *known == name).map(|(_, hole)| hole)
    }

    /// Whether its entries gave one key from different values. No scope can then speak for all of them.
    pub(crate) fn has_mixed_values(&self) -> bool {
        self.entries.windows(2).any(|pair| self.unsaid_by_key(&pair[0]) != self.unsaid_by_key(&pair[1]))
    }

    /// The details of an entry, without the values that its scopes compare.
    pub(crate) fn details_beside_scope<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = &'a Detail> {
        entry.details.iter().map(Arc::as_ref).filter(|detail| !self.is_subject(detail))
    }

    /// Whether a detail only spells out a value that its scopes compare.
    pub(crate) fn is_subject(&self, detail: &Detail) -> bool {
        self.scope.is_some() && self.subjects.iter().any(|hole| *hole == detail.name)
    }

    /// The same power with the keys that the parse ignored among its details, as under a pin.
    pub(crate) fn with_unknown_keys(self: &Arc<Self>) -> Arc<Self> {
        let mut power = Arc::clone(self);
        if self.entries.iter().any(|entry| entry.with_unknown_keys.is_some()) {
            for entry in &mut Arc::make_mut(&mut power).entries {
                if let Some(detail) = entry.with_unknown_keys.take() {
                    entry.set_detail(detail);
                }
            }
        }
        power
    }

    pub(super) fn add_detail(&mut self, name: &str, value: Value) {
        // Canonical, as it will be when read back from a lock.
        let canonical = Tree::value(value.clone(), 0..0).into_document("");
        let value = canonical.map_or_else(|_| value.to_string().into(), |document| document.root().to_value());
        let detail = Arc::new(Detail::new(name, value));
        for entry in &mut self.entries {
            entry.set_detail(Arc::clone(&detail));
        }
    }

    /// Takes in another power with the same key. Call [`settle`](Self::settle) after the last one.
    pub(super) fn absorb(&mut self, mut twin: Self) {
        if self.other_sentences < SENTENCES_SHOWN && self.sentence.split("; and ").all(|said| said != twin.sentence) {
            self.other_sentences += 1;
            let is_shown = self.other_sentences < SENTENCES_SHOWN;
            self.sentence += "; and ";
            self.sentence += if is_shown { &twin.sentence } else { "has more entries under this key" };
        }
        self.learn_holes_of(&twin);
        self.pinned |= twin.pinned;
        self.optional &= twin.optional;
        self.asks |= twin.asks;
        self.level = self.level.max(twin.level);
        self.first_match |= twin.first_match;
        self.is_held_by_presence |= twin.is_held_by_presence;
        self.effects.append(&mut twin.effects);
        if twin.implies != self.implies || self.entries[0].implies.is_some() {
            self.give_entries_their_implies();
            twin.give_entries_their_implies();
            self.implies.append(&mut twin.implies);
        }
        for entry in twin.entries {
            if !entry.repeats(&self.entries[0]) {
                self.entries.push(entry);
            }
        }
    }

    /// Drops the repeats that [`absorb`](Self::absorb) left.
    pub(super) fn settle(&mut self) {
        self.implies.order();
        self.implies.dedup();
        let mut seen = HashSet::new();
        self.effects.retain(|effect| seen.insert(effect.clone()));
    }

    /// Only the holes that have details need it, which are few.
    fn learn_holes_of(&mut self, twin: &Self) {
        for (name, _) in twin.details() {
            let Some(theirs) = twin.hole_named(name).filter(|_| self.hole_named(name).is_none()) else { continue };
            let position = twin.key_values.iter().position(|(hole, _)| hole == theirs);
            let own = position.and_then(|position| self.key_values.get(position)).map_or(name, |(hole, _)| hole);
            self.other_holes.push((name.to_owned(), own.to_owned()));
        }
    }

    fn give_entries_their_implies(&mut self) {
        if self.entries[0].implies.is_none() {
            let implies: Arc<[String]> = self.implies.as_slice().into();
            for entry in &mut self.entries {
                entry.implies = Some(Arc::clone(&implies));
            }
        }
    }
}
