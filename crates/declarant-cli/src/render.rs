//! The library's reports, as the verbs print them.

pub use declarant_project::report::*;

/// Annotations are the only workflow commands that are let through.
pub mod github {
    use std::io;

    use declarant_project::{CheckedFile, report};

    use crate::out::Out;

    pub fn files(out: &mut Out, files: &[CheckedFile<'_>]) -> io::Result<()> {
        report::github::files(out.unguarded(), files)
    }
}
