//! How a verb ends.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use declarant::meanings::Ignored;
use declarant::text::visible;
pub use declarant_project::Failure;
use declarant_project::report::{human, ignored, style};

use crate::out::{Out, standard_error};

/// What every verb returns. A failure is exit status 2.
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

/// Says why a verb could not do its job, on standard error.
pub fn print(failure: &Failure) {
    // With standard error gone there is nobody left to tell.
    let _ = human::failure(&mut standard_error(), failure);
}

/// Under `--output json`, says it on standard output too, unless a result is already there.
pub fn print_as_json(failure: &Failure, out: &mut Out) {
    // The arguments are searched, since it may be their parse that failed.
    let flags: Vec<_> = std::env::args_os().take_while(|word| word != "--").collect();
    let wants_json = flags.windows(2).any(|pair| pair == ["--output", "json"] || pair[1] == "--output=json");
    if wants_json && !out.has_json() {
        let _ = out.json(&failure.to_json()).and_then(|()| out.flush());
    }
}

/// Tells the user something beside the result, on standard error.
pub fn note(message: impl Display) {
    let _ = writeln!(standard_error(), "{}: {}", style::strong("note"), visible(&message.to_string()));
}

/// Tells the user what a manifest holds that its format does not know.
pub fn note_ignored(path: &Path, unknown: &[Ignored]) {
    ignored::note(path, unknown, &|text| note(text));
}
