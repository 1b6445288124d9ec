//! The meanings and rules of a part, each with the place where it is written.

use serde_json::Value;

use super::layers::Schema;
use super::{Reader, Untyped};
use crate::document::{Tree, pointer_steps};
use crate::shape::ShapeError;
use crate::shape::keywords::{MEANINGS, RULES};
use crate::shape::model::Part;
use crate::shape::rules::Rule;

/// The keywords that hold one object of settings, or a list of them.
const DECLARATIONS: [&str; 3] = ["x-power", "x-restricts", RULES];

/// How many faulty settings of one declaration are named.
const MOST_FAULTY_SETTINGS: usize = 16;

impl<'doc> Reader<'doc> {
    /// Does nothing for any other keyword.
    pub(super) fn read_meaning(&mut self, part: &mut Part, keyword: &str, value: Schema<'doc>) {
        let Some(&keyword) = MEANINGS.iter().chain(&[RULES]).find(|known| **known == keyword) else { return };
        if DECLARATIONS.contains(&keyword) && value.node.is_list() {
            value.items().for_each(|item| self.read_one_meaning(part, keyword, item));
        } else {
            self.read_one_meaning(part, keyword, value);
        }
    }

    fn read_one_meaning(&mut self, part: &mut Part, keyword: &'static str, value: Schema<'doc>) {
        let outcome = match keyword {
            RULES => Rule::read(value.node).map(|rule| part.rules.push(rule)),
            _ => part.meanings.read(keyword, value.node).map(drop),
        };
        let is_kept = match outcome {
            Ok(()) => true,
            Err(error) => {
                self.errors.push(error.clone());
                // An import would write what is left as if it were the whole.
                self.untyped == Untyped::AnyType && self.read_other_settings(part, keyword, value, &error)
            }
        };
        if is_kept {
            part.written_at.push((keyword, value.origin()));
        }
    }

    /// Reads a power or a restriction without its faulty settings, so that one mistake hides no other. Says whether
    /// what is left could be kept.
    fn read_other_settings(&mut self, part: &mut Part, keyword: &str, value: Schema<'doc>, first: &ShapeError) -> bool {
        let (Value::Object(mut settings), "x-power" | "x-restricts") = (value.node.to_value(), keyword) else {
            return false;
        };
        let mut faulty = first.pointer.strip_prefix(&value.node.pointer()).unwrap_or_default().to_owned();
        for _ in 0..MOST_FAULTY_SETTINGS {
            match pointer_steps(&faulty).next().as_deref() {
                // The other settings speak of what these two name.
                None | Some("key" | "each") => return false,
                Some("sentence") => settings.insert("sentence".to_owned(), "".into()),
                Some(other) => settings.remove(other),
            };
            let Ok(rest) = Tree::value(settings.clone(), 0..0).into_document("") else { return false };
            let Err(next) = part.meanings.read(keyword, rest.root()) else { return true };
            // A complaint about the whole may be about a setting that was taken out.
            if let Some(setting) = value.node.at(&next.pointer).filter(|_| !next.pointer.is_empty()) {
                self.refuse(setting, next.message);
            }
            faulty = next.pointer;
        }
        false
    }
}
