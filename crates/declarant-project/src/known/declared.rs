//! The reader of a format that was declared, with or without code of its own.

use declarant::formats::AnyFormat;
use declarant::meanings::Ignored;
use declarant::{Code, Document, Mode, Parsed, Powers, Report};

use super::{FileContents, FileReader};

/// Building a format takes longer than most runs, so a catalogue builds only those that it uses.
pub(crate) enum DeclaredReader {
    Built(Box<dyn AnyFormat>),
    /// Read from a schema's file, so that no code adds powers to it.
    #[cfg(feature = "tools")]
    Published(declarant::Format),
    Shared(Box<dyn (Fn() -> &'static dyn AnyFormat) + Send + Sync>),
}

impl DeclaredReader {
    fn format(&self) -> &dyn AnyFormat {
        match self {
            Self::Built(format) => &**format,
            #[cfg(feature = "tools")]
            Self::Published(format) => format,
            Self::Shared(format) => format(),
        }
    }

    fn read(&self, file: FileContents<'_>) -> Result<Document, Report> {
        let syntax = self.format().shape().files().syntax_of(file.path, file.syntax)?;
        let name = file.path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Document::read(file.bytes, syntax)?.named(name))
    }

    fn parse(&self, file: FileContents<'_>, mode: Mode) -> Result<Parsed, Report> {
        self.format().inspect(self.read(file)?, mode)
    }

    /// Under a schema that could miss every power, "no approval needed" would mean nothing.
    fn require_sound_meanings(&self) -> Result<(), Report> {
        let shape = self.format().shape();
        shape.require_no_doubts()?;
        #[cfg(feature = "tools")]
        if matches!(self, Self::Published(_)) && !shape.can_ask() {
            let message = "the schema has no `x-power`, so it cannot tell what a manifest asks for";
            return Err(Report::of_file("unsound-schema", message));
        }
        Ok(())
    }
}

impl FileReader for DeclaredReader {
    fn check(&self, file: FileContents<'_>, mode: Mode) -> Report {
        match self.read(file) {
            Ok(document) => self.format().check_document(document, mode),
            Err(report) => report,
        }
    }

    fn powers(&self, file: FileContents<'_>) -> Result<Powers, Report> {
        self.require_sound_meanings()?;
        Ok(self.parse(file, Mode::Lenient)?.powers())
    }

    fn check_leniently(&self, file: FileContents<'_>) -> (Report, Vec<Ignored>) {
        match self.parse(file, Mode::Lenient) {
            Ok(parsed) if parsed.ignored().next().is_none() => (parsed.report().clone(), Vec::new()),
            Ok(parsed) => (parsed.report().clone(), parsed.powers().ignored().to_vec()),
            Err(report) => (report, Vec::new()),
        }
    }

    fn identity(&self, file: FileContents<'_>) -> Result<Option<String>, Report> {
        Ok(self.parse(file, Mode::Lenient)?.identity())
    }

    fn document(&self, file: FileContents<'_>) -> Option<Document> {
        self.read(file).ok()
    }

    fn codes(&self) -> Vec<Code<'_>> {
        self.format().shape().codes()
    }

    fn no_powers(&self) -> Option<Powers> {
        Some(self.format().no_powers())
    }

    fn keys_hold_the_path(&self) -> bool {
        self.format().shape().reads_document_name()
    }
}
