//! `contributes.automationTemplates`.

use std::collections::BTreeMap;

use declarant::shape;

use crate::common::Text;
use crate::intentic::values::Positive;

/// An automation that is filled in ahead. It does nothing until the owner adopts it.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct AutomationTemplate {
    /// Names the template.
    #[rule(
        pattern = "^[a-zA-Z0-9][a-zA-Z0-9_-]*$",
        advice = "use letters, digits, `_` and `-`, with a letter or a digit first"
    )]
    pub id: String,
    /// The name that the owner sees.
    #[meaning(cosmetic)]
    pub title: Text,
    /// The slug of a brand icon for the template.
    #[meaning(cosmetic)]
    pub logo: Option<Text>,
    /// The name of a host icon for the template.
    #[meaning(cosmetic)]
    pub icon: Option<Text>,
    /// Providers, of which the owner must have connected at least one.
    pub requires: Option<Vec<Text>>,
    /// What starts the automation.
    pub trigger: Trigger,
    /// A precondition that must hold before each run.
    pub guard: Option<Text>,
    /// A watch kind to poll, with its parameters beside `kind`.
    pub source: Option<WatchSource>,
    /// Which results of the check fire the automation.
    pub fire_on: Option<FireOn>,
    /// When the automation retires.
    pub until: Option<Until>,
    /// What the automation sets off.
    pub target: Option<Target>,
    /// How long to gather further events before running, in seconds.
    pub hold_for_seconds: Option<Positive>,
    /// What the agent is told on each run.
    pub prompt: Text,
    /// A short remark beside the title.
    #[meaning(cosmetic)]
    pub note: Option<Text>,
    /// What the owner has to do before the automation can work.
    #[meaning(cosmetic)]
    pub setup: Option<Text>,
    /// What the automation is for.
    #[meaning(cosmetic)]
    pub description: Option<Text>,
    /// Promotes the template to the owner, and says how it is adopted.
    pub offer: Option<Offer>,
    /// Marks the automation as upkeep of the owner's own code.
    pub chore: Option<bool>,
}

/// What starts an automation. Any field is accepted with any kind.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct Trigger {
    /// The kind of trigger, which decides which other fields count.
    pub kind: TriggerKind,
    /// For `schedule`: when to run, as a cron expression.
    pub cron: Option<Text>,
    /// For `schedule`: the time zone of `cron`.
    pub tz: Option<Text>,
    /// For `schedule`: skip a run unless there were this many new sessions since the last.
    pub after_sessions: Option<Positive>,
    /// For `once`: the time to run at.
    pub at: Option<Positive>,
    /// For `event`: the most webhook calls accepted in a day.
    pub daily_max: Option<Positive>,
    /// For `event`: how the webhook's calls are signed.
    pub signature: Option<TriggerSignature>,
    /// For `listener`: the source of the events.
    pub provider: Option<Text>,
    /// For `listener`: only events from this channel.
    pub channel_id: Option<Text>,
    /// For `listener`: only events of this type.
    pub event_type: Option<Text>,
    /// For `listener`: only messages that address the agent.
    pub mentioned: Option<bool>,
    /// For `listener`: only events on this branch.
    pub branch: Option<Text>,
    /// For `listener`: the sites whose visitors are admitted.
    pub allowed_origins: Option<Vec<String>>,
    /// For `workspace`: the event to run on.
    pub event: Option<Text>,
    /// For `workspace`: only events in this repository.
    pub repo: Option<Text>,
}

/// A kind of trigger.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum TriggerKind {
    /// Again and again, by the clock.
    Schedule,
    /// One time, at `at`.
    Once,
    /// A call to a webhook.
    Event,
    /// An event from a listener.
    Listener,
    /// Something happening in the workspace.
    Workspace,
}

/// How a webhook's calls are signed.
#[shape]
pub struct TriggerSignature {
    /// The signing scheme that the sender uses.
    pub scheme: Text,
    /// The name of the secret that holds the signing key.
    pub secret: Text,
}

/// A watch kind with its parameters.
#[shape]
pub struct WatchSource {
    /// The watch kind to poll.
    pub kind: Text,
    /// The kind's own parameters.
    #[serde(flatten)]
    pub parameters: BTreeMap<String, WatchParameter>,
}

/// The value of one of a watch kind's fields.
#[shape]
#[serde(untagged)]
pub enum WatchParameter {
    /// For a `text` field.
    Text(String),
    /// For a `switch` field.
    Flag(bool),
}

/// Which results of a check fire an automation.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum FireOn {
    /// The check passes.
    Pass,
    /// The check's result differs from the last.
    Change,
}

/// When an automation retires.
#[shape]
#[serde(rename_all = "kebab-case")]
pub enum Until {
    /// After it has fired once.
    FirstFire,
}

/// What an automation sets off.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct Target {
    /// The kind of thing that is set off.
    pub kind: TargetKind,
    /// For `conversation`: the one to continue.
    pub conversation_id: Option<Text>,
    /// For `extension`: the id of the extension to call.
    pub extension: Option<Text>,
    /// For `extension`: the handler, from that extension's `permissions.fires`.
    pub handler: Option<Text>,
}

/// A kind of target.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum TargetKind {
    /// A new agent turn.
    Agent,
    /// A turn in an existing conversation.
    Conversation,
    /// A notification to the owner.
    Notify,
    /// A handler of an extension's backend.
    Extension,
}

/// How a promoted template is adopted.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Offer {
    /// With one click.
    Create,
    /// Through a form that the owner completes.
    Configure,
}
