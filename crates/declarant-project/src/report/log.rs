//! Keeping a CI service from obeying what is printed.

use std::io::{self, Write};

const ESCAPE: u8 = 0x1b;

/// A stream in which no line is a GitHub workflow command. The runner obeys `::` at the start of a line, and `##[`
/// anywhere. Their last character is written as a JSON escape, so JSON keeps its value.
///
/// It stands at the very end because the pieces of a line, each harmless, can spell a command between them.
#[derive(Debug)]
pub struct WithoutCommands<W> {
    out: W,
    line: Line,
    /// How many `#` came last.
    hashes: u8,
    /// Colour codes are passed over, since they may be stripped later.
    is_in_colour_code: bool,
}

/// What a line holds so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Line {
    Blank,
    OneColon,
    Text,
}

impl<W: Write> WithoutCommands<W> {
    /// Guards a stream that is at the start of a line.
    pub fn new(out: W) -> Self {
        Self { out, line: Line::Blank, hashes: 0, is_in_colour_code: false }
    }

    /// The stream itself, for whole lines that are meant as commands.
    pub fn unguarded(&mut self) -> &mut W {
        &mut self.out
    }

    /// Takes in the next byte, and says whether it would complete the start of a command.
    fn completes_command(&mut self, byte: u8) -> bool {
        if byte == ESCAPE || (self.is_in_colour_code && matches!(byte, b'[' | b';' | b'0'..=b'9')) {
            self.is_in_colour_code = true;
            return false;
        }
        if std::mem::take(&mut self.is_in_colour_code) && byte == b'm' {
            return false;
        }
        let completes = (byte == b':' && self.line == Line::OneColon) || (byte == b'[' && self.hashes >= 2);
        self.hashes = if byte == b'#' { self.hashes.saturating_add(1) } else { 0 };
        self.line = match (self.line, byte) {
            (_, b'\n' | b'\r') => Line::Blank,
            (Line::Blank, b':') => Line::OneColon,
            // The runner also trims blanks that are not ASCII.
            (Line::Blank, _) if !byte.is_ascii_graphic() => Line::Blank,
            _ => Line::Text,
        };
        completes
    }
}

impl<W: Write> Write for WithoutCommands<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut written = 0;
        for (position, &byte) in bytes.iter().enumerate() {
            if self.completes_command(byte) {
                self.out.write_all(&bytes[written..position])?;
                write!(self.out, "\\u{byte:04x}")?;
                written = position + 1;
            }
        }
        self.out.write_all(&bytes[written..])?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
