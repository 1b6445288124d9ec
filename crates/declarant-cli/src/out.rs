//! Standard output and standard error, and the `--output` flag that most verbs share.

use std::io::{self, BufWriter, ErrorKind, Write};

use anstream::{AutoStream, ColorChoice};
use declarant_project::report::json;
use declarant_project::report::log::WithoutCommands;
use serde::Serialize;

/// `--output`, for a verb with no forms of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Output {
    /// For people
    #[default]
    Human,
    /// For programs
    Json,
}

/// Standard error, on which no line is a workflow command. Other threads wait until it is dropped.
pub fn standard_error() -> impl Write {
    WithoutCommands::new(anstream::stderr().lock())
}

/// Buffered standard output, coloured only on a terminal that wants it. No line of it is a workflow command.
pub struct Out {
    stream: WithoutCommands<UntilClosed>,
    has_json: bool,
}

/// What is written after the reader has gone is dropped, so that the exit status still gives the verdict.
struct UntilClosed(Box<dyn Write>);

impl Out {
    pub fn new() -> Self {
        const BUFFER: usize = 1 << 16;
        let stdout = io::stdout().lock();
        let stream: Box<dyn Write> = match AutoStream::choice(&stdout) {
            // Stripping colour cuts the text into small writes, so the buffer comes after it.
            ColorChoice::Never => {
                Box::new(AutoStream::never(Box::new(BufWriter::with_capacity(BUFFER, stdout)) as Box<dyn Write>))
            }
            _ => Box::new(BufWriter::with_capacity(BUFFER, AutoStream::auto(stdout))),
        };
        Self { stream: WithoutCommands::new(UntilClosed(stream)), has_json: false }
    }

    /// For lines that are meant as workflow commands, and for a program's text, which an escape would change.
    pub fn unguarded(&mut self) -> &mut impl Write {
        self.stream.unguarded()
    }

    /// Prints indented JSON that is safe to show in a terminal.
    pub fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        self.has_json = true;
        json::write(self, value)
    }

    pub fn has_json(&self) -> bool {
        self.has_json
    }
}

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

impl Write for UntilClosed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush())
    }
}

fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
