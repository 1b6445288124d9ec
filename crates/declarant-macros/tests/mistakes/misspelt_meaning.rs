use declarant::shape;

#[shape]
pub struct View {
    /// Its id.
    #[meaning(cosmetc)]
    pub id: String,
}

fn main() {}
