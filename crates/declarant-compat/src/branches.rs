//! The further subschemas with meanings that apply to a value, such as `then`, matched across versions.

use std::collections::{HashMap, HashSet};

use declarant::Shape;
use declarant::internal::PartId;

use crate::at::{Address, At};
use crate::demands::Demand;
use crate::form::Form;
use crate::inclusion::Inclusion;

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
    let [old, mut new] = forms.each_ref().map(|form| {
        let demands = form.iter().flat_map(Form::demands);
        let with_parts = demands.filter_map(|demand| Some((demand, applied(demand)?)));
        with_parts.filter(|(_, part)| meaningful.has(*part)).collect::<Vec<_>>()
    });
    let mut branches = Vec::new();
    for (demand, part) in old {
        let unchanged = new.iter().position(|&(other, its_part)| {
            inclusion.applies_alike(demand, other) && inclusion.sameness.holds(part, its_part)
        });
        let twin = unchanged.or_else(|| new.iter().position(|(other, _)| applies_too(inclusion, demand, *other)));
        let parts = [Some(part), twin.map(|position| new.remove(position).1)];
        branches.push(Branch { is_below: demand.beside().is_none(), parts });
    }
    let added = |(demand, part): (Demand<'a>, At<'a>)| Branch {
        is_below: demand.beside().is_none(),
        parts: [None, Some(part)],
    };
    branches.extend(new.into_iter().map(added));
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
        _ => inclusion.applies_alike(old, new),
    }
}
