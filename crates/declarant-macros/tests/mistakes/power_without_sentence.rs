use declarant::shape;

#[shape]
pub struct View {
    /// Its id.
    #[meaning(power(key = "view"))]
    pub id: String,
}

fn main() {}
