//! Values that several formats use.

use declarant_macros::shape;

/// Text that is not empty.
#[shape]
#[rule(min_length = 1)]
pub struct Text(pub String);
