//! `contributes.listener`.

use declarant::shape;

use crate::common::Text;
use crate::intentic::values::Slug;

/// A source of events for automations.
#[shape]
#[meaning(power(key = "listener:{provider}", sentence = "starts your automations on events from \"{provider}\""))]
pub struct Listener {
    /// Names the source, in triggers and in your backend's `/listeners/<provider>/` routes.
    pub provider: Slug,
    /// The events that the source can emit.
    #[rule(min_items = 1, unique_by = "type")]
    #[meaning(set = "type", narrows = "subset")]
    pub events: Vec<ListenerEvent>,
    /// Says that the public can cause these events, and picks how they are admitted.
    #[meaning(power(
        key = "listener-strangers:{provider}",
        sentence = "lets strangers trigger it through \"{provider}\", under the {strangers} policy",
        level = "high"
    ))]
    pub strangers: Option<Strangers>,
    /// The wording of the form in which the owner builds an automation on this source.
    pub automation: AutomationForm,
}

/// One kind of event.
#[shape]
pub struct ListenerEvent {
    /// Names the event in triggers and in your code.
    #[rule(pattern = "^[a-z0-9][a-z0-9_]*$", advice = "use lower-case letters, digits and underscores")]
    pub r#type: String,
    /// What the owner picks from the list of events.
    #[meaning(cosmetic)]
    pub label: Text,
}

/// The admission policy for events that the public causes.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Strangers {
    /// For visitors to the owner's site.
    Visitor,
    /// For reports, which by default are held for the owner's approval.
    Report,
    /// For people who get in touch.
    Contact,
}

/// The wording of a source's automation form.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct AutomationForm {
    /// The source's name in the form.
    #[meaning(cosmetic)]
    pub label: Text,
    /// The caption of the switch that limits an automation to mentions.
    #[meaning(cosmetic)]
    pub mention_label: Option<Text>,
    /// The box that filters by channel.
    #[meaning(cosmetic)]
    pub channel: FilterBox,
    /// The box that filters by branch.
    #[meaning(cosmetic)]
    pub branch_field: Option<FilterBox>,
    /// The box that filters by sender.
    #[meaning(cosmetic)]
    pub sender: Option<FilterBox>,
    /// The box that filters by the sender's group.
    #[meaning(cosmetic)]
    pub sender_group: Option<FilterBox>,
    /// What the agent is told in a new automation, until the owner edits it.
    pub starter_prompt: Text,
}

/// The wording of one filter.
#[shape]
pub struct FilterBox {
    /// The box's caption.
    pub label: Text,
    /// An example, shown while the box is empty.
    pub placeholder: Text,
    /// Help shown under the box.
    pub hint: Option<Text>,
}
