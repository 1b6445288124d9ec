//! Random schemas and values, over so few names and numbers that they often meet.

use fastrand::Rng;
use serde_json::{Map, Value, json};

const KEYS: [&str; 4] = ["a", "b", "ab", "kind"];
const TEXTS: [&str; 5] = ["", "a", "b", "ab", "é😀"];
const PATTERNS: [&str; 4] = ["^a", "b$", "^.$", "^(a|kind)$"];
const TYPES: [&str; 7] = ["object", "array", "string", "integer", "number", "boolean", "null"];
const DEFINITIONS: usize = 2;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Draft {
    Four,
    Six,
    Seven,
    Of2019,
    Of2020,
}

impl Draft {
    pub const ALL: [Self; 5] = [Self::Four, Self::Six, Self::Seven, Self::Of2019, Self::Of2020];

    fn address(self) -> &'static str {
        match self {
            Self::Four => "http://json-schema.org/draft-04/schema#",
            Self::Six => "http://json-schema.org/draft-06/schema#",
            Self::Seven => "http://json-schema.org/draft-07/schema#",
            Self::Of2019 => "https://json-schema.org/draft/2019-09/schema",
            Self::Of2020 => "https://json-schema.org/draft/2020-12/schema",
        }
    }
}

pub struct Random {
    pub rng: Rng,
    draft: Draft,
    /// How many powers were placed; `None` where none may be.
    powers: Option<usize>,
}

/// What a subschema may have, given where it stands.
#[derive(Clone, Copy)]
struct Room {
    depth: usize,
    /// A reference to an earlier definition, or from inside a value, cannot loop without end.
    definitions: usize,
}

impl Random {
    pub fn new(seed: u64, draft: Draft) -> Self {
        Self { rng: Rng::with_seed(seed), draft, powers: None }
    }

    pub fn with_powers(seed: u64) -> Self {
        Self { powers: Some(0), ..Self::new(seed, Draft::Of2020) }
    }

    pub fn schema(&mut self) -> Value {
        let definitions: Map<String, Value> = (0..DEFINITIONS)
            .map(|position| (format!("d{position}"), self.keywords(Room { depth: 1, definitions: position })))
            .collect();
        let mut root = self.keywords(Room { depth: 3, definitions: DEFINITIONS });
        root["$schema"] = self.draft.address().into();
        root["definitions"] = definitions.into();
        root
    }

