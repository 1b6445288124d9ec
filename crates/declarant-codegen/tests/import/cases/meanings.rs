//! Types imported from a JSON Schema. After a change here, run `cargo xtask schema`.

use declarant::shape;

/// The `Manifest` type.
#[shape]
#[meaning(identity = "{id}")]
#[meaning(effects = ["process"])]
pub struct Manifest {
    /// The `id` field.
    pub id: String,
    /// The `label` field.
    #[rule(min_length = 1)]
    #[rule(authoring_only, max_length = 8)]
    #[meaning(cosmetic)]
    pub label: Option<String>,
    /// The `notify` field.
    #[rule(default = false)]
    #[meaning(power(key = "notify:{id}", sentence = "notifies", optional))]
    pub notify: Option<bool>,
    /// The `hosts` field.
    #[meaning(items(power(key = "net:{$value}", sentence = "calls {$value}", family = "net", scope = "host")))]
    #[meaning(set)]
    pub hosts: Option<Vec<String>>,
    /// The `except` field.
    #[meaning(items(restricts(key = "except:{$value}", sentence = "never calls {$value}", family = "net")))]
    pub except: Option<Vec<String>>,
    /// The `daemon` field.
    #[rule(json = r#"{"x-power":{"key":"daemon:{id}","sentence":"runs \"{id}\"","implies":["write"],"pinned":true}}"#)]
    #[meaning(effect = "process")]
    pub daemon: Option<Daemon>,
    /// The `access` field.
    pub access: Option<Vec<AccessItem>>,
}

/// The `Daemon` type.
#[shape(sealed)]
pub struct Daemon {
    /// The `id` field.
    pub id: String,
}

/// The `AccessItem` type.
#[shape(tolerant)]
#[serde(rename_all = "lowercase")]
pub enum AccessItem {
    /// The `read` value.
    Read,
    /// The `write` value.
    #[meaning(power(key = "write", sentence = "writes"))]
    Write,
}
