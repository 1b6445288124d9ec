use declarant::shape;

#[shape]
pub struct Plugin {
    /// Two scopes in one.
    #[meaning(power(key = "a:{$value}", sentence = "a", scope(glob, url)))]
    pub a: String,
    /// Two scopes for one hole.
    #[meaning(power(key = "b:{$value}", sentence = "b", scope = "glob", scope = "url"))]
    pub b: String,
    /// A list with no name.
    #[meaning(power(key = "c", sentence = "c", each("windows")))]
    pub c: String,
    /// Two kinds of path.
    #[meaning(file, folder)]
    pub d: String,
}

fn main() {}
