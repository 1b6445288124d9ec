//! Seeded documents for a published schema, made from its JSON alone, and small damage to them.

use std::collections::HashMap;

use declarant::{Format, Mode, Severity};
use fastrand::Rng;
use serde_json::{Map, Value, json};

/// Between them they fit every pattern of the built-in formats, and each misses most.
const WORDS: [&str; 22] = [
    "a",
    "notes",
    "x-1",
    "url",
    "kind",
    "a.b",
    "a/b",
    "a:b",
    "/v1",
    "TOKEN",
    "A_1",
    "fooBar",
    "9",
    "full",
    "g",
    "",
    "two words",
    "żó😀",
    "-a",
    "a\n",
    "..",
    "*",
];
/// Below this, a recursive schema gets only its required parts.
const DEEPEST: usize = 9;

pub struct Sampler {
    root: Value,
    words_by_pattern: HashMap<String, Vec<&'static str>>,
    random: Rng,
}

impl Sampler {
    pub fn new(schema: &str) -> Self {
        Self {
            root: serde_json::from_str(schema).unwrap(),
            words_by_pattern: HashMap::new(),
            random: Rng::with_seed(0),
        }
    }

    /// A document that is nearly always valid but for declared rules. It also seeds [`Self::mutate`].
    pub fn sample(&mut self, seed: u64) -> Value {
        self.random.seed(seed);
        let root = std::mem::take(&mut self.root);
        let document = self.value(&root, &root, 0);
        self.root = root;
        document
    }

    /// Changes one value, chosen evenly among all of them.
    pub fn mutate(&mut self, document: &mut Value) {
        let mut places = Vec::new();
        list_places(document, String::new(), &mut places);
        let place = document.pointer_mut(&self.random.choice(places).unwrap()).unwrap();
        let word = self.random.choice(WORDS).unwrap();
        match (self.random.u8(..4), place) {
            (0, Value::Object(fields)) => drop(fields.insert(word.to_owned(), word.into())),
            (1 | 2, Value::Object(fields)) if !fields.is_empty() => {
                let name = self.random.choice(fields.keys()).unwrap().clone();
                fields.remove(&name);
            }
            (0, Value::Array(items)) => items.clear(),
            (1, Value::Array(items)) => items.extend(items.first().cloned()),
            (2, Value::Array(items)) => *items = items.iter().cycle().take(13).cloned().collect(),
            (0, Value::String(text)) => text.push('a'),
            (1 | 2, Value::String(text)) => word.clone_into(text),
            (step @ 0..3, number @ Value::Number(_)) => {
                *number = (number.as_f64().unwrap() + [-1.0, 1.0, 0.5][usize::from(step)]).into();
            }
            (_, place) => {
                let others = [
                    json!(null),
                    json!(true),
                    json!(false),
                    json!(0),
                    json!(-1),
                    json!(1e300),
                    json!([]),
                    json!({}),
                    json!(word),
                    json!([*place]),
                ];
                *place = self.random.choice(others).unwrap();
            }
        }
    }

    fn value(&mut self, root: &Value, schema: &Value, depth: usize) -> Value {
        let layers = layers(root, schema);
        let get = |keyword: &str| layers.iter().find_map(|layer| layer.get(keyword));
        let pick = |random: &mut Rng, keyword| random.choice(get(keyword)?.as_array()?);
        if let Some(value) = pick(&mut self.random, "enum") {
            return value.clone();
        }
        let members = layers
            .iter()
            .filter_map(|layer| layer.get("then"))
            .filter(|then| then.as_object().is_some_and(|then| !then.keys().eq(["required"])));
        if let Some(member) =
            pick(&mut self.random, "anyOf").or_else(|| self.random.choice(members.collect::<Vec<_>>()))
        {
            return self.value(root, member, depth);
        }
        let limit = |keyword| get(keyword).and_then(Value::as_u64).map(|limit| limit as usize);
        match get("type").and_then(Value::as_str) {
            Some("object") => self.object(root, &layers, depth),
            Some("array") => {
                let count =
                    limit("minItems").unwrap_or(0).max(if depth < DEEPEST { self.random.usize(..3) } else { 0 });
                (0..count).map(|_| self.value(root, get("items").unwrap_or(&Value::Null), depth + 1)).collect()
            }
            Some("string") => match (get("pattern").and_then(Value::as_str), limit("maxLength")) {
                (Some(pattern), _) => self.word_that_fits(pattern).into(),
                // Two UTF-16 units each, so that a length counted in anything but code points shows.
                (None, Some(most)) if most <= 300 && self.random.bool() => "😀".repeat(most).into(),
                (None, _) => self.word_that_fits(".").into(),
            },
            Some("integer" | "number") => {
                let edges: Vec<&Value> = ["minimum", "maximum"].into_iter().filter_map(get).collect();
                self.random.choice(edges).cloned().unwrap_or(json!(0.5))
            }
            Some("boolean") => self.random.bool().into(),
            Some(_) => Value::Null,
            None => json!({ "any": [1, null, "thing"] }),
        }
    }

