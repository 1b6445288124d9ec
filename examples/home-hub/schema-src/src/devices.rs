//! `devices`: a power that implies another, and an enum that later hubs will add to.

use declarant::shape;

/// The devices that an add-on uses.
#[shape]
pub struct Devices {
    /// The kinds of device whose state you read.
    #[meaning(items(power(key = "read:{$value}", sentence = "sees the state of your {$value}")))]
    pub read: Option<Vec<DeviceKind>>,
    /// The kinds of device that you operate. You may read these too.
    #[meaning(items(power(
        key = "control:{$value}",
        sentence = "operates your {$value}",
        implies = "read:{$value}"
    )))]
    pub control: Option<Vec<DeviceKind>>,
}

/// A kind of device. A hub skips a kind that it does not know, and grants nothing for it.
#[shape(tolerant)]
#[serde(rename_all = "lowercase")]
pub enum DeviceKind {
    /// Lamps and dimmers.
    Lights,
    /// Radiator valves and room thermostats.
    Thermostats,
    /// Motorised blinds and shutters.
    Blinds,
    /// Door locks.
    Locks,
}
