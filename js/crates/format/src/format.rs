//! A format of any type of manifest.

use std::any::Any;
use std::path::Path;

use declarant::approvals::Update;
use declarant::formats::AnyFormat;
use declarant::{Document, Findings, Mode, Parsed, Powers, Report, Syntax};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::manifest::Manifest;
use crate::policy::Review;
use crate::{Refusal, numbers, records};

/// A [`declarant::Format`] without its type parameter, which JavaScript cannot hold.
#[wasm_bindgen]
pub struct Format(Box<dyn AnyFormat>);

impl Format {
    /// Wraps a format.
    pub fn new<T: Send + Sync + 'static>(format: declarant::Format<T>) -> Self {
        Self(Box::new(format))
    }

    /// The format that was wrapped, if it is of this type.
    pub fn typed<T: 'static>(&self) -> Option<&declarant::Format<T>> {
        let format: &dyn Any = self.0.as_ref();
        format.downcast_ref()
    }

    /// What a manifest asks for, read as a host does.
    pub fn powers_of(&self, manifest: &Manifest) -> Result<Powers, Refusal> {
        let syntax = if manifest.is_value() { Syntax::Json } else { self.own_syntax(manifest.syntax())? };
        Ok(self.read(&manifest.bytes(), syntax, manifest.document_name(), Mode::Lenient)?.powers())
    }

    fn read(&self, text: &[u8], syntax: Syntax, name: String, mode: Mode) -> Result<Parsed, Refusal> {
        let parsed =
            Document::read(text, syntax).and_then(|document| self.0.parse_document(document.named(name), mode));
        parsed.map_err(|report| Refusal::of_manifest(&report, text, syntax))
    }

    /// Refuses a syntax that the format is not written in.
    fn own_syntax(&self, name: Option<String>) -> Result<Syntax, Refusal> {
        self.syntax(name)?.map_err(|report| Refusal::of_manifest(&report, &[], Syntax::Json))
    }

    /// The syntax that a text is read in. The inner error is for one that the format is not written in.
    fn syntax(&self, name: Option<String>) -> Result<Result<Syntax, Report>, Refusal> {
        let asked =
            name.map(|name| name.parse()).transpose().map_err(|error| Refusal::new("invalid-argument", error))?;
        Ok(self.0.shape().files().syntax_of(Path::new(""), asked))
    }

    fn value(&self, text: &[u8], syntax: Syntax, is_strict: bool) -> Result<(Value, Parsed), Refusal> {
        let parsed = self.read(text, syntax, String::new(), mode(is_strict))?;
        let value = parsed.deserialize().map_err(|report| Refusal::of_manifest(&report, text, syntax))?;
        Ok((value, parsed))
    }
}

#[wasm_bindgen]
impl Format {
    /// The diagnostics of a text, if it has any.
    pub fn check(&self, text: &[u8], is_strict: bool, syntax: Option<String>) -> Result<Option<String>, Refusal> {
        let report = match self.syntax(syntax)?.and_then(|syntax| Document::read(text, syntax)) {
            Ok(document) => self.0.check_document(document, mode(is_strict)),
            Err(report) => report,
        };
        Ok((!report.diagnostics().is_empty()).then(|| json!(report.diagnostics()).to_string()))
    }

    /// What a host reads from a text in one of the format's syntaxes.
    pub fn parse_text(&self, text: &[u8], is_strict: bool, syntax: Option<String>) -> Result<String, Refusal> {
        let syntax = self.own_syntax(syntax)?;
        let (value, parsed) = self.value(text, syntax, is_strict)?;
        let Some(pointer) = numbers::first_inexact(&value, Some(parsed.document().root())) else {
            return Ok(value.to_string());
        };
        let mut findings = Findings::new(parsed.document(), mode(is_strict));
        findings.error(numbers::CODE, &pointer, numbers::MESSAGE.to_owned());
        Err(Refusal::of_manifest(&findings.finish(), text, syntax))
    }

    /// What a host reads from a value.
    pub fn parse(&self, json: &[u8], is_strict: bool) -> Result<String, Refusal> {
        let (value, _) = self.value(json, Syntax::Json, is_strict)?;
        Ok(value.to_string())
    }

    /// What a manifest asks for.
    pub fn powers(&self, manifest: &Manifest, review: &Review) -> Result<String, Refusal> {
        Ok(review.policy().list(&self.powers_of(manifest)?).to_string())
    }

    /// The files and folders that a manifest names.
    pub fn paths(&self, manifest: &Manifest) -> Result<String, Refusal> {
        Ok(self.powers_of(manifest)?.paths().iter().map(records::named_path).collect::<Value>().to_string())
    }

    /// What an update asks for.
    pub fn diff(&self, before: Option<Manifest>, after: &Manifest, review: &Review) -> Result<String, Refusal> {
        let before = before.map(|manifest| self.powers_of(&manifest)).transpose()?;
        Ok(Update::between(before.as_ref(), &self.powers_of(after)?, &review.policy()).to_json().to_string())
    }

    /// What the schema has that was passed over.
    pub fn notes(&self) -> Vec<String> {
        self.0.shape().notes().iter().map(ToString::to_string).collect()
    }

    /// Why a power could be missed by the schema. With any, every parse fails.
    pub fn doubts(&self) -> Vec<String> {
        self.0.shape().doubts().iter().map(ToString::to_string).collect()
    }

    /// The rules across fields that the schema says are code.
    pub fn code_rules(&self) -> Vec<String> {
        self.0.shape().code_rules().to_vec()
    }

    /// The rules and scopes that the schema names and no code supplies.
    pub fn unsupplied(&self) -> Vec<String> {
        self.0.unsupplied().into_iter().map(str::to_owned).collect()
    }
}

fn mode(is_strict: bool) -> Mode {
    if is_strict { Mode::Strict } else { Mode::Lenient }
}
