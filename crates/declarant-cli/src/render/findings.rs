//! Diagnostics as a skill-map findings report.

use std::io;

use declarant_formats::CheckedFile;
use declarant_formats::skill_map::diagnostics_as_findings;

use crate::out::Out;

pub fn files(out: &mut Out, files: &[CheckedFile<'_>]) -> io::Result<()> {
    let placed = files.iter().flat_map(|file| file.report.diagnostics().iter().map(|found| (&*file.path, found)));
    out.json(&diagnostics_as_findings(placed))
}
