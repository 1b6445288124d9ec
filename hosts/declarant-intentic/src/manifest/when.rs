//! `when` conditions. One pass reads a condition and evaluates it.

use std::cmp::Ordering;
use std::fmt;

use declarant::limits;
use declarant::text::quoted;
use serde_json::{Map, Value};

use crate::manifest::rules::is_blank;

const KEYWORDS: [&str; 4] = ["true", "false", "in", "not"];
const A_VALUE: &str = "a value (quoted text, a number, `true` or `false`)";

/// Each ordering operator with the results that satisfy it. The longer operators come first.
const ORDERINGS: [(&str, &[Ordering]); 4] = [
    (">=", &[Ordering::Greater, Ordering::Equal]),
    ("<=", &[Ordering::Less, Ordering::Equal]),
    (">", &[Ordering::Greater]),
    ("<", &[Ordering::Less]),
];

/// Whether a `when` condition holds over these values, as intentic's JavaScript decides it.
///
/// A bare key holds unless its value is absent, `null`, `false`, `""` or `0`. `==`, `!=` and `in` compare
/// JavaScript's string forms, so `true` equals `'true'`. The ordering operators hold only between two numbers.
pub fn when_holds(condition: &str, values: &Map<String, Value>) -> Result<bool, InvalidCondition> {
    Reader::new(condition, values, &mut |_| ()).condition().map_err(InvalidCondition)
}

/// The keys that a condition tests; none if it is not valid.
pub(crate) fn keys_in(condition: &str) -> Vec<&str> {
    let mut keys = Vec::new();
    let is_valid = Reader::new(condition, &Map::new(), &mut |key| keys.push(key)).condition().is_ok();
    if is_valid { keys } else { Vec::new() }
}

pub(crate) fn validate(condition: &str) -> Result<(), String> {
    when_holds(condition, &Map::new()).map(drop).map_err(|invalid| invalid.0)
}

/// Why a text is not a `when` condition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidCondition(String);

impl fmt::Display for InvalidCondition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for InvalidCondition {}

#[derive(Clone, Copy)]
enum Literal<'a> {
    /// Quoted text, or `true` or `false`, which compare as their names do.
    Text(&'a str),
    Number(f64),
}

/// It reads every operand, even once the answer is known, so that no mistake goes unseen.
struct Reader<'a, 'context> {
    /// The unread text, which never begins with a blank.
    rest: &'a str,
    values: &'context Map<String, Value>,
    on_key: &'context mut dyn FnMut(&'a str),
}

