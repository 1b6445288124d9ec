//! `intentic-extension.json`: the envelope. Each contribution point has a file under `points`.

mod permissions;
mod points;
mod values;

use declarant_macros::shape;

use crate::common::Text;
use permissions::Permissions;
use points::Contributes;
use values::{Art, InsidePath, Slug};

/// The manifest of an intentic extension: who made it, what it runs, and what it asks the owner for.
#[shape(host_version(at = "/engines/intentic", newest = "2.60"))]
#[meaning(identity = "{publisher}.{name}", effects = ["image", "process", "mcp"])]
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
    #[meaning(power(key = "entry", sentence = "runs its own code in your browser"))]
    pub entry: Option<InsidePath>,
    /// Your backend bundle. Public routes, watch kinds and most tool servers need one.
    #[meaning(power(key = "server", sentence = "runs its own backend in your sandbox"))]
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
    pub intentic: Text,
}
