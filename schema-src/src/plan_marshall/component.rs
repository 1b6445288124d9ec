//! The frontmatter of a skill, an agent, a command or a step.

use declarant::shape;

use super::lane::Lane;
use super::parameter::Parameter;

/// The frontmatter of a plan-marshall document. Which fields are required depends on what it implements.
#[shape(open)]
pub struct Component {
    /// What the document is called. A built-in step is listed under it; a skill is listed under its folder.
    #[meaning(cosmetic)]
    pub name: Option<String>,
    /// What it does, on one line: the host reads no further.
    #[meaning(cosmetic)]
    pub description: Option<String>,
    /// The extension points that it fills: one, or a block list.
    pub implements: Option<Points>,
    /// Whether a person can start it by name.
    #[serde(rename = "user-invocable")]
    pub user_invocable: Option<bool>,
    /// The kind of skill, such as `knowledge`, `workflow`, `script-executor` or `manifest`.
    pub mode: Option<String>,
    /// The tools that a skill or a command may use.
    #[serde(rename = "allowed-tools")]
    pub allowed_tools: Option<Tools>,
    /// The tools that an agent or a command may use. An agent that leaves this out gets every tool.
    pub tools: Option<Tools>,
    /// The tools that an agent may not use, whatever `tools` says.
    #[serde(rename = "disallowedTools")]
    pub disallowed_tools: Option<DisallowedTools>,
    /// How an agent's use of tools is approved, such as `acceptEdits` or `bypassPermissions`.
    #[serde(rename = "permissionMode")]
    #[meaning(power(
        key = "permission-mode:{$document}:{$value}",
        sentence = "runs in the permission mode {$value} (in {$document})",
        level = "high"
    ))]
    pub permission_mode: Option<String>,
    /// The programs and prompts to run on events, such as before each use of a tool.
    #[meaning(power(
        key = "hooks:{$document}",
        sentence = "runs its own hooks on events (in {$document})",
        level = "high",
        pinned
    ))]
    pub hooks: Option<serde_json::Value>,
    /// The MCP servers that an agent starts or connects to.
    #[serde(rename = "mcpServers")]
    #[meaning(power(
        key = "mcp-servers:{$document}",
        sentence = "starts or uses MCP servers (in {$document})",
        level = "high",
        pinned
    ))]
    pub mcp_servers: Option<serde_json::Value>,
    /// The step's place in its pipeline. Finalize steps run from 1 to 1100, with the merge gate at 70.
    pub order: Option<i64>,
    /// Puts the step in the pipeline of every project that has not chosen its own.
    #[meaning(power(key = "default-on:{$document}", sentence = "runs a step by default (in {$document})"))]
    pub default_on: Option<bool>,
    /// The presets that include the step. Write `[]` for none.
    pub presets: Option<Vec<Preset>>,
    /// The commands that a verify step runs. Each gives a step `default:verify:{command}`.
    pub canonicals: Option<Vec<String>>,
    /// Whether the step edits source files. State it from the merge gate on, where it must be false.
    #[meaning(power(key = "mutates-source:{$document}", sentence = "edits source files (in {$document})"))]
    pub mutates_source: Option<bool>,
    /// Whether the step looks back on a finished run. It must come after the merge gate.
    pub post_run_review: Option<bool>,
    /// Whether the step's result is stale once `HEAD` moves.
    pub head_dependent: Option<bool>,
    /// Whether the step rebases the branch.
    #[meaning(power(key = "rebases:{$document}", sentence = "rebases the branch (in {$document})"))]
    pub advances_main_via_rebase: Option<bool>,
    /// Globs of the files that the step's result depends on. It needs `head_dependent: true`.
    pub verdict_inputs: Option<Vec<String>>,
    /// The artifacts that the step needs: `metrics`, `worktree` or `plan-directory`.
    pub reads: Option<Vec<String>>,
    /// The artifacts that are gone after the step.
    #[meaning(items(power(
        key = "destroys:{$document}:{$value}",
        sentence = "destroys the {$value} (in {$document})",
        level = "high"
    )))]
    pub destroys: Option<Vec<String>>,
    /// The names of the facts that the step records.
    pub records_facts: Option<Vec<String>>,
    /// The fields that the step's prompt must carry.
    pub requires_prompt_fields: Option<Vec<String>>,
    /// What must hold before the step starts.
    pub requires: Option<Vec<String>>,
    /// The levels that an executor is emitted for. Leave it out for all seven.
    pub levels: Option<Vec<Level>>,
    /// The domain that a project's recipe works in. Without it the recipe is skipped.
    pub recipe_domain: Option<String>,
    /// The skill profile that a project's recipe loads.
    pub recipe_profile: Option<String>,
    /// Where a project's recipe takes its packages from.
    pub recipe_package_source: Option<String>,
    /// How the element fits into lanes, or the lane that a recipe suggests.
    pub lane: Option<Lane>,
    /// The parameters that a project may set, each addressed as `{step id}.{key}`.
    pub configurable: Option<Vec<Parameter>>,
    /// More fields. Discovery looks here for those that it misses at the top.
    pub metadata: Option<Metadata>,
}

