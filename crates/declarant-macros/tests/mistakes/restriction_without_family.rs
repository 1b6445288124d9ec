use declarant::shape;

#[shape]
pub struct View {
    /// Its id.
    #[meaning(restricts(key = "deny", sentence = "denies"))]
    pub id: String,
}

fn main() {}
