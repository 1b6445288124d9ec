//! Types imported from a JSON Schema. After a change here, run `cargo xtask schema`.

// Not carried over:
// - #/items/maxProperties: draft 4 ignores `maxProperties` beside `$ref` (put the `$ref` in an `allOf` to apply both) (no verdict depends on it)

use declarant::shape;

/// The `Manifest` type.
#[shape]
#[serde(untagged)]
pub enum Manifest {
    /// The `List` form.
    #[rule(min_items = 1)]
    List(Vec<Reading>),
}

/// The `Reading` type.
#[shape]
pub struct Reading {
    /// The `id` field.
    pub id: Option<String>,
    /// The `value` field.
    #[rule(above = 0, requires = "unit of/measure")]
    pub value: Option<f64>,
    /// A "unit".
    #[serde(rename = "unit of/measure")]
    #[rule(pattern = r#"^[^"]\w*$"#)]
    pub unit_of_measure: Option<String>,
}
