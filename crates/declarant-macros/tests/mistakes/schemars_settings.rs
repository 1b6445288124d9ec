#[declarant::shape]
#[derive(serde::Deserialize)]
#[schemars(transform = drop_all, remote = "Plugin")]
struct Plugin {
    /// Would be optional all the same.
    #[schemars(required)]
    name: Option<String>,
    /// Would hide its type unseen.
    #[cfg_attr(all(), schemars(with = "bool"))]
    net: bool,
    /// Would lose the keyword.
    #[serde(flatten)]
    #[schemars(extend("minProperties" = 1))]
    rest: std::collections::BTreeMap<String, bool>,
    /// Would not keep its keys.
    #[serde(flatten)]
    #[schemars(schema_with = "anything")]
    more: std::collections::BTreeMap<String, bool>,
    /// Is still read under its other name.
    #[serde(alias = "title")]
    #[schemars(!alias)]
    label: String,
}

#[declarant::shape]
enum Action {
    /// Would hide its field.
    #[schemars(with = "String")]
    Run(String),
}

fn drop_all(_: &mut schemars::Schema) {}

fn anything(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    true.into()
}

fn main() {}
