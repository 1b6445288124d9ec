use declarant::shape;

pub struct Theirs {}

#[shape]
#[serde(remote = "Theirs")]
pub struct Remote {}

#[shape]
#[serde(tag = "kind")]
pub struct Tagged {}

#[shape]
#[serde(field_identifier)]
pub enum Key {}

#[shape]
#[serde(not_yet_invented)]
pub struct Newer {}

#[shape(open)]
#[serde(deny_unknown_fields)]
pub struct Both {}

fn main() {}
