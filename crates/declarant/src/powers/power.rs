//! One power, with every entry that asks for it.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::Value;

use super::ListLayout;
use crate::document::Tree;
use crate::text::visible;

/// How many entries that share a key are each given their sentence.
const SENTENCES_SHOWN: usize = 4;

/// Something that the owner approves.
#[derive(Clone, Debug)]
pub struct Power {
    pub(crate) key: Arc<str>,
    pub(crate) sentence: String,
    /// How many more entries that share the key had something else to say.
    pub(crate) other_sentences: usize,
    pub(crate) declaration: String,
    pub(crate) family: Arc<str>,
    pub(crate) scope: Option<Arc<str>>,
    /// What the key was made from, by hole.
    pub(crate) key_values: Vec<(String, Value)>,
    /// The hole that a scope compares: the last one inserted.
    pub(crate) subject: Option<String>,
    pub(crate) sentence_values: Vec<(String, Value)>,
    pub(crate) pinned: bool,
    pub(crate) optional: bool,
    pub(crate) first_match: bool,
    pub(crate) implies: Vec<String>,
    /// Never empty.
    pub(crate) entries: Vec<Entry>,
}

/// One place that asks for a power.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    pub(crate) pointer: String,
    /// Sorted by name. The one named `""` is the power's own node.
    pub(crate) details: Vec<Detail>,
    /// In a first-match list, the earlier entries that overlap this one.
    pub(crate) behind: Vec<String>,
    pub(crate) restrictions: Arc<[Restriction]>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Detail {
    pub(crate) name: String,
    pub(crate) value: Value,
    /// Where it is in the document. Like `lists`, it only helps to point at a change.
    pub(crate) pointer: Option<String>,
    pub(crate) lists: Vec<ListLayout>,
}

impl PartialEq for Detail {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.value == other.value
    }
}

impl Eq for Detail {}

impl std::hash::Hash for Detail {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (&self.name, &self.value).hash(state);
    }
}

/// Something that narrows a power, such as an entry of a deny list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Restriction {
    pub(crate) key: String,
    pub(crate) sentence: String,
    pub(crate) details: Option<Value>,
}

impl Restriction {
    /// What identifies it. It may hold any text: print it through [`visible`].
    pub fn key(&self) -> &str {
        &self.key
    }

    /// What the owner reads, with no control or bidirectional characters.
    pub fn sentence(&self) -> &str {
        &self.sentence
    }
}

impl Power {
    /// For a format's code: a power to [add](crate::Powers::add).
    pub fn new(key: impl Into<String>, sentence: &str) -> Self {
        let key = key.into();
        Self {
            family: key.as_str().into(),
            key: key.as_str().into(),
            declaration: key,
            sentence: visible(sentence).into_owned(),
            other_sentences: 0,
            scope: None,
            key_values: Vec::new(),
            subject: None,
            sentence_values: Vec::new(),
            pinned: false,
            optional: false,
            first_match: false,
            implies: Vec::new(),
            entries: vec![Entry::default()],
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
        let restriction = Restriction { key: key.to_owned(), sentence: visible(sentence).into_owned(), details: None };
        for entry in &mut self.entries {
            entry.restrictions = entry.restrictions.iter().chain([&restriction]).cloned().collect();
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

    /// Whether a change to its details asks again.
    pub fn is_pinned(&self) -> bool {
        self.pinned
    }

    /// Whether it is granted only by name.
    pub fn is_optional(&self) -> bool {
        self.optional
    }

    /// The keys that come with it.
    pub fn implies(&self) -> &[String] {
        &self.implies
    }

    /// The restrictions that hold for every entry that asks for it.
    pub fn restrictions(&self) -> impl Iterator<Item = &Restriction> {
        let keys = |entry: &Entry| entry.restrictions.iter().map(|one| one.key.clone()).collect::<HashSet<_>>();
        let (first, mut everywhere) = (&self.entries[0].restrictions, keys(&self.entries[0]));
        for other in self.entries.iter().filter(|entry| !Arc::ptr_eq(&entry.restrictions, first)).map(keys) {
            everywhere.retain(|key| other.contains(key));
        }
        first.iter().filter(move |restriction| everywhere.remove(&restriction.key))
    }

    /// The rest of the key, which must be equal for a built-in scope to compare two powers.
    pub(crate) fn qualifier(&self) -> Vec<(&str, &Value)> {
        let others = self.key_values.iter().filter(|(name, _)| Some(name) != self.subject.as_ref());
        let mut others: Vec<(&str, &Value)> = others.map(|(name, value)| (name.as_str(), value)).collect();
        others.sort_by_key(|(name, _)| *name);
        others
    }

    pub(super) fn add_detail(&mut self, name: &str, value: Value) {
        // Canonical, as it will be when read back from a lock.
        let canonical = Tree::value(value.clone(), 0..0).into_document("");
        let value = canonical.map_or_else(|_| value.to_string().into(), |document| document.root().to_value());
        for entry in &mut self.entries {
            entry.set_detail(Detail { name: name.to_owned(), value: value.clone(), ..Detail::default() });
        }
    }

    /// Takes in another power with the same key.
    pub(super) fn absorb(&mut self, twin: Self) {
        if self.other_sentences < SENTENCES_SHOWN && self.sentence.split("; and ").all(|said| said != twin.sentence) {
            self.other_sentences += 1;
            let is_shown = self.other_sentences < SENTENCES_SHOWN;
            self.sentence += "; and ";
            self.sentence += if is_shown { &twin.sentence } else { "has more entries under this key" };
        }
        self.pinned |= twin.pinned;
        self.optional &= twin.optional;
        self.first_match |= twin.first_match;
        if twin.implies != self.implies {
            self.implies.extend(twin.implies);
        }
        for entry in twin.entries {
            let first = &self.entries[0];
            let says_nothing_new = entry.is_bare()
                && first.is_bare()
                && (Arc::ptr_eq(&entry.restrictions, &first.restrictions) || entry.restrictions == first.restrictions);
            if !says_nothing_new {
                self.entries.push(entry);
            }
        }
    }
}

impl Entry {
    pub(crate) fn set_detail(&mut self, detail: Detail) {
        match self.details.binary_search_by(|known| known.name.cmp(&detail.name)) {
            Ok(position) => self.details[position] = detail,
            Err(position) => self.details.insert(position, detail),
        }
    }

    /// The details of the power's own node, and those from beside it.
    pub(crate) fn split_details(&self) -> (Option<&Detail>, &[Detail]) {
        match self.details.split_first() {
            Some((own, beside)) if own.name.is_empty() => (Some(own), beside),
            _ => (None, &self.details),
        }
    }

    pub(crate) fn is_bare(&self) -> bool {
        self.details.is_empty() && self.behind.is_empty()
    }
}
