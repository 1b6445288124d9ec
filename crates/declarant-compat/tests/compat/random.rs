//! No change passes while `jsonschema` knows a value that it breaks.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::{compare, list, object, with};

const KEYS: [&str; 3] = ["a", "b", "c"];

#[test]
fn a_change_that_passes_breaks_no_value() {
    let mut rng = Rng::with_seed(1);
    let values: Vec<Value> = (0..300).map(|_| value(&mut rng, 2)).collect();
    let (mut passed, mut refused) = (0, 0);
    for seed in 0..1000 {
        let [old, new] =
            [usize::MAX, rng.usize(..12)].map(|turn| Choices { rng: Rng::with_seed(seed), until_turn: turn }.schema(2));
        if compare(&old, &new).is_breaking() {
            refused += 1;
            continue;
        }
        passed += usize::from(old != new);
        let [was, is] = [&old, &new].map(|schema| jsonschema::validator_for(schema).unwrap());
        let broken = values.iter().find(|value| was.is_valid(value) && !is.is_valid(value));
        assert_eq!(broken, None, "\n{old}\n{new}");
    }
    assert!(passed > 30 && refused > 30, "{passed} passed, {refused} refused");
}

/// Two of these with one seed make the same choices but for one, so their schemas are alike.
struct Choices {
    rng: Rng,
    until_turn: usize,
}

impl Choices {
    fn pick(&mut self, count: usize) -> usize {
        self.until_turn = self.until_turn.wrapping_sub(1);
        (self.rng.usize(..count) + usize::from(self.until_turn == usize::MAX)) % count
    }

    fn schema_or_false(&mut self, depth: usize) -> Value {
        if self.pick(3) == 0 { false.into() } else { self.schema(depth) }
    }

    fn schema(&mut self, depth: usize) -> Value {
        match self.pick(if depth == 0 { 6 } else { 18 }) {
            0 => json!({}),
            1 => json!({ "enum": ([json!(["a"]), json!(["a", "b"]), json!([1, true, null])][self.pick(3)]) }),
            2 => {
                json!({ "type": "string", "minLength": self.pick(2), "pattern": (["", "^a", "^[ab]*$"][self.pick(3)]) })
            }
            3 => {
                json!({ "type": (["integer", "number"][self.pick(2)]), "minimum": self.pick(3), "maximum": 1 + self.pick(3) })
            }
            4 => json!({ "type": (["boolean", "null"][self.pick(2)]) }),
            5 => match self.pick(4) {
                0 => json!({ "type": "integer", "multipleOf": 1 + self.pick(3) }),
                1 => json!({ "const": ([json!({}), json!({ "a": null }), json!([])][self.pick(3)]) }),
                2 => json!({ "required": [KEYS[self.pick(3)]] }),
                _ => json!({ "not": { "required": [KEYS[self.pick(3)]] } }),
            },
            7 | 8 => json!({ (["anyOf", "oneOf"][self.pick(2)]): [self.schema(depth - 1), self.schema(depth - 1)] }),
            9 => with(&self.schema(depth - 1), json!({ "not": self.schema(depth - 1) })),
            10 => {
                let (test, then, otherwise) = (self.schema(depth - 1), self.schema(depth - 1), self.schema(depth - 1));
                json!({ "if": test, "then": then, "else": otherwise })
            }
            11 => {
                let others = ["items", "unevaluatedItems", "contains"][self.pick(3)];
                json!({ "type": "array", "prefixItems": [self.schema(depth - 1)], others: self.schema_or_false(depth - 1) })
            }
            12 => {
                let bound = ["minContains", "maxContains"][self.pick(2)];
                json!({ "contains": self.schema(depth - 1), bound: self.pick(3) })
            }
            13 => {
                let (first, second) = (["^a", "^[ab]", "c$"][self.pick(3)], ["b", "."][self.pick(2)]);
                let by_pattern = json!({ first: self.schema(depth - 1), second: self.schema_or_false(depth - 1) });
                json!({ "patternProperties": by_pattern, "additionalProperties": self.schema_or_false(depth - 1) })
            }
            14 => {
                let brought = json!({ KEYS[self.pick(3)]: self.schema(depth - 1) });
                json!({ "dependentSchemas": brought, "unevaluatedProperties": self.schema_or_false(depth - 1) })
            }
            6 => {
                let limits = json!({ "maxItems": self.pick(3), "uniqueItems": self.pick(2) == 0 });
                with(&list(self.schema(depth - 1)), limits)
            }
            _ => {
                let (named, required, is_open) = (&KEYS[..1 + self.pick(2)], &KEYS[..self.pick(2)], self.pick(2) == 0);
                let fields = named.iter().map(|key| (*key, self.schema(depth - 1))).collect();
                with(&object(fields), json!({ "required": required, "additionalProperties": is_open }))
            }
        }
    }
}

fn value(rng: &mut Rng, depth: usize) -> Value {
    let scalars = json!([null, true, false, 0, 1, 1.5, 2, 3, 4, "", "a", "b", "ab", "ac", "c"]);
    match rng.usize(..if depth == 0 { 1 } else { 4 }) {
        0 => rng.choice(scalars.as_array().unwrap()).unwrap().clone(),
        1 => (0..rng.usize(..4)).map(|_| value(rng, depth - 1)).collect(),
        _ => {
            let present: Vec<&str> = KEYS.into_iter().filter(|_| rng.bool()).collect();
            present.into_iter().map(|key| (key, value(rng, depth - 1))).collect()
        }
    }
}
