//! The formats that are only a declaration. Their schemas say how their files are recognised.

use declarant_project::KnownFormat;

pub(crate) fn known_formats() -> Vec<KnownFormat<'static>> {
    vec![
        #[cfg(feature = "webextension")]
        KnownFormat::of_schema(
            "webextension",
            declarant_generated::webextension::SCHEMA,
            declarant_generated::webextension::SCHEMA_URL,
        ),
        #[cfg(feature = "zed")]
        KnownFormat::of_schema("zed", declarant_generated::zed::SCHEMA, declarant_generated::zed::SCHEMA_URL),
        #[cfg(feature = "tauri-capability")]
        KnownFormat::of_schema(
            "tauri-capability",
            declarant_generated::tauri_capability::SCHEMA,
            declarant_generated::tauri_capability::SCHEMA_URL,
        ),
    ]
}
