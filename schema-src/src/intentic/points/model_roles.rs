//! `contributes.modelRoles`.

use declarant::shape;

use crate::common::Text;

/// A job for which the owner picks a model.
#[shape]
pub struct ModelRole {
    /// Names the job in your code.
    #[rule(
        max_length = 40,
        pattern = "^[a-z][a-z0-9]*(?:-[a-z0-9]+)*$",
        advice = "join lower-case words with single hyphens, with a letter first"
    )]
    pub id: String,
    /// The job's name in the owner's model settings.
    #[rule(max_length = 40)]
    #[meaning(cosmetic)]
    pub label: Text,
    /// What the model is used for, so that the owner can choose well.
    #[rule(max_length = 300)]
    #[meaning(cosmetic)]
    pub explanation: Text,
    /// The name of a host icon for the job.
    #[meaning(cosmetic)]
    pub icon: Option<Text>,
    /// How capable a model to suggest.
    #[rule(default = "medium")]
    pub setup: Option<ModelTier>,
}

/// How capable a model is.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum ModelTier {
    /// Small and quick.
    Low,
    /// For everyday work.
    Medium,
    /// The most capable.
    High,
}
