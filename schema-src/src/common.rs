//! Values that several formats use.

use declarant::shape;

/// Text that is not empty.
#[shape]
#[rule(min_length = 1)]
pub struct Text(pub String);

/// The scope of a switch that allows more when it is on, and is off unless it is written.
pub fn off_is_narrower() -> serde_json::Value {
    serde_json::json!({ "name": "ordered", "values": [false, true], "absent": false })
}
