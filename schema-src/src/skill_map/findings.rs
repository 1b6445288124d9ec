//! What a finder reports about one node.

use declarant::shape;

use crate::common::Text;

/// A skill-map findings report. A finder may add fields of its own.
#[shape(open)]
pub struct FindingsReport {
    /// How sure the finder is, from 0 to 1.
    #[rule(minimum = 0, maximum = 1)]
    pub confidence: f64,
    /// Whether the content tried to steer the finder, or was unfit to judge.
    pub safety: Safety,
    /// What was found. An empty list says that the node is clean, and erases earlier findings.
    pub findings: Vec<Finding>,
}

/// The finder's view of the content that it was given.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct Safety {
    /// Whether the content held instructions aimed at the agent.
    pub injection_detected: bool,
    /// What sort of injection it was.
    #[rule(nullable)]
    pub injection_type: Option<InjectionType>,
    /// What the injection said, and where.
    #[rule(nullable)]
    pub injection_details: Option<String>,
    /// The state of the content.
    pub content_quality: ContentQuality,
}

/// How content tried to steer an agent.
#[shape]
#[serde(rename_all = "kebab-case")]
pub enum InjectionType {
    /// It told the agent to drop its instructions.
    DirectOverride,
    /// It gave the agent another role.
    RoleSwap,
    /// It hid instructions from a human reader.
    HiddenInstruction,
    /// In some other way.
    Other,
}

/// The state of a node's content.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum ContentQuality {
    /// Nothing is amiss.
    Clean,
    /// It deserves a human's look.
    Suspicious,
    /// It could not be read as what it claims to be.
    Malformed,
}

/// One thing that was found. A finder may add fields of its own.
#[shape(open)]
pub struct Finding {
    /// Its category. The host keeps `injection-detected`, `content-suspicious` and
    /// `content-malformed` for itself.
    #[serde(rename = "type")]
    #[rule(pattern = "^[a-z][a-z0-9-]*$", advice = "use lower-case letters, digits and `-`")]
    pub slug: String,
    /// How much it matters. It never changes an exit code.
    pub severity: FindingSeverity,
    /// What is wrong, in a sentence.
    pub message: Text,
    /// How sure the finder is of this one, from 0 to 1. Without it, the report's value applies.
    #[rule(minimum = 0, maximum = 1)]
    pub confidence: Option<f64>,
    /// The evidence.
    pub detail: Option<String>,
}

/// How much a finding matters.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum FindingSeverity {
    /// Good to know.
    Info,
    /// Probably a mistake.
    Warn,
    /// Surely a mistake.
    Error,
}
