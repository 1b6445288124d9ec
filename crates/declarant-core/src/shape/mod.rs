//! A schema with its meanings, as the checker and the generator use it.

pub(crate) mod aliases;
pub(crate) mod applicators;
pub(crate) mod condition;
pub(crate) mod files;
pub(crate) mod host_version;
pub(crate) mod keywords;
pub(crate) mod marks;
pub(crate) mod meanings;
pub(crate) mod model;
pub(crate) mod name_index;
pub(crate) mod read;
pub(crate) mod ready;
pub(crate) mod rules;
pub(crate) mod scope;
pub(crate) mod shortcut;
pub(crate) mod sources;
pub(crate) mod template;
pub(crate) mod validate;
pub(crate) mod written;

use std::collections::BTreeSet;
use std::fmt;
use std::ops::{Index, IndexMut};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::diagnostic::{Code, Report};
use crate::document::Node;
use crate::pattern::Pattern;
use crate::sort::Order;
use crate::text::visible;
use marks::CheckedDocument;
use meanings::PowerDeclaration;
use model::{Kind, Part, PartId};
use name_index::NameIndex;
use shortcut::Shortcut;

/// The structure, limits and meanings of a format, read from a JSON Schema.
#[derive(Debug)]
pub struct Shape {
    pub(crate) parts: Vec<Part>,
    /// Each once, in the order of their sources.
    patterns: Vec<Arc<Pattern>>,
    /// Whether more than one part can be checked on one value.
    pub(crate) has_overlaps: bool,
    pub(crate) notes: Vec<ShapeError>,
    pub(crate) doubts: Vec<ShapeError>,
    url: Option<String>,
    files: files::Files,
    pub(crate) host_version: Option<host_version::HostVersion>,
    /// The names of value rules, which a limit refers to by position.
    pub(crate) rule_names: Vec<String>,
    /// The codes of the format's rules that are code, and so not in its schema.
    code_rules: Vec<String>,
    /// The order in which effects are disclosed, if the format states one.
    effects: Vec<String>,
    /// Each part's default, checked once so that it reads like any written value.
    pub(crate) defaults: Vec<Option<Box<CheckedDocument>>>,
    shortcuts: OnceLock<Box<[Shortcut]>>,
}

impl Shape {
    /// What the schema has that was passed over, such as a keyword that its dialect ignores.
    pub fn notes(&self) -> &[ShapeError] {
        &self.notes
    }

    /// The notes on meanings that cannot do what they say, such as a `power` without its `x-`. While there is one, a
    /// manifest can be checked and not parsed, since a power could be missed.
    pub fn doubts(&self) -> &[ShapeError] {
        &self.doubts
    }

    /// The first of the [doubts](Self::doubts), as an error of the manifest that was to be judged.
    pub fn require_no_doubts(&self) -> Result<(), Report> {
        let Some(doubt) = self.doubts.first() else { return Ok(()) };
        Err(Report::of_file(
            "unsound-schema",
            format!("the schema could miss a power, so it gives no verdict: {doubt}"),
        ))
    }

    /// The schema's `$id`.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }

    /// What the schema says about the format's files.
    pub fn files(&self) -> &files::Files {
        &self.files
    }

    /// The members of the tagged union at `pointer` that mint a server, themselves or through one
    /// of their own fields. In the pointer, `*` stands for a list's items.
    pub fn minting_tags(&self, pointer: &str) -> Vec<&str> {
        let union = crate::document::pointer_steps(pointer).try_fold(PartId::ROOT, |at, step| match &self[at].kind {
            Kind::List(items) if step == "*" => Some(*items),
            Kind::Object(object) => object.field(&step).map(|field| field.part),
            _ => None,
        });
        let Some(Kind::Tagged(tagged)) = union.map(|at| &self[at].kind) else { return Vec::new() };
        let mints = |at: PartId| self[at].meanings.mints_server.is_some();
        let members = tagged.members.iter();
        members
            .filter(|(_, member)| mints(*member) || self[*member].children().into_iter().any(mints))
            .map(|(tag, _)| tag.as_str())
            .collect()
    }

