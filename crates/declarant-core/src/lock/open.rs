//! Opening a lock file. Every entry is checked by the same engine as any manifest, and then kept as text.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

use jiter::{Jiter, JiterError};

use super::read::{entries, read_approval};
use super::{Approval, LockError, VERSION, references};
use crate::check;
use crate::diagnostic::{Mode, Report};
use crate::document::{Document, Node};
use crate::shape::Shape;
use crate::shape::model::{Kind, PartId};

static SHAPE: LazyLock<Shape> = LazyLock::new(super::shape::of_a_lock);

/// One entry of a lock. It is built on first use, since most runs need one of thousands.
#[derive(Clone, Debug, Default)]
pub(super) struct Stored {
    /// Its text in the file, and the file's version.
    source: Option<(Arc<str>, u64)>,
    built: OnceLock<Approval>,
}

impl Stored {
    pub(super) fn approval(&self) -> &Approval {
        self.built.get_or_init(|| self.build())
    }

    pub(super) fn approval_mut(&mut self) -> &mut Approval {
        self.approval();
        self.built.get_mut().expect("it was just built")
    }

    /// For a pass over every entry, which need not keep them all.
    pub(super) fn with_approval<T>(&self, read: impl FnOnce(&Approval) -> T) -> T {
        match self.built.get() {
            Some(approval) => read(approval),
            None => read(&self.build()),
        }
    }

    fn build(&self) -> Approval {
        let Some((text, version)) = &self.source else { return Approval::default() };
        let entry = Document::from_lock(text).expect("it was read when the file was opened");
        read_approval(entry.root(), *version)
    }
}

pub(super) fn open(bytes: &[u8]) -> Result<BTreeMap<String, Stored>, LockError> {
    let text = Document::decode_lock(bytes).map_err(damaged)?;
    // Only the whole file can say at which line something is wrong.
    entry_by_entry(text).map_err(|error| check_whole(text).err().unwrap_or(error))
}

/// Holds one entry's tokens at a time. Those of the whole file would take as much memory as its text.
fn entry_by_entry(text: &str) -> Result<BTreeMap<String, Stored>, LockError> {
    let spans = spans_of_entries(text).map_err(|error| LockError::Damaged(error.to_string()))?;
    let version = check_whole(&with_empty_entries(text, &spans))?;
    let part = part_of_an_entry();
    let mut extensions = BTreeMap::new();
    for (name, span) in spans {
        let entry = Document::from_lock(&text[span.clone()]).map_err(damaged)?;
        check_structure(&entry, part)?;
        references::check(entry.root())?;
        extensions.insert(name, Stored { source: Some((text[span].into(), version)), built: OnceLock::new() });
    }
    Ok(extensions)
}

fn spans_of_entries(text: &str) -> Result<Vec<(String, Range<usize>)>, JiterError> {
    let mut json = Jiter::new(text.as_bytes());
    let mut spans = Vec::new();
    let mut field = json.next_object()?;
    while let Some(field_name) = field {
        if field_name == "extensions" {
            let mut next = json.next_object()?.map(str::to_owned);
            while let Some(name) = next {
                let start = json.current_index();
                json.next_skip()?;
                spans.push((name, start..json.current_index()));
                next = json.next_key()?.map(str::to_owned);
            }
        } else {
            json.next_skip()?;
        }
        field = json.next_key()?;
    }
    Ok(spans)
}

/// What is left to check besides the entries: the version, unknown fields and repeated names.
fn with_empty_entries(text: &str, spans: &[(String, Range<usize>)]) -> String {
    let (mut outline, mut end) = (String::new(), 0);
    for (_, span) in spans {
        outline.push_str(&text[end..span.start]);
        outline.push_str(r#"{"powers":{}}"#);
        end = span.end;
    }
    outline + &text[end..]
}

/// Returns the file's version.
fn check_whole(text: &str) -> Result<u64, LockError> {
    let file = Document::from_lock(text).map_err(damaged)?;
    let version = file.root().get("version").and_then(Node::as_u64).unwrap_or_default();
    if version > VERSION {
        return Err(LockError::Newer(version));
    }
    check_structure(&file, PartId::ROOT)?;
    entries(file.root(), "extensions").try_for_each(|(_, extension)| references::check(extension))?;
    Ok(version)
}

fn check_structure(document: &Document, part: PartId) -> Result<(), LockError> {
    let report = check::run(&SHAPE, part, &[], document, Mode::Strict).1.finish();
    if report.is_valid() { Ok(()) } else { Err(damaged(report)) }
}

fn part_of_an_entry() -> PartId {
    let object = |part: PartId| if let Kind::Object(object) = &SHAPE[part].kind { Some(object) } else { None };
    let extensions = object(PartId::ROOT).and_then(|file| object(file.field("extensions")?.part));
    extensions.and_then(|extensions| extensions.rest.part()).expect("the lock's schema has a map of extensions")
}

fn damaged(report: Report) -> LockError {
    LockError::Damaged(report.diagnostics().first().map(ToString::to_string).unwrap_or_default())
}
