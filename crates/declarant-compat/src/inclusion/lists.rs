//! The items of two lists, position by position.

use declarant::internal::Size;

use super::gap::{Descent, Gap, Reason, Way};
use crate::model::form::{Form, Step};
use crate::model::samples::Sampler;

pub(crate) fn compare<'a>(ours: &Form<'a>, theirs: &Form<'a>) -> (Vec<Gap<'a>>, Vec<Descent<'a>>) {
    let fixed = ours.at.part().prefix.len().max(theirs.at.part().prefix.len());
    let mut descents = Vec::new();
    for position in (0..=fixed).take(ours.size(Size::Items).1) {
        let step = if position < fixed { Step::Position(position) } else { Step::Item };
        if theirs.below(step).is_none() {
            let form = ours.clone();
            let least = form.size(Size::Items).0.max(position + 1);
            let longer = move || Sampler::default().list(&form, Vec::new(), least).into_iter().collect();
            return (vec![Gap::new(Reason::Limit, format!("a list of more than {position} items"), longer)], descents);
        }
        let way = Way::Item { step, position };
        descents.push(Descent { way, ours: ours.forms_below(step), theirs: theirs.forms_below(step) });
    }
    (Vec::new(), descents)
}
