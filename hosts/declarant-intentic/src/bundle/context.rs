//! Follows as much of the grammar as it takes to know what may come next.
//!
//! It reads on from where it was last asked, and steps over pairs of braces that have closed since:
//! what follows a pair depends on what came before it, never on what is inside.

use std::ops::Range;

use crate::bundle::declaration;
use crate::bundle::lexical::{self, Cursor, TemplateStop, byte_at};

pub(super) struct Context {
    at: usize,
    expect: Expect,
    group: Group,
    outer: Vec<Group>,
    /// Classes whose body is still to come, each with the depth at which it will open.
    classes: Vec<(usize, Form)>,
}

/// What the grammar allows next.
#[derive(Clone, Copy, PartialEq)]
enum Expect {
    Statement,
    Operand,
    Operator,
    /// A name after a dot.
    Member,
    /// The name or a modifier of a property, a field or a method, or a method's remainder.
    Key,
    /// What `var`, `let` or `const` declares.
    Binding,
    /// The parentheses of `if`, `while` or `with`.
    Condition,
    ForHead,
    /// An operand, except that a function or a class is a declaration.
    DefaultExport,
    ArrowBody,
    FunctionHead(Form),
    FunctionBody(Form),
    ClassHead,
}

/// How a function or a class is used.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Declaration,
    Expression,
}

/// The top level, or the inside of a pair of brackets.
struct Group {
    content: Content,
    after: Expect,
    /// How many `?` wait for their `:`. Any other colon ends a label, a case or a key.
    conditionals: usize,
    /// Whether a comma leads to another binding of a variable statement.
    declaring: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Statements,
    Properties,
    ClassElements,
    Expression,
    ForHead,
    Hole,
}

impl Context {
    pub(super) fn new(start: usize) -> Self {
        Self {
            at: start,
            expect: Expect::Statement,
            group: Group::new(Content::Statements, Expect::Statement),
            outer: Vec::new(),
            classes: Vec::new(),
        }
    }

    pub(super) fn position(&self) -> usize {
        self.at
    }

    pub(super) fn allows_regex(&self) -> bool {
        self.expect != Expect::Operator
    }

    pub(super) fn expects_member(&self) -> bool {
        self.expect == Expect::Member
    }

    /// Reads on to the end of `source`. `closed` holds pairs of braces to step over, in order.
    pub(super) fn read_to_end(&mut self, source: &str, closed: &[Range<usize>]) {
        let mut closed = closed.iter().peekable();
        loop {
            let start = lexical::token_start(source, self.at);
            let Some(&byte) = source.as_bytes().get(start) else {
                break;
            };
            if matches!(byte, b'(' | b'[' | b'{') {
                let (content, after) = self.bracket(byte);
                while closed.next_if(|pair| pair.start < start).is_some() {}
                (self.at, self.expect) = match closed.next_if(|pair| pair.start == start) {
                    Some(pair) => (pair.end + 1, after),
                    None => (start + 1, self.enter(content, after)),
                };
            } else {
                (self.at, self.expect) = self.token(source, start);
            }
        }
        self.at = source.len();
    }

    /// What an opening bracket holds, and what follows its partner.
    fn bracket(&mut self, bracket: u8) -> (Content, Expect) {
        if bracket == b'{' {
            if matches!(self.expect, Expect::Operator | Expect::ClassHead)
                && let Some(form) = self.waiting_class()
            {
                self.classes.pop();
                return (Content::ClassElements, form.after());
            }
            self.insert_semicolon();
        }
        self.start_item();
        match (bracket, self.expect) {
            (b'{', Expect::Statement | Expect::Key) => (Content::Statements, self.expect),
            // No operator can follow an arrow function's block.
            (b'{', Expect::ArrowBody) => (Content::Statements, self.group.content.start()),
            (b'{', Expect::FunctionBody(form)) => (Content::Statements, form.after()),
            (b'{', _) => (Content::Properties, Expect::Operator),
            (_, Expect::Key) => (Content::Expression, Expect::Key),
            (_, Expect::Condition) => (Content::Expression, Expect::Statement),
            (_, Expect::ForHead) => (Content::ForHead, Expect::Statement),
            (_, Expect::FunctionHead(form)) => (Content::Expression, Expect::FunctionBody(form)),
            _ => (Content::Expression, Expect::Operator),
        }
    }

