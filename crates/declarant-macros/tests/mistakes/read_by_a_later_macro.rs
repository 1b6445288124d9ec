use declarant::shape;

#[shape]
pub struct Plugin {
    /// Its port.
    #[serde_as(as = "DisplayFromStr")]
    pub port: u16,
}

fn main() {}
