use declarant::shape;

#[shape]
pub enum Role {
    /// Read by a function.
    #[serde(deserialize_with = "read")]
    Custom(String),
    #[serde(skip)]
    #[meaning(power(key = "root", sentence = "is root"))]
    Root,
    /// Any other.
    #[serde(other)]
    Unknown,
}

#[shape(tolerant)]
pub enum Port {
    /// A fixed one.
    Number(u16),
}

fn main() {}
