//! One format, and where its outputs go.

use std::path::{Path, PathBuf};

use declarant::internal::derive::{recording_sources, replaced};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::Value;

use crate::declared::DeclaredShape;
use crate::outputs::{self, NOTICE};
use crate::{Error, publish};

/// A format to generate: its root type and the places of its outputs.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub(crate) name: String,
    pub(crate) url: String,
    pub(crate) derived: Value,
    /// The file and line of each attribute with a power or a restriction that deriving came across.
    pub(crate) judged_sources: Vec<&'static str>,
    /// The mistake, if a schema that stands for a type's own hides what is declared on it.
    pub(crate) hidden: Option<String>,
    pub(crate) schema_paths: Vec<PathBuf>,
    pub(crate) reference_path: Option<PathBuf>,
    pub(crate) typescript_paths: Vec<PathBuf>,
    pub(crate) feature: Option<String>,
    pub(crate) has_types: bool,
}

impl Declaration {
    /// `name` becomes the generated module's name, and `url` is where the schema will be served.
    pub fn of<Root: JsonSchema>(name: &str, url: &str) -> Self {
        let (derived, judged_sources) =
            recording_sources(|| SchemaSettings::draft2020_12().into_generator().into_root_schema_for::<Root>());
        Self {
            name: name.to_owned(),
            url: url.to_owned(),
            derived: derived.to_value(),
            judged_sources,
            hidden: replaced::check::<Root>().err(),
            schema_paths: Vec::new(),
            reference_path: None,
            typescript_paths: Vec::new(),
            feature: None,
            has_types: true,
        }
    }

    /// Adds a place for a copy of the authoring schema, relative to the workspace.
    #[must_use]
    pub fn schema_at(mut self, path: impl Into<PathBuf>) -> Self {
        self.schema_paths.push(path.into());
        self
    }

    /// Sets the place of the reference page, relative to the workspace.
    #[must_use]
    pub fn reference_at(self, path: impl Into<PathBuf>) -> Self {
        Self { reference_path: Some(path.into()), ..self }
    }

    /// Adds a place for the format's types as a TypeScript module, relative to the workspace.
    #[must_use]
    pub fn typescript_at(mut self, path: impl Into<PathBuf>) -> Self {
        self.typescript_paths.push(path.into());
        self
    }

    /// Puts the generated module behind a Cargo feature.
    #[must_use]
    pub fn behind_feature(self, feature: &str) -> Self {
        Self { feature: Some(feature.to_owned()), ..self }
    }

    /// Generates no types for it. Its module has the schema, and a format that builds no value.
    #[must_use]
    pub fn schema_only(self) -> Self {
        Self { has_types: false, ..self }
    }

    /// The authoring schema, as it would be written.
    pub fn schema(&self) -> Result<String, Error> {
        publish::generate(self, &DeclaredShape::read(self)?)
    }

    /// The meanings that are valid and probably not meant, as `declarant lint` finds them, each with its source line.
    pub fn warnings(&self) -> Result<Vec<String>, Error> {
        Ok(DeclaredShape::read(self)?.warnings)
    }

    /// For the one test of a host that has no xtask: keeps its committed schema current.
    ///
    /// # Panics
    ///
    /// If the types hold a mistake, or if the file was stale or missing. It is then written anew, so the next run passes.
    #[track_caller]
    pub fn assert_schema_is_current(&self, path: impl AsRef<Path>) {
        let notice = "Generated from the host's types by one of its tests. Do not edit.";
        let schema = self.schema().map(|schema| schema.replacen(NOTICE, notice, 1));
        match schema.and_then(|schema| outputs::refresh(path.as_ref(), &schema)) {
            Ok(None) => {}
            Ok(Some(change)) => panic!("{change}\nit has been written anew; review it, commit it, and test again"),
            Err(error) => panic!("{error}"),
        }
    }

    pub(crate) fn mistake(&self, problem: impl Into<String>) -> Error {
        Error::Declaration { format: self.name.clone(), problem: problem.into() }
    }
}
