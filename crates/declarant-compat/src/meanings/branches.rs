//! The further subschemas with meanings that apply to a value, such as `then`, matched across versions.

use std::collections::{BTreeSet, HashMap, HashSet};

use declarant::Shape;
use declarant::internal::PartId;

use crate::inclusion::Inclusion;
use crate::model::at::{Address, At};
use crate::model::demands::{Counterparts, Demand};
use crate::model::form::Form;

/// The parts that have a power, a restriction, an effect or a server at or below them.
pub(crate) struct Meaningful(HashSet<Address>);

impl Meaningful {
    pub(crate) fn of(shapes: [&Shape; 2]) -> Self {
        let mut all = HashSet::new();
        for shape in shapes {
            let mut parents: HashMap<PartId, Vec<PartId>> = HashMap::new();
            for (id, part) in shape.parts() {
                part.children().into_iter().for_each(|child| parents.entry(child).or_default().push(id));
            }
            let speaking = shape.parts().filter(|(_, part)| part.meanings.says_something());
            let mut pending: Vec<PartId> = speaking.map(|(id, _)| id).collect();
            while let Some(id) = pending.pop() {
                all.insert(At { shape, id }.address());
                pending.extend(parents.remove(&id).unwrap_or_default());
            }
        }
        Self(all)
    }

    pub(crate) fn has(&self, at: At<'_>) -> bool {
        self.0.contains(&at.address())
    }

    pub(crate) fn has_form(&self, form: &Form<'_>) -> bool {
        self.has(form.at) || form.chain.iter().any(|part| part.meanings.says_something())
    }
}

/// A subschema as each version has it.
pub(crate) struct Branch<'a> {
    /// Whether it applies to some of the value's items or entries, and not to the value itself.
    pub(crate) is_below: bool,
    pub(crate) parts: [Option<At<'a>>; 2],
}

/// An old branch has a new one only if that applies to every value that the old one did.
pub(crate) fn between<'a>(
    inclusion: &mut Inclusion<'a>,
    meaningful: &Meaningful,
    forms: &[Option<Form<'a>>; 2],
) -> Vec<Branch<'a>> {
    let [(old, old_parts), (new, new_parts)]: [(Vec<Demand<'a>>, Vec<At<'a>>); 2] = forms.each_ref().map(|form| {
        let demands = form.iter().flat_map(Form::demands);
        let with_parts = demands.filter_map(|demand| Some((demand, applied(demand)?)));
        with_parts.filter(|(_, part)| meaningful.has(*part)).unzip()
    });
    let counterparts = Counterparts::among(&new);
    let mut unmatched: BTreeSet<usize> = (0..new.len()).collect();
    let mut branches = Vec::new();
    for (position, (demand, part)) in old.into_iter().zip(old_parts).enumerate() {
        let mut candidates = counterparts.of(demand, position);
        candidates.retain(|other| unmatched.contains(other));
        let unchanged = candidates.iter().find(|&&other| {
            inclusion.sameness.applies_alike(demand, new[other]) && inclusion.sameness.holds(part, new_parts[other])
        });
        let twin = unchanged.or_else(|| candidates.iter().find(|&&other| applies_too(inclusion, demand, new[other])));
        if let Some(twin) = twin {
            unmatched.remove(twin);
        }
        let parts = [Some(part), twin.map(|&twin| new_parts[twin])];
        branches.push(Branch { is_below: demand.beside().is_none(), parts });
    }
    for added in unmatched {
        branches.push(Branch { is_below: new[added].beside().is_none(), parts: [None, Some(new_parts[added])] });
    }
    branches
}

fn applied(demand: Demand<'_>) -> Option<At<'_>> {
    match demand {
        Demand::Contains { part, .. } | Demand::Unevaluated { part, .. } => Some(part),
        _ => demand.beside(),
    }
}

fn applies_too<'a>(inclusion: &mut Inclusion<'a>, old: Demand<'a>, new: Demand<'a>) -> bool {
    match (old, new) {
        (Demand::Branch { test, passes: true, .. }, Demand::Branch { test: new_test, passes: true, .. }) => {
            inclusion.holds_for_parts(test, new_test)
        }
        (Demand::Branch { test, passes: false, .. }, Demand::Branch { test: new_test, passes: false, .. }) => {
            inclusion.holds_for_parts(new_test, test)
        }
        (Demand::Contains { part, .. }, Demand::Contains { part: new_part, .. }) => {
            inclusion.holds_for_parts(part, new_part)
        }
        _ => inclusion.sameness.applies_alike(old, new),
    }
}
