//! Pairs each old form with the new forms that its values are now read as.

use std::collections::{HashMap, HashSet};

use declarant::internal::Overlap;
use serde_json::Value;

use super::branches::Meaningful;
use crate::inclusion::Inclusion;
use crate::model::form::Form;
use crate::model::overlap::are_apart;

/// The old form and the new, where each version has one.
pub(crate) type FormPair<'a> = [Option<Form<'a>>; 2];

/// Each old form with the new ones that its values may be read as, and then the new ones left over.
pub(crate) fn pairs<'a>(
    inclusion: &mut Inclusion<'a>,
    meaningful: &Meaningful,
    [old, new]: &[Vec<Form<'a>>; 2],
) -> Vec<FormPair<'a>> {
    let (old, new) = (spelt_out(old, new), spelt_out(new, old));
    let is_unchanged = old.len() == new.len()
        && old.iter().zip(&new).all(|(one, other)| {
            (one.value, &one.tags) == (other.value, &other.tags)
                && inclusion.sameness.holds(one.declared, other.declared)
        });
    if is_unchanged {
        return old.into_iter().zip(new).map(|(old, new)| [Some(old), Some(new)]).collect();
    }
    let mut listed: HashMap<&Value, Vec<usize>> = HashMap::new();
    for (position, value) in new.iter().enumerate().filter_map(|(position, form)| Some((position, form.value?))) {
        listed.entry(value).or_default().push(position);
    }
    let unlisted: Vec<usize> = (0..new.len()).filter(|&position| new[position].value.is_none()).collect();
    let (mut pairs, mut paired) = (Vec::new(), HashSet::new());
    for (position, form) in old.iter().enumerate() {
        let mut candidates: Vec<usize> = match form.value {
            Some(value) => unlisted.iter().chain(listed.get(value).into_iter().flatten()).copied().collect(),
            None => (0..new.len()).collect(),
        };
        candidates.retain(|&other| form.is_comparable(&new[other]));
        if candidates.len() > 1 {
            candidates.retain(|&other| !are_apart(form, &new[other]));
        }
        candidates.sort_unstable();

        let mut readings = first_fitting(inclusion, form, &old[..position], &new, &candidates);
        // Under `anyOf` a member's meanings count even for the values that an earlier one takes.
        let counts_beside_others = form.chain.iter().any(|part| part.overlap == Overlap::AllCount);
        if counts_beside_others
            && meaningful.has_form(form)
            && !readings.iter().any(|&other| inclusion.holds(form, &new[other]))
        {
            let covering = candidates.iter().filter(|&&other| inclusion.holds(form, &new[other]));
            let nearest = covering.min_by_key(|&&other| (!meaningful.has_form(&new[other]), other.abs_diff(position)));
            readings = nearest.map_or(candidates.clone(), |&nearest| vec![nearest]);
        }
        if readings.is_empty() {
            pairs.push([Some(form.clone()), None]);
        }
        pairs.extend(readings.iter().map(|&other| [Some(form.clone()), Some(new[other].clone())]));
        paired.extend(readings);
    }
    let left_over = new.into_iter().enumerate().filter(|(position, _)| !paired.contains(position));
    pairs.extend(left_over.map(|(_, form)| [None, Some(form)]));
    pairs
}

fn spelt_out<'a>(forms: &[Form<'a>], others: &[Form<'a>]) -> Vec<Form<'a>> {
    if others.iter().all(Form::is_untyped) {
        return forms.to_vec();
    }
    forms.iter().cloned().flat_map(Form::by_type).collect()
}

/// The first member that fits takes a value, in the old version and in the new.
fn first_fitting<'a>(
    inclusion: &mut Inclusion<'a>,
    form: &Form<'a>,
    earlier: &[Form<'a>],
    new: &[Form<'a>],
    candidates: &[usize],
) -> Vec<usize> {
    if let [only] = *candidates
        && (earlier.is_empty() || !form.tags.is_empty() || (form.value.is_some() && new[only].value.is_some()))
    {
        return vec![only];
    }
    let mut readings = Vec::new();
    for &other in candidates {
        if !earlier.iter().any(|earlier| inclusion.holds(&new[other], earlier) || inclusion.holds(form, earlier)) {
            readings.push(other);
        }
        if inclusion.holds(form, &new[other]) {
            break;
        }
    }
    readings
}
