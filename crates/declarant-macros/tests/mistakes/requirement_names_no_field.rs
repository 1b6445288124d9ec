use declarant::shape;

#[shape]
pub struct View {
    /// Its id.
    #[rule(requires = "ids")]
    pub id: Option<String>,
}

fn main() {}
