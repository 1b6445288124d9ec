use declarant::shape;

#[shape]
#[serde(rename_all = "camelCase")]
#[meaning(power(key = "view:{view_id}", sentence = "shows {label}"))]
pub struct View {
    /// Its id.
    pub view_id: String,
}

fn main() {}
