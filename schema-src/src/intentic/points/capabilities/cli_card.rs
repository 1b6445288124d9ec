//! The `cli` card.

use std::collections::BTreeMap;

use declarant::shape;

use super::CardBase;
use super::broker::Broker;
use super::command_actions::CommandAction;
use super::probe::Probe;
use super::refresh_token::RefreshToken;
use crate::common::Text;
use crate::intentic::values::ToolPath;

/// A command-line tool, with the credentials that it needs.
#[shape]
#[serde(rename_all = "camelCase")]
#[rule(json = r#"{ "properties": { "fields": { "minItems": 1 } } }"#)]
#[rule(names(
    "refreshToken.field",
    each = "fields[]",
    when = "signIn",
    at = "key",
    code = "sign-in-field",
    message = "a field with `signIn` must be named by `refreshToken.field`, and {value} is not",
    help = "Name it there, or remove `signIn`."
))]
#[rule(must(
    "../refreshToken.deviceCode",
    each = "fields[]",
    when = "signIn == 'microsoft'",
    at = "signIn",
    code = "sign-in-device-code",
    message = "Microsoft sign-in needs `refreshToken.deviceCode`",
    help = "Add it, with the addresses and the client id of the login."
))]
#[rule(names(
    "fields[].key",
    at = "refreshToken.field",
    among = "secret",
    pick = "last",
    code = "refresh-token-field",
    message = "{value} must be the key of a field of this card with `secret: true`",
    help = "Mend its spelling, or make the field secret."
))]
#[rule(names(
    "fields[].key",
    each = "refreshToken.boundTo[]",
    code = "refresh-token-binding",
    message = "{value} must be the key of a field of this card",
    help = "List only the card's other fields that the token is valid for."
))]
#[rule(names(
    "fields[].key",
    at = "sleepWatch.credential",
    among = "secret",
    pick = "last",
    code = "sleep-watch-credential",
    message = "{value} must be the key of a field of this card with `secret: true`",
    help = "Mend its spelling, or make the field secret."
))]
#[rule(names(
    "fields[].key",
    at = "sleepWatch.consent",
    among = "boolean && hosted && (!(default exists) || default == 'off')",
    pick = "last",
    code = "sleep-watch-consent",
    message = "{value} must be the key of a field with `boolean: true` and `hosted: true` that is off by default",
    help = "Add such a switch, by which the owner agrees."
))]
pub struct CliCard {
    /// What every card has.
    #[serde(flatten)]
    pub base: CardBase,
    /// The variables to set in the agent's shell. A value may insert answers with `${key}`.
    #[rule(keys(
        pattern = "^[A-Z][A-Z0-9_]*$",
        advice = "name a variable with capitals, digits and underscores, with a capital first"
    ))]
    pub env: BTreeMap<String, String>,
    /// The file that teaches the agent to use the tool, relative to the extension's folder.
    #[meaning(file)]
    pub skill: Text,
    /// A file of Dockerfile instructions that installs the tool.
    #[meaning(file, effect = "image")]
    pub fragment: Option<Text>,
    /// The name of one of the host's own packs that installs the tool.
    #[meaning(effect = "image")]
    pub pack: Option<Text>,
    /// How the host tests a connection: by an HTTP request, or by opening a socket.
    pub probe: Option<Probe>,
    /// Says which field holds an OAuth refresh token.
    pub refresh_token: Option<RefreshToken>,
    /// The hosts at which the credential may be used without asking the owner.
    // A host may hold an answer, as `${site}` does, so only an equal one is known to be approved.
    #[meaning(set, narrows = "subset")]
    pub hosts: Option<Vec<Text>>,
    /// Sends the tool's requests through a proxy that adds the credential, so that the agent never
    /// holds it.
    pub broker: Option<Broker>,
    /// Where the connection's state comes from, when not from a probe.
    pub status: Option<CardStatus>,
    /// Lets the host's vendor hold a credential and listen for you while the sandbox sleeps.
    pub sleep_watch: Option<SleepWatch>,
    /// Names for the tool's commands, for the log and for the owner's rules.
    pub command_actions: Option<Vec<CommandAction>>,
    /// The path at which your backend serves MCP tools for each connection of this card.
    #[rule(deprecated = "Use `contributes.tools` with `perCard` and `path`.")]
    #[meaning(effect = "mcp", mints_server)]
    #[meaning(power(
        key = "capability-tools:{id}",
        sentence = "gives your agent tools for each \"{catalog.name}\" connection"
    ))]
    pub mcp: Option<ToolPath>,
}

/// Where a connection's state comes from.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct CardStatus {
    /// What reports the state.
    pub from: StatusSource,
    /// What the owner does to pair the connection.
    #[rule(max_length = 300)]
    #[meaning(cosmetic)]
    pub pairing_steps: Option<Text>,
}

/// What reports a connection's state.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum StatusSource {
    /// The extension's listener.
    Listener,
}

/// Listening while the sandbox sleeps.
#[shape]
pub struct SleepWatch {
    /// The service to listen to.
    pub service: SleepService,
    /// The key of the secret field whose answer the vendor holds.
    pub credential: String,
    /// The key of the switch by which the owner agrees. It must be `boolean` and `hosted`, and
    /// start off.
    pub consent: String,
}

/// A service that the vendor can listen to.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum SleepService {
    /// Discord.
    Discord,
}
