//! The declarations.

use std::sync::LazyLock;

use declarant::Format;
use declarant::shape;
use serde_json::Value;

pub(crate) static FORMAT: LazyLock<Format<Value>> = LazyLock::new(crate::support::declared::<Extension>);

/// A browser extension.
#[shape]
#[serde(rename_all = "camelCase")]
#[meaning(identity = "{name}")]
pub struct Extension {
    /// Its id.
    pub name: String,
    /// The browser's features that it uses.
    pub permissions: Option<Vec<Api>>,
    /// The sites that it reads.
    #[meaning(items(power(key = "host:{$value}", sentence = "reads {$value}", family = "host", scope = "host")))]
    pub hosts: Option<Vec<String>>,
    /// The sites that it may ask for later.
    #[meaning(items(power(
        key = "host:{$value}",
        sentence = "may ask to read {$value}",
        family = "host",
        scope = "host",
        optional
    )))]
    pub optional_hosts: Option<Vec<String>>,
    /// The sites that it never reads.
    #[meaning(items(restricts(key = "not-host:{$value}", sentence = "never reads {$value}", family = "host")))]
    pub excluded_hosts: Option<Vec<String>>,
    /// The scripts that it puts into pages.
    pub content_scripts: Option<Vec<ContentScript>>,
    /// The policy of its own pages.
    #[meaning(power(key = "policy", sentence = "sets its own content policy", pinned))]
    pub policy: Option<Policy>,
}

/// A feature of the browser.
#[shape(tolerant)]
#[serde(rename_all = "camelCase")]
pub enum Api {
    /// Its own storage.
    #[meaning(power(key = "storage", sentence = "stores its own data", always = ["storage"]))]
    Storage,
    /// The tab in front.
    #[meaning(power(key = "active-tab", sentence = "sees the tab in front"))]
    ActiveTab,
    /// Every tab.
    #[meaning(power(key = "tabs", sentence = "sees every tab", implies = "active-tab"))]
    Tabs,
    /// The debugger.
    #[meaning(power(key = "debugger", sentence = "debugs pages", implies = "tabs", implies = "policy"))]
    Debugger,
}

/// Scripts, and the pages that get them.
#[shape]
pub struct ContentScript {
    /// The sites.
    #[meaning(items(power(
        key = "inject:{$value}",
        sentence = "runs scripts on {$value}",
        family = "inject",
        scope = "host",
        watch = "world"
    )))]
    pub matches: Vec<String>,
    /// The sites left out.
    #[meaning(items(restricts(key = "not-inject:{$value}", sentence = "leaves {$value} alone", family = "inject")))]
    pub excludes: Option<Vec<String>>,
    /// Whose variables the scripts see.
    #[rule(default = "isolated")]
    pub world: Option<World>,
}

/// Where a script runs.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum World {
    /// Apart from the page.
    Isolated,
    /// As part of the page.
    Main,
}

/// A content policy.
#[shape]
pub struct Policy {
    /// Where scripts may come from.
    #[meaning(set)]
    pub scripts: Vec<String>,
    /// Why, for the owner.
    #[meaning(cosmetic)]
    pub reason: Option<String>,
}
