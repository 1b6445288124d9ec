//! The manifest of an action.

use std::collections::BTreeMap;

use declarant::shape;
use serde_json::Value;

use super::settings::Setting;
use super::views::ViewContribution;
use crate::common::Text;

const KEBAB: &str = "^[a-z][a-z0-9]*(-[a-z0-9]+)*$";
const KEBAB_ADVICE: &str = "use lower-case words joined by `-`";

/// A skill-map action: the default export of its `index.js`, without the functions.
#[shape]
#[serde(rename_all = "camelCase")]
#[meaning(power(
    key = "mode:deterministic",
    sentence = "runs its own code",
    level = "high",
    when = "mode == 'deterministic'"
))]
#[meaning(power(key = "mode:probabilistic", sentence = "instructs an agent", when = "mode == 'probabilistic'"))]
pub struct Action {
    /// What produces the report.
    #[rule(default = "deterministic", requires_if(is = "probabilistic", field = "probExpectedDurationSeconds"))]
    pub mode: Option<ActionMode>,
    /// Roughly how long the agent will take. It is an estimate, and never ends a job.
    #[rule(minimum = 1)]
    #[meaning(cosmetic)]
    pub prob_expected_duration_seconds: Option<i64>,
    /// Set it if the agent's job is about no file. It counts only in probabilistic mode.
    #[rule(default = false)]
    #[meaning(power(
        key = "reads-node-content",
        sentence = "hands the content of your files to an agent",
        when = "mode == 'probabilistic' && !probNodeless"
    ))]
    pub prob_nodeless: Option<bool>,
    /// What the action reaches outside the project. The project must allow it.
    #[rule(unique)]
    #[meaning(items(power(key = "io:{$value}", sentence = "uses the {$value}")))]
    pub io: Option<Vec<Io>>,
    /// What the action writes. The project may forbid it.
    #[rule(unique)]
    #[meaning(items(power(key = "writes:{$value}", sentence = "creates and edits {$value} files")))]
    pub writes: Option<Vec<Writes>>,
    /// Which nodes the action applies to. Without it, every node.
    pub precondition: Option<Precondition>,
    /// One value that the user is asked for first. It has nothing to do with `prompt.md`.
    pub prompt: Option<Prompt>,
    /// What the action adds to the user interface, by a name of your choice.
    #[rule(keys(pattern = KEBAB, advice = KEBAB_ADVICE, authoring_only))]
    // Each `slot` is a power. The rest is display, so renaming an entry changes nothing.
    #[meaning(cosmetic)]
    pub ui: Option<BTreeMap<String, ViewContribution>>,
    /// Where the action stands in lists: lower comes first.
    #[rule(default = 100)]
    #[meaning(cosmetic)]
    pub order: Option<f64>,
    /// The one key that the action keeps in sidecar files, which is named after the action.
    pub annotation: Option<Annotation>,
    /// The values that the user configures, by a name of your choice.
    #[rule(keys(pattern = KEBAB, advice = KEBAB_ADVICE, authoring_only))]
    pub settings: Option<BTreeMap<String, Setting>>,
}

/// What produces an action's report.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum ActionMode {
    /// The plugin's code.
    Deterministic,
    /// An agent, which is given `prompt.md`.
    Probabilistic,
}

/// Something outside the project.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Io {
    /// The action gets a fetch function, and runs only through `sm enrich`.
    Network,
}

/// Something that an action writes.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Writes {
    /// The `.sm` files beside source files.
    Sidecar,
}

/// Which nodes an action applies to.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct Precondition {
    /// Only nodes of these kinds, each as `provider/kind`.
    #[rule(min_items = 1, unique)]
    #[rule(items(pattern = "^[a-z][a-z0-9-]*/[a-z][a-zA-Z0-9]*$", advice = "write `provider/kind`"))]
    #[meaning(set)]
    pub kind: Option<Vec<String>>,
    /// Only nodes from these providers.
    #[rule(min_items = 1, unique, items(pattern = "^[a-z][a-z0-9-]*$"))]
    #[meaning(set)]
    pub provider: Option<Vec<String>>,
    /// The analyzers whose findings the action resolves. In probabilistic mode, the agent is given
    /// those findings and edits the file itself.
    #[rule(min_items = 1, unique)]
    #[rule(items(
        pattern = "^[a-z][a-z0-9-]*/[a-z][a-z0-9-]*(:[a-z][a-z0-9-]*)?$",
        advice = "write `plugin/analyzer` or `plugin/analyzer:finding`"
    ))]
    #[meaning(items(power(
        key = "fixes:{$value}",
        sentence = "has an agent edit your files to fix what {$value} finds",
        level = "high",
        when = "../mode == 'probabilistic'"
    )))]
    pub analyzer_ids: Option<Vec<String>>,
    /// Only nodes whose frontmatter lacks at least one of these fields, or has it empty.
    #[rule(min_items = 1, unique)]
    #[meaning(set)]
    pub frontmatter_missing: Option<Vec<Text>>,
}

/// A value that the user is asked for before an action runs.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct Prompt {
    /// The control that asks for it.
    pub input_type: InputType,
    /// The name that the action receives it under.
    #[rule(min_length = 1, max_length = 48)]
    pub param_key: String,
    /// What the user reads beside the control.
    #[rule(min_length = 1, max_length = 64)]
    #[meaning(cosmetic)]
    pub label: String,
    /// The choices, for a control that offers some.
    pub options: Option<Vec<PromptOption>>,
}

/// One choice of a prompt.
#[shape]
pub struct PromptOption {
    /// What the action receives.
    pub value: String,
    /// What the user reads.
    #[meaning(cosmetic)]
    pub label: String,
}

/// A control that asks for a value.
#[shape]
#[serde(rename_all = "kebab-case")]
pub enum InputType {
    /// Several strings.
    StringList,
    /// One string.
    SingleString,
    /// On or off.
    BooleanFlag,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// One of some choices.
    EnumPick,
    /// Several of some choices.
    EnumMultipick,
    /// A glob over paths.
    PathGlob,
    /// A regular expression.
    Regex,
    /// A string that is kept hidden.
    Secret,
    /// Pairs of strings.
    KeyValueList,
    /// Literals, regular expressions and globs.
    MatchList,
}

/// A key in sidecar files.
#[shape]
#[meaning(power(key = "annotation:{location}", sentence = "keeps a {location} key in sidecar files", level = "low"))]
pub struct Annotation {
    /// The JSON Schema of the key's value, written out here.
    pub schema: BTreeMap<String, Value>,
    /// Whether other plugins may write the same key.
    #[rule(default = "shared")]
    pub ownership: Option<Ownership>,
    /// Where the key stands in the sidecar.
    #[rule(default = "namespaced")]
    pub location: Option<Location>,
}

/// Who may write a sidecar key.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Ownership {
    /// This plugin alone.
    Exclusive,
    /// Any plugin.
    Shared,
}

/// Where a sidecar key stands.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Location {
    /// Under the plugin's id.
    Namespaced,
    /// At the top level, which takes `exclusive` ownership.
    Root,
}
