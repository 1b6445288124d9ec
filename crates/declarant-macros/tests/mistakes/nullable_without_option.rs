use declarant::shape;

#[shape]
pub struct View {
    /// Its id.
    #[rule(nullable)]
    pub id: String,
}

fn main() {}
