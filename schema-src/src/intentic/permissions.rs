//! `permissions`: what an extension's code may ask of the host.

use declarant::shape;
use declarant_intentic::routes::OWN_ROUTES;

/// A pattern has no flags, so each letter of a method is spelt in both cases.
const METHOD_AND_PATH: &str = concat!(
    r"value matches '^\s*(",
    "[Gg][Ee][Tt]|[Hh][Ee][Aa][Dd]|[Pp][Oo][Ss][Tt]|[Pp][Uu][Tt]|[Pp][Aa][Tt][Cc][Hh]|",
    "[Dd][Ee][Ll][Ee][Tt][Ee]|[Oo][Pp][Tt][Ii][Oo][Nn][Ss]",
    r")\s+/[^\s?#\\]*\s*$'",
);

/// What an extension's code may ask of the host.
#[shape]
pub struct Permissions {
    /// The host routes that your browser code may call, such as `GET /notes/*`. A `*` stands for
    /// exactly one segment, and `GET` does not include `HEAD`.
    #[meaning(items(power(
        key = "sandbox:{$value}",
        sentence = "calls {$value} on your sandbox from your browser",
        scope = "route"
    )))]
    pub sandbox: Option<Vec<RoutePermission>>,
    /// The host routes that your backend may call, written as in `sandbox` but never shared with
    /// it. The extension's own routes under `/extension/` need no entry.
    #[meaning(items(power(
        key = "daemon:{$value}",
        sentence = "calls {$value} on your sandbox from its backend",
        scope = "route",
        always = OWN_ROUTES.iter().map(|route| format!("daemon:{route}")).collect::<Vec<_>>()
    )))]
    pub daemon: Option<Vec<RoutePermission>>,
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

/// A method and a path of the host, such as `GET /notes/*`.
#[shape]
#[rule(must(
    METHOD_AND_PATH,
    code = "route-permission",
    message = r"{value} is not an HTTP method and a path such as `GET /notes/*`, with no `?`, `#` or `\`",
    help = "Begin the path with `/`. A `*` must be a whole segment, and no segment may be `.` or `..`."
))]
#[rule(must(
    r"!(value matches '[^/]\*|\*[^/\s]')",
    code = "route-permission",
    message = "in {value}, a `*` must be a whole segment, and stands for exactly one"
))]
#[rule(must(
    r"!(value matches '/(\.|%2[Ee]){1,2}(/|\s|$)')",
    code = "route-permission",
    message = "{value} has a `.` or `..` segment, which is not allowed even encoded"
))]
#[rule(must(
    r"!(value matches '/(:[A-Za-z_]|\$?\{[^/]+\}|<[^/]+>)')",
    warn,
    code = "literal-parameter",
    message = "{value} has a named parameter, which is compared as plain text",
    help = "Write `*` for a segment that varies."
))]
pub struct RoutePermission(pub String);

/// A feed of events.
#[shape]
#[serde(rename_all = "kebab-case")]
pub enum EventFeed {
    /// The end of each run that your extension started.
    #[meaning(power(key = "events:run", sentence = "hears when the runs it started end", level = "low"))]
    Run,
    /// Whether any agent turn is busy.
    #[meaning(power(
        key = "events:activity",
        sentence = "hears whenever your agent starts or stops working",
        level = "low"
    ))]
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
    #[meaning(power(key = "exec:command", sentence = "runs commands in your sandbox", level = "high"))]
    Command,
    /// Compilers and other heavy build tools.
    #[meaning(power(key = "exec:toolchain", sentence = "runs heavy build tools in your sandbox", level = "high"))]
    Toolchain,
}

/// Something that a tool borrows from the turn that calls it.
#[shape]
#[serde(rename_all = "kebab-case")]
pub enum TurnLoan {
    /// The sandbox's browsers, with their logins.
    #[meaning(power(
        key = "turn:browser",
        sentence = "uses the browsers that your agent is logged in to",
        level = "high"
    ))]
    Browser,
    /// The owner's own browser.
    #[meaning(power(key = "turn:owner-browser", sentence = "uses your own browser, with your logins", level = "high"))]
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
    #[meaning(power(key = "identity:sign", sentence = "has records signed with your sandbox's key", level = "high"))]
    Sign,
}
