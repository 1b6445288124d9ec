//! The Shape of a gathered schema, made into one that Rust types can have.

use declarant::internal::{Kind, PartId};
use declarant::{Document, Shape, ShapeError};
use serde_json::json;

use super::files::Files;
use super::gather::{Gathered, Meanings, gather};
use super::{ImportOptions, Loss};
use crate::types::{DEEPEST_UNNAMED, Names};

const MOST_PARTS: usize = 20_000;

pub(super) struct Reading {
    pub(super) shape: Shape,
    pub(super) losses: Vec<Loss>,
    gathered: Gathered,
    document: Document,
    errors: Vec<ShapeError>,
}

impl Reading {
    pub(super) fn new(files: &mut Files, options: &ImportOptions) -> Result<Self, String> {
        let mut reading = Self::of(gather(files, options, Meanings::Kept)?)?;
        reading.refuse_mistaken_meanings(files, options)?;
        while let Some(part) = reading.endless_container() {
            reading = reading.cut_at(part)?;
        }
        if Names::new(&reading.shape, "")?.of(PartId::ROOT).is_none() {
            reading = reading.with_root_in_enum()?;
        }
        let unheld =
            reading.errors.iter().map(|error| Loss::of_rule(reading.gathered.origin(&error.pointer), &error.message));
        reading.losses = reading.gathered.losses.iter().cloned().chain(unheld).collect();
        Ok(reading)
    }

    pub(super) fn origin(&self, part: PartId) -> String {
        self.gathered.origin(&self.shape.origin(part, &self.document))
    }

    /// A definition's own text, where a part's is that of the field that uses it.
    pub(super) fn type_doc(&self, part: PartId) -> Option<&str> {
        let own = self.shape[part].name.as_ref().and_then(|name| self.gathered.docs.get(name));
        own.filter(|doc| !doc.is_empty()).or(self.shape[part].doc.as_ref()).map(String::as_str)
    }

    fn of(gathered: Gathered) -> Result<Self, String> {
        let document = Document::from_json(gathered.schema.to_string()).map_err(|report| report.to_string())?;
        let (shape, errors) = Shape::from_schema_lossy(&document);
        if shape.parts().count() > MOST_PARTS {
            return Err(format!(
                "with its unions written out, the schema has over {MOST_PARTS} parts; import less with `--at`"
            ));
        }
        Ok(Self { shape, losses: Vec::new(), gathered, document, errors })
    }

    /// Types that went on without a power would grant it unasked.
    fn refuse_mistaken_meanings(&self, files: &mut Files, options: &ImportOptions) -> Result<(), String> {
        if self.errors.is_empty() {
            return Ok(());
        }
        let plain = Self::of(gather(files, options, Meanings::LeftOut)?)?;
        match self.errors.iter().find(|error| !plain.errors.contains(error)) {
            Some(error) => Err(format!("{}: {}", self.gathered.origin(&error.pointer), error.message)),
            None => Ok(()),
        }
    }

    /// A part within lists or maps that have no struct or enum between them to give a type a name.
    fn endless_container(&self) -> Option<PartId> {
        let inner = |id: &PartId| match &self.shape[*id].kind {
            Kind::List(items) => Some(*items),
            Kind::Object(object) if object.is_map() => object.rest.part(),
            _ => self.shape[*id].besides_null(&self.shape),
        };
        self.shape.parts().find_map(|(id, _)| std::iter::successors(Some(id), inner).nth(DEEPEST_UNNAMED))
    }

    fn cut_at(mut self, part: PartId) -> Result<Self, String> {
        const PROBLEM: &str = "lists or maps contain themselves with no object between";
        let (place, pointer) = (self.origin(part), self.shape.origin(part, &self.document));
        let schema = self.gathered.schema.pointer_mut(&pointer).filter(|schema| **schema != json!({}));
        *schema.ok_or_else(|| format!("{place}: {PROBLEM}"))? = json!({});
        self.gathered.losses.push(Loss::of_rule(place, format!("{PROBLEM}, so any value passes here")));
        Self::of(self.gathered)
    }

    /// The generator takes a struct or an enum, and a union of one member is an enum.
    fn with_root_in_enum(mut self) -> Result<Self, String> {
        if matches!(&self.shape[PartId::ROOT].kind, Kind::Enum(values) if values.len() == 1) {
            return Err("a schema of one value has no type to declare".to_owned());
        }
        let schema = &mut self.gathered.schema;
        let name = schema["$defs"]["0"].as_object_mut().and_then(|root| root.shift_remove("x-name"));
        schema["x-name"] = name.unwrap_or("Manifest".into());
        schema["anyOf"] = json!([{ "$ref": schema.as_object_mut().and_then(|root| root.shift_remove("$ref")) }]);
        Self::of(self.gathered)
    }
}
