use std::collections::BTreeMap;

use declarant_macros::shape;

#[shape]
pub struct Plugin {
    /// Which devices it uses.
    pub devices: Option<BTreeMap<Device, bool>>,
}

#[shape]
pub enum Device {
    /// The camera.
    #[meaning(power(key = "camera", sentence = "uses your camera"))]
    Camera,
}

fn main() {}