impl<'a, 'context> Reader<'a, 'context> {
    fn new(condition: &'a str, values: &'context Map<String, Value>, on_key: &'context mut dyn FnMut(&'a str)) -> Self {
        Self { rest: condition.trim_start_matches(is_blank), values, on_key }
    }

    fn condition(&mut self) -> Result<bool, String> {
        let holds = self.any(0)?;
        if self.rest.is_empty() { Ok(holds) } else { Err(self.expected("`&&` or `||`")) }
    }

    fn any(&mut self, depth: usize) -> Result<bool, String> {
        let mut holds = self.all(depth)?;
        while self.eat("||") {
            holds |= self.all(depth)?;
        }
        Ok(holds)
    }

    fn all(&mut self, depth: usize) -> Result<bool, String> {
        let mut holds = self.operand(depth)?;
        while self.eat("&&") {
            holds &= self.operand(depth)?;
        }
        Ok(holds)
    }

    fn operand(&mut self, depth: usize) -> Result<bool, String> {
        let mut is_negated = false;
        while self.eat("!") {
            is_negated = !is_negated;
        }
        let holds = if self.eat("(") { self.bracketed(depth + 1)? } else { self.test()? };
        Ok(holds != is_negated)
    }

    fn bracketed(&mut self, depth: usize) -> Result<bool, String> {
        if depth > limits::NESTING {
            return Err(format!("the condition is over the limit of {} nested brackets", limits::NESTING));
        }
        let holds = self.any(depth)?;
        if self.eat(")") { Ok(holds) } else { Err(self.expected("`&&`, `||` or `)`")) }
    }

    /// A key, alone or compared.
    fn test(&mut self) -> Result<bool, String> {
        let key = self.word();
        if key.is_empty() || KEYWORDS.contains(&key) {
            return Err(self.expected("a key"));
        }
        self.skip(key.len());
        (self.on_key)(key);
        let value = self.values.get(key);
        if self.eat("==") {
            return Ok(equals(value, self.literal()?));
        }
        if self.eat("!=") {
            return Ok(!equals(value, self.literal()?));
        }
        if let Some((_, satisfying)) = ORDERINGS.into_iter().find(|(operator, _)| self.eat(operator)) {
            let order = match (value.and_then(Value::as_f64), self.literal()?) {
                (Some(number), Literal::Number(bound)) => number.partial_cmp(&bound),
                _ => None,
            };
            return Ok(order.is_some_and(|order| satisfying.contains(&order)));
        }
        let is_negated = self.eat_word("not");
        if self.eat_word("in") {
            return Ok(self.list_holds(value)? != is_negated);
        }
        if is_negated { Err(self.expected("`in`")) } else { Ok(is_truthy(value)) }
    }

    fn list_holds(&mut self, value: Option<&Value>) -> Result<bool, String> {
        self.require("[")?;
        let mut is_listed = equals(value, self.literal()?);
        while self.eat(",") {
            is_listed |= equals(value, self.literal()?);
        }
        self.require("]")?;
        Ok(is_listed)
    }

    fn literal(&mut self) -> Result<Literal<'a>, String> {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let (rest, word) = (self.rest, self.word());
        let (literal, length) = match rest.chars().next() {
            Some(quote @ ('\'' | '"')) => {
                let (text, _) =
                    rest[1..].split_once(quote).ok_or_else(|| format!("the condition never closes its `{quote}`"))?;
                (Literal::Text(text), text.len() + 2)
            }
            Some('0'..='9') => {
                let whole = digits(rest);
                let fraction = rest[whole..].strip_prefix('.').map_or(0, digits);
                let length = if fraction > 0 { whole + 1 + fraction } else { whole };
                (Literal::Number(rest[..length].parse().map_err(|_| self.expected(A_VALUE))?), length)
            }
            _ if matches!(word, "true" | "false") => (Literal::Text(word), word.len()),
            _ => return Err(self.expected(A_VALUE)),
        };
        self.skip(length);
        Ok(literal)
    }

    fn word(&self) -> &'a str {
        if !self.rest.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
            return "";
        }
        &self.rest[..self.rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(byte)).count()]
    }

    fn eat_word(&mut self, word: &str) -> bool {
        self.word() == word && self.eat(word)
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_next = self.rest.starts_with(token);
        if is_next {
            self.skip(token.len());
        }
        is_next
    }

    fn require(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&quoted(token))) }
    }

    fn skip(&mut self, length: usize) {
        self.rest = self.rest[length..].trim_start_matches(is_blank);
    }

    fn expected(&self, wanted: &str) -> String {
        match self.rest {
            "" => format!("the condition ends where it needs {wanted}"),
            rest => format!("the condition needs {wanted} at {}", quoted(rest)),
        }
    }
}

/// `None` is an absent value.
fn is_truthy(value: Option<&Value>) -> bool {
    match value {
        None | Some(Value::Null) => false,
        Some(Value::Bool(is_on)) => *is_on,
        Some(Value::Number(number)) => number.as_f64() != Some(0.0),
        Some(Value::String(text)) => !text.is_empty(),
        Some(Value::Array(_) | Value::Object(_)) => true,
    }
}

/// Values of one type are equal just when their string forms are, so that is the only comparison needed.
fn equals(value: Option<&Value>, literal: Literal<'_>) -> bool {
    let value = value.map_or_else(|| "undefined".to_owned(), string_form);
    match literal {
        Literal::Text(text) => value == text,
        Literal::Number(number) => value == number_form(number),
    }
}

/// What JavaScript's `String` gives.
fn string_form(value: &Value) -> String {
    match value {
        Value::Null => "null".to_owned(),
        Value::Bool(is_on) => is_on.to_string(),
        Value::Number(number) => number_form(number.as_f64().unwrap_or(f64::NAN)),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            let forms = items.iter().map(|item| if item.is_null() { String::new() } else { string_form(item) });
            forms.collect::<Vec<_>>().join(",")
        }
        Value::Object(_) => "[object Object]".to_owned(),
    }
}

