//! How a verb ends.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use declarant::Report;
use declarant::text::visible;
use declarant_formats::FileReport;

use crate::render::{self, style};

/// What every verb returns.
pub type Outcome = Result<Verdict, Failure>;

/// The verb did its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Exit status 0.
    Clear,
    /// Exit status 1: an invalid file, an approval needed, a request refused.
    Finding,
}

impl Verdict {
    pub fn clear_if(is_clear: bool) -> Self {
        if is_clear { Self::Clear } else { Self::Finding }
    }
}

/// The verb could not do its job: exit status 2.
#[derive(Debug)]
pub struct Failure {
    /// The diagnostics behind it, if any.
    files: Vec<FileReport>,
    message: String,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self { files: Vec::new(), message: message.to_string() }
    }

    /// A failure about one file.
    pub fn at(path: &Path, message: impl Display) -> Self {
        Self::new(format!("{}: {message}", path.display()))
    }

    /// A file that had to be valid and is not.
    pub fn invalid(path: &Path, report: Report) -> Self {
        Self::invalid_files(path, vec![FileReport::new(path, report)])
    }

    /// The same for an input of several files.
    pub fn invalid_files(path: &Path, files: Vec<FileReport>) -> Self {
        Self::at(path, "this is not valid, so it cannot be judged").because_of(files)
    }

    #[must_use]
    pub fn because_of(self, files: Vec<FileReport>) -> Self {
        Self { files, ..self }
    }

    /// Shows a temporary copy under the name that the user knows it by.
    #[must_use]
    pub fn renaming(mut self, copy: &Path, known_as: &Path) -> Self {
        let rename = |text: &str| text.replace(&*copy.to_string_lossy(), &known_as.to_string_lossy());
        self.message = rename(&self.message);
        for file in &mut self.files {
            file.path = rename(&file.path.to_string_lossy()).into();
        }
        self
    }

    pub fn print(&self) {
        let mut stderr = anstream::stderr().lock();
        // With standard error gone there is nobody left to tell.
        let _ = (self.files.iter().try_for_each(|file| render::human::report(&mut stderr, &file.path, &file.report)))
            .and_then(|()| writeln!(stderr, "{}: {}", style::bad("error"), visible(&self.message)));
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::new(error)
    }
}

/// Tells the user something beside the result, on standard error.
pub fn note(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{}: {}", style::strong("note"), visible(&message.to_string()));
}