    pub fn value(&mut self, depth: usize) -> Value {
        match self.rng.usize(..if depth == 0 { 5 } else { 12 }) {
            0 => self.pick(&[json!(null), json!(true), json!(false)]),
            1 | 2 => self.pick(&[json!(0), json!(1), json!(2), json!(1.5), json!(-3)]),
            3 | 4 => self.pick(&TEXTS).into(),
            5 | 6 => (0..self.rng.usize(..4)).map(|_| self.value(depth - 1)).collect(),
            _ => self.some(&KEYS, 0).into_iter().map(|key| (key, self.value(depth - 1))).collect(),
        }
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn some(&mut self, choices: &[&'static str], least: usize) -> Vec<&'static str> {
        let mut all = choices.to_vec();
        self.rng.shuffle(&mut all);
        all.truncate(self.rng.usize(least..=3));
        all
    }

    fn subschema(&mut self, room: Room) -> Value {
        if self.draft > Draft::Four && self.rng.usize(..10) == 0 { self.rng.bool().into() } else { self.keywords(room) }
    }

    fn without_powers(&mut self, room: Room) -> Value {
        let Some(placed) = self.powers.take() else { return self.subschema(room) };
        let schema = self.subschema(Room { definitions: 0, ..room });
        self.powers = Some(placed);
        schema
    }

    fn keywords(&mut self, room: Room) -> Value {
        let mut schema = json!({});
        for _ in 0..self.rng.usize(1..=room.depth + 1) {
            if room.depth == 0 || self.rng.usize(..3) == 0 {
                self.add_limit(&mut schema, room);
            } else if self.rng.bool() {
                self.add_structure(&mut schema, Room { depth: room.depth - 1, ..room });
            } else {
                self.add_logic(&mut schema, Room { depth: room.depth - 1, ..room });
            }
        }
        if let Some(placed) = self.powers.as_mut().filter(|_| self.rng.bool()) {
            *placed += 1;
            schema["x-power"] = json!({ "key": format!("p{placed}"), "sentence": "does something" });
        }
        schema
    }

    fn add_limit(&mut self, schema: &mut Value, room: Room) {
        let (keyword, value) = match self.rng.usize(..13) {
            0 | 1 => ("type", self.pick(&TYPES).into()),
            2 => ("type", self.some(&TYPES, 1).into()),
            3 => {
                let mut values = vec![self.value(1), self.value(0)];
                values.dedup();
                ("enum", values.into())
            }
            4 => ("const", self.value(1)),
            5 => {
                let sizes = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"];
                (self.pick(&sizes), self.rng.usize(..3).into())
            }
            6 if self.draft == Draft::Four => {
                schema["exclusiveMinimum"] = self.rng.bool().into();
                ("minimum", 1.into())
            }
            6 => (self.pick(&["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]), 1.into()),
            7 => ("multipleOf", self.pick(&[json!(2), json!(0.5)])),
            8 => ("pattern", self.pick(&PATTERNS).into()),
            9 => ("uniqueItems", self.rng.bool().into()),
            10 if room.definitions > 0 => {
                ("$ref", format!("#/definitions/d{}", self.rng.usize(..room.definitions)).into())
            }
            _ => ("required", self.some(&KEYS[..2], 1).into()),
        };
        schema[keyword] = value;
    }

    fn add_structure(&mut self, schema: &mut Value, room: Room) {
        let room = Room { definitions: if self.powers.is_some() { DEFINITIONS } else { room.definitions }, ..room };
        let (keyword, value) = match self.rng.usize(..13) {
            0..=2 => ("properties", self.named(&KEYS, room)),
            3 => ("patternProperties", self.named(&PATTERNS, room)),
            4 => ("additionalProperties", if self.rng.bool() { false.into() } else { self.subschema(room) }),
            5 | 6 => ("unevaluatedProperties", if self.rng.bool() { false.into() } else { self.without_powers(room) }),
            7 => ("propertyNames", self.without_powers(Room { depth: 0, ..room })),
            8 => ("items", self.subschema(room)),
            9 if self.draft == Draft::Of2020 => ("prefixItems", self.list(room)),
            9 => {
                schema["additionalItems"] = self.subschema(room);
                ("items", self.list(room))
            }
            10 => ("unevaluatedItems", if self.rng.bool() { false.into() } else { self.without_powers(room) }),
            11 => {
                schema[self.pick(&["minContains", "maxContains"])] = self.rng.usize(..3).into();
                ("contains", self.subschema(room))
            }
            _ => ("contains", self.subschema(room)),
        };
        schema[keyword] = value;
    }

    fn add_logic(&mut self, schema: &mut Value, room: Room) {
        let is_recent = self.draft >= Draft::Of2019;
        let (keyword, value) = match self.rng.usize(..10) {
            0..=3 => (self.pick(&["allOf", "anyOf", "oneOf"]), self.list(room)),
            4 => ("not", self.without_powers(room)),
            5 => {
                schema["if"] = self.without_powers(room);
                schema["then"] = self.subschema(room);
                ("else", self.subschema(room))
            }
            6 => (if is_recent { "dependentSchemas" } else { "dependencies" }, self.named(&KEYS, room)),
            7 => (if is_recent { "dependentRequired" } else { "dependencies" }, json!({ "a": self.some(&KEYS, 1) })),
            8 => (self.pick(&["anyOf", "oneOf"]), self.by_tag(room, |tag, member| json!({ "allOf": [tag, member] }))),
            _ => ("allOf", self.by_tag(room, |tag, member| json!({ "if": tag, "then": member }))),
        };
        schema[keyword] = value;
    }

    fn by_tag(&mut self, room: Room, join: fn(Value, Value) -> Value) -> Value {
        let tags = self.pick(&[[json!("a"), json!("b")], [json!(1), json!(2)], [json!("a"), json!("a")]]);
        let tagged = |tag| json!({ "properties": { "kind": { "enum": [tag] } }, "required": ["kind"] });
        tags.into_iter().map(|tag| join(tagged(tag), self.subschema(room))).collect()
    }

    fn list(&mut self, room: Room) -> Value {
        (0..self.rng.usize(1..=3)).map(|_| self.subschema(room)).collect()
    }

    fn named(&mut self, names: &[&'static str], room: Room) -> Value {
        self.some(names, 1).into_iter().map(|name| (name, self.subschema(room))).collect()
    }
}
