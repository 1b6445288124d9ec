//! The list of the built-in formats. Each is a Cargo feature, so a host links only its own.
//!
//! A host calls its format's module. A tool that meets files of any format puts the [`known_formats`] in a
//! catalogue:
//!
//! ```
//! use std::path::Path;
//! use declarant_project::Catalog;
//!
//! let formats = Catalog::any_of(declarant_formats::known_formats());
//! # #[cfg(feature = "intentic")]
//! assert_eq!(formats.of_file(Path::new("intentic-extension.json"), b"{}").unwrap().name(), "intentic");
//! assert!(formats.of_file(Path::new("package.json"), b"{}").is_none());
//! ```

#[cfg(feature = "intentic")]
pub use declarant_intentic as intentic;
#[cfg(feature = "mcp")]
pub use declarant_mcp as mcp;
#[cfg(feature = "plan-marshall")]
pub use declarant_plan_marshall as plan_marshall;
use declarant_project::KnownFormat;
#[cfg(feature = "skill-map")]
pub use declarant_skill_map as skill_map;
#[cfg(feature = "tauri-capability")]
pub use declarant_tauri as tauri;
#[cfg(feature = "webextension")]
pub use declarant_webextension as webextension;

/// Every built-in format that is compiled in, in the order that they are asked to claim an input.
pub fn known_formats() -> Vec<KnownFormat<'static>> {
    vec![
        #[cfg(feature = "intentic")]
        intentic::known_format(),
        #[cfg(feature = "mcp")]
        mcp::known_format(),
        #[cfg(feature = "skill-map")]
        skill_map::known::action(),
        #[cfg(feature = "skill-map")]
        skill_map::known::finder(),
        #[cfg(feature = "skill-map")]
        skill_map::known::findings(),
        #[cfg(feature = "plan-marshall")]
        plan_marshall::known_format(),
        #[cfg(feature = "plan-marshall")]
        plan_marshall::module::known_format(),
        #[cfg(feature = "plan-marshall")]
        plan_marshall::domain::known_format(),
        #[cfg(feature = "webextension")]
        webextension::known_format(),
        #[cfg(feature = "zed")]
        known_zed(),
        #[cfg(feature = "tauri-capability")]
        tauri::known_capabilities(),
        #[cfg(feature = "tauri-capability")]
        tauri::known_configuration(),
    ]
}

/// Zed's format has no rule in code, and so no crate of its own.
#[cfg(feature = "zed")]
fn known_zed() -> KnownFormat<'static> {
    use declarant_generated::zed;

    static FORMAT: std::sync::LazyLock<declarant::Format> = std::sync::LazyLock::new(zed::format);
    KnownFormat::on_first_use("zed", || &FORMAT).with_schema(zed::SCHEMA, zed::SCHEMA_URL)
}
