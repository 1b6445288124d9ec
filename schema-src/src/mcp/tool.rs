//! One tool. Each hint carries its own power, which keeps it out of what `tool:{name}` pins.

use std::collections::BTreeMap;

use declarant::shape;
use serde_json::Value;

/// A function that a model may call.
#[shape]
#[serde(rename_all = "camelCase")]
#[meaning(identity = "{name}")]
#[meaning(power(key = "tool:{name}", sentence = "offers the model the tool \"{name}\"", pinned))]
pub struct Tool {
    /// What a call names the tool by. Use 1 to 128 letters, digits, `_`, `-` and `.`.
    pub name: String,
    /// What people see in place of the name.
    pub title: Option<String>,
    /// Tells the model what the tool does and when to use it.
    pub description: Option<String>,
    /// The JSON Schema of a call's arguments.
    pub input_schema: InputSchema,
    /// The JSON Schema of a result's `structuredContent`.
    pub output_schema: Option<BTreeMap<String, Value>>,
    /// What the server claims about the tool. A hint that is left out has its most dangerous value.
    #[rule(default = {})]
    pub annotations: Option<Annotations>,
    /// How a call runs. Only revision 2025-11-25 has it.
    #[rule(default = {})]
    pub execution: Option<Execution>,
    /// Pictures that a client may show beside the tool.
    #[meaning(cosmetic)]
    pub icons: Option<Vec<Icon>>,
    /// Data for clients and extensions, such as the address of a user interface.
    #[serde(rename = "_meta")]
    pub meta: Option<BTreeMap<String, Value>>,
}

/// A JSON Schema for an object, read as 2020-12 unless its `$schema` names another dialect.
#[shape(open)]
pub struct InputSchema {
    /// Arguments are always an object.
    #[serde(rename = "type")]
    #[rule(equals = "object")]
    pub root_type: String,
}

/// What a server claims about a tool. Nothing holds it to these claims.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct Annotations {
    /// What people see when the tool has no `title` of its own.
    pub title: Option<String>,
    /// Set it if a call changes nothing.
    #[rule(default = false)]
    #[meaning(power(
        key = "write:{../name}",
        sentence = "may change things with \"{../name}\"",
        when = "!readOnlyHint"
    ))]
    pub read_only_hint: Option<bool>,
    /// Set it to false if a call only ever adds. It does not count for a read-only tool.
    #[rule(default = true)]
    #[meaning(power(
        key = "destructive:{../name}",
        sentence = "may delete or overwrite with \"{../name}\"",
        level = "high",
        when = "!readOnlyHint && destructiveHint"
    ))]
    pub destructive_hint: Option<bool>,
    /// Set it if a second, equal call has no further effect. It does not count for a read-only tool.
    #[rule(default = false)]
    #[meaning(power(
        key = "non-idempotent:{../name}",
        sentence = "may change more each time that \"{../name}\" is repeated",
        level = "low",
        when = "!readOnlyHint && !idempotentHint"
    ))]
    pub idempotent_hint: Option<bool>,
    /// Set it to false if a call reaches nobody outside the server's own domain.
    #[rule(default = true)]
    #[meaning(power(
        key = "open-world:{../name}",
        sentence = "may reach outside parties with \"{../name}\"",
        when = "openWorldHint"
    ))]
    pub open_world_hint: Option<bool>,
}

/// How a call runs.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct Execution {
    /// Whether a call may, or must, run as a task that the client polls.
    #[rule(default = "forbidden")]
    #[meaning(power(
        key = "task:{../name}",
        sentence = "may run \"{../name}\" as a background task",
        level = "low",
        when = "taskSupport != 'forbidden'"
    ))]
    pub task_support: Option<TaskSupport>,
}

/// Whether a call runs as a task.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum TaskSupport {
    /// Never.
    Forbidden,
    /// If the client asks.
    Optional,
    /// Always.
    Required,
}

/// A picture of a tool.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct Icon {
    /// An `https:` or `data:` URI.
    pub src: String,
    /// The media type, for a source that does not tell it.
    pub mime_type: Option<String>,
    /// The sizes that it suits, such as `48x48` or `any`.
    pub sizes: Option<Vec<String>>,
    /// The background that it was drawn for.
    pub theme: Option<Theme>,
}

/// The background behind an icon.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    /// A light one.
    Light,
    /// A dark one.
    Dark,
}
