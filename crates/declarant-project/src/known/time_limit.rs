//! A limit on the time that somebody else's patterns may take.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use declarant::meanings::Ignored;
use declarant::{Code, Document, Format, Mode, Powers, Report};

use super::{DeclaredReader, FileContents, FileReader, KnownFormat};

/// How long one file may take under a schema whose patterns can backtrack.
const PATTERN_TIME: Duration = Duration::from_secs(5);

impl KnownFormat<'static> {
    /// A format from a schema that nobody has vouched for.
    pub(crate) fn with_time_limit(name: String, format: Format) -> Self {
        let can_backtrack = format.shape().can_backtrack();
        let files = format.shape().files().clone().into();
        let known = Self { files, ..Self::read_by(name, DeclaredReader::Published(format)) };
        if can_backtrack { Self { file_reader: Arc::new(TimeLimited(known.file_reader)), ..known } } else { known }
    }
}

struct TimeLimited(Arc<dyn FileReader>);

impl TimeLimited {
    /// A backtracking match cannot be interrupted, so its thread is left to end with the process.
    fn in_time<T: Send + 'static>(
        &self,
        file: FileContents<'_>,
        work: impl FnOnce(&dyn FileReader, FileContents<'_>) -> T + Send + 'static,
    ) -> Result<T, Report> {
        let (reader, path, bytes) = (Arc::clone(&self.0), file.path.to_owned(), file.bytes.to_owned());
        let syntax = file.syntax;
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let result = work(&*reader, FileContents::new(&path, &bytes).in_syntax(syntax));
            // After the limit nobody is listening.
            let _ = sender.send(result);
        });
        receiver.recv_timeout(PATTERN_TIME).map_err(|_| {
            let seconds = PATTERN_TIME.as_secs();
            let message = format!("the schema's patterns ran over the limit of {seconds} seconds on this file");
            Report::of_file("schema-too-costly", message)
        })
    }
}

impl FileReader for TimeLimited {
    fn check(&self, file: FileContents<'_>, mode: Mode) -> Report {
        self.in_time(file, move |reader, file| reader.check(file, mode)).unwrap_or_else(|too_slow| too_slow)
    }

    fn powers(&self, file: FileContents<'_>) -> Result<Powers, Report> {
        self.in_time(file, |reader, file| reader.powers(file))?
    }

    fn check_leniently(&self, file: FileContents<'_>) -> (Report, Vec<Ignored>) {
        self.in_time(file, |reader, file| reader.check_leniently(file))
            .unwrap_or_else(|too_slow| (too_slow, Vec::new()))
    }

    fn identity(&self, file: FileContents<'_>) -> Result<Option<String>, Report> {
        self.in_time(file, |reader, file| reader.identity(file))?
    }

    fn document(&self, file: FileContents<'_>) -> Option<Document> {
        self.0.document(file)
    }

    fn codes(&self) -> Vec<Code<'_>> {
        self.0.codes()
    }

    fn no_powers(&self) -> Option<Powers> {
        self.0.no_powers()
    }

    fn keys_hold_the_path(&self) -> bool {
        self.0.keys_hold_the_path()
    }
}
