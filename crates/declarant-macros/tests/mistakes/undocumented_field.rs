use declarant::shape;

#[shape]
pub struct View {
    pub id: String,
}

// The type is still there, so its users see no further error.
pub fn id(view: View) -> String {
    view.id
}

fn main() {}
