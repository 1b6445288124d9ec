//! Answering a host's requests with the matcher that judges its updates.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use serde_json::Value;

use super::{Declared, Power, RestrictionList};
use crate::document::Document;
use crate::scope::SetIndex;
use crate::shape::meanings::{ANY_SUBJECT, FormHole, PowerDeclaration, RestrictionForm};
use crate::shape::scope::ScopeDeclaration;
use crate::text::{did_you_mean, quoted};

/// Says whether some powers of one family allow a request. [`Lock::gate`](crate::Lock::gate) makes one.
///
/// It counts what they imply, what the format always grants, and the family's restrictions. It reads no details.
pub struct Gate {
    grants: SetIndex,
    /// For each grant, the positions in `denials` of the lists that narrow it.
    narrowed_by: Vec<Vec<usize>>,
    denials: Vec<Denials>,
    /// The name of each hole, and whether its values are only ever text.
    holes: Vec<(String, bool)>,
    /// What patterns with a leading `!` take away.
    excluded: SetIndex,
}

/// Why a family can have no [`Gate`], or a request does not fit it. It never depends on a manifest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GateError(String);

impl Gate {
    /// `standing` has the restrictions that count with no power beside them, if they are known.
    pub(crate) fn new<'a>(
        declared: &Declared,
        family: &str,
        granted: impl Iterator<Item = &'a Power>,
        standing: Option<&[Arc<RestrictionList>]>,
    ) -> Result<Self, GateError> {
        let family = Family::find(declared, family)?;
        let on_unasked = family.restrictions_on_unasked(standing)?;
        let mut excluded = Vec::new();
        let mut is_text: Vec<bool> = family.scopes.iter().map(ScopeDeclaration::takes_text).collect();
        let (mut sets, mut narrowed_by, mut denials) = (Vec::new(), Vec::new(), Vec::new());
        let mut known_lists = HashMap::new();
        let mut grant = |power: &Power, lists: &[Arc<RestrictionList>]| {
            // A power approved under another scope was approved for something else.
            if *power.family != *family.name || power.scope != family.declarations[0].scope {
                return;
            }
            if let Some(values) = declared.excluded_by(power) {
                return excluded.push((excluded.len(), values));
            }
            for ((is_text, scope), (_, value)) in is_text.iter_mut().zip(&family.scopes).zip(&power.key_values) {
                *is_text &= !scope.compares_as_written() || scope.alternatives(value).iter().all(|one| one.is_string());
            }
            sets.push((sets.len(), power.key_values.iter().map(|(_, value)| value.clone()).collect()));
            let position = |list: &Arc<RestrictionList>| {
                *known_lists.entry(Arc::as_ptr(list)).or_insert_with(|| {
                    denials.push(family.denials(list));
                    denials.len() - 1
                })
            };
            narrowed_by.push(lists.iter().map(position).collect());
        };

        for power in declared.always_granted() {
            grant(power, std::slice::from_ref(&on_unasked));
        }
        for power in granted {
            // A power keeps the values of its first entry alone.
            let entries = if power.has_mixed_values() { &power.entries[..1] } else { &power.entries[..] };
            for entry in entries {
                grant(power, &entry.restrictions);
                for key in entry.implies.as_deref().unwrap_or(&power.implies) {
                    grant(&declared.bare_power(key), &entry.restrictions);
                }
            }
        }
        let names = family.declarations[0].key.hole_names().into_iter().map(str::to_owned);
        let holes = names.zip(is_text).collect();
        let excluded = SetIndex::new(family.scopes.clone(), excluded);
        Ok(Self { grants: SetIndex::new(family.scopes, sets), narrowed_by, denials, holes, excluded })
    }

    /// Whether a request is allowed. It has a value for each hole of the family's key, in order, and nothing in it is
    /// a wildcard. A request that a scope cannot read, such as a path with `..`, is allowed only by an equal value.
    pub fn allows(&self, request: impl IntoIterator<Item = impl Into<Value>>) -> bool {
        let request: Vec<Value> = request.into_iter().map(Into::into).collect();
        let mut verdicts = HashMap::new();
        let mut denies = |&list: &usize| *verdicts.entry(list).or_insert_with(|| self.denials[list].deny(&request));
        self.grants.allowing(&request).into_iter().any(|grant| !self.narrowed_by[grant].iter().any(&mut denies))
            && (self.excluded.is_empty() || !self.excluded.may_hold(&request))
    }

    /// The same for a request whose values are all written as text, as on a command line. One for a hole that holds
    /// numbers, switches or lists is read as JSON.
    pub fn allows_texts(&self, request: &[impl AsRef<str>]) -> Result<bool, GateError> {
        if request.len() != self.holes.len() {
            let names: Vec<String> = self.holes.iter().map(|(name, _)| quoted(name)).collect();
            let wanted = if names.is_empty() {
                "no value".to_owned()
            } else {
                format!("a value for each of {}", names.join(", "))
            };
            return Err(GateError(format!("a request of this family has {wanted}")));
        }
        let value = |(text, (_, is_text)): (&str, &(String, bool))| {
            Document::from_json(text)
                .ok()
                .filter(|_| !is_text)
                .map_or_else(|| text.into(), |json| json.root().to_value())
        };
        Ok(self.allows(request.iter().map(AsRef::as_ref).zip(&self.holes).map(value)))
    }
}

/// What one list of restrictions denies.
enum Denials {
    /// It has a restriction whose values are not known, as one that code supplied.
    Everything,
    /// For each form, the position in a request of each of its holes, and the values in them.
    Matching(Vec<(Vec<usize>, SetIndex)>),
}

