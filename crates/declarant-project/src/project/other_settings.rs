//! Formats come from the settings nearest to the working folder. A file that other settings list must not be passed
//! over, or read by another format, because the command was run elsewhere.

use std::path::Path;

use super::{FormatChoice, Project};
use crate::{Failure, KnownFormat};

impl Project<'_> {
    /// Fails if the settings above `start` give one of some files another format than this run does.
    pub(crate) fn require_listed_formats<'a>(
        &self,
        start: &Path,
        files: &[&Path],
        format_of: impl Fn(&Path) -> Option<&'a KnownFormat<'a>>,
    ) -> Result<(), Failure> {
        if self.options.format.is_some() {
            return Ok(());
        }
        let is_same_file = |one: &Path, other: &Path| one.canonicalize().ok() == other.canonicalize().ok();
        for settings in self.policies.above(start, &declarant_fs::read_regular)? {
            if settings.manifests.is_empty() || is_same_file(&settings.path, &self.settings.path) {
                continue;
            }
            let tests: Vec<_> =
                settings.manifests.iter().map(|(pattern, choice)| (pattern.to_test(), choice)).collect();
            for &file in files {
                let Some((_, choice)) = tests.iter().find(|(matches, _)| matches(file)) else { continue };
                let is_read_so = format_of(file).is_some_and(|format| match choice {
                    FormatChoice::Named(name) => format.name() == name,
                    FormatChoice::Schema(schema) => is_same_file(schema, Path::new(format.name())),
                });
                if !is_read_so {
                    let listing = settings.path.display();
                    return Err(Failure::at(
                        file,
                        format!("{listing} gives this its format; run the command in that folder"),
                    ));
                }
            }
        }
        Ok(())
    }
}
