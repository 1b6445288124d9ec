//! The reader of a format that was declared, with or without code of its own.

use std::sync::OnceLock;

use declarant::{Format, FromChecked, Mode, Powers, Report, Shape};

use super::{FileReader, Source};

/// Building a format takes longer than most runs, so a catalogue builds only those that it uses.
pub(crate) enum DeclaredReader<T: 'static> {
    Built(Format<T>),
    Shared(fn() -> &'static Format<T>),
    OfSchema(&'static str, OnceLock<Format<T>>),
}

impl<T: FromChecked> DeclaredReader<T> {
    fn format(&self) -> &Format<T> {
        match self {
            Self::Built(format) => format,
            Self::Shared(format) => format(),
            Self::OfSchema(schema, format) => {
                format.get_or_init(|| Format::new(Shape::from_schema(schema).expect("the generator read this schema")))
            }
        }
    }
}

impl<T: FromChecked> FileReader for DeclaredReader<T> {
    fn check(&self, file: Source<'_>, mode: Mode) -> Report {
        self.format().check(file.bytes, mode)
    }

    fn powers(&self, file: Source<'_>) -> Result<Powers, Report> {
        Ok(self.format().parse(file.bytes)?.powers())
    }
}
