//! `permissions`: what an extension's code may ask of the host.

use declarant_macros::shape;
use declarant_route::OWN_ROUTES;

/// What an extension's code may ask of the host.
#[shape]
pub struct Permissions {
    /// The host routes that your browser code may call, such as `GET /notes/*`. A `*` stands for
    /// exactly one segment, and `GET` does not include `HEAD`.
    #[rule(items(check = "route-permission"))]
    #[meaning(items(power(
        key = "sandbox:{$value}",
        sentence = "calls {$value} on your sandbox from your browser",
        scope = "route"
    )))]
    pub sandbox: Option<Vec<String>>,
    /// The host routes that your backend may call, written as in `sandbox` but never shared with
    /// it. The extension's own routes under `/extension/` need no entry.
    #[rule(items(check = "route-permission"))]
    #[meaning(items(power(
        key = "daemon:{$value}",
        sentence = "calls {$value} on your sandbox from its backend",
        scope = "route",
        always = OWN_ROUTES.iter().map(|route| format!("daemon:{route}")).collect::<Vec<_>>()
    )))]
    pub daemon: Option<Vec<String>>,
    /// The feeds of events that your backend listens to.
    pub events: Option<Vec<EventFeed>>,
    /// Lets your backend put off sleep and restarts while it is busy.
    #[rule(default = false)]
    #[meaning(power(key = "work", sentence = "keeps your sandbox awake, and delays restarts, while it is busy"))]
    pub work: Option<bool>,
    /// The kinds of command that your backend may have the host run.
    pub exec: Option<Vec<Exec>>,
    /// The names of your backend's handlers that automations may call.
    #[rule(items(
        pattern = "^[a-z0-9][a-z0-9-]{0,63}$",
        advice = "use up to 64 lower-case letters, digits and hyphens"
    ))]
    #[meaning(items(power(key = "fires:{$value}", sentence = "lets automations call its \"{$value}\" handler")))]
    pub fires: Option<Vec<String>>,
    /// What your tools may borrow from the agent turn that calls them.
    pub turn: Option<Vec<TurnLoan>>,
    /// What your backend may do with the sandbox's identity.
    pub identity: Option<Vec<IdentityUse>>,
}

/// A feed of events.
#[shape]
#[serde(rename_all = "kebab-case")]
pub enum EventFeed {
    /// The end of each run that your extension started.
    #[meaning(power(key = "events:run", sentence = "hears when the runs it started end"))]
    Run,
    /// Whether any agent turn is busy.
    #[meaning(power(key = "events:activity", sentence = "hears whenever your agent starts or stops working"))]
    Activity,
    /// The results of continuous integration.
    #[meaning(power(key = "events:ci", sentence = "hears your CI results"))]
    Ci,
}

/// A kind of command.
#[shape]
#[serde(rename_all = "kebab-case")]
pub enum Exec {
    /// Ordinary commands.
    #[meaning(power(key = "exec:command", sentence = "runs commands in your sandbox"))]
    Command,
    /// Compilers and other heavy build tools.
    #[meaning(power(key = "exec:toolchain", sentence = "runs heavy build tools in your sandbox"))]
    Toolchain,
}

/// Something that a tool borrows from the turn that calls it.
#[shape]
#[serde(rename_all = "kebab-case")]
pub enum TurnLoan {
    /// The sandbox's browsers, with their logins.
    #[meaning(power(key = "turn:browser", sentence = "uses the browsers that your agent is logged in to"))]
    Browser,
    /// The owner's own browser.
    #[meaning(power(key = "turn:owner-browser", sentence = "uses your own browser, with your logins"))]
    OwnerBrowser,
    /// The turn's background jobs.
    #[meaning(power(key = "turn:jobs", sentence = "starts background jobs in your agent's turns"))]
    Jobs,
}

/// A use of the sandbox's identity.
#[shape]
#[serde(rename_all = "kebab-case")]
pub enum IdentityUse {
    /// Have records signed with the sandbox's key.
    #[meaning(power(key = "identity:sign", sentence = "has records signed with your sandbox's key"))]
    Sign,
}
