//! An approval as today's declarations would have recorded it. A field that has become cosmetic, or is no longer a
//! detail, is taken out of what was stored, so that an unchanged manifest does not ask for that.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use super::{Approval, older};
use crate::powers::{Detail, DetailKind, Power, Powers, Restriction, RestrictionList};
use crate::shape::Shape;
use crate::shape::meanings::Meanings;
use crate::shape::model::{Kind, PartId, Rest};

/// The approved powers, and the restrictions that count with none beside them.
pub(super) fn as_declared_now(approval: &Approval, requested: &Powers) -> (Vec<Arc<Power>>, Vec<Arc<RestrictionList>>) {
    let mut editor =
        Editor { requested, places: HashMap::new(), lists: HashMap::new(), watched: HashMap::new(), models: None };
    let mut powers = Vec::with_capacity(approval.powers.len());
    for stored in &approval.powers {
        let mut power = editor.power(stored);
        if let Some(&version) = approval.older.get(stored.key()) {
            let model = editor.model_of(stored);
            older::complete(Arc::make_mut(&mut power), version, model, &requested.declared);
        }
        powers.push(power);
    }
    (powers, approval.standing.iter().map(|list| editor.restrictions(list)).collect())
}

struct Editor<'a> {
    requested: &'a Powers,
    /// By key template, the parts that declare it.
    places: HashMap<&'a str, Vec<PartId>>,
    /// What thousands of powers may share is edited once.
    lists: HashMap<*const RestrictionList, Arc<RestrictionList>>,
    watched: HashMap<(*const Detail, PartId), Option<Arc<Detail>>>,
    /// By key template, a requested power.
    models: Option<HashMap<&'a str, &'a Power>>,
}

impl<'a> Editor<'a> {
    fn power(&mut self, stored: &'a Arc<Power>) -> Arc<Power> {
        let is_as_requested = self.requested.get(stored.key()).is_some_and(|now| {
            let mut pairs = stored.entries.iter().zip(&now.entries);
            stored.entries.len() == now.entries.len() && pairs.all(|(old, new)| old.details == new.details)
        });
        let is_plain = |entry: &crate::powers::Entry| {
            entry.restrictions.is_empty() && (is_as_requested || entry.details.is_empty())
        };
        if stored.entries.iter().all(is_plain) {
            return Arc::clone(stored);
        }
        let mut power = Power::clone(stored);
        for entry in &mut power.entries {
            entry.restrictions = entry.restrictions.iter().map(|list| self.restrictions(list)).collect();
            if !is_as_requested {
                entry.details = entry.details.iter().filter_map(|detail| self.detail(stored, detail)).collect();
            }
        }
        Arc::new(power)
    }

    fn detail(&mut self, power: &'a Power, detail: &Arc<Detail>) -> Option<Arc<Detail>> {
        if detail.name.is_empty() {
            return self.own_value(power, &detail.value).map(|value| Arc::new(Detail::new("", value)));
        }
        let Some(model) = self.model_of(power) else { return Some(Arc::clone(detail)) };
        let today = model.entries.iter().take(MOST_MODELS).find_map(|entry| entry.detail(&detail.name));
        // The host has reworded the sentence without this value, or made it cosmetic.
        if today.is_none() && detail.kind == DetailKind::Shown && model.key == power.key {
            return None;
        }
        let Some(typing) = today.and_then(|today| today.typing) else { return Some(Arc::clone(detail)) };
        let trimmer =
            Trimmer { shape: &self.requested.declared.shape, keeps_unknown: power.pinned, keeps_powers: true };
        let trimmed = self.watched.entry((Arc::as_ptr(detail), typing.declared)).or_insert_with(|| {
            trimmer
                .trim(typing.declared, &detail.value, &|_| None)
                .map(|value| Arc::new(Detail::new(&detail.name, value)))
        });
        trimmed.clone()
    }

    fn own_value(&mut self, power: &'a Power, stored: &Value) -> Option<Value> {
        let shape = &*self.requested.declared.shape;
        let holes: Vec<(&str, bool)> =
            power.key_values.iter().map(|(hole, value)| (hole.as_str(), !value.is_null())).collect();
        let mut value = older::without_fixed_text(shape, stored.clone(), &holes)?;
        let ranks_a_choice = |meanings: &Meanings| {
            meanings
                .powers
                .iter()
                .find(|own| own.key.source() == power.declaration && own.is_ranked_by_choice)
                .map(|own| own.scopes[0].0.clone())
        };
        let places = self.places.entry(&power.declaration).or_insert_with(|| {
            parts_with(shape, |meanings| meanings.powers.iter().any(|own| own.key.source() == power.declaration))
        });
        // The key holds that switch.
        let switch = places.iter().find_map(|&part| ranks_a_choice(&shape[part].meanings));
        if let (Some(switch), Value::Object(fields)) = (switch, &mut value) {
            fields.retain(|name, field| *name != switch || !field.is_boolean());
        }
        let trimmer = Trimmer { shape, keeps_unknown: power.pinned, keeps_powers: false };
        trimmer.trim_at(places, value, &|tag| power.value(tag))
    }

