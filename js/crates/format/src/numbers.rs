//! Whole numbers that a JavaScript number cannot hold.

use declarant::Node;
use declarant::diagnostics::pointer_to;
use serde_json::Value;

const LARGEST_SAFE: f64 = 9_007_199_254_740_991.0;

/// The code of the issue that such a number is.
pub const CODE: &str = "inexact-number";
/// Its message.
pub const MESSAGE: &str = "JavaScript would round a whole number beyond ±9007199254740991; write it as a string";

/// The pointer of the first such number in a value that was read from `written`.
///
/// A number with an exponent, such as `1e300`, is meant to be approximate, and passes.
pub fn first_inexact(value: &Value, written: Option<Node<'_>>) -> Option<String> {
    let within = |step: &str, part: &Value| {
        // Looking up the node of every part would be slow.
        if !holds_large(part) {
            return None;
        }
        let pointer = pointer_to("", step);
        let rest = first_inexact(part, written.and_then(|node| node.at(&pointer)))?;
        Some(pointer + &rest)
    };
    match value {
        Value::Array(items) => {
            items.iter().enumerate().find_map(|(position, item)| within(&position.to_string(), item))
        }
        Value::Object(members) => members.iter().find_map(|(key, member)| within(key, member)),
        _ => (holds_large(value) && !written.is_some_and(has_exponent)).then(String::new),
    }
}

fn holds_large(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(holds_large),
        Value::Object(members) => members.values().any(holds_large),
        _ => value.as_f64().is_some_and(|number| number.abs() > LARGEST_SAFE),
    }
}

fn has_exponent(number: Node<'_>) -> bool {
    let digits = number.document().source().get(number.span()).unwrap_or_default();
    digits.contains(['e', 'E']) && digits.replace('_', "").parse::<f64>().is_ok()
}
