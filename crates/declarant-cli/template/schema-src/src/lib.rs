//! The manifest, declared once. After a change here, run `cargo xtask schema`.

use declarant::shape;

/// A plugin's manifest.
#[shape]
#[meaning(identity = "{name}")]
pub struct Manifest {
    /// Where your editor finds this schema.
    #[serde(rename = "$schema")]
    #[meaning(cosmetic)]
    pub schema: Option<String>,
    /// Names the plugin. Approvals are kept under it.
    #[rule(pattern = "^[a-z][a-z0-9-]*$", advice = "use lower-case letters, digits and hyphens")]
    pub name: String,
    /// The version that the owner sees.
    #[meaning(cosmetic)]
    pub version: String,
    /// The hosts that you call. `*.example.com` stands for every name below `example.com`.
    #[meaning(items(power(key = "net:{$value}", sentence = "talks to {$value}", scope = "host")))]
    pub hosts: Option<Vec<String>>,
}