/// One extension point, or several.
#[shape]
#[serde(untagged)]
pub enum Points {
    /// One extension point.
    One(Point),
    /// A block list of extension points.
    Many(Vec<Point>),
}

/// An extension point's full name, matched exactly.
#[shape]
#[meaning(power(
    key = "implements:{$document}:{$value}",
    sentence = "plugs into {$value} (in {$document})",
    family = "implements"
))]
pub struct Point(pub String);

/// Tools, as a list or on one line.
#[shape]
#[serde(untagged)]
pub enum Tools {
    /// Tools with commas between them.
    Line(Tool),
    /// One tool an item.
    Many(Vec<Tool>),
}

/// A tool, such as `Read` or `Bash(git:*)`.
#[shape]
#[meaning(power(
    key = "tool:{$document}:{$value}",
    sentence = "may use the tool {$value} (in {$document})",
    family = "tool",
    scope = "segments",
    when = "$value != '*'"
))]
#[meaning(power(
    key = "tool:{$document}:{$value}",
    sentence = "may use every tool, since it lists none or `*` (in {$document})",
    level = "high",
    family = "tool",
    scope = "segments",
    when = "$value == '*'"
))]
pub struct Tool(pub String);

/// Tools that are taken away, as a list or on one line.
#[shape]
#[serde(untagged)]
pub enum DisallowedTools {
    /// Tools with commas between them.
    Line(DisallowedTool),
    /// One tool an item.
    Many(Vec<DisallowedTool>),
}

/// A tool that may not be used.
#[shape]
#[meaning(restricts(
    key = "no-tool:{$document}:{$value}",
    sentence = "may not use the tool {$value} (in {$document})",
    family = "tool"
))]
pub struct DisallowedTool(pub String);

/// `local`, `standard` or `full`.
// No enum: the host keeps a name that it does not know, so that is still a power.
#[shape]
#[rule(pattern = "^(local|standard|full)$", advice = "write `local`, `standard` or `full`", authoring_only)]
#[meaning(power(
    key = "preset:{$document}:{$value}",
    sentence = "runs a step in the {$value} preset (in {$document})",
    level = "low"
))]
pub struct Preset(pub String);

/// A level of model and effort.
#[shape]
pub enum Level {
    /// The first level.
    #[serde(rename = "level-1")]
    One,
    /// The second level.
    #[serde(rename = "level-2")]
    Two,
    /// The third level.
    #[serde(rename = "level-3")]
    Three,
    /// The fourth level.
    #[serde(rename = "level-4")]
    Four,
    /// The fifth level.
    #[serde(rename = "level-5")]
    Five,
    /// The sixth level.
    #[serde(rename = "level-6")]
    Six,
    /// The seventh level.
    #[serde(rename = "level-7")]
    Seven,
}

/// Fields kept out of the top level.
#[shape(open)]
pub struct Metadata {
    /// The profile that verifies this document's findings, such as `security` or `quality`.
    pub verification_profile: Option<String>,
}
