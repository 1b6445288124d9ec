//! Lists of arguments, such as `["run", "*", "**"]`.

use serde_json::Value;

use super::{BOUNDARY, EMPTY, LONGEST, PatternSyntax, Rooted, any_text, symbols, text_of};
use crate::scope::engine::{Class, Grammar, Step, Symbol};
use crate::shape::scope::ArgumentsOptions;

/// A list is each of its arguments before a boundary.
pub(super) struct Arguments {
    options: ArgumentsOptions,
    grammar: Grammar,
}

impl Arguments {
    pub(super) fn new(options: ArgumentsOptions) -> Self {
        let [between, inside, empty] = [0, 1, 2];
        let edges = vec![
            (between, Class::any_character(), inside),
            (between, Class::symbol(EMPTY), empty),
            (inside, Class::any_character(), inside),
            (inside, Class::symbol(BOUNDARY), between),
            (empty, Class::symbol(BOUNDARY), between),
        ];
        Self { options, grammar: Grammar { edges, ends: &[0] } }
    }
}

impl PatternSyntax for Arguments {
    fn patterns(&self, value: &Value) -> Option<Vec<Rooted<Step>>> {
        let (mut steps, mut length) = (Vec::new(), 0);
        for argument in value.as_array()? {
            let argument = argument.as_str()?;
            length += argument.len() + 1;
            if length > LONGEST {
                return None;
            }
            match argument {
                "**" => steps.push(Step::Pieces(any_text().or(&Class::symbol(BOUNDARY)), BOUNDARY)),
                "*" => steps.extend([Step::Many(any_text()), Step::Symbol(BOUNDARY)]),
                _ => steps.extend(argument_symbols(argument).map(Step::Symbol)),
            }
            if argument == "**" && self.options.stop_at_rest {
                break;
            }
        }
        Some(vec![steps.into()])
    }

    fn grammar(&self) -> &Grammar {
        &self.grammar
    }

    fn read_request(&self, request: &Value) -> Option<Rooted<Symbol>> {
        let arguments: Vec<&str> = request.as_array()?.iter().map(Value::as_str).collect::<Option<_>>()?;
        Some(arguments.into_iter().flat_map(argument_symbols).collect::<Vec<_>>().into())
    }

    fn write_request(&self, request: &Rooted<Symbol>) -> Value {
        request.row.split_inclusive(|&symbol| symbol == BOUNDARY).map(text_of).collect()
    }

    /// A key joins arguments by a space or by a comma and a space.
    fn spellings(&self, pattern: Rooted<Step>) -> Vec<Vec<Step>> {
        let spelt = pattern.row.into_iter().map(|step| match step {
            Step::Symbol(BOUNDARY | EMPTY) => Step::Many(Class::of(", ")),
            Step::Pieces(..) => Step::Many(Class::any_character()),
            other => other,
        });
        vec![spelt.collect()]
    }
}

fn argument_symbols(argument: &str) -> impl Iterator<Item = Symbol> {
    symbols(argument).into_iter().chain([BOUNDARY])
}
