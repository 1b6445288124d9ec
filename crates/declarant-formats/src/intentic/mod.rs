//! `intentic-extension.json`: all of [`declarant_intentic`], and the checks that read an extension's folder.

mod readiness;
mod scan;

pub use declarant_intentic::*;

use crate::{Clue, KnownFormat};
pub use readiness::{BundleStatus, MissingPath, Readiness};
pub use scan::{Scan, scan};

pub(crate) fn known_format() -> KnownFormat<'static> {
    KnownFormat::on_first_use("intentic", format).with_schema(SCHEMA, SCHEMA_URL).with_codes(CODES).claiming(claims)
}

fn claims(clue: Clue<'_>) -> bool {
    match clue {
        Clue::FileName(path) => path.file_name().is_some_and(|name| name == FILE_NAME),
        Clue::Json(root) => root.at("/engines/intentic").is_some() && root.get("publisher").is_some(),
        _ => false,
    }
}
