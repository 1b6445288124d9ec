//! `x-path`: a string that names a file or a folder.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::settings::Settings;
use super::{flag, text};
use crate::document::Node;
use crate::shape::ShapeError;

/// Says that a string names a file or a folder of the extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PathDeclaration {
    /// Which of the two.
    pub kind: PathKind,
    /// Whether it must exist.
    pub required: bool,
    /// Whether the host takes the extension's own folder when the field is absent.
    pub is_root_when_absent: bool,
}

/// What a path in a manifest names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PathKind {
    /// One file.
    File,
    /// A folder, with all that is in it.
    Folder,
}

impl PathDeclaration {
    /// The value of `x-path`, as it is published.
    pub fn written(self) -> Value {
        let kind = match self.kind {
            PathKind::File => "file",
            PathKind::Folder => "folder",
        };
        if self.required && !self.is_root_when_absent {
            return kind.into();
        }
        let mut settings = json!({ "kind": kind });
        if !self.required {
            settings["required"] = false.into();
        }
        if self.is_root_when_absent {
            settings["absent"] = ".".into();
        }
        settings
    }

    pub(super) fn read(value: Node<'_>) -> Result<Self, ShapeError> {
        if !value.is_object() {
            return Ok(Self { kind: PathKind::read(value)?, required: true, is_root_when_absent: false });
        }
        let settings = Settings::new(value, &["kind", "required", "absent"])?;
        let kind = PathKind::read(settings.required("kind")?)?;
        let absent = settings.optional("absent", Ok)?;
        if let Some(other) = absent.filter(|absent| absent.as_str() != Some(".") || kind != PathKind::Folder) {
            return Err(ShapeError::at(
                other,
                "`absent` can only be `.`, for a folder; give any other path as a `default`",
            ));
        }
        let required = settings.optional("required", flag)?.unwrap_or(true);
        Ok(Self { kind, required, is_root_when_absent: absent.is_some() })
    }
}

impl PathKind {
    fn read(value: Node<'_>) -> Result<Self, ShapeError> {
        match text(value)? {
            "file" => Ok(Self::File),
            "folder" => Ok(Self::Folder),
            _ => Err(ShapeError::at(value, "a path names a `file` or a `folder`")),
        }
    }
}
