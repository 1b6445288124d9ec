//! What an extension opens to others, and what it replaces in the browser.

use declarant_macros::shape;

/// What the pages of a version 3 extension may load.
#[shape]
#[serde(untagged)]
pub enum Policy {
    /// A policy for each kind of page.
    ByPage(Policies),
    /// The form of version 2, which Firefox passes over and Chrome refuses.
    Text(String),
}

/// The content security policies of version 3.
#[shape]
pub struct Policies {
    /// The policy of the extension's own pages.
    pub extension_pages: Option<String>,
    /// The policy of its sandboxed pages.
    pub sandbox: Option<String>,
}

/// Files of the extension, and who may load them.
#[shape]
pub struct AccessibleResources {
    /// The files. `*` is any text.
    pub resources: Vec<String>,
    /// The sites that may load them.
    pub matches: Option<Vec<String>>,
    /// The extensions that may load them.
    pub extension_ids: Option<Vec<String>>,
    /// Whether they are served only under an id that changes with each session.
    pub use_dynamic_url: Option<bool>,
}

/// Who may send messages to the extension.
#[shape]
pub struct Connectable {
    /// The sites that may.
    #[meaning(items(power(
        key = "messages-from-site:{$value}",
        sentence = "takes messages from {$value}",
        asks = false
    )))]
    pub matches: Option<Vec<String>>,
    /// The extensions that may, or `*` for all.
    #[meaning(items(power(
        key = "messages-from-extension:{$value}",
        sentence = "takes messages from the extension {$value}",
        asks = false
    )))]
    pub ids: Option<Vec<String>>,
    /// Whether a sender's TLS channel id is passed on.
    pub accepts_tls_channel_id: Option<bool>,
}

/// The browser's pages that the extension replaces.
#[shape]
// On the object, so that the file's name is no detail: the browser asks once, whichever file it is.
#[meaning(power(
    key = "page:newtab",
    sentence = "replaces the page that you see in a new tab",
    when = "newtab exists"
))]
pub struct PageOverrides {
    /// The file that is shown in a new tab.
    #[meaning(cosmetic)]
    pub newtab: Option<String>,
    /// The file that is shown as the history page.
    #[meaning(power(key = "page:history", sentence = "replaces the history page", asks = false))]
    pub history: Option<String>,
    /// The file that is shown as the bookmark manager.
    #[meaning(power(key = "page:bookmarks", sentence = "replaces the bookmark manager", asks = false))]
    pub bookmarks: Option<String>,
}

/// The browser's settings that the extension changes.
#[shape]
pub struct SettingsOverrides {
    /// The URL of the home page.
    #[meaning(power(
        key = "homepage:{$value}",
        sentence = "changes your home page to {$value}",
        when = "homepage exists"
    ))]
    pub homepage: Option<String>,
    /// The URLs that open when the browser starts.
    #[meaning(items(power(key = "startup-page:{$value}", sentence = "opens {$value} when the browser starts")))]
    pub startup_pages: Option<Vec<String>>,
    /// The search engine.
    pub search_provider: Option<SearchProvider>,
}

/// A search engine.
#[shape(open)]
#[meaning(power(key = "search:{search_url}", sentence = "sends your searches to {search_url}", level = "high"))]
pub struct SearchProvider {
    /// The URL of a search, with `{searchTerms}` for what was typed.
    pub search_url: String,
    /// The name that people see.
    #[meaning(cosmetic)]
    pub name: Option<String>,
    /// The URL of its icon.
    #[meaning(cosmetic)]
    pub favicon_url: Option<String>,
    /// The URL that is sent what the user types, to suggest searches.
    pub suggest_url: Option<String>,
    /// Whether it becomes the default engine.
    #[meaning(narrows(ordered(values = [false, true], absent = false)))]
    pub is_default: Option<bool>,
}
