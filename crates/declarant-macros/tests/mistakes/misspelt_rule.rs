use declarant::shape;

#[shape]
pub struct View {
    /// Its id.
    #[rule(max_lenght = 3)]
    pub id: String,
}

fn main() {}
