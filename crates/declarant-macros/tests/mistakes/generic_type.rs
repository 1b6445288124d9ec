use declarant::shape;

#[shape]
pub struct View<T> {
    /// Its id.
    pub id: T,
}

fn main() {}
