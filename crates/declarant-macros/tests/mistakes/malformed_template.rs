use declarant::shape;

#[shape]
#[meaning(power(key = "view:{id", sentence = "shows id}"))]
#[meaning(power(key = "badge:{$valeu}", sentence = "badges {id?it}"))]
#[meaning(power(key = "tile:{}", sentence = "shows {id!yaml}"))]
pub struct View {
    /// Its id.
    pub id: String,
}

fn main() {}
