//! Patterns with a leading `!`. To many hosts they take something away from their list, and their order counts.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use serde_json::Value;

use super::keys::hex_digest;
use super::{Declared, Detail, DetailKind, Power};

impl Declared {
    /// If a power is an exclusion, the values of its key without the `!`.
    pub(crate) fn excluded_by(&self, power: &Power) -> Option<Vec<Value>> {
        let text = power.scope.as_deref()?;
        // Looking for the scopes costs more than looking for the mark.
        let has_mark = |value: &Value| value.as_str().is_some_and(|text| text.starts_with('!'));
        let may_be =
            |value: &Value| has_mark(value) || value.as_object().is_some_and(|fields| fields.values().any(has_mark));
        if !power.key_values.iter().any(|(_, value)| may_be(value)) {
            return None;
        }
        let scopes = self.built_in_scopes(text)?;
        let (hole, excluded) = power
            .subjects
            .iter()
            .zip(&scopes)
            .find_map(|(hole, scope)| Some((hole, scope.excluded_by(power.value(hole)?)?)))?;
        Some(
            power
                .key_values
                .iter()
                .map(|(name, value)| if name == hole { excluded.into() } else { value.clone() })
                .collect(),
        )
    }
}

/// Gives each power that follows an exclusion of its family a detail that says so. A pattern that is moved behind one,
/// or added there, may take back what it excluded.
pub(super) fn record_order(declared: &Declared, requested: &mut [Power]) {
    let mut ahead = HashMap::<Arc<str>, Arc<Detail>>::new();
    for power in requested {
        let earlier = ahead.get(&power.family).cloned();
        if declared.excluded_by(power).is_some() {
            let name = match earlier {
                None => power.key().to_owned(),
                Some(earlier) => {
                    let digest = hex_digest(earlier.value.to_string().as_bytes());
                    format!("{} and others, digest {digest}", power.key())
                }
            };
            let detail = Detail::new(&DetailKind::ExclusionsAhead.name_for(""), name.into());
            ahead.insert(Arc::clone(&power.family), Arc::new(detail));
        } else if let Some(earlier) = earlier {
            power.entries[0].set_detail(earlier);
        }
    }
}
