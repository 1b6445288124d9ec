//! Writes the tape, for every reader.

use std::ops::Range;
use std::sync::OnceLock;

use foldhash::{HashSet, HashSetExt};

use super::{Document, Payload, Token};

pub(super) struct Builder(Document);

/// A list or object whose closing token has not been read.
pub(super) struct Open {
    index: u32,
    pub(super) len: u32,
    /// One bit per key seen, by a weak hash: most objects are cleared of repeats by this alone.
    key_bits: [u64; 4],
    /// One bit for each position whose key found its bit taken.
    suspects: u64,
}

impl Open {
    #[inline]
    pub(super) fn count_key(&mut self, key: &[u8]) {
        let hash = match key {
            [] => 0,
            &[.., last] => key.len() * 37 + usize::from(key[0]) * 3 + usize::from(last) * 13,
        };
        let (word, bit) = (&mut self.key_bits[hash / 64 % 4], 1 << (hash % 64));
        self.suspects |= u64::from(*word & bit != 0) << (self.len % u64::BITS);
        *word |= bit;
        self.len += 1;
    }
}

impl Builder {
    pub(super) fn new(source: &str) -> Self {
        const BYTES_PER_TOKEN: usize = 16;
        let mut text = String::with_capacity(source.len() + source.len() / 8);
        text.push_str(source);
        Self(Document {
            text,
            source_len: source.len(),
            name: String::new(),
            syntax: None,
            tape: Vec::with_capacity(source.len() / BYTES_PER_TOKEN + 8),
            repeated_keys: Vec::new(),
            parents: OnceLock::new(),
            shared_spans: Vec::new(),
            older_readings: Vec::new(),
            #[cfg(feature = "toml")]
            key_repeats: OnceLock::new(),
        })
    }

    #[inline]
    pub(super) fn push(&mut self, payload: Payload, span: Range<usize>) {
        self.0.tape.push(Token { start: span.start as u32, end: span.end as u32, payload });
    }

    /// A string without escapes is a slice of the source, and is kept as its offsets.
    #[inline]
    pub(super) fn text(&mut self, source: &str, decoded: &str) -> Payload {
        let start = decoded.as_ptr().addr().wrapping_sub(source.as_ptr().addr());
        if start < source.len() {
            Payload::Text { start: start as u32, end: (start + decoded.len()) as u32 }
        } else {
            self.store(decoded)
        }
    }

    /// Notes that some source stands for more than one value.
    #[cfg(feature = "yaml")]
    pub(super) fn share(&mut self, span: Range<usize>) {
        if self.0.shared_spans.last() != Some(&span) {
            self.0.shared_spans.push(span);
        }
    }

    /// Notes what older readers take the next token for.
    #[cfg(feature = "yaml")]
    pub(super) fn note_older_reading(&mut self, value: Payload) {
        self.0.older_readings.push(super::OlderReading { token: self.0.tape.len() as u32, value });
    }

    /// Keeps a string that does not stand in the source as it is.
    pub(super) fn store(&mut self, text: &str) -> Payload {
        let start = self.0.text.len() as u32;
        self.0.text.push_str(text);
        Payload::Text { start, end: self.0.text.len() as u32 }
    }

    #[inline]
    pub(super) fn open(&mut self, start: usize) -> Open {
        let index = self.0.tape.len() as u32;
        self.push(Payload::Null, start..start);
        Open { index, len: 0, key_bits: [0; 4], suspects: 0 }
    }

    #[inline]
    pub(super) fn close_list(&mut self, open: &Open, end: usize) {
        self.close(open, end, Payload::List { len: open.len, after: self.0.tape.len() as u32 });
    }

    #[inline]
    pub(super) fn close_object(&mut self, open: &Open, end: usize) {
        self.close(open, end, Payload::Object { len: open.len, after: self.0.tape.len() as u32 });
        if open.suspects != 0 {
            self.find_repeated_keys(open);
        }
    }

    pub(super) fn finish(self) -> Document {
        self.0
    }

    #[inline]
    fn close(&mut self, open: &Open, end: usize, payload: Payload) {
        let token = &mut self.0.tape[open.index as usize];
        token.end = end as u32;
        token.payload = payload;
    }

    fn find_repeated_keys(&mut self, open: &Open) {
        let keys = || self.0.node(open.index).members().map(|(key, _)| key);
        let mut repeated = Vec::new();
        if open.len <= u64::BITS {
            for (position, key) in keys().enumerate().filter(|(position, _)| open.suspects & 1 << position != 0) {
                if keys().take(position).any(|earlier| earlier.bytes() == key.bytes()) {
                    repeated.push(key.index);
                }
            }
        } else {
            let mut seen = HashSet::with_capacity(open.len as usize);
            repeated.extend(keys().filter(|key| !seen.insert(key.bytes())).map(|key| key.index));
        }
        self.0.repeated_keys.extend(repeated);
    }
}

/// The number that some digits spell. It is `None` if it is not finite, or has over 64 bits in another radix than 10.
#[inline]
pub(super) fn number_of(digits: &str, radix: u32) -> Option<Payload> {
    if let Ok(value) = i64::from_str_radix(digits, radix) {
        return Some(Payload::Signed(value));
    }
    if let Ok(value) = u64::from_str_radix(digits, radix) {
        return Some(Payload::Unsigned(value));
    }
    digits.parse().ok().filter(|value: &f64| radix == 10 && value.is_finite()).map(number)
}

#[cfg(any(feature = "toml", feature = "yaml"))]
pub(super) fn unreadable_number(written: &str) -> String {
    format!("{} is not a finite number that fits in 64 bits; quote it if it is text", crate::text::quoted(written))
}

/// A whole number becomes an integer, so that `7.0` and `7` are one value everywhere.
pub(super) fn number(value: f64) -> Payload {
    if value.fract() != 0.0 || !(i64::MIN as f64..u64::MAX as f64).contains(&value) {
        Payload::Float(value)
    } else if value < i64::MAX as f64 {
        Payload::Signed(value as i64)
    } else {
        Payload::Unsigned(value as u64)
    }
}
