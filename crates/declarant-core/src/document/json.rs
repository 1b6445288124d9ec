//! The JSON reader: `jiter`'s tokens, with their offsets, onto the tape.

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};

use super::builder::{self, Builder};
use super::{Document, Payload, Syntax, json_errors};
use crate::diagnostic::Report;

pub(super) fn read(source: &str, nesting: usize) -> Result<Document, Report> {
    parse(source, source, nesting).map_err(|error| json_errors::explain(source, source, &error, Syntax::Json))
}

/// Parses `json`, in which each value stands where it does in `source`.
pub(super) fn parse(source: &str, json: &str, nesting: usize) -> Result<Document, Box<JiterError>> {
    let mut reader = Reader { source: json, tokens: Jiter::new(json.as_bytes()), builder: Builder::new(source) };
    reader.document(nesting)?;
    Ok(reader.builder.finish())
}

struct Reader<'text> {
    source: &'text str,
    tokens: Jiter<'text>,
    builder: Builder,
}

/// Boxed so that the result of each step fits in a register.
type Outcome = Result<(), Box<JiterError>>;

impl Reader<'_> {
    fn document(&mut self, nesting: usize) -> Outcome {
        let first = self.tokens.peek()?;
        self.value(first, nesting)?;
        Ok(self.tokens.finish()?)
    }

    #[inline(always)]
    fn value(&mut self, next: Peek, nesting: usize) -> Outcome {
        let start = self.tokens.current_index();
        let payload = match next {
            Peek::String => self.builder.text(self.source, self.tokens.known_str()?),
            Peek::Object | Peek::Array if nesting == 0 => {
                return Err(fault(JsonErrorType::RecursionLimitExceeded, start));
            }
            Peek::Object => return self.object(start, nesting - 1),
            Peek::Array => return self.list(start, nesting - 1),
            Peek::True | Peek::False => Payload::Bool(self.tokens.known_bool(next)?),
            Peek::Null => self.tokens.known_null().map(|()| Payload::Null)?,
            _ => self.number(next, start)?,
        };
        self.builder.push(payload, start..self.tokens.current_index());
        Ok(())
    }

    fn list(&mut self, start: usize, nesting: usize) -> Outcome {
        let mut open = self.builder.open(start);
        let mut next = self.tokens.known_array()?;
        while let Some(item) = next {
            self.value(item, nesting)?;
            open.len += 1;
            next = self.tokens.array_step()?;
        }
        self.builder.close_list(&open, self.tokens.current_index());
        Ok(())
    }

    fn object(&mut self, start: usize, nesting: usize) -> Outcome {
        let mut open = self.builder.open(start);
        let mut before_key = start;
        let mut next = self.tokens.known_object()?;
        while let Some(key) = next {
            open.count_key(key.as_bytes());
            let payload = self.builder.text(self.source, key);
            let span = match payload {
                Payload::Text { start, end } if (end as usize) < self.source.len() => {
                    start as usize - 1..end as usize + 1
                }
                _ => quoted_span(self.source, before_key..self.tokens.current_index()),
            };
            self.builder.push(payload, span);
            let value = self.tokens.peek()?;
            self.value(value, nesting)?;
            before_key = self.tokens.current_index();
            next = self.tokens.next_key()?;
        }
        self.builder.close_object(&open, self.tokens.current_index());
        Ok(())
    }

    fn number(&mut self, next: Peek, start: usize) -> Result<Payload, Box<JiterError>> {
        self.tokens.known_number_bytes(next)?;
        let digits = &self.source[start..self.tokens.current_index()];
        builder::number_of(digits, 10).ok_or_else(|| fault(JsonErrorType::NumberOutOfRange, start))
    }
}

/// The span from the first quote to the last, within text that holds one key.
fn quoted_span(source: &str, around: std::ops::Range<usize>) -> std::ops::Range<usize> {
    let text = &source[around.clone()];
    around.start + text.find('"').unwrap_or(0)..around.start + text.rfind('"').map_or(0, |last| last + 1)
}

fn fault(kind: JsonErrorType, index: usize) -> Box<JiterError> {
    Box::new(JiterError { error_type: JiterErrorType::JsonError(kind), index })
}
