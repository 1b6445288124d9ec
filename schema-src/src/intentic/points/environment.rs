//! `contributes.environment`.

use declarant::shape;

use crate::intentic::values::InsidePath;

/// An addition to the sandbox's image.
#[shape]
#[meaning(
    effect = "image",
    power(key = "environment", sentence = "installs software into your sandbox's image", level = "high")
)]
pub struct Environment {
    /// A file of Dockerfile instructions, relative to the extension's folder.
    #[meaning(file)]
    pub fragment: InsidePath,
}
