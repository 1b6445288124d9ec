use declarant_macros::shape;

#[shape]
pub enum Port {
    /// A fixed one.
    Number(u16),
}

fn main() {}
