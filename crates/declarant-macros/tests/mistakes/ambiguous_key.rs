use declarant::shape;

#[shape]
#[meaning(power(key = "view:{id}{id}", sentence = "shows"))]
#[meaning(power(key = "badge:{id}x", sentence = "badges"))]
#[meaning(power(key = "tile:{id?{id}:all}", sentence = "tiles"))]
pub struct View {
    /// Its id.
    pub id: String,
}

fn main() {}
