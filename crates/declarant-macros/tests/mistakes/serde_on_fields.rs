use declarant::shape;

#[shape]
#[derive(serde::Deserialize)]
pub struct Plugin {
    /// Read by a function.
    #[serde(deserialize_with = "serde::Deserialize::deserialize")]
    pub custom: String,
    #[serde(skip)]
    #[meaning(power(key = "root", sentence = "is root"))]
    pub root: bool,
    /// Has another key in the schema.
    #[schemars(rename = "net")]
    pub network: bool,
    /// May have an alias.
    #[cfg_attr(all(), serde(alias = "auto_uart"))]
    pub uart: bool,
}

fn main() {}
