//! The leading scan: reads statements until one is neither an import nor inert.

use crate::bundle::declaration;
use crate::bundle::imports::{Collector, Imports};
use crate::bundle::lexical::{self, Cursor};

pub(super) fn scan(source: &str) -> Imports<'_> {
    let mut collector = Collector::new(source);
    let mut cursor = Cursor { source, at: lexical::code_start(source) };
    loop {
        // A string that is not alone is followed by an operator, which ends the loop next time.
        if cursor.eat(b';') || declaration::string(&mut cursor).is_some() {
            continue;
        }
        match cursor.word().and_then(|keyword| declaration::statement(keyword, &mut cursor)) {
            Some(declaration) => collector.add(declaration),
            None => return collector.finish(),
        }
    }
}
