//! The grammar of `when` conditions. Evaluating them is the host's work.

use declarant::limits;
use declarant::text::quoted;

use super::values::is_blank;

const KEYWORDS: [&str; 4] = ["true", "false", "in", "not"];
const COMPARISONS: [&str; 6] = ["==", "!=", ">=", "<=", ">", "<"];
const A_VALUE: &str = "a value (quoted text, a number, `true` or `false`)";

pub(super) fn validate(condition: &str) -> Result<(), String> {
    let mut reader = Reader(condition.trim_start_matches(is_blank));
    let mut depth = 0;
    loop {
        while let Some(opener) = ["!", "("].into_iter().find(|opener| reader.eat(opener)) {
            depth += usize::from(opener == "(");
            if depth > limits::NESTING {
                return Err(format!("the condition is over the limit of {} nested brackets", limits::NESTING));
            }
        }
        reader.test()?;
        while depth > 0 && reader.eat(")") {
            depth -= 1;
        }
        if depth == 0 && reader.0.is_empty() {
            return Ok(());
        }
        if !reader.eat("&&") && !reader.eat("||") {
            return Err(reader.expected(if depth > 0 { "`&&`, `||` or `)`" } else { "`&&` or `||`" }));
        }
    }
}

/// The unread text, which never begins with a blank.
struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    /// A key, alone or compared.
    fn test(&mut self) -> Result<(), String> {
        let key = self.word();
        if key.is_empty() || KEYWORDS.contains(&key) {
            return Err(self.expected("a key"));
        }
        self.skip(key.len());
        if COMPARISONS.into_iter().any(|comparison| self.eat(comparison)) {
            return self.literal();
        }
        let is_negated = self.eat_word("not");
        if !self.eat_word("in") {
            return if is_negated { Err(self.expected("`in`")) } else { Ok(()) };
        }
        self.require("[")?;
        self.literal()?;
        while self.eat(",") {
            self.literal()?;
        }
        self.require("]")
    }

    fn literal(&mut self) -> Result<(), String> {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let length = match self.0.chars().next() {
            Some(quote @ ('\'' | '"')) => {
                self.0[1..].find(quote).ok_or_else(|| format!("the condition never closes its `{quote}`"))? + 2
            }
            Some('0'..='9') => {
                let whole = digits(self.0);
                let fraction = self.0[whole..].strip_prefix('.').map_or(0, digits);
                whole + fraction + usize::from(fraction > 0)
            }
            _ if matches!(self.word(), "true" | "false") => self.word().len(),
            _ => return Err(self.expected(A_VALUE)),
        };
        self.skip(length);
        Ok(())
    }

    fn word(&self) -> &'a str {
        if !self.0.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
            return "";
        }
        &self.0[..self.0.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(byte)).count()]
    }

    fn eat_word(&mut self, word: &str) -> bool {
        self.word() == word && self.eat(word)
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_next = self.0.starts_with(token);
        if is_next {
            self.skip(token.len());
        }
        is_next
    }

    fn require(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&quoted(token))) }
    }

    fn skip(&mut self, length: usize) {
        self.0 = self.0[length..].trim_start_matches(is_blank);
    }

    fn expected(&self, wanted: &str) -> String {
        match self.0 {
            "" => format!("the condition ends where it needs {wanted}"),
            rest => format!("the condition needs {wanted} at {}", quoted(rest)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::validate;

    #[test]
    fn accepts_the_grammar() {
        let conditions =
            ["a", " !!a.b-c ", "a=='x'&&!(b||c>=1.5)", "a not in[1, \"'\", true]", "inner && trueish", "((a))"];
        for condition in conditions {
            assert_eq!(validate(condition), Ok(()), "{condition}");
        }
    }

    #[test]
    fn refuses_what_is_outside_it() {
        let conditions = [
            "",
            "true",
            "a in []",
            "a == -1",
            "a == b",
            "a == 1.",
            "a not",
            "(a",
            "a)",
            "a b",
            "a == 'x",
            "a = 1",
            "a in [1,]",
            "!",
        ];
        for condition in conditions {
            assert!(validate(condition).is_err(), "{condition}");
        }
    }

    #[test]
    fn names_the_nesting_limit() {
        let nested = |depth: usize| format!("{}a{}", "(".repeat(depth), ")".repeat(depth));
        assert_eq!(validate(&nested(100)), Ok(()));
        assert!(validate(&nested(101)).is_err_and(|message| message.contains("limit of 100")));
    }
}
