//! The keys that no browser asks about. A change to one is listed as unwatched, unless it is only for display.

use std::collections::BTreeMap;

use declarant_macros::shape;
use serde_json::Value;

use super::parts::{
    Action, Background, Command, Header, Icons, Incognito, Omnibox, Options, RequestRules, Sandbox, SidePanel, SignIn,
    Storage,
};

/// The keys that bear on no prompt, in Chrome and in other browsers.
#[shape]
pub struct Unasked {
    /// The schema that editors check this file against.
    #[serde(rename = "$schema")]
    #[meaning(cosmetic)]
    pub schema: Option<Value>,
    /// What the extension does.
    #[meaning(cosmetic)]
    pub description: Option<String>,
    /// Its icons, by size.
    #[meaning(cosmetic)]
    pub icons: Option<Icons>,
    /// Who wrote it.
    #[meaning(cosmetic)]
    pub author: Option<Value>,
    /// Its home page.
    #[meaning(cosmetic)]
    pub homepage_url: Option<String>,
    /// The language to fall back on, among those in `_locales`.
    pub default_locale: Option<String>,
    /// The language in use. The browser fills this in.
    #[meaning(cosmetic)]
    pub current_locale: Option<Value>,
    /// The code that runs apart from any page.
    pub background: Option<Background>,
    /// Its button in the address bar. In version 3, only Firefox and Safari read this.
    pub page_action: Option<Action>,
    /// Its keyboard shortcuts.
    pub commands: Option<BTreeMap<String, Command>>,
    /// Its page of settings.
    pub options_page: Option<String>,
    /// Its page of settings, and how that opens.
    pub options_ui: Option<Options>,
    /// The keyword that hands the address bar to it.
    pub omnibox: Option<Omnibox>,
    /// The page of its side panel.
    pub side_panel: Option<SidePanel>,
    /// Its pages that run without its permissions.
    pub sandbox: Option<Sandbox>,
    /// The schema of the settings that an administrator gives it.
    pub storage: Option<Storage>,
    /// Its files of rules for blocking and changing requests.
    pub declarative_net_request: Option<RequestRules>,
    /// How it runs in private windows.
    pub incognito: Option<Incognito>,
    /// Its client id and scopes for signing in with Google.
    pub oauth2: Option<SignIn>,
    /// The public key that fixes its id.
    pub key: Option<String>,
    /// Where the browser looks for updates.
    pub update_url: Option<String>,
    /// The oldest Chrome that it runs in.
    pub minimum_chrome_version: Option<String>,
    /// Whether it works without a network.
    pub offline_enabled: Option<bool>,
    /// The technologies that it needs, such as WebGL.
    pub requirements: Option<BTreeMap<String, Value>>,
    /// The `Cross-Origin-Embedder-Policy` header of its pages.
    pub cross_origin_embedder_policy: Option<Header>,
    /// The `Cross-Origin-Opener-Policy` header of its pages.
    pub cross_origin_opener_policy: Option<Header>,
    /// Makes it a module that other extensions can import.
    pub export: Option<BTreeMap<String, Value>>,
    /// The shared modules that it uses.
    pub import: Option<Vec<Value>>,
    /// Rules for the declarative APIs.
    pub event_rules: Option<Vec<Value>>,
    /// The voices that it offers.
    pub tts_engine: Option<BTreeMap<String, Value>>,
    /// The colours and images that it gives the browser.
    #[meaning(cosmetic)]
    pub theme: Option<BTreeMap<String, Value>>,
    /// Its tokens for origin trials.
    pub trial_tokens: Option<Value>,
    /// How its messages are copied.
    pub message_serialization: Option<String>,
    /// The kinds of files that its `mime_types_handler` shows.
    pub mime_types: Option<Value>,
    /// The URL schemes that it offers to open.
    pub protocol_handlers: Option<Value>,
    /// The kinds of files that it offers to open.
    pub file_handlers: Option<Value>,
    /// Its actions in the ChromeOS file manager.
    pub file_browser_handlers: Option<Value>,
    /// What the file system that it adds to ChromeOS can do.
    pub file_system_provider_capabilities: Option<Value>,
    /// Its input methods for ChromeOS.
    pub input_components: Option<Value>,
    /// The programs that may connect to it.
    pub natively_connectable: Option<Value>,
    /// What it lets some sites do. Only extensions on Chrome's own list may use this.
    pub content_capabilities: Option<Value>,
    /// Whether Chrome made it from a user script.
    pub converted_from_user_script: Option<Value>,
    /// Identifies this package for updates. The store fills this in.
    #[meaning(cosmetic)]
    pub differential_fingerprint: Option<Value>,
    /// Its Native Client modules.
    pub nacl_modules: Option<Value>,
    /// Its files for each processor.
    pub platforms: Option<Value>,
    /// Makes it a Chrome app.
    pub app: Option<Value>,
    /// In Firefox, whether a temporary install of version 3 gets its sites at once.
    pub granted_host_permissions: Option<Value>,
    /// In Firefox and Opera, who wrote it.
    #[meaning(cosmetic)]
    pub developer: Option<Value>,
    /// In Firefox and Opera, its sidebar.
    pub sidebar_action: Option<BTreeMap<String, Value>>,
    /// In Firefox, its spelling dictionaries.
    pub dictionaries: Option<Value>,
    /// In Firefox, the script that offers functions to user scripts.
    pub user_scripts: Option<Value>,
    /// In Firefox, its theme for dark mode.
    #[meaning(cosmetic)]
    pub dark_theme: Option<Value>,
    /// In Firefox, further parts of the browser that its theme styles.
    pub theme_experiment: Option<Value>,
    /// In Firefox, the privileged APIs that it brings.
    pub experiment_apis: Option<Value>,
    /// In Firefox, the translations of a privileged extension.
    pub l10n_resources: Option<Value>,
    /// In Firefox, hides a privileged extension.
    pub hidden: Option<Value>,
    /// In Firefox, the sites that it may be installed from.
    pub install_origins: Option<Value>,
    /// In Firefox, whether only an administrator may install it.
    pub admin_install_only: Option<Value>,
    /// The oldest Opera that it runs in.
    pub minimum_opera_version: Option<Value>,
    /// The oldest Edge that it runs in.
    pub minimum_edge_version: Option<Value>,
    /// In the old Edge, the scripts that load before its own.
    #[serde(rename = "-ms-preload")]
    pub ms_preload: Option<Value>,
    /// In Safari, the browser's pages that it replaces.
    pub browser_url_overrides: Option<Value>,
}
