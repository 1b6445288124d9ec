//! `patternProperties`, as a rule for the keys and one type for the values.

use std::sync::Arc;

use declarant::internal::{Constraint, Kind, Limit, Object, PartId, Pattern, PatternField, Rest};

use super::Simplifier;

impl Simplifier<'_> {
    pub(super) fn patterns(&mut self, id: PartId) {
        let Kind::Object(object) = &mut self.shape[id].kind else { return };
        let patterns = std::mem::take(&mut object.patterns);
        if patterns.is_empty() {
            return;
        }
        let matches_all = patterns.iter().any(|field| matches!(field.pattern.source(), "" | ".*" | "^.*"));
        let others = object.rest.part().filter(|_| !matches_all);
        let is_closed = !matches_all && others.is_none();
        let of_keys = if is_closed && object.keys.is_none() { joined(object, &patterns) } else { None };
        let parts: Vec<PartId> = patterns.iter().map(|field| field.part).chain(others).collect();

        let values = self.union_of(&parts);
        let is_one_type = |values: PartId| parts.iter().all(|&part| self.spelling(part) == self.spelling(values));
        if !values.is_none_or(is_one_type) {
            let problem = "a value's type cannot depend on its key, so the type for any key passes under each";
            self.lose(id, &["patternProperties"], problem);
        } else if is_closed && of_keys.is_none() {
            self.lose(id, &["patternProperties"], "these patterns cannot be joined into one, so any key passes");
        }
        let keys = of_keys.map(|pattern| {
            self.shared_part(patterns[0].part, pattern.source().to_owned(), |part| {
                let limit = Limit::Pattern(Arc::new(pattern), None);
                (part.kind, part.constraints) = (Kind::String, vec![Constraint { limit, authoring_only: false }]);
            })
        });
        let Kind::Object(object) = &mut self.shape[id].kind else { return };
        object.keys = keys.or(object.keys);
        object.rest = values.map_or(Rest::Closed, Rest::Open);
    }
}

/// One pattern for the fields' names and all the other keys.
fn joined(object: &Object, patterns: &[PatternField]) -> Option<Pattern> {
    let sources = patterns.iter().map(|field| field.pattern.source());
    // Joining patterns renumbers their groups.
    let refers_back =
        |source: &str| source.split('\\').skip(1).any(|rest| rest.starts_with(|next| matches!(next, '1'..='9' | 'k')));
    if sources.clone().skip(1).any(refers_back) {
        return None;
    }
    let names = object.fields.iter().map(|field| format!("^{}$", escaped(&field.name)));
    Pattern::new(&sources.map(str::to_owned).chain(names).collect::<Vec<_>>().join("|")).ok()
}

fn escaped(text: &str) -> String {
    let escape = |character| r"\^$.*+?()[]{}|/".contains(character).then_some('\\');
    text.chars().flat_map(|character| escape(character).into_iter().chain([character])).collect()
}
