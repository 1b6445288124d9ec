//! Names for a `cli` card's commands.

use declarant::shape;

use crate::intentic::values::Word;

/// A dotted name, such as `message.send`.
#[shape]
#[rule(
    pattern = r"^[a-z][a-z0-9-]*(?:\.[a-z][a-z0-9-]*)*$",
    advice = "join lower-case names with dots, each with a letter first"
)]
pub struct ActionName(pub String);

/// A name for a command.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct CommandAction {
    /// The name that the log and the owner's rules use for the command.
    pub action: ActionName,
    /// The words that the command line begins with.
    #[rule(min_items = 1)]
    pub command: Vec<Word>,
    /// Says that the command changes nothing.
    #[rule(default = false)]
    pub read: Option<bool>,
    /// The argument that names the channel.
    pub channel: Option<ChannelArgument>,
    /// The argument that holds the text to post.
    pub content: Option<ContentArgument>,
    /// Who applies the owner's rules. Without it the sandbox does, or under `selfGated` your backend.
    pub gated_by: Option<GatedBy>,
    /// What happens when the owner has no rule for it. Without it the command is allowed, or under
    /// `selfGated` held.
    pub unruled: Option<Unruled>,
    /// Says that your backend gates the command, and holds it when there is no rule.
    #[rule(default = false, deprecated = "Use `gatedBy: \"backend\"` with `unruled: \"hold\"`.")]
    pub self_gated: Option<bool>,
}

/// The argument that names a channel.
#[shape]
pub struct ChannelArgument {
    /// The position of the channel's argument, from 0.
    pub arg: u64,
}

/// The argument that holds a text.
#[shape]
pub struct ContentArgument {
    /// The position of the text's argument, from 0.
    pub arg: u64,
    /// Takes every later argument as part of the text.
    #[rule(default = false)]
    pub rest: Option<bool>,
}

/// Who applies the owner's rules to a command.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum GatedBy {
    /// The sandbox, before the command runs.
    Sandbox,
    /// The extension's own backend.
    Backend,
}

/// What happens to a command that no rule covers.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Unruled {
    /// It runs.
    Allow,
    /// It waits for the owner.
    Hold,
}
