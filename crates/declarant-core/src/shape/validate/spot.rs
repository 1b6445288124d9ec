//! The place in a schema that a remark is about.

use crate::shape::model::PartId;
use crate::shape::sources::SchemaFiles;
use crate::shape::{Shape, ShapeError};

/// A part, or one of its meanings, or one setting of that.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    part: PartId,
    /// A keyword, and which of the part's declarations under it.
    meaning: Option<(&'static str, usize)>,
    /// A setting, and which item if it holds a list.
    setting: Option<(&'static str, usize)>,
}

impl Spot {
    pub(crate) fn meaning(part: PartId, keyword: &'static str, position: usize) -> Self {
        Self { part, meaning: Some((keyword, position)), setting: None }
    }

    pub(crate) fn power(part: PartId, position: usize) -> Self {
        Self::meaning(part, "x-power", position)
    }

    pub(crate) fn restriction(part: PartId, position: usize) -> Self {
        Self::meaning(part, "x-restricts", position)
    }

    pub(crate) fn setting(self, name: &'static str) -> Self {
        self.item_of(name, 0)
    }

    pub(crate) fn item_of(self, setting: &'static str, position: usize) -> Self {
        Self { setting: Some((setting, position)), ..self }
    }

    /// A remark at as much of this spot as is written.
    pub(crate) fn remark(self, shape: &Shape, files: &SchemaFiles, message: String) -> ShapeError {
        let part = &shape[self.part];
        let written = self.meaning.and_then(|(keyword, position)| {
            part.written_at.iter().filter(|(written, _)| *written == keyword).nth(position)
        });
        let Some(&(_, origin)) = written else { return ShapeError::at(files.node(part.origin), message) };
        let meaning = files.node(origin);
        let setting = self.setting.and_then(|(name, position)| {
            let value = meaning.get(name)?;
            value.items().nth(position).or(Some(value))
        });
        ShapeError::at(setting.unwrap_or(meaning), message)
    }
}

impl From<PartId> for Spot {
    fn from(part: PartId) -> Self {
        Self { part, meaning: None, setting: None }
    }
}
