//! The proxy that adds a `cli` card's credential to its requests.

use std::collections::BTreeMap;

use declarant::shape;

use super::command_actions::ActionName;
use crate::common::Text;
use crate::intentic::values::EnvName;

/// A proxy that adds the credential.
#[shape]
pub struct Broker {
    /// The services that the proxy stands in front of.
    #[rule(min_items = 1)]
    pub routes: Vec<BrokerRoute>,
    /// Which requests pass. The first rule that matches decides, and with none a request passes.
    #[rule(default = [])]
    pub rules: Option<Vec<BrokerRule>>,
    /// Names for requests, for the log and for the owner's rules.
    #[rule(default = [])]
    pub actions: Option<Vec<BrokerAction>>,
}

/// One proxied service. Its strings may insert answers with `${key}`.
#[shape]
#[serde(rename_all = "camelCase")]
pub struct BrokerRoute {
    /// The real service's address, which receives the credential.
    pub upstream: Text,
    /// The variable in which the agent's shell gets the proxy's address.
    pub env: Option<EnvName>,
    /// Headers to add to each request.
    pub headers: Option<BTreeMap<String, String>>,
    /// Basic authentication to add to each request.
    pub basic: Option<BasicAuth>,
    /// Form fields to add to each request.
    pub form: Option<BTreeMap<String, String>>,
    /// Text to put before each request's path, for a service that takes its credential there.
    pub path_prefix: Option<RootedPath>,
    /// Says that the service is a git remote.
    #[rule(default = false)]
    pub git: Option<bool>,
}

/// Basic authentication.
#[shape]
pub struct BasicAuth {
    /// The user's name.
    pub username: String,
    /// The password or token.
    pub password: String,
}

/// The requests that a rule or an action is about.
#[shape]
pub struct Requests {
    /// The methods to match, in capitals.
    #[rule(items(pattern = "^[A-Z]+$", advice = "write a method in capitals"))]
    #[meaning(set)]
    pub methods: Option<Vec<String>>,
    /// The paths to match. `*` stands for one segment and `**` for any number.
    #[meaning(set)]
    pub paths: Option<Vec<RootedPath>>,
}

/// What happens to some requests.
#[shape]
pub struct BrokerRule {
    /// The requests that it decides.
    #[serde(flatten)]
    pub requests: Requests,
    /// What happens to a request that matches.
    pub action: RuleAction,
    /// The reason to give for it.
    #[meaning(cosmetic)]
    pub why: Option<String>,
}

/// What happens to a request.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum RuleAction {
    /// It passes.
    Allow,
    /// It waits for the owner.
    Ask,
    /// It is refused.
    Deny,
}

/// A name for some requests.
#[shape]
pub struct BrokerAction {
    /// The name that the log and the owner's rules use for these requests.
    pub action: ActionName,
    /// The requests that it names.
    #[serde(flatten)]
    pub requests: Requests,
    /// Says that the requests change nothing.
    #[rule(default = false)]
    pub read: Option<bool>,
    /// Where a request names the channel that it goes to.
    pub channel: Option<RequestChannel>,
    /// Where a request holds the text that it posts.
    pub content: Option<RequestField>,
}

/// Where a request names its channel.
#[shape]
#[serde(untagged)]
pub enum RequestChannel {
    /// In a field.
    InField(RequestField),
    /// In its path.
    InPath(AfterSegment),
}

/// A field of a request.
#[shape]
pub struct RequestField {
    /// The name of the request's field.
    pub field: Text,
}

/// A segment of a request's path.
#[shape]
pub struct AfterSegment {
    /// The path segment that comes right before it.
    pub after: Text,
}

/// A path that begins with `/`.
#[shape]
#[rule(pattern = "^/", advice = "begin the path with `/`")]
pub struct RootedPath(pub String);