    /// The codes of the rules that the schema declares, each once.
    pub fn codes(&self) -> Vec<Code<'_>> {
        let mut seen = BTreeSet::new();
        let mut rules: Vec<_> = self.parts.iter().flat_map(|part| &part.rules).collect();
        // Of the rules that share a code, one that has help speaks for all.
        rules.order_by_key(|rule| rule.help.is_none());
        let codes = rules.into_iter().filter(|rule| seen.insert(&rule.code)).map(|rule| Code {
            name: &rule.code,
            severity: rule.severity,
            meaning: &rule.outline,
            advice: rule.help.as_deref().unwrap_or_default(),
        });
        codes.collect()
    }

    /// The codes that `x-code-rules` lists: rules which the host checks in code, and a schema alone cannot.
    pub fn code_rules(&self) -> &[String] {
        &self.code_rules
    }

    /// Whether any update can ask the owner: some field is a power or a restriction, has an effect, or names a file.
    pub fn can_ask(&self) -> bool {
        let mut all = self.parts.iter().map(|part| &part.meanings);
        all.any(|meanings| meanings.is_judged() || !meanings.effects.is_empty() || meanings.path.is_some())
    }

    /// Whether a meaning reads `$document`, so that two versions of a manifest must be compared under one name.
    pub fn reads_document_name(&self) -> bool {
        let mut paths = self.parts.iter().flat_map(|part| validate::paths_read_by(&part.meanings));
        paths.any(|path| path.start == template::Start::Document)
    }

    /// The part that a value must be, unless it is `null`, given a way to look up its tag. `None` if that takes a check.
    pub(crate) fn member_for<'v>(&self, id: PartId, tag_of: &dyn Fn(&str) -> Option<&'v Value>) -> Option<PartId> {
        let member = match &self[id].kind {
            Kind::Union(_) => self[id].besides_null(self)?,
            Kind::Tagged(tagged) => {
                let tag = tag_of(&tagged.tag)?;
                tagged.members.iter().find(|(name, _)| tag == name)?.1
            }
            _ => return Some(id),
        };
        self.member_for(member, tag_of)
    }

    /// One for each part. They are made at the first check.
    #[inline]
    pub(crate) fn shortcuts(&self) -> &[Shortcut] {
        self.shortcuts.get_or_init(|| shortcut::shortcuts(&self.parts))
    }

    /// A pattern that has all of these groups, if only one does.
    pub(crate) fn pattern_with_groups(&self, groups: &[&str]) -> Option<&Pattern> {
        let mut found = self.patterns.iter().filter(|pattern| groups.iter().all(|group| pattern.has_group(group)));
        found.next().filter(|_| found.next().is_none()).map(Arc::as_ref)
    }

    /// Whether some pattern needs a backtracking engine, as lookaround does. The others take time
    /// in proportion to the text, so only such a Shape needs a time limit when a stranger wrote it.
    pub fn can_backtrack(&self) -> bool {
        self.patterns.iter().any(|pattern| pattern.can_backtrack())
    }

    /// For an import, which changes a Shape to write types from it. No document can be checked against it then.
    #[doc(hidden)]
    pub fn push(&mut self, part: Part) -> PartId {
        self.shortcuts.take();
        self.parts.push(part);
        PartId(self.parts.len() as u32 - 1)
    }

    #[doc(hidden)]
    pub fn effect_order(&self) -> &[String] {
        &self.effects
    }

    #[doc(hidden)]
    pub fn parts(&self) -> impl Iterator<Item = (PartId, &Part)> {
        (0..).map(PartId).zip(&self.parts)
    }

    /// Every power declaration, once, however many places use it.
    #[doc(hidden)]
    pub fn declarations(&self) -> Vec<&PowerDeclaration> {
        let mut seen = BTreeSet::new();
        let all = self.parts.iter().flat_map(|part| &part.meanings.powers);
        all.filter(|power| seen.insert(power.written.text())).collect()
    }
}

#[doc(hidden)]
impl Index<PartId> for Shape {
    type Output = Part;

    #[inline]
    fn index(&self, id: PartId) -> &Part {
        &self.parts[id.index()]
    }
}

#[doc(hidden)]
impl IndexMut<PartId> for Shape {
    fn index_mut(&mut self, id: PartId) -> &mut Part {
        // The caller may change what these were made from.
        self.shortcuts.take();
        let part = &mut self.parts[id.index()];
        part.value_index = NameIndex::default();
        part
    }
}

/// A mistake in a schema, or a [note](Shape::notes) on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShapeError {
    /// The name of the file that it is in. The root's file has none unless it was given one.
    pub file: String,
    /// The JSON Pointer of the keyword in the schema.
    pub pointer: String,
    /// What is wrong with it.
    pub message: String,
}

impl ShapeError {
    pub(crate) fn new(pointer: impl Into<String>, message: impl Into<String>) -> Self {
        Self { file: String::new(), pointer: pointer.into(), message: visible(&message.into()).into_owned() }
    }

    pub(crate) fn at(node: Node<'_>, message: impl Into<String>) -> Self {
        Self { file: node.document().name().to_owned(), ..Self::new(node.pointer(), message) }
    }
}

impl fmt::Display for ShapeError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}#{}: {}", visible(&self.file), visible(&self.pointer), self.message)
    }
}

impl std::error::Error for ShapeError {}