fn number_form(number: f64) -> String {
    match number.abs() {
        0.0 => "0".to_owned(),
        f64::INFINITY => "Infinity".to_owned(),
        ..1e-6 => format!("{number:e}"),
        1e21.. => format!("{number:e}").replace('e', "e+"),
        _ => number.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn accepts_the_grammar() {
        let conditions =
            ["a", " !!a.b-c ", "a=='x'&&!(b||c>=1.5)", "a not in[1, \"'\", true]", "inner && trueish", "((a))"];
        for condition in conditions {
            assert_eq!(validate(condition), Ok(()), "{condition}");
        }
    }

    #[test]
    fn refuses_what_is_outside_it() {
        let conditions = [
            "",
            "true",
            "a in []",
            "a == -1",
            "a == b",
            "a == 1.",
            "a not",
            "(a",
            "a)",
            "a b",
            "a == 'x",
            "a = 1",
            "a in [1,]",
            "!",
        ];
        for condition in conditions {
            assert!(validate(condition).is_err(), "{condition}");
        }
    }

    #[test]
    fn names_the_nesting_limit() {
        let nested = |depth: usize| format!("{}a{}", "(".repeat(depth), ")".repeat(depth));
        assert_eq!(validate(&nested(100)), Ok(()));
        assert!(validate(&nested(101)).is_err_and(|message| message.contains("limit of 100")));
    }

    fn holds(condition: &str, values: &Value) -> bool {
        when_holds(condition, values.as_object().unwrap()).unwrap()
    }

    #[test]
    fn a_bare_key_holds_unless_its_value_is_empty() {
        for value in [json!(null), json!(false), json!(""), json!(0), json!(-0.0)] {
            assert!(!holds("a", &json!({ "a": value })), "{value}");
        }
        for value in [json!(true), json!("off"), json!("0"), json!(-1), json!([]), json!({})] {
            assert!(holds("a", &json!({ "a": value })), "{value}");
        }
        assert!(!holds("a.b", &json!({ "a": { "b": true } })) && holds("a.b", &json!({ "a.b": true })));
    }

    #[test]
    fn equality_goes_by_string_forms() {
        let values = json!({ "on": true, "n": 7, "text": "7.0", "list": [1, null, "a"], "big": 1e21, "small": 1e-7 });
        let holding = [
            "on == 'true'",
            "n == '7'",
            "n == 7.0",
            "n == 007",
            "text != 7.0",
            "list == '1,,a'",
            "big == '1e+21'",
            "small == '1e-7'",
            "gone == 'undefined'",
            "gone != ''",
            "n in ['x', 7]",
            "n not in [true, 8]",
        ];
        for condition in holding {
            assert!(holds(condition, &values) && !holds(&format!("!({condition})"), &values), "{condition}");
        }
    }

    #[test]
    fn only_numbers_are_ordered() {
        let values = json!({ "n": 7, "text": "7" });
        for condition in ["n > 6.5", "n >= 7", "n <= 7", "n < 10"] {
            assert!(holds(condition, &values), "{condition}");
        }
        for condition in ["n > 7", "n < 7", "text >= 7", "text <= 7", "n >= '7'", "n > false", "gone < 1"] {
            assert!(!holds(condition, &values), "{condition}");
        }
    }

    #[test]
    fn operators_bind_as_in_rust() {
        for bits in 0..8 {
            let [a, b, c] = [1, 2, 4].map(|bit| bits & bit != 0);
            let values = json!({ "a": a, "b": b, "c": c });
            assert_eq!(holds("a || b && c", &values), a || (b && c));
            assert_eq!(holds("!a && b || !!c", &values), (!a && b) || c);
            assert_eq!(holds("!(a || b) && c", &values), !(a || b) && c);
        }
    }

    #[test]
    fn a_mistake_is_found_after_the_answer_is_known() {
        assert!(when_holds("a || b ==", json!({ "a": true }).as_object().unwrap()).is_err());
    }
}
