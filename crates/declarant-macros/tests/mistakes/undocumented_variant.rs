use declarant::shape;

#[shape]
pub enum Surface {
    Rail,
}

fn main() {}
