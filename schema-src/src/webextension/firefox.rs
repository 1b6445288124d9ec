//! What only Firefox reads. A manifest that names `gecko` here is judged for Firefox too.

use declarant_macros::shape;
use serde_json::Value;

/// The extension's id and versions, by browser.
#[shape(open)]
pub struct BrowserSettings {
    /// For Firefox.
    pub gecko: Option<Gecko>,
}

/// The extension's settings for Firefox.
#[shape]
pub struct Gecko {
    /// Its id, such as `ferns@example.com`, or a UUID in braces.
    pub id: Option<String>,
    /// The oldest Firefox that it runs in.
    pub strict_min_version: Option<String>,
    /// The newest Firefox that it runs in.
    pub strict_max_version: Option<String>,
    /// Where Firefox looks for updates.
    pub update_url: Option<String>,
    /// Whether only an administrator may install it.
    pub admin_install_only: Option<bool>,
    /// The kinds of data that it sends to its developer.
    pub data_collection_permissions: Option<DataCollection>,
}

/// Kinds of data that are sent to the developer, such as `browsingActivity`.
#[shape]
pub struct DataCollection {
    /// Those that it sends from the moment that it is installed, or `none`.
    #[meaning(items(power(
        key = "collects:{$value}",
        sentence = "sends its developer your data of the kind {$value}",
        when = "$value != 'none'"
    )))]
    pub required: Option<Vec<String>>,
    /// Those that it may ask for later.
    #[meaning(items(power(
        key = "later-collects:{$value}",
        sentence = "may ask later to send its developer your data of the kind {$value}",
        asks = false
    )))]
    pub optional: Option<Vec<String>>,
    /// Whether an earlier version asked for consent in its own way.
    pub has_previous_consent: Option<Value>,
}
