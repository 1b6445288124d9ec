//! Diagnostics as GitHub Actions annotations.

use std::io::{self, Write};

use declarant::text::visible;

use crate::CheckedFile;

/// An annotation for each problem.
pub fn files(out: &mut impl Write, files: &[CheckedFile<'_>]) -> io::Result<()> {
    for file in files.iter().filter(|file| !file.report.diagnostics().is_empty()) {
        let path = property(&super::repository_path(&file.path));
        for diagnostic in file.report.diagnostics() {
            writeln!(
                out,
                "::{} file={path},line={},col={},title={}::{}",
                diagnostic.severity.as_str(),
                diagnostic.line,
                diagnostic.column,
                property(&diagnostic.code),
                data(&diagnostic.message)
            )?;
        }
    }
    Ok(())
}

/// The runner would turn `%0A` back into a line break, and `##[` starts a command of the older kind.
fn data(text: &str) -> String {
    visible(text).replace('%', "%25").replace("##[", r"##\u005b")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
