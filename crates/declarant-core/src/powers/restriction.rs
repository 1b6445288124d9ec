//! Restrictions, and the lists in which powers share them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde_json::Value;

use crate::shape::meanings::RestrictionForm;
use crate::sort::Order;
use crate::text::visible;

/// Something that narrows a power, such as an entry of a deny list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Restriction {
    pub(crate) key: Arc<str>,
    pub(crate) sentence: Arc<str>,
    pub(crate) details: Option<Arc<Value>>,
    /// `None` if it is compared by key and details alone.
    pub(crate) values: Option<Arc<RestrictionValues>>,
}

/// What a restriction's key was made from, for one that has a scope or meets only some powers.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct RestrictionValues {
    pub(crate) form: Arc<RestrictionForm>,
    /// One for each hole of the form.
    pub(crate) by_hole: Vec<Value>,
}

impl Restriction {
    pub(crate) fn new(key: &str, sentence: &str) -> Self {
        Self { key: key.into(), sentence: visible(sentence).into(), details: None, values: None }
    }

    /// What identifies it. It may hold any text: print it through [`visible`].
    pub fn key(&self) -> &str {
        &self.key
    }

    /// What the owner reads, with no control or bidirectional characters.
    pub fn sentence(&self) -> &str {
        &self.sentence
    }

    /// What two versions must agree on to have the same restriction.
    pub(crate) fn identity(&self) -> (&str, Option<&Value>) {
        (&self.key, self.details.as_deref())
    }

    /// Whether it narrows only the powers that agree with it on some holes.
    pub(crate) fn is_selective(&self) -> bool {
        self.values.as_ref().is_some_and(|values| values.form.holes.iter().any(|hole| !hole.meets.is_empty()))
    }
}

/// The restrictions of one region, held once for all the powers in it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct RestrictionList {
    /// The sum of its restrictions' hashes, so that equal restrictions give equal sums however they are divided into lists.
    pub(crate) checksum: u64,
    pub(crate) has_selective: bool,
    /// By key and then by details, without repeats.
    sorted: Vec<Restriction>,
}

impl RestrictionList {
    pub(crate) fn new(mut restrictions: Vec<Restriction>) -> Arc<Self> {
        restrictions.order_by_cached_key(|one| (Arc::clone(&one.key), one.details.as_deref().map(Value::to_string)));
        restrictions
            .dedup_by(|later, earlier| later.identity() == earlier.identity() && later.values == earlier.values);
        let hash = |restriction: &Restriction| {
            let mut hasher = DefaultHasher::new();
            restriction.identity().hash(&mut hasher);
            hasher.finish()
        };
        Arc::new(Self {
            checksum: restrictions.iter().map(hash).fold(0, u64::wrapping_add),
            has_selective: restrictions.iter().any(Restriction::is_selective),
            sorted: restrictions,
        })
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Restriction> {
        self.sorted.iter()
    }

    pub(crate) fn len(&self) -> usize {
        self.sorted.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.sorted.is_empty()
    }

    pub(super) fn with_key(&self, key: &str) -> &[Restriction] {
        let rest = &self.sorted[self.sorted.partition_point(|one| *one.key < *key)..];
        &rest[..rest.partition_point(|one| *one.key == *key)]
    }

    /// A prefixed restriction is compared by its key, so that another document's cannot stand in for it.
    pub(super) fn with_prefix(self: &Arc<Self>, prefix: &str) -> Arc<Self> {
        if prefix.is_empty() {
            return Arc::clone(self);
        }
        let prefixed =
            |one: &Restriction| Restriction { key: format!("{prefix}{}", one.key).into(), values: None, ..one.clone() };
        Self::new(self.iter().map(prefixed).collect())
    }
}
