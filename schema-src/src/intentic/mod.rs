//! `intentic-extension.json`: the envelope. Each contribution point has a file under `points`.

mod permissions;
mod points;
mod values;

use declarant::shape;

use crate::common::Text;
use permissions::Permissions;
use points::Contributes;
use values::{Art, InsidePath, Slug};

/// From an entry of a contribution point. The host's own extensions are built into its browser code.
const HAS_BROWSER_CODE: &str = "../../entry || ../../publisher == 'intentic'";
const NO_ENTRY: &str = "only your browser code can register these, and there is no `entry`";

/// `matches '.'` holds of a list that is not empty.
const ASKS_FOR_BACKEND: &str = concat!(
    "permissions.work || permissions.daemon matches '.' || permissions.events matches '.' || ",
    "permissions.exec matches '.' || permissions.fires matches '.' || permissions.turn matches '.' || ",
    "permissions.identity matches '.'",
);

const IS_NOT_RESERVED: &str = concat!(
    "!(name in ['ui', 'accounts', 'terminal', 'code', 'secrets', 'hashline', 'subagents', 'watch', 'deps', ",
    "'diagnostics', 'web', 'browser'])",
);

/// The manifest of an intentic extension: who made it, what it runs, and what it asks the owner for.
#[shape(
    host_version(at = "/engines/intentic", newest = "2.60"),
    code_rules = ["secret-in-link", "totp-in-env", "refresh-token-binding", "unknown-hole"]
)]
#[meaning(identity = "{publisher}.{name}", effects = ["image", "process", "mcp"])]
#[rule(must(
    "server",
    when = "contributes.tools && !contributes.tools.process",
    at = "contributes.tools",
    code = "needs-server",
    message = "tools need a `process` to serve them, or `server`",
    help = "Add `server`, the path of your backend. Watch kinds, public routes and `mcp` need it too."
))]
#[rule(must(
    "../../server",
    each = "contributes.capabilities[]",
    when = "mcp",
    at = "mcp",
    code = "needs-server",
    message = "a card's `mcp` is served by your backend, so it needs `server`"
))]
#[rule(must(
    "../../server",
    each = "contributes.watchKinds[]",
    at = "../watchKinds",
    code = "needs-server",
    message = "watch kinds are answered by your backend, so they need `server`"
))]
#[rule(must(
    "../../server",
    each = "contributes.publicRoutes[]",
    at = "../publicRoutes",
    code = "needs-server",
    message = "public routes are served by your backend, so they need `server`"
))]
#[rule(must(
    "server || contributes.processes || contributes.bin",
    when = ASKS_FOR_BACKEND,
    at = "permissions",
    warn,
    code = "no-backend",
    message = "some of these permissions are for a backend, and there is no `server`",
    help = "Add `server`, or remove what only a backend can use."
))]
#[rule(must(
    "../../server",
    each = "contributes.capabilities[]",
    when = "channel.publish",
    at = "channel.publish",
    warn,
    code = "no-backend",
    message = "your backend posts these messages, and there is no `server`"
))]
#[rule(must(
    "entry || publisher == 'intentic'",
    when = "permissions.sandbox matches '.'",
    at = "permissions.sandbox",
    warn,
    code = "no-entry",
    message = "these routes are for your browser code, and there is no `entry`",
    help = "Add `entry`, which views, viewers, documents and commands need too. A backend lists its routes in `daemon`."
))]
#[rule(must(
    HAS_BROWSER_CODE,
    each = "contributes.views[]",
    at = "../views",
    warn,
    code = "no-entry",
    message = NO_ENTRY
))]
#[rule(must(
    HAS_BROWSER_CODE,
    each = "contributes.viewers[]",
    at = "../viewers",
    warn,
    code = "no-entry",
    message = NO_ENTRY
))]
#[rule(must(
    HAS_BROWSER_CODE,
    each = "contributes.documents[]",
    at = "../documents",
    warn,
    code = "no-entry",
    message = NO_ENTRY
))]
#[rule(must(
    HAS_BROWSER_CODE,
    each = "contributes.sideViews[]",
    at = "../sideViews",
    warn,
    code = "no-entry",
    message = NO_ENTRY
))]
#[rule(must(
    HAS_BROWSER_CODE,
    each = "contributes.commands[]",
    at = "../commands",
    warn,
    code = "no-entry",
    message = NO_ENTRY
))]
#[rule(must(
    IS_NOT_RESERVED,
    when = "contributes.tools && !contributes.tools.perCard",
    at = "name",
    warn,
    code = "reserved-name",
    message = "your tool server is named after the extension, and {value} is one of the host's own servers",
    help = "Rename the extension."
))]
pub struct Manifest {
    /// The address of this schema, which gives you completion and hover help. The host ignores it.
    #[serde(rename = "$schema")]
    #[meaning(cosmetic)]
    pub schema: Option<String>,
    /// Who publishes the extension. Its id is `publisher.name`, and approvals are kept under that id.
    pub publisher: Slug,
    /// The extension's name among its publisher's.
    pub name: Slug,
    /// The version that the owner sees. Any text will do; it is never compared.
    #[meaning(cosmetic)]
    pub version: Text,
    /// The heading to list the extension under.
    #[meaning(cosmetic)]
    pub category: Option<Text>,
    /// The extension's mark, as inline SVG. It is preferred to `logo` and `icon`.
    #[meaning(cosmetic)]
    pub art: Option<Art>,
    /// The slug of a brand icon, shown when there is no `art`.
    #[meaning(cosmetic)]
    pub logo: Option<String>,
    /// The name of one of the host's icons, shown when there is no `art` or `logo`.
    #[meaning(cosmetic)]
    pub icon: Option<String>,
    /// The hosts that the extension runs on.
    pub engines: Engines,
    /// Your browser bundle: one ES module that imports only what the host publishes.
    #[meaning(file, power(key = "entry", sentence = "runs its own code in your browser", level = "high"))]
    pub entry: Option<InsidePath>,
    /// Your backend bundle. Public routes, watch kinds and most tool servers need one.
    #[meaning(file, power(key = "server", sentence = "runs its own backend in your sandbox", level = "high"))]
    pub server: Option<InsidePath>,
    /// What your code may ask of the host. Anything not listed is refused.
    pub permissions: Option<Permissions>,
    /// What the extension adds to the host. Your code can register only what is declared here.
    pub contributes: Option<Contributes>,
}

/// The hosts that an extension runs on.
#[shape]
pub struct Engines {
    /// The host API versions you support: `^2.1` for that and later 2.x versions, or one exact
    /// version. No other syntax matches any host.
    #[rule(must(
        r"value matches '^\^?[0-9]+(\.[0-9]+){0,2}$'",
        warn,
        code = "unmatched-range",
        message = "no host matches {value}: intentic reads only one version, with or without `^`",
        help = "Write a range such as `^2.1`."
    ))]
    pub intentic: Text,
}
