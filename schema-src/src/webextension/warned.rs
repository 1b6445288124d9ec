//! The permissions that Chrome warns of.
//!
//! One implies another where Chrome shows its warning alone. Some only stand for what they imply, and so do not ask
//! by themselves.

use declarant_macros::shape;

/// A permission that the browser warns of.
#[shape]
#[serde(rename_all = "camelCase")]
pub enum WarnedPermission {
    /// Inspects and controls any page through the debugger.
    #[meaning(power(
        key = "permission:debugger",
        sentence = "inspects and controls any page through the debugger",
        level = "high",
        implies = "every-site:*://*/*"
    ))]
    Debugger,
    /// Saves any page, and so reads the user's data on every site.
    #[meaning(power(
        key = "permission:pageCapture",
        sentence = "saves any page, and so reads your data on every site",
        level = "high",
        asks = false,
        implies = "every-site:*://*/*"
    ))]
    PageCapture,
    /// Routes all traffic, and so reads and changes the user's data on every site.
    #[meaning(power(
        key = "permission:proxy",
        family = "permission:proxy",
        sentence = "routes your traffic, and so reads and changes your data on every site",
        level = "high",
        when = "!(browser_specific_settings.gecko exists || applications.gecko exists)",
        asks = false,
        implies = "every-site:*://*/*"
    ))]
    #[meaning(power(
        key = "permission:proxy",
        family = "permission:proxy",
        sentence = "routes your traffic, and so reads and changes your data on every site",
        level = "high",
        when = "browser_specific_settings.gecko exists || applications.gecko exists",
        implies = "every-site:*://*/*",
        pinned
    ))]
    Proxy,
    /// Records any tab, and so reads the user's data on every site.
    #[meaning(power(
        key = "permission:tabCapture",
        sentence = "records any tab, and so reads your data on every site",
        level = "high",
        asks = false,
        implies = "every-site:*://*/*"
    ))]
    TabCapture,
    /// Answers sign-in requests in place of the user's security keys.
    #[meaning(power(
        key = "permission:webAuthenticationProxy",
        sentence = "answers sign-in requests in place of your security keys",
        level = "high",
        implies = "permission:tabs",
        implies = "synced-tabs",
        implies = "permission:declarativeNetRequest",
        implies = "permission:declarativeWebRequest"
    ))]
    WebAuthenticationProxy,
    /// Reads and changes the user's browsing history on all signed-in devices.
    #[meaning(power(
        key = "permission:history",
        sentence = "reads and changes your browsing history on all your signed-in devices",
        level = "high",
        implies = "permission:tabs",
        implies = "synced-tabs"
    ))]
    History,
    /// Reads the user's browsing history, by the addresses of open tabs.
    #[meaning(power(
        key = "permission:tabs",
        family = "permission:tabs",
        sentence = "reads your browsing history, by the addresses of your tabs",
        when = "!(browser_specific_settings.gecko exists || applications.gecko exists)",
        implies = "permission:webNavigation",
        implies = "permission:processes",
        implies = "permission:declarativeNetRequestFeedback",
        implies = "permission:favicon",
        implies = "permission:topSites"
    ))]
    #[meaning(power(
        key = "permission:tabs",
        family = "permission:tabs",
        sentence = "reads your browsing history, by the addresses of your tabs",
        when = "browser_specific_settings.gecko exists || applications.gecko exists",
        implies = "permission:webNavigation",
        implies = "permission:processes",
        implies = "permission:declarativeNetRequestFeedback",
        implies = "permission:favicon",
        implies = "permission:topSites",
        pinned
    ))]
    Tabs,
    /// Another name for `tabs`.
    #[meaning(power(
        key = "permission:windows",
        sentence = "reads your browsing history, by the addresses of your tabs",
        asks = false,
        implies = "permission:tabs"
    ))]
    Windows,
    /// Reads the user's browsing history, by following each page as it loads.
    #[meaning(power(
        key = "permission:webNavigation",
        family = "permission:webNavigation",
        sentence = "reads your browsing history, by following each page as it loads",
        when = "!(browser_specific_settings.gecko exists || applications.gecko exists)",
        implies = "permission:tabs"
    ))]
    #[meaning(power(
        key = "permission:webNavigation",
        family = "permission:webNavigation",
        sentence = "reads your browsing history, by following each page as it loads",
        when = "browser_specific_settings.gecko exists || applications.gecko exists",
        implies = "permission:tabs",
        pinned
    ))]
    WebNavigation,
    /// Reads the user's browsing history, by watching the browser's processes.
    #[meaning(power(
        key = "permission:processes",
        sentence = "reads your browsing history, by watching the browser's processes",
        implies = "permission:tabs"
    ))]
    Processes,
    /// Reads the user's browsing history, by the requests that its rules match.
    #[meaning(power(
        key = "permission:declarativeNetRequestFeedback",
        family = "permission:declarativeNetRequestFeedback",
        sentence = "reads your browsing history, by the requests that its rules match",
        when = "!(browser_specific_settings.gecko exists || applications.gecko exists)",
        implies = "permission:tabs"
    ))]
    #[meaning(power(
        key = "permission:declarativeNetRequestFeedback",
        family = "permission:declarativeNetRequestFeedback",
        sentence = "reads your browsing history, by the requests that its rules match",
        when = "browser_specific_settings.gecko exists || applications.gecko exists",
        implies = "permission:tabs",
        pinned
    ))]
    DeclarativeNetRequestFeedback,
    /// Changes the user's accessibility settings.
    #[serde(rename = "accessibilityFeatures.modify")]
    #[meaning(power(
        key = "permission:accessibilityFeatures.modify",
        sentence = "changes your accessibility settings"
    ))]
    AccessibilityFeaturesModify,
    /// Reads the user's accessibility settings.
    #[serde(rename = "accessibilityFeatures.read")]
    #[meaning(power(key = "permission:accessibilityFeatures.read", sentence = "reads your accessibility settings"))]
    AccessibilityFeaturesRead,
    /// Reads and changes the user's bookmarks.
    #[meaning(power(key = "permission:bookmarks", sentence = "reads and changes your bookmarks"))]
    Bookmarks,
    /// Provides the certificates that the user signs in with.
    #[meaning(power(
        key = "permission:certificateProvider",
        sentence = "provides the certificates that you sign in with",
        level = "high"
    ))]
    CertificateProvider,
    /// Reads what the user copies and pastes.
    #[meaning(power(key = "permission:clipboardRead", sentence = "reads what you copy and paste", level = "high"))]
    ClipboardRead,
    /// Changes what the user copies and pastes.
    #[meaning(power(key = "permission:clipboardWrite", sentence = "changes what you copy and paste", level = "low"))]
    ClipboardWrite,
    /// Changes which sites may use cookies, scripts, the user's location, camera and microphone.
    #[meaning(power(
        key = "permission:contentSettings",
        sentence = "changes which sites may use cookies, scripts, your location, camera and microphone"
    ))]
    ContentSettings,
    /// Blocks content on any page.
    #[meaning(power(
        key = "permission:declarativeNetRequest",
        family = "permission:declarativeNetRequest",
        sentence = "blocks content on any page",
        when = "!(browser_specific_settings.gecko exists || applications.gecko exists)"
    ))]
    #[meaning(power(
        key = "permission:declarativeNetRequest",
        family = "permission:declarativeNetRequest",
        sentence = "blocks content on any page",
        when = "browser_specific_settings.gecko exists || applications.gecko exists",
        pinned
    ))]
    DeclarativeNetRequest,
    /// Blocks parts of pages.
    #[meaning(power(key = "permission:declarativeWebRequest", sentence = "blocks parts of pages"))]
    DeclarativeWebRequest,
    /// Records the user's screen.
    #[meaning(power(key = "permission:desktopCapture", sentence = "records your screen", level = "high"))]
    DesktopCapture,
    /// Uses the user's document scanners.
    #[meaning(power(key = "permission:documentScan", sentence = "uses your document scanners"))]
    DocumentScan,
    /// Manages the user's downloads.
    #[meaning(power(key = "permission:downloads", sentence = "manages your downloads"))]
    Downloads,
    /// Opens downloaded files.
    #[serde(rename = "downloads.open")]
    #[meaning(power(key = "permission:downloads.open", sentence = "opens downloaded files", level = "high"))]
    DownloadsOpen,
    /// Reads the icons of the sites that the user visits.
    #[meaning(power(
        key = "permission:favicon",
        sentence = "reads the icons of the sites that you visit",
        level = "low"
    ))]
    Favicon,
    /// Finds the user's physical location.
    #[meaning(power(key = "permission:geolocation", sentence = "finds your physical location"))]
    Geolocation,
    /// Reads the user's e-mail address.
    #[serde(rename = "identity.email")]
    #[meaning(power(key = "permission:identity.email", sentence = "reads your e-mail address"))]
    IdentityEmail,
    /// Manages the user's apps, extensions and themes.
    #[meaning(power(
        key = "permission:management",
        sentence = "manages your apps, extensions and themes",
        level = "high"
    ))]
    Management,
    /// Talks to programs on the user's computer.
    #[meaning(power(
        key = "permission:nativeMessaging",
        sentence = "talks to programs on your computer",
        level = "high"
    ))]
    NativeMessaging,
    /// Shows notifications.
    #[meaning(power(key = "permission:notifications", sentence = "shows notifications", level = "low"))]
    Notifications,
    /// Changes the user's privacy settings.
    #[meaning(power(key = "permission:privacy", sentence = "changes your privacy settings"))]
    Privacy,
    /// Reads and changes the user's reading list.
    #[meaning(power(key = "permission:readingList", sentence = "reads and changes your reading list"))]
    ReadingList,
    /// Identifies and ejects storage devices.
    #[serde(rename = "system.storage")]
    #[meaning(power(
        key = "permission:system.storage",
        sentence = "identifies and ejects storage devices",
        level = "low"
    ))]
    SystemStorage,
    /// Sees and manages the user's tab groups.
    #[meaning(power(key = "permission:tabGroups", sentence = "sees and manages your tab groups", level = "low"))]
    TabGroups,
    /// Reads the list of the user's most visited sites.
    #[meaning(power(
        key = "permission:topSites",
        family = "permission:topSites",
        sentence = "reads the list of your most visited sites",
        when = "!(browser_specific_settings.gecko exists || applications.gecko exists)"
    ))]
    #[meaning(power(
        key = "permission:topSites",
        family = "permission:topSites",
        sentence = "reads the list of your most visited sites",
        when = "browser_specific_settings.gecko exists || applications.gecko exists",
        pinned
    ))]
    TopSites,
    /// Reads all text that is spoken aloud.
    #[meaning(power(key = "permission:ttsEngine", sentence = "reads all text that is spoken aloud"))]
    TtsEngine,
    /// Reads the device's serial number and asset id.
    #[serde(rename = "enterprise.deviceAttributes")]
    #[meaning(power(
        key = "permission:enterprise.deviceAttributes",
        sentence = "reads your device's serial number and asset id"
    ))]
    EnterpriseDeviceAttributes,
    /// Reads the device's maker and model.
    #[serde(rename = "enterprise.hardwarePlatform")]
    #[meaning(power(key = "permission:enterprise.hardwarePlatform", sentence = "reads your device's maker and model"))]
    EnterpriseHardwarePlatform,
    /// Reads the device's network addresses.
    #[serde(rename = "enterprise.networkingAttributes")]
    #[meaning(power(
        key = "permission:enterprise.networkingAttributes",
        sentence = "reads your device's network addresses"
    ))]
    EnterpriseNetworkingAttributes,
    /// Makes and uses the organisation's keys and certificates.
    #[serde(rename = "enterprise.platformKeys")]
    #[meaning(power(
        key = "permission:enterprise.platformKeys",
        sentence = "makes and uses your organisation's keys and certificates"
    ))]
    EnterprisePlatformKeys,
    /// Reads and changes anything that is typed.
    #[meaning(power(key = "permission:input", sentence = "reads and changes anything that is typed"))]
    Input,
    /// Uses the user's client certificates.
    #[meaning(power(key = "permission:platformKeys", sentence = "uses your client certificates"))]
    PlatformKeys,
    /// Uses the user's printers.
    #[meaning(power(key = "permission:printing", sentence = "uses your printers"))]
    Printing,
    /// Reads the user's printing history.
    #[meaning(power(key = "permission:printingMetrics", sentence = "reads your printing history"))]
    PrintingMetrics,
    /// Carries the user's network traffic.
    #[meaning(power(key = "permission:vpnProvider", sentence = "carries your network traffic", level = "high"))]
    VpnProvider,
    /// Changes the user's wallpaper.
    #[meaning(power(key = "permission:wallpaper", sentence = "changes your wallpaper", level = "low"))]
    Wallpaper,
}