impl Denials {
    fn deny(&self, request: &[Value]) -> bool {
        let Self::Matching(forms) = self else { return true };
        forms.iter().any(|(positions, denied)| {
            let part: Vec<Value> = positions.iter().map(|&position| request[position].clone()).collect();
            denied.may_hold(&part)
        })
    }
}

/// A family whose keys all take the same requests.
struct Family<'a> {
    declared: &'a Declared,
    name: &'a str,
    /// Never empty.
    declarations: Vec<&'a PowerDeclaration>,
    /// One for each hole.
    scopes: Vec<ScopeDeclaration>,
}

impl<'a> Family<'a> {
    fn find(declared: &'a Declared, name: &'a str) -> Result<Self, GateError> {
        let refusal = |why: &str| GateError(format!("the family {} can have no gate: {why}", quoted(name)));
        let declarations: Vec<_> = declared.declarations().filter(|power| *power.family == *name).collect();
        let Some(first) = declarations.first() else {
            let families: BTreeSet<&str> = declared.declarations().map(|power| &*power.family).collect();
            let hint = did_you_mean(name, families.iter().copied());
            let listed = families.into_iter().map(quoted).collect::<Vec<_>>().join(", ");
            return Err(GateError(format!("{} is none of the families {listed}{hint}", quoted(name))));
        };
        if first.scope.as_deref().is_some_and(|text| declared.built_in_scopes(text).is_none()) {
            return Err(refusal("its scope is not built in"));
        }
        let scopes = scope_of_each_hole(first);
        for power in &declarations {
            let [key, first_key] = [power, first].map(|power| quoted(power.key.source()));
            if power.key.has_choices() {
                return Err(refusal(&format!("the key {key} chooses between texts, and a request has only values")));
            }
            if scope_of_each_hole(power) != scopes {
                return Err(refusal(&format!("the keys {first_key} and {key} differ in their holes or scopes")));
            }
        }
        let family = Self { declared, name, declarations, scopes };
        let restrictions = declared.shape.parts().flat_map(|(_, part)| &part.meanings.restrictions);
        for restriction in restrictions.filter(|restriction| *restriction.family == *name) {
            if restriction.form.as_ref().and_then(|form| family.holes_of(form)).is_none() {
                let key = quoted(restriction.key.source());
                let advice = "give it `meets`, as in `{ \"the power's hole\": \"its own\" }`";
                return Err(refusal(&format!(
                    "each hole of the restriction {key} must meet one of the power's; {advice}"
                )));
            }
        }
        Ok(family)
    }

    /// The restrictions on what every manifest is granted.
    fn restrictions_on_unasked(
        &self,
        standing: Option<&[Arc<RestrictionList>]>,
    ) -> Result<Arc<RestrictionList>, GateError> {
        let mut restrictions = self.declared.shape.parts().flat_map(|(_, part)| &part.meanings.restrictions);
        let has_unasked = self.declarations.iter().any(|power| !power.always.is_empty());
        if standing.is_none() && has_unasked && restrictions.any(|restriction| *restriction.family == *self.name) {
            return Err(GateError(format!(
                "a manifest can restrict what the family {} always grants, which no power tells; use `Lock::gate`",
                quoted(self.name)
            )));
        }
        let all = standing.unwrap_or_default().iter().flat_map(|list| list.iter());
        let own = all.filter(|one| one.values.as_ref().is_some_and(|values| *values.form.family == *self.name));
        Ok(RestrictionList::new(own.cloned().collect()))
    }

    fn denials(&self, list: &RestrictionList) -> Denials {
        let mut by_form = HashMap::<&RestrictionForm, Vec<(usize, Vec<Value>)>>::new();
        for (id, restriction) in list.iter().enumerate() {
            let Some(values) = &restriction.values else { return Denials::Everything };
            if *values.form.family == *self.name {
                by_form.entry(&values.form).or_default().push((id, values.by_hole.clone()));
            }
        }
        let indexed = by_form.into_iter().map(|(form, sets)| {
            let (positions, scopes) = self.holes_of(form)?.into_iter().unzip();
            Some((positions, SetIndex::new(scopes, sets)))
        });
        indexed.collect::<Option<_>>().map_or(Denials::Everything, Denials::Matching)
    }

    /// For each hole of a restriction, its position in a request and its scope. `None` if a request does not fill one.
    fn holes_of(&self, form: &RestrictionForm) -> Option<Vec<(usize, ScopeDeclaration)>> {
        let read = |hole: &FormHole| {
            let scope = match &hole.scope {
                Some(text) => self.declared.built_in_scope(text)?,
                None => ScopeDeclaration::exact(),
            };
            Some((self.declarations.iter().find_map(|power| position_met(hole, power))?, scope))
        };
        form.holes.iter().map(read).collect()
    }
}

fn scope_of_each_hole(power: &PowerDeclaration) -> Vec<ScopeDeclaration> {
    let scope_of = |name: &str| power.scopes.iter().find(|(hole, _)| hole == name).map(|(_, scope)| scope.clone());
    power.key.hole_names().into_iter().map(|name| scope_of(name).unwrap_or_else(ScopeDeclaration::exact)).collect()
}

/// The position, among a power's holes, of the one that a restriction's hole meets.
fn position_met(hole: &FormHole, power: &PowerDeclaration) -> Option<usize> {
    let names = power.key.hole_names();
    hole.meets.iter().find_map(|met| {
        let met = match &power.scopes[..] {
            [(subject, _)] if met == ANY_SUBJECT && power.scope == hole.scope => subject,
            _ => met,
        };
        names.iter().position(|name| name == met)
    })
}

impl fmt::Debug for Gate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Gate").finish_non_exhaustive()
    }
}

impl fmt::Display for GateError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for GateError {}
