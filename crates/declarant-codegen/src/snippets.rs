//! `defaultSnippets`: the outline of a new entry, which an editor offers in a list or a map.

use declarant::Shape;
use declarant::internal::{Kind, Limit, Object, PartId, Size};
use serde_json::{Map, Value, json};

/// How many lists and objects deep an outline goes. A type may require itself.
const DEEPEST: usize = 4;

/// One snippet for an object, and one for each member of a tagged union. None if it needs no field.
pub(crate) fn of_entry(shape: &Shape, entry: PartId) -> Vec<Value> {
    let forms = match &shape[entry].kind {
        Kind::Tagged(tagged) => tagged.members.iter().map(|(tag, id)| (format!("New {tag} entry"), *id)).collect(),
        _ => vec![("New entry".to_owned(), entry)],
    };
    let snippet = |(label, form): (String, PartId)| {
        let Kind::Object(object) = &shape[form].kind else { return None };
        let body = Outline { shape, stops: 0 }.object(object, DEEPEST);
        (!body.is_empty()).then(|| json!({ "label": label, "body": body }))
    };
    forms.into_iter().filter_map(snippet).collect()
}

/// Writes the required fields, each with a tab stop. An editor drops the quotes of a string that begins with `^`.
struct Outline<'a> {
    shape: &'a Shape,
    stops: usize,
}

impl Outline<'_> {
    fn object(&mut self, object: &Object, depth: usize) -> Map<String, Value> {
        let required = object.fields.iter().filter(|field| field.required && is_plain(&field.name));
        required.map(|field| (field.name.clone(), self.value(field.part, depth))).collect()
    }

    fn value(&mut self, id: PartId, depth: usize) -> Value {
        let part = &self.shape[id];
        let needs_item = part.constraints.iter().any(|one| matches!(one.limit, Limit::AtLeast(Size::Items, 1..)));
        match &part.kind {
            Kind::Object(object) if depth > 0 => self.object(object, depth - 1).into(),
            Kind::List(items) if needs_item && depth > 0 => json!([self.value(*items, depth - 1)]),
            Kind::List(_) => json!([]),
            Kind::Object(_) | Kind::Tagged(_) => json!({}),
            Kind::Enum(values) => self.choice(values),
            Kind::String => format!("${}", self.next_stop()).into(),
            Kind::Bool => format!("^${{{}|true,false|}}", self.next_stop()).into(),
            _ => format!("^${}", self.next_stop()).into(),
        }
    }

    fn choice(&mut self, values: &[(Value, PartId)]) -> Value {
        let words: Option<Vec<&str>> =
            values.iter().map(|(value, _)| value.as_str().filter(|word| is_plain(word))).collect();
        match words.as_deref() {
            Some([only]) => (*only).into(),
            Some(words) => format!("${{{}|{}|}}", self.next_stop(), words.join(",")).into(),
            None => format!("^${}", self.next_stop()).into(),
        }
    }

    fn next_stop(&mut self) -> usize {
        self.stops += 1;
        self.stops
    }
}

/// Whether a text holds nothing that the syntax of snippets gives a meaning. Editors disagree on its escapes.
fn is_plain(text: &str) -> bool {
    !text.contains(['$', '{', '}', '\\', '|', ',', '^', '"'])
}
