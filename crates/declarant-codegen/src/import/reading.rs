//! The Shape of a schema, made into one that Rust types can have.

use std::collections::HashMap;

use declarant::formats::SchemaFiles;
use declarant::internal::{Kind, Lossy, MEANINGS, PartId};
use declarant::text::quoted;
use declarant::{Node, Shape, ShapeError};

use super::leftovers::{self, place_of, place_of_error};
use super::spelling::expression;
use super::{ImportOptions, Loss, lost_meanings, simplify, words};
use crate::types::Names;

const MOST_PARTS: usize = 20_000;

pub(super) struct Reading<'a> {
    pub(super) shape: Shape,
    pub(super) losses: Vec<Loss>,
    files: &'a SchemaFiles,
    /// Each definition's own text, by its name.
    docs: HashMap<String, String>,
}

impl<'a> Reading<'a> {
    pub(super) fn new(files: &'a SchemaFiles, options: &ImportOptions) -> Result<Self, String> {
        let at = options.at.as_deref().map_or("", |at| at.strip_prefix('#').unwrap_or(at));
        let root = files.documents()[0].root().at(at);
        let root = root.ok_or_else(|| format!("nothing is at the JSON Pointer {}", quoted(at)))?;
        if !root.is_object() && root.as_bool().is_none() {
            return Err("this is not a JSON Schema, which is an object".to_owned());
        }
        let Lossy { mut shape, unread, mistakes } = Shape::from_files_lossy(files, root);
        // Types that went on without a power would grant it unasked.
        let unread_meaning = unread.iter().find(|error| is_in_a_meaning(error));
        if let Some(error) = mistakes.first().or(unread_meaning).or(shape.doubts().first()) {
            return Err(format!("{}: {}", place_of_error(error), error.message));
        }
        if shape.parts().count() > MOST_PARTS {
            return Err(format!(
                "with its unions written out, the schema has over {MOST_PARTS} parts; import less with `--at`"
            ));
        }
        let docs = words::apply(&mut shape, files, options.name.as_deref());
        let before = lost_meanings::Before::of(&shape);
        let mut losses = simplify::run(&mut shape, files);
        losses.extend(before.losses(&shape, files));
        losses.extend(leftovers::keywords(&shape, files, &unread));
        if at.is_empty() {
            losses.extend(leftovers::unused_definitions(&shape, files));
        }
        if Names::new(&shape, "")?.of(PartId::ROOT).is_none() {
            put_root_in_enum(&mut shape)?;
        }
        Ok(Self { shape, losses, files, docs })
    }

    /// The `#[shape(..)]` options that speak of the whole format.
    pub(super) fn format_options(&self) -> Vec<String> {
        let root = self.files.node(self.shape[PartId::ROOT].origin);
        let option = |(keyword, option): (&str, &str)| {
            let setting =
                |(name, value): (&str, Node<'_>)| Some(format!("{name} = {}", expression(&value.to_value())?));
            let settings: Vec<String> = root.get(keyword)?.entries().filter_map(setting).collect();
            (!settings.is_empty()).then(|| format!("{option}({})", settings.join(", ")))
        };
        let options = [("x-files", "files"), ("x-host-version", "host_version")].into_iter().filter_map(option);
        let code_rules = root.get("x-code-rules").and_then(|names| expression(&names.to_value()));
        options.chain(code_rules.map(|names| format!("code_rules = {names}"))).collect()
    }

    pub(super) fn origin(&self, part: PartId) -> String {
        place_of(self.files.node(self.shape[part].origin))
    }

    /// A definition's own text, where a part's is that of the field that uses it.
    pub(super) fn type_doc(&self, part: PartId) -> Option<&str> {
        let own = self.shape[part].name.as_ref().and_then(|name| self.docs.get(name));
        own.or(self.shape[part].doc.as_ref()).map(String::as_str)
    }
}

fn is_in_a_meaning(error: &ShapeError) -> bool {
    error.pointer.split('/').any(|step| MEANINGS.contains(&step) || matches!(step, "x-values" | "x-rules"))
}

/// The generator takes a struct or an enum, and a union of one member is an enum.
fn put_root_in_enum(shape: &mut Shape) -> Result<(), String> {
    if matches!(&shape[PartId::ROOT].kind, Kind::Enum(values) if values.len() == 1) {
        return Err("a schema of one value has no type to declare".to_owned());
    }
    let mut member = std::mem::take(&mut shape[PartId::ROOT]);
    shape[PartId::ROOT].name = member.name.take();
    shape[PartId::ROOT].origin = member.origin;
    shape[PartId::ROOT].kind = Kind::Union(vec![shape.push(member)]);
    Ok(())
}
