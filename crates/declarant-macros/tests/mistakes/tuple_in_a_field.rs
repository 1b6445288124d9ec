/// A manifest.
#[declarant::shape]
struct Manifest {
    /// Each host with its port.
    peers: Option<Vec<(String, u16)>>,
}

fn main() {}
