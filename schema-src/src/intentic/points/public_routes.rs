//! `contributes.publicRoutes`.

use declarant::shape;

use crate::common::off_is_narrower;

const IS_PUBLIC_PATH: &str =
    r"value matches '^(\*|[a-z0-9][a-z0-9._-]*)(/(\*|[a-z0-9][a-z0-9._-]*)){0,7}$' && !(value matches '(^|/)[^/]{65}')";

/// An endpoint that is open to the internet, under `/door/<extension id>/`.
#[shape]
#[serde(rename_all = "camelCase")]
#[meaning(power(
    key = "public:{path}",
    sentence = "answers {methods} {path} for {signature?signed callers:anyone} on the internet",
    level = "high",
    scope = "segments"
))]
#[rule(must(
    "origins == 'listed'",
    when = "key",
    at = "key",
    code = "key-without-origins",
    message = r#"`key` replaces the origin check, so it needs `origins: "listed"`"#,
    help = "Add that, or remove `key`."
))]
#[rule(must(
    "!(methods matches '^(POST|PUT|PATCH|DELETE)$')",
    when = "dailyMax == 'none'",
    at = "dailyMax",
    code = "unlimited-writes",
    message = "only a route whose every method is `GET` may have no daily limit",
    help = "Give `dailyMax` a number."
))]
#[rule(must(
    "path matches '[*]'",
    when = "automation",
    at = "automation",
    code = "automation-without-wildcard",
    message = "the path needs a `*` part to hold the automation's id",
    help = "Add one, as in `hooks/*`."
))]
#[rule(must(
    "!(path matches '[*]') || automation && !(path matches '[*].*[*]')",
    when = "wakes",
    at = "wakes",
    code = "wakes-with-wildcard",
    message = "a route that wakes the sandbox has no `*` part but an automation's id",
    help = "Write the other parts out, or remove `wakes`."
))]
pub struct PublicRoute {
    /// One to eight parts joined by `/`, each a lower-case name or a `*` for any one segment.
    #[rule(must(
        IS_PUBLIC_PATH,
        code = "public-path",
        message = "{value} must be 1 to 8 parts joined by `/`, with none at either end, each `*` or a lower-case name",
        help = "A name has up to 64 lower-case letters, digits, `.`, `_` and `-`, and begins with a letter or a digit."
    ))]
    pub path: String,
    /// The methods that the route serves.
    #[rule(min_items = 1)]
    #[meaning(set, narrows = "subset")]
    pub methods: Vec<PublicMethod>,
    /// Reads the first `*` of the path as an automation's id. The extension needs a `listener`.
    #[rule(equals = true)]
    pub automation: Option<bool>,
    /// Which sites may call the route from a browser. Without it, origins are not checked.
    #[rule(requires_if(is = "listed", field = "automation"))]
    pub origins: Option<Origins>,
    /// Lets a caller with the automation's key skip the origin check. It needs `origins: "listed"`.
    #[rule(equals = true)]
    pub key: Option<bool>,
    /// Accepts that key from browsers too.
    #[rule(equals = true, requires = "key")]
    #[meaning(narrows(is = off_is_narrower()))]
    pub key_from_browsers: Option<bool>,
    /// Admits only calls that are signed.
    pub signature: Option<RouteSignature>,
    /// Admits only callers who pass a Turnstile challenge.
    pub turnstile: Option<Turnstile>,
    /// Makes each caller do some computing first, which slows bots down.
    #[rule(equals = true)]
    #[meaning(narrows(ordered(values = [true, false], absent = false)))]
    pub proof_of_work: Option<bool>,
    /// The most calls from one caller in a minute.
    #[rule(minimum = 1, maximum = 600, default = 30)]
    #[meaning(narrows = "ordered")]
    pub rate: Option<u64>,
    /// The most calls in a day, or `none` for a route that serves only `GET`.
    #[rule(default = 1000)]
    #[meaning(narrows(ordered(alias(name = "none", means = [100_001]))))]
    pub daily_max: Option<DailyMax>,
    /// The largest request body, in bytes.
    #[rule(maximum = 1_048_576, default = 65_536)]
    #[meaning(narrows = "ordered")]
    pub body_max: Option<u64>,
    /// Lets a call wake a sleeping sandbox. The path may have no `*`, or only the automation's.
    #[rule(equals = true)]
    #[meaning(power(key = "wakes:{path}", sentence = "lets a call to {path} from the internet wake your sandbox"))]
    pub wakes: Option<bool>,
}

/// A method that a public route can serve.
#[shape]
#[serde(rename_all = "UPPERCASE")]
pub enum PublicMethod {
    /// Reads.
    Get,
    /// Submits.
    Post,
    /// Replaces.
    Put,
    /// Changes in part.
    Patch,
    /// Removes.
    Delete,
}

/// The sites that may call a route from a browser.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Origins {
    /// Those that the automation lists. It needs `automation`.
    Listed,
    /// Every site.
    Any,
}

/// How a route's calls are signed.
#[shape]
pub struct RouteSignature {
    /// The signing scheme that the sender uses.
    pub scheme: SignatureScheme,
    /// The name of the secret that holds the signing key.
    pub secret: SecretName,
}

/// A way of signing webhook calls.
#[shape]
#[serde(rename_all = "kebab-case")]
pub enum SignatureScheme {
    /// As GitHub signs them.
    Github,
    /// As Linear signs them.
    Linear,
    /// As Sentry signs them.
    Sentry,
    /// As Stripe signs them.
    Stripe,
    /// By the Standard Webhooks specification.
    StandardWebhooks,
}

/// A Turnstile challenge.
#[shape]
pub struct Turnstile {
    /// The name of the secret that holds the Turnstile key.
    pub secret: SecretName,
}

/// The name of a secret.
#[shape]
#[rule(
    pattern = "^[A-Za-z_][A-Za-z0-9_]{0,127}$",
    advice = "name a secret with up to 128 letters, digits and underscores, and no digit first"
)]
pub struct SecretName(pub String);

/// A route's calls in a day.
#[shape]
#[serde(untagged)]
pub enum DailyMax {
    /// At most this many.
    #[rule(minimum = 1, maximum = 100_000)]
    Calls(u64),
    /// As many as come.
    Unlimited(NoLimit),
}

/// The word for no limit.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum NoLimit {
    /// No daily limit. Only for a route that serves nothing but `GET`.
    None,
}
