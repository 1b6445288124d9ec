//! The `configurable:` block.

use declarant::shape;

/// A parameter of a step.
#[shape(sealed)]
#[meaning(power(
    key = "param:{$document}:{key}={default!json}",
    sentence = "sets {key} to {default!json} unless told otherwise (in {$document})",
    level = "low"
))]
pub struct Parameter {
    /// The parameter's name, in snake_case. No two entries share one.
    pub key: String,
    /// The value that a project starts with: text, a number, true, false or null.
    pub default: serde_json::Value,
    /// What the parameter decides, on one line.
    #[meaning(cosmetic)]
    pub description: String,
}
