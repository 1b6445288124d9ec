//! A schema's files, each named by its path from the first.

use std::path::Path;

use declarant::formats::SchemaFiles;
use declarant::{Document, Findings, Mode, Syntax};
use declarant_fs::{LocalSchemas, read_regular};

/// The name of the first file, whose places are shown without one.
pub(super) const FIRST: &str = ".";

pub(super) fn gather(bytes: &[u8], path: Option<&Path>) -> Result<SchemaFiles, String> {
    let syntax = path.and_then(Syntax::of_path).unwrap_or(Syntax::Json);
    let root = Document::read(bytes, syntax).map_err(|report| report.to_string())?.named(FIRST);
    let mut findings = Findings::new(&root, Mode::Strict);
    findings.report_repeated_keys();
    if let Some(repeated) = findings.finish().diagnostics().first() {
        return Err(repeated.to_string());
    }
    let local = LocalSchemas::beside(path, Some(SchemaFiles::address_of(&root)));
    Ok(SchemaFiles::gather(root, |address| {
        let document = local.load(address, &read_regular)?;
        let name = name_from(path.unwrap_or(Path::new("")), Path::new(document.name()));
        Ok(document.named(&name))
    }))
}

fn name_from(first: &Path, other: &Path) -> String {
    if first.canonicalize().is_ok_and(|first| other.canonicalize().is_ok_and(|other| other == first)) {
        return FIRST.to_owned();
    }
    let folder = first.parent().unwrap_or(first);
    other.strip_prefix(folder).unwrap_or(other).display().to_string()
}
