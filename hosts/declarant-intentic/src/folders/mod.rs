//! Finding extensions on the disk, and the checks that read an extension's folder.

mod readiness;
mod scan;

use declarant_project::{Clue, KnownFormat};

use crate::{CODES, FILE_NAME, SCHEMA, SCHEMA_URL, format};
pub use readiness::{BundleStatus, MissingPath, Readiness};
pub use scan::{Scan, scan};

/// The format, for a tool that meets files of any format.
pub fn known_format() -> KnownFormat<'static> {
    KnownFormat::on_first_use("intentic", format).with_schema(SCHEMA, SCHEMA_URL).with_codes(CODES).claiming(claims)
}

fn claims(clue: Clue<'_>) -> bool {
    match clue {
        Clue::FileName(path) => path.file_name().is_some_and(|name| name == FILE_NAME),
        Clue::Json(root) => root.at("/engines/intentic").is_some() && root.get("publisher").is_some(),
        _ => false,
    }
}
