use declarant_macros::shape;

#[shape]
pub enum Surface {
    Rail,
}

fn main() {}