    fn restrictions(&mut self, list: &Arc<RestrictionList>) -> Arc<RestrictionList> {
        let shape = &self.requested.declared.shape;
        let edited = self.lists.entry(Arc::as_ptr(list)).or_insert_with(|| {
            if list.iter().all(|one| one.details.is_none()) {
                return Arc::clone(list);
            }
            let declared: Vec<_> = shape
                .parts()
                .flat_map(|(id, part)| part.meanings.restrictions.iter().map(move |one| (id, one)))
                .collect();
            let trimmer = Trimmer { shape, keeps_unknown: true, keeps_powers: false };
            let edit = |one: &Restriction| {
                let fitting =
                    || declared.iter().filter_map(|(id, declaration)| Some((*id, declaration.key.capture(one.key())?)));
                let Some((stored, (_, captured))) = one.details.as_deref().zip(fitting().next()) else {
                    return one.clone();
                };
                let holes: Vec<_> =
                    captured.iter().map(|(hole, text)| (hole.path.source.as_str(), !text.is_empty())).collect();
                let places: Vec<PartId> = fitting().map(|(id, _)| id).collect();
                let details = older::restriction_without_fixed_text(shape, stored.clone(), &holes);
                Restriction {
                    details: details.and_then(|value| trimmer.trim_at(&places, value, &|_| None)).map(Arc::new),
                    ..one.clone()
                }
            };
            RestrictionList::new(list.iter().map(edit).collect())
        });
        Arc::clone(edited)
    }

    /// The requested power with the same key, or else one of the same declaration.
    fn model_of(&mut self, power: &Power) -> Option<&'a Power> {
        let requested = self.requested;
        requested.get(power.key()).or_else(|| {
            let models =
                self.models.get_or_insert_with(|| requested.iter().map(|one| (one.declaration(), one)).collect());
            models.get(power.declaration()).copied()
        })
    }
}

/// How many entries of a requested power are searched for a detail.
const MOST_MODELS: usize = 8;

fn parts_with(shape: &Shape, declares: impl Fn(&Meanings) -> bool) -> Vec<PartId> {
    shape.parts().filter(|(_, part)| declares(&part.meanings)).map(|(id, _)| id).collect()
}

type TagLookup<'a, 'v> = &'a dyn Fn(&str) -> Option<&'v Value>;

/// Takes out of a stored value the fields that are no details by today's Shape.
struct Trimmer<'a> {
    shape: &'a Shape,
    keeps_unknown: bool,
    keeps_powers: bool,
}

impl Trimmer<'_> {
    /// Where a declaration stands in several places, they must agree on what goes.
    fn trim_at(&self, places: &[PartId], value: Value, in_key: TagLookup<'_, '_>) -> Option<Value> {
        let mut trimmed = places.iter().map(|&part| self.trim(part, &value, in_key));
        match trimmed.next() {
            Some(first) if trimmed.all(|other| other == first) => first,
            _ => Some(value),
        }
    }

    /// `None` for an object that has nothing left.
    fn trim(&self, part: PartId, value: &Value, in_key: TagLookup<'_, '_>) -> Option<Value> {
        let found =
            self.shape.member_for(part, &|tag| value.get(tag).or_else(|| in_key(tag))).map(|found| &self.shape[found]);
        let emptied = || Value::Object(serde_json::Map::new());
        match (found.map(|found| (found, &found.kind)), value) {
            (Some((_, Kind::Object(object))), Value::Object(fields)) => {
                let kept = fields.iter().filter_map(|(name, field)| {
                    let trimmed = match (object.field(name).map(|field| field.part), object.free_part(name)) {
                        (Some(part), _) | (_, Some(part)) if self.is_no_detail(part) => return None,
                        (Some(part), _) if *field != emptied() => self.trim(part, field, &|_| None)?,
                        (None, Some(part)) => self.trim(part, field, &|_| None).unwrap_or_else(emptied),
                        // The host no longer has this field, and ignores it.
                        (None, None) if object.rest == Rest::Closed && !self.keeps_unknown => return None,
                        _ => field.clone(),
                    };
                    Some((name.clone(), trimmed))
                });
                let kept: serde_json::Map<_, _> = kept.collect();
                (!kept.is_empty() || (fields.is_empty() && object.is_map())).then(|| kept.into())
            }
            (Some((list, Kind::List(item))), Value::Array(items)) if list.prefix.is_empty() => {
                let kept = items.iter().filter(|_| !self.is_no_detail(*item));
                Some(kept.map(|one| self.trim(*item, one, &|_| None).unwrap_or_else(emptied)).collect())
            }
            _ => Some(value.clone()),
        }
    }

    fn is_no_detail(&self, part: PartId) -> bool {
        let mut parts = [part].into_iter().chain(self.shape[part].besides_null(self.shape));
        parts.any(|part| {
            let meanings = &self.shape[part].meanings;
            let is_own_power = meanings.powers.iter().any(|power| power.when.is_none() && power.only.is_none());
            meanings.cosmetic || (is_own_power && !self.keeps_powers)
        })
    }
}
