//! Match patterns, and the scripts that run on the sites which they name.

use declarant_macros::shape;
use serde_json::{Value, json};

const MATCH_PATTERN: &str = concat!(
    r"^(?:<all_urls>|file://[\s\S]+|",
    // The scheme `*` takes no port number.
    r"(?!\*://[^/]*:\d+/)(?:https?|wss?|ftp|\*)://",
    r"(?<host>\*|(?:\*\.)?[^*/:\[\]]+|\[[0-9A-Fa-f:.]+\])",
    r"(?::(?:\*|0*(?:\d{1,4}|[1-5]\d{4}|6[0-4]\d{3}|65[0-4]\d\d|655[0-2]\d|6553[0-5])))?",
    r"/[\s\S]*)$"
);

/// A browser grants a whole host under one scheme, whatever the pattern's port and path.
fn hosts() -> Value {
    json!({
        "name": "url",
        "schemes": ["http", "https"],
        "bareDomain": true,
        "hostOnly": true,
        "aliases": { "<all_urls>": ["*://*/*", "ws://*/*", "wss://*/*", "ftp://*/*", "file:///*"] },
    })
}

/// Some URLs, such as `https://*.example.com/*`, or `<all_urls>`.
#[shape]
#[rule(
    pattern = MATCH_PATTERN,
    advice = "write `scheme://host/path`, such as `https://*.example.com/*`; in a host, `*` can only come first"
)]
pub struct MatchPattern(pub String);

/// Sites whose pages and data the extension may read and change.
#[shape]
#[meaning(power(
    key = "every-site:{$value}",
    sentence = "reads and changes your data on every site",
    level = "high",
    when = "$value == '<all_urls>' || $value.host == '*'",
    family = "site",
    scope = hosts(),
    implies = "permission:webAuthenticationProxy"
))]
#[meaning(power(
    key = "site:{$value}",
    sentence = "{$value.host?reads and changes your data on {$value.host}:reads the files on your computer}",
    when = "$value != '<all_urls>' && $value.host != '*'",
    family = "site",
    scope = hosts()
))]
pub struct Sites(pub MatchPattern);

/// Scripts and styles that are put into web pages.
#[shape]
pub struct ContentScript {
    /// The pages that it runs on. The user approves their whole hosts, whatever the other fields leave out.
    #[rule(min_items = 1)]
    pub matches: Vec<Sites>,
    /// The pages among those that it leaves alone.
    pub exclude_matches: Option<Vec<MatchPattern>>,
    /// Its scripts, in the order that they run.
    pub js: Option<Vec<String>>,
    /// Its style sheets.
    pub css: Option<Vec<String>>,
    /// Globs of which a page's URL must also match one.
    pub include_globs: Option<Vec<String>>,
    /// Globs of which a page's URL must match none.
    pub exclude_globs: Option<Vec<String>>,
    /// When it runs.
    pub run_at: Option<RunAt>,
    /// Whose variables it sees.
    pub world: Option<World>,
    /// Whether it also runs in frames.
    pub all_frames: Option<bool>,
    /// Whether it also runs in `about:blank` frames of a matching page.
    pub match_about_blank: Option<bool>,
    /// Whether it also runs in `data:` and `blob:` frames that a matching page made.
    pub match_origin_as_fallback: Option<bool>,
    /// In Firefox, whether its styles count as the author's or the user's.
    pub css_origin: Option<Value>,
}

/// A moment in the loading of a page.
#[shape]
pub enum RunAt {
    /// Before the page's own scripts.
    #[serde(rename = "document_start")]
    Start,
    /// Once the document is complete, before its images.
    #[serde(rename = "document_end")]
    End,
    /// When the browser sees fit, after that.
    #[serde(rename = "document_idle")]
    Idle,
}

/// The surroundings of a script.
#[shape]
#[serde(rename_all = "UPPERCASE")]
pub enum World {
    /// Its own, apart from the page's scripts.
    Isolated,
    /// Those of the page's scripts.
    Main,
}