    fn object(&mut self, root: &Value, layers: &[&Value], depth: usize) -> Value {
        let get = |keyword: &str| layers.iter().find_map(|layer| layer.get(keyword));
        let names = |list: &Value| list.as_array().into_iter().flatten().cloned().collect::<Vec<_>>();
        // A field that another may require is always written, which keeps most samples valid.
        let mut required: Vec<Value> = Vec::new();
        for layer in layers {
            let dependent = layer["dependencies"].as_object().into_iter().flat_map(Map::values);
            required
                .extend([&layer["required"], &layer["then"]["required"]].into_iter().chain(dependent).flat_map(names));
        }
        let mut object = Map::new();
        for (name, field) in get("properties").and_then(Value::as_object).into_iter().flatten() {
            let percent = match depth {
                0 => 80,
                DEEPEST.. => 0,
                _ => 35,
            };
            if required.iter().any(|required| required == name) || self.random.u8(..100) < percent {
                object.insert(name.clone(), self.value(root, field, depth + 1));
            }
        }
        let others = get("additionalProperties").unwrap_or(&Value::Bool(true));
        if *others != false && depth < DEEPEST {
            let key = get("propertyNames").map_or("other".into(), |keys| self.value(root, keys, depth));
            object.insert(key.as_str().unwrap().to_owned(), self.value(root, others, depth + 1));
        }
        object.into()
    }

    fn word_that_fits(&mut self, pattern: &str) -> &'static str {
        let fitting = self.words_by_pattern.entry(pattern.to_owned()).or_insert_with(|| {
            let pattern = regress::Regex::with_flags(pattern, "u").unwrap();
            WORDS.into_iter().filter(|word| pattern.find(word).is_some()).collect()
        });
        self.random.choice(fitting.iter().copied()).unwrap_or_else(|| panic!("add a word that fits {pattern}"))
    }
}

/// Removes each value that a format refuses, until it refuses none or only the whole. Few samples meet every rule.
pub fn pruned<T>(mut document: Value, format: &Format<T>) -> Value {
    loop {
        let report = format.check(document.to_string(), Mode::Strict);
        let errors = report.diagnostics().iter().filter(|found| found.severity == Severity::Error);
        let mut places: Vec<(&str, &str)> = errors.filter_map(|found| found.pointer.rsplit_once('/')).collect();
        places.dedup();
        if places.is_empty() {
            return document;
        }
        // The last first, so that the earlier items of a list keep their positions.
        for (parent, step) in places.into_iter().rev() {
            match document.pointer_mut(parent) {
                Some(Value::Array(items)) => drop(items.remove(step.parse().unwrap())),
                Some(Value::Object(fields)) => drop(fields.remove(&step.replace("~1", "/").replace("~0", "~"))),
                _ => panic!("{parent} holds no {step}"),
            }
        }
    }
}

/// A schema object, and all that it brings in through `$ref` and `allOf`, less the restated rules.
fn layers<'a>(root: &'a Value, schema: &'a Value) -> Vec<&'a Value> {
    let target = schema["$ref"].as_str().and_then(|reference| root.pointer(reference.strip_prefix('#')?));
    let linked = target.into_iter().chain(schema["allOf"].as_array().into_iter().flatten());
    let linked = linked.filter(|linked| linked.get("x-restates").is_none());
    [schema].into_iter().chain(linked.flat_map(|linked| layers(root, linked))).collect()
}

fn list_places(value: &Value, pointer: String, places: &mut Vec<String>) {
    for (name, field) in value.as_object().into_iter().flatten() {
        list_places(field, declarant::diagnostics::pointer_to(&pointer, name), places);
    }
    for (position, item) in value.as_array().into_iter().flatten().enumerate() {
        list_places(item, format!("{pointer}/{position}"), places);
    }
    places.push(pointer);
}
