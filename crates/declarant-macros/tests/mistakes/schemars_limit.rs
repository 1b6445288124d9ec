use declarant::shape;

#[shape]
pub struct View {
    /// Its id.
    #[schemars(length(max = 3))]
    pub id: String,
}

fn main() {}