    fn enter(&mut self, content: Content, after: Expect) -> Expect {
        self.outer.push(std::mem::replace(&mut self.group, Group::new(content, after)));
        content.start()
    }

    fn leave(&mut self) -> Expect {
        let after = self.group.after;
        if let Some(outer) = self.outer.pop() {
            self.group = outer;
        }
        after
    }

    /// Reads any token but an opening bracket. Returns its end and what may follow.
    fn token(&mut self, source: &str, start: usize) -> (usize, Expect) {
        let next = start + 1;
        match source.as_bytes()[start..] {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (lexical::number_end(source, start), self.literal()),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' | b'#' | b'\\' | 0x80.., ..] => {
                let name = start + usize::from(byte_at(source, start) == b'#');
                let mut cursor = Cursor { source, at: lexical::word_end(source, name) };
                let expect = self.word(&source[start..cursor.at], &mut cursor);
                (cursor.at, expect)
            }
            [b'"' | b'\'', ..] => (lexical::string_end(source, start).unwrap_or_else(|end| end), self.literal()),
            [b'/', ..] if self.allows_regex() => (lexical::regex_end(source, start), self.literal()),
            [b'`', ..] => {
                self.start_item();
                self.template_text(source, next)
            }
            [b'}', ..] if self.group.content == Content::Hole => {
                self.leave();
                self.template_text(source, next)
            }
            [b')' | b']' | b'}', ..] => (next, self.leave()),
            [b';', ..] => (next, self.group.content.start()),
            [b',', ..] => (next, self.group.after_comma()),
            [b':', ..] => (next, self.group.after_colon()),
            [b'.', b'.', b'.', ..] => (start + 3, Expect::Operand),
            [b'.', ..] => (next, Expect::Member),
            [b'?', b'?', ..] => (start + 2, Expect::Operand),
            [b'?', b'.', ..] if !byte_at(source, start + 2).is_ascii_digit() => (start + 2, Expect::Member),
            [b'?', ..] => {
                self.group.conditionals += 1;
                (next, Expect::Operand)
            }
            [b'=', b'>', ..] => (start + 2, Expect::ArrowBody),
            [b'!', b'=', ..] => (start + 2, Expect::Operand),
            [b'=', ..] => (next, Expect::Operand),
            [b'*', ..] if matches!(self.expect, Expect::Key | Expect::FunctionHead(_)) => (next, self.expect),
            [b'+', b'+', ..] | [b'-', b'-', ..] => (start + 2, self.update(source, start)),
            [b'!' | b'~', ..] => (next, self.prefix()),
            _ => {
                self.start_item();
                (next, Expect::Operand)
            }
        }
    }

    fn template_text(&mut self, source: &str, at: usize) -> (usize, Expect) {
        match lexical::template_text_end(source, at) {
            (end, TemplateStop::Hole) => (end, self.enter(Content::Hole, Expect::Operator)),
            (end, _) => (end, Expect::Operator),
        }
    }

    fn literal(&mut self) -> Expect {
        self.insert_semicolon();
        self.start_item();
        if self.expect == Expect::Key { Expect::Key } else { Expect::Operator }
    }

    /// What may follow the `++` or `--` at `start`.
    fn update(&mut self, source: &str, start: usize) -> Expect {
        let starts_line = source[self.at..start].contains(lexical::is_line_break);
        if self.expect != Expect::Operator || starts_line {
            return self.prefix();
        }
        // A postfix update cannot be called, indexed or used as a tag.
        match byte_at(source, lexical::token_start(source, start + 2)) {
            b'(' | b'[' | b'`' => self.group.content.start(),
            _ => Expect::Operator,
        }
    }

    fn prefix(&mut self) -> Expect {
        self.insert_semicolon();
        self.start_item();
        Expect::Operand
    }

    fn word(&mut self, word: &str, cursor: &mut Cursor) -> Expect {
        if self.expect == Expect::Operator && self.is_infix(word) {
            return Expect::Operand;
        }
        self.insert_semicolon();
        self.start_item();
        match self.expect {
            Expect::Key | Expect::FunctionHead(_) => self.expect,
            Expect::ClassHead if word == "extends" => Expect::Operand,
            // No operator can follow a declared name, so a slash there starts the next statement.
            Expect::Binding if self.group.declaring => Expect::Statement,
            Expect::Member | Expect::ClassHead | Expect::Binding => Expect::Operator,
            _ => self.keyword_or_name(word, cursor),
        }
    }

    fn is_infix(&self, word: &str) -> bool {
        match word {
            "in" | "instanceof" => true,
            "of" => self.group.content == Content::ForHead,
            "extends" => self.waiting_class().is_some(),
            _ => false,
        }
    }

    /// Module code is strict, so `let`, `yield` and `await` are never plain names.
    fn keyword_or_name(&mut self, word: &str, cursor: &mut Cursor) -> Expect {
        match word {
            "function" => Expect::FunctionHead(self.form()),
            "async" if !cursor.line_break_follows() => self.after_async(cursor),
            "class" => {
                self.classes.push((self.outer.len(), self.form()));
                Expect::ClassHead
            }
            "var" | "let" | "const" => {
                self.group.declaring = self.group.content == Content::Statements;
                Expect::Binding
            }
            "if" | "while" | "with" => Expect::Condition,
            "for" => {
                cursor.eat_word("await");
                Expect::ForHead
            }
            "await" if self.group.content == Content::ForHead && declares_using(cursor) => Expect::Operator,
            "return" | "yield" if cursor.line_break_follows() => self.group.content.start(),
            "await" | "case" | "delete" | "new" | "return" | "throw" | "typeof" | "void" | "yield" => Expect::Operand,
            "break" | "continue" => {
                if !cursor.line_break_follows() {
                    cursor.word();
                }
                Expect::Statement
            }
            "import" | "export" if self.outer.is_empty() && declaration::statement(word, cursor).is_some() => {
                Expect::Statement
            }
            "debugger" | "do" | "else" | "export" => Expect::Statement,
            "default" => Expect::DefaultExport,
            // `try`, `catch`, `finally` and `switch` can pass for names: a block follows either way.
            _ => Expect::Operator,
        }
    }

    /// Reads the word that `async` modifies, which would otherwise seem to start a statement.
    fn after_async(&self, cursor: &mut Cursor) -> Expect {
        match cursor.word() {
            Some("function") => Expect::FunctionHead(self.form()),
            Some(word) if self.is_infix(word) => Expect::Operand,
            _ => Expect::Operator,
        }
    }

    fn form(&self) -> Form {
        match self.expect {
            Expect::Statement | Expect::DefaultExport => Form::Declaration,
            _ => Form::Expression,
        }
    }

    fn waiting_class(&self) -> Option<Form> {
        let &(depth, form) = self.classes.last()?;
        (depth == self.outer.len()).then_some(form)
    }

    /// For a token that cannot continue an expression: after one, it starts something new.
    fn insert_semicolon(&mut self) {
        if self.expect == Expect::Operator {
            self.expect = self.group.content.start();
        }
    }

    /// For a token that can start a statement: if it does, any variable statement is over.
    fn start_item(&mut self) {
        self.group.declaring &= self.expect != Expect::Statement;
    }
}

