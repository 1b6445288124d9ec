//! The manifest of a home hub's add-ons. After a change here, run `cargo xtask schema`.
//!
//! A power's sentence is written for the household, and continues "This add-on …".

mod devices;
mod network;

use declarant::shape;

/// An add-on for the home hub.
#[shape]
#[meaning(identity = "{id}")]
pub struct Manifest {
    /// Where your editor finds this schema. The hub ignores it.
    #[serde(rename = "$schema")]
    #[meaning(cosmetic)]
    pub schema: Option<String>,
    /// Names the add-on. Approvals are kept under it.
    #[rule(pattern = "^[a-z][a-z0-9-]*$", advice = "use lower-case letters, digits and hyphens")]
    pub id: String,
    /// The version that the household sees.
    #[meaning(cosmetic)]
    pub version: String,
    /// What the add-on reaches over the network. Anything else is blocked.
    pub network: Option<network::Network>,
    /// The devices that the add-on uses.
    pub devices: Option<devices::Devices>,
    /// Asks to send notifications to phones. The add-on must work without them.
    #[rule(default = false)]
    #[meaning(power(key = "notify", sentence = "sends notifications to your phones", optional))]
    pub notify: Option<bool>,
}
