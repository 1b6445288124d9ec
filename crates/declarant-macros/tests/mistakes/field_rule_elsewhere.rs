use declarant::shape;

#[shape]
#[rule(required)]
pub struct View {
    /// Its ids.
    #[rule(items(nullable))]
    pub ids: Vec<String>,
}

fn main() {}
