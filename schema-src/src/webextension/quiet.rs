//! The permissions that Chrome grants without a warning. They are listed, and do not ask.

use declarant_macros::shape;

/// A permission that the browser grants without a warning.
#[shape]
#[serde(rename_all = "camelCase")]
pub enum QuietPermission {
    /// Reads and changes the tab in which it is invoked.
    #[meaning(power(
        key = "permission:activeTab",
        sentence = "reads and changes the tab in which it is invoked",
        asks = false
    ))]
    ActiveTab,
    /// Runs at set times.
    #[meaning(power(key = "permission:alarms", sentence = "runs at set times", asks = false))]
    Alarms,
    /// Keeps running after the last window is closed.
    #[meaning(power(
        key = "permission:background",
        sentence = "keeps running after the last window is closed",
        asks = false
    ))]
    Background,
    /// Clears the user's browsing data.
    #[meaning(power(
        key = "permission:browsingData",
        family = "permission:browsingData",
        sentence = "clears your browsing data",
        when = "!(browser_specific_settings.gecko exists || applications.gecko exists)",
        asks = false
    ))]
    #[meaning(power(
        key = "permission:browsingData",
        family = "permission:browsingData",
        sentence = "clears your browsing data",
        when = "browser_specific_settings.gecko exists || applications.gecko exists",
        pinned
    ))]
    BrowsingData,
    /// Adds to the right-click menu.
    #[meaning(power(key = "permission:contextMenus", sentence = "adds to the right-click menu", asks = false))]
    ContextMenus,
    /// Reads and changes the cookies of the sites that it may reach.
    #[meaning(power(
        key = "permission:cookies",
        sentence = "reads and changes the cookies of the sites that it may reach",
        asks = false
    ))]
    Cookies,
    /// Reacts to the content of a page without reading it.
    #[meaning(power(
        key = "permission:declarativeContent",
        sentence = "reacts to the content of a page without reading it",
        asks = false
    ))]
    DeclarativeContent,
    /// Blocks and redirects requests to the sites that it may reach.
    #[meaning(power(
        key = "permission:declarativeNetRequestWithHostAccess",
        sentence = "blocks and redirects requests to the sites that it may reach",
        asks = false
    ))]
    DeclarativeNetRequestWithHostAccess,
    /// Looks up host names.
    #[meaning(power(key = "permission:dns", sentence = "looks up host names", asks = false))]
    Dns,
    /// Hides the download shelf.
    #[serde(rename = "downloads.shelf")]
    #[meaning(power(key = "permission:downloads.shelf", sentence = "hides the download shelf", asks = false))]
    DownloadsShelf,
    /// Hides the display of downloads.
    #[serde(rename = "downloads.ui")]
    #[meaning(power(key = "permission:downloads.ui", sentence = "hides the display of downloads", asks = false))]
    DownloadsUi,
    /// Adds actions to the ChromeOS file manager.
    #[meaning(power(
        key = "permission:fileBrowserHandler",
        sentence = "adds actions to the ChromeOS file manager",
        asks = false
    ))]
    FileBrowserHandler,
    /// Changes the user's font settings.
    #[meaning(power(key = "permission:fontSettings", sentence = "changes your font settings", asks = false))]
    FontSettings,
    /// Receives push messages.
    #[meaning(power(key = "permission:gcm", sentence = "receives push messages", asks = false))]
    Gcm,
    /// Asks to sign in to other services.
    #[meaning(power(key = "permission:identity", sentence = "asks to sign in to other services", asks = false))]
    Identity,
    /// Notices when the user's computer is idle.
    #[meaning(power(key = "permission:idle", sentence = "notices when your computer is idle", asks = false))]
    Idle,
    /// Reads whether a ChromeOS session is signed in.
    #[meaning(power(
        key = "permission:loginState",
        sentence = "reads whether a ChromeOS session is signed in",
        asks = false
    ))]
    LoginState,
    /// Runs a hidden page.
    #[meaning(power(key = "permission:offscreen", sentence = "runs a hidden page", asks = false))]
    Offscreen,
    /// Keeps the user's computer awake.
    #[meaning(power(key = "permission:power", sentence = "keeps your computer awake", asks = false))]
    Power,
    /// Offers printers.
    #[meaning(power(key = "permission:printerProvider", sentence = "offers printers", asks = false))]
    PrinterProvider,
    /// Runs scripts on the sites that it may reach.
    #[meaning(power(
        key = "permission:scripting",
        sentence = "runs scripts on the sites that it may reach",
        asks = false
    ))]
    Scripting,
    /// Searches with the user's search engine.
    #[meaning(power(key = "permission:search", sentence = "searches with your search engine", asks = false))]
    Search,
    /// Lists and restores closed tabs.
    #[meaning(power(
        key = "permission:sessions",
        family = "permission:sessions",
        sentence = "lists and restores closed tabs",
        when = "!(browser_specific_settings.gecko exists || applications.gecko exists)",
        asks = false
    ))]
    #[meaning(power(
        key = "permission:sessions",
        family = "permission:sessions",
        sentence = "lists and restores closed tabs",
        when = "browser_specific_settings.gecko exists || applications.gecko exists",
        pinned
    ))]
    #[meaning(power(
        key = "synced-tabs",
        sentence = "reads your browsing history on all your signed-in devices",
        when = "permissions contains 'tabs' || permissions contains 'windows'"
    ))]
    Sessions,
    /// Shows a side panel.
    #[meaning(power(key = "permission:sidePanel", sentence = "shows a side panel", asks = false))]
    SidePanel,
    /// Stores its own data.
    #[meaning(power(key = "permission:storage", sentence = "stores its own data", asks = false))]
    Storage,
    /// Reads the processor's model and load.
    #[serde(rename = "system.cpu")]
    #[meaning(power(key = "permission:system.cpu", sentence = "reads the processor's model and load", asks = false))]
    SystemCpu,
    /// Reads and changes the settings of the user's displays.
    #[serde(rename = "system.display")]
    #[meaning(power(
        key = "permission:system.display",
        sentence = "reads and changes the settings of your displays",
        asks = false
    ))]
    SystemDisplay,
    /// Reads how much memory is free.
    #[serde(rename = "system.memory")]
    #[meaning(power(key = "permission:system.memory", sentence = "reads how much memory is free", asks = false))]
    SystemMemory,
    /// Speaks text aloud.
    #[meaning(power(key = "permission:tts", sentence = "speaks text aloud", asks = false))]
    Tts,
    /// Stores any amount of its own data.
    #[meaning(power(
        key = "permission:unlimitedStorage",
        sentence = "stores any amount of its own data",
        asks = false
    ))]
    UnlimitedStorage,
    /// Another name for `unlimitedStorage`.
    #[serde(rename = "unlimited_storage")]
    #[meaning(power(
        key = "permission:unlimited_storage",
        sentence = "stores any amount of its own data",
        asks = false,
        implies = "permission:unlimitedStorage"
    ))]
    OldUnlimitedStorage,
    /// Runs user scripts on the sites that it may reach.
    #[meaning(power(
        key = "permission:userScripts",
        sentence = "runs user scripts on the sites that it may reach",
        asks = false
    ))]
    UserScripts,
    /// Watches the requests to the sites that it may reach.
    #[meaning(power(
        key = "permission:webRequest",
        sentence = "watches the requests to the sites that it may reach",
        asks = false
    ))]
    WebRequest,
    /// Answers password prompts of the sites that it may reach.
    #[meaning(power(
        key = "permission:webRequestAuthProvider",
        sentence = "answers password prompts of the sites that it may reach",
        asks = false
    ))]
    WebRequestAuthProvider,
    /// Blocks and changes the requests to the sites that it may reach.
    #[meaning(power(
        key = "permission:webRequestBlocking",
        sentence = "blocks and changes the requests to the sites that it may reach",
        asks = false
    ))]
    WebRequestBlocking,
}