/// Reads the `using name` after an `await`, where the name may be `of`.
fn declares_using(cursor: &mut Cursor) -> bool {
    let mut ahead = *cursor;
    let declares = ahead.eat_word("using") && ahead.word().is_some_and(|name| !matches!(name, "in" | "instanceof"));
    if declares {
        *cursor = ahead;
    }
    declares
}

impl Form {
    fn after(self) -> Expect {
        match self {
            Self::Declaration => Expect::Statement,
            Self::Expression => Expect::Operator,
        }
    }
}

impl Group {
    fn new(content: Content, after: Expect) -> Self {
        Self { content, after, conditionals: 0, declaring: false }
    }

    fn after_comma(&self) -> Expect {
        match self.content {
            Content::Properties => Expect::Key,
            _ if self.declaring => Expect::Binding,
            _ => Expect::Operand,
        }
    }

    fn after_colon(&mut self) -> Expect {
        if self.conditionals == 0 && self.content == Content::Statements {
            return Expect::Statement;
        }
        self.conditionals = self.conditionals.saturating_sub(1);
        Expect::Operand
    }
}

impl Content {
    fn start(self) -> Expect {
        match self {
            Self::Statements => Expect::Statement,
            Self::Properties | Self::ClassElements => Expect::Key,
            Self::Expression | Self::ForHead | Self::Hole => Expect::Operand,
        }
    }
}
