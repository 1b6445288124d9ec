//! What a card says about the messages and the personal data that pass through it.

use declarant::shape;

use super::card_fields::FieldKey;
use crate::common::Text;
use crate::intentic::values::When;

/// How messages are posted through a connection.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct Channel {
    /// The longest message that the platform takes.
    #[rule(minimum = 1, maximum = 10_000_000)]
    pub message_limit: Option<u64>,
    /// Has your backend post the messages that the owner approves.
    pub publish: Option<Publish>,
    /// Advice to the agent on writing for this platform.
    #[rule(max_length = 1000)]
    pub posting: Option<Text>,
}

/// The approved messages that a backend posts.
#[shape]
pub struct Publish {
    /// An ECMAScript pattern, under the `u` flag, for the targets that your backend posts to.
    #[rule(max_length = 200, check = "regex")]
    pub target: Text,
}

/// One place that personal data goes to.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct Processor {
    /// The kind of transfer.
    pub flow: Flow,
    /// Who receives the data.
    pub operator: Option<Text>,
    /// Where the data is processed.
    pub region: Option<Text>,
    /// Says that this is outside the European Economic Area.
    pub third_country: Option<bool>,
    /// The servers that receive the data.
    #[meaning(set)]
    pub hosts: Option<Vec<Text>>,
    /// The key of the field in which the owner names the server.
    pub host_field: Option<FieldKey>,
    /// Applies only while this holds of the card's answers.
    pub when: Option<When>,
}

/// A kind of transfer.
#[shape]
#[serde(rename_all = "kebab-case")]
pub enum Flow {
    /// Messages in a team's chat.
    TeamChat,
    /// Mail that is read over IMAP.
    EmailImap,
    /// Mail that is sent over SMTP.
    EmailSmtp,
    /// Calls to any other service.
    Connector,
}
