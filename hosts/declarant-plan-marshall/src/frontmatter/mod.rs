//! Frontmatter as plan-marshall reads it: line by line, and only almost as YAML.

mod block;
mod differences;
mod fields;
mod item;
mod lines;
mod scalar;
mod yaml;

use declarant::{Document, Findings, Report};
use serde_json::Value;

pub(super) use block::{BYTE_ORDER_MARK, DISPUTED_LINE_BREAKS, is_opened};
pub(super) use fields::split_tools;
pub(super) use item::{Content, Entry, Item, find};
pub use scalar::Scalar;

use block::Block;

/// The fields that discovery looks for under `metadata:` when they are not at the top.
pub(super) const DISCOVERED: [&str; 7] =
    ["name", "order", "default_on", "presets", "canonicals", "description", "verification_profile"];

pub(super) struct Frontmatter<'text> {
    block: Block<'text>,
    /// A map of every entry, where it was written.
    written: Item,
    /// The top-level entries that the host ends up with.
    fields: Vec<Entry>,
}

impl<'text> Frontmatter<'text> {
    pub(super) fn read(source: &'text str) -> Result<Self, Report> {
        let block = Block::find(source)?;
        let written = lines::entries(&block)?;

        let searched = [lines::implements(&block), lines::configurable(&block)];
        let is_searched = |entry: &&Entry| matches!(entry.key.as_str(), "implements" | "configurable");
        let metadata = find(&written, "metadata").map_or(&[][..], |metadata| metadata.value.entries());
        let is_fallback =
            |entry: &&Entry| DISCOVERED.contains(&entry.key.as_str()) && find(&written, &entry.key).is_none();
        let plain = written.iter().filter(|entry| !is_searched(entry)).chain(metadata.iter().filter(is_fallback));
        let fields = plain.cloned().chain(searched.into_iter().flatten()).collect();
        Ok(Self { block, written: Item::new(Content::Map(written), 0..0), fields })
    }

    pub(super) fn source(&self) -> &'text str {
        self.block.source
    }

    /// The block as it was written.
    pub(super) fn text(&self) -> &'text str {
        &self.block.source[self.block.yaml.clone()]
    }

    pub(super) fn field(&self, key: &str) -> Option<&Entry> {
        find(&self.fields, key)
    }

    /// The extension points that the host sees.
    pub(super) fn implements(&self) -> Vec<String> {
        self.field("implements").map(|entry| entry.value.texts()).unwrap_or_default()
    }

    pub(super) fn to_document(&self) -> Result<Document, Report> {
        fields::tree(self).into_document(self.source())
    }

    /// What the host reads, before any field is given its form.
    pub(super) fn host_reading(&self) -> Value {
        item::object(&self.fields)
    }

    /// What a YAML parser reads; `None` if it can make nothing of the block.
    pub(super) fn yaml_reading(&self) -> Result<Option<Value>, Report> {
        Ok(yaml::read(&self.block, self.written.entries())?.value)
    }

    /// Reports each place that the host reads otherwise than its author or a YAML parser would.
    pub(super) fn report_surprises(&self, document: &Document, findings: &mut Findings<'_>) -> Result<(), Report> {
        differences::report(self, &yaml::read(&self.block, self.written.entries())?, document, findings);
        fields::report(self, document, findings);
        Ok(())
    }
}
