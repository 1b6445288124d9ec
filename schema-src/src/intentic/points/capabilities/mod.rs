//! `contributes.capabilities`: the six kinds of card, and what they share.

mod broker;
mod card_fields;
mod catalog;
mod cli_card;
mod command_actions;
mod disclosures;
mod probe;
mod refresh_token;

use declarant::shape;

use crate::common::Text;
use crate::intentic::values::Slug;
use card_fields::CardField;

const NO_SUCH_FIELD: &str = "{value} is not the key of a field of this card";

/// A kind of connection that the owner can set up.
#[shape]
#[serde(tag = "kind", rename_all = "lowercase")]
#[meaning(power(key = "capability:{id}", sentence = "offers the \"{catalog.name}\" connection ({kind})"))]
pub enum Card {
    /// A command-line tool, with the credentials that it needs.
    Cli(Box<cli_card::CliCard>),
    /// A website that the agent uses while logged in.
    Browser(BrowserCard),
    /// The operating system of a connected computer.
    #[meaning(mints_server)]
    Device(DeviceCard),
    /// The owner's own browser, through a browser extension.
    #[meaning(mints_server)]
    Webext(WebextCard),
    /// The owner's phone, through an app.
    #[meaning(mints_server)]
    Phone(PhoneCard),
    /// A form, filled in ahead, for connecting an external agent.
    Agent(AgentCard),
}

/// What every card has.
#[shape]
#[rule(names(
    "fields[].key",
    at = "catalog.guide.urlFromField",
    warn,
    code = "unknown-field",
    message = NO_SUCH_FIELD,
    help = "Mend its spelling, or add the field."
))]
#[rule(names(
    "fields[].key",
    each = "processors[]",
    at = "hostField",
    warn,
    code = "unknown-field",
    message = NO_SUCH_FIELD
))]
#[rule(names(
    "fields[].key",
    each = "fields[]",
    at = "keyRequest.request",
    warn,
    code = "unknown-field",
    message = NO_SUCH_FIELD
))]
pub struct CardBase {
    /// Names the card in your code, in `tools.perCard` and in a watch kind's `capabilities`.
    pub id: Slug,
    /// How the card is presented in the catalogue.
    pub catalog: catalog::Catalog,
    /// The form in which the owner sets a connection up. Other strings of the card insert an
    /// answer as `${key}`, or percent-encoded as `${key:uri}`.
    #[meaning(set = "key")]
    pub fields: Vec<CardField>,
    /// How messages are posted through this connection.
    pub channel: Option<disclosures::Channel>,
    /// Where personal data goes through this connection.
    #[rule(min_items = 1)]
    #[meaning(set)]
    pub processors: Option<Vec<disclosures::Processor>>,
}

/// A website that the agent uses while logged in.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct BrowserCard {
    /// What every card has.
    #[serde(flatten)]
    pub base: CardBase,
    /// The page on which the owner logs in.
    pub login_url: Option<Url>,
    /// The page that the agent starts from.
    pub home_url: Option<Url>,
    /// The file that teaches the agent to use the site, relative to the extension's folder.
    #[meaning(file)]
    pub skill: Text,
}

/// The operating system of a connected computer.
#[shape]
pub struct DeviceCard {
    /// What every card has.
    #[serde(flatten)]
    pub base: CardBase,
    /// The file that teaches the agent to use the system, relative to the extension's folder.
    #[meaning(file)]
    pub skill: Text,
}

/// The owner's own browser, reached through a browser extension.
#[shape]
pub struct WebextCard {
    /// What every card has.
    #[serde(flatten)]
    pub base: CardBase,
    /// Where the owner gets the browser extension.
    pub install: Option<Url>,
    /// The file that teaches the agent to use the browser, relative to the extension's folder.
    #[meaning(file)]
    pub skill: Text,
}

/// The owner's phone, reached through an app.
#[shape]
pub struct PhoneCard {
    /// What every card has.
    #[serde(flatten)]
    pub base: CardBase,
    /// Where the owner gets the app.
    pub install: Option<Url>,
    /// The file that teaches the agent to use the phone, relative to the extension's folder.
    #[meaning(file)]
    pub skill: Text,
}

/// A form for connecting an external agent.
#[shape]
pub struct AgentCard {
    /// What every card has.
    #[serde(flatten)]
    pub base: CardBase,
}

/// An absolute URL.
#[shape]
#[rule(check = "absolute-url")]
pub struct Url(pub String);
