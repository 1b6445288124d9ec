use declarant::shape;

#[shape]
#[serde(try_from = "String")]
pub struct User {
    #[meaning(power(key = "root", sentence = "is root"))]
    pub is_root: bool,
}

fn main() {}
