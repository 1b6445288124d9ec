//! `x-rules`.

use declarant::shape;

/// One rule, or several.
#[shape]
#[serde(untagged)]
pub enum Rules {
    /// One.
    One(Box<Rule>),
    /// Several.
    Several(Vec<Rule>),
}

/// A rule that spans fields. It has either `must` or `names`.
#[shape]
pub struct Rule {
    /// The code of its diagnostic, such as `unknown-view`.
    pub code: String,
    /// What the author reads. `{value}` is the marked value.
    pub message: String,
    /// Whom it binds.
    pub severity: Option<Severity>,
    /// What `declarant explain` advises.
    pub help: Option<String>,
    /// A path to the values that it is about, such as `views[]`. Without it, that is the value it stands on.
    pub each: Option<String>,
    /// A condition on each such value. The others are passed over.
    pub when: Option<String>,
    /// A path from each such value to the one that is marked.
    pub at: Option<String>,
    /// The condition that each must meet.
    pub must: Option<String>,
    /// A path from the rule's value to the allowed names.
    pub names: Option<String>,
    /// A condition on the entry that has the name.
    #[serde(rename = "where")]
    pub among: Option<String>,
    /// Which entry must meet `where`, if several have the name. Unsaid, any will do.
    pub pick: Option<Pick>,
}

/// How much a rule binds.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Hosts refuse the manifest too. This is the default.
    Error,
    /// Only authors are told.
    Warning,
}

/// One of the entries that share a name.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Pick {
    /// The first.
    First,
    /// The last.
    Last,
}
