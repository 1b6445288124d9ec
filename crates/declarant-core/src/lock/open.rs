//! Opening a lock file. Every entry is checked by the same engine as any manifest, and then kept as text.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

use memchr::memmem::Finder;

use super::read::{entries, location_of, read_approval};
use super::{Approval, LockError, VERSION, cores, references};
use crate::check;
use crate::diagnostic::{Mode, Report};
use crate::document::{Document, Node};
use crate::shape::Shape;
use crate::shape::model::{Kind, PartId};

static SHAPE: LazyLock<Shape> = LazyLock::new(super::shape::of_a_lock);

/// A lock file that passed.
struct File {
    bytes: Vec<u8>,
    version: u64,
}

/// An entry in such a file.
#[derive(Clone)]
struct Found {
    span: Range<usize>,
    /// A review asks this of every entry, which must not build them all.
    location: Option<String>,
}

/// What stands for each entry while the rest of the file is checked.
const EMPTY_ENTRY: &str = r#"{"powers":{}}"#;

/// One entry of a lock. It is built on first use, since most runs need one of thousands.
#[derive(Clone, Default)]
pub(super) struct Stored {
    source: Option<(Arc<File>, Found)>,
    built: OnceLock<Approval>,
}

impl fmt::Debug for Stored {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_approval(|approval| approval.fmt(out))
    }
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

    pub(super) fn location(&self) -> Option<&str> {
        match self.built.get() {
            Some(approval) => approval.location.as_deref(),
            None => self.source.as_ref()?.1.location.as_deref(),
        }
    }

    /// About how many bytes it takes in a file.
    pub(super) fn likely_size(&self) -> usize {
        const BYTES_PER_POWER: usize = 1024;
        match (&self.source, self.built.get()) {
            (_, Some(approval)) => (approval.powers.len() + 1) * BYTES_PER_POWER,
            (Some((_, Found { span, .. })), None) => span.len() + span.len() / 8,
            (None, None) => 0,
        }
    }

    fn build(&self) -> Approval {
        let Some((file, Found { span, .. })) = &self.source else { return Approval::default() };
        let entry = str::from_utf8(&file.bytes[span.clone()]).ok().and_then(|text| Document::from_lock(text).ok());
        read_approval(entry.expect("it was read when the file was opened").root(), file.version)
    }
}

/// A file's version, and each entry with its name.
struct Contents {
    version: u64,
    entries: Vec<(String, Found)>,
}

pub(super) fn open(bytes: Vec<u8>) -> Result<BTreeMap<String, Stored>, LockError> {
    let text = Document::decode_lock(&bytes).map_err(damaged)?;
    // Only the whole file can say at which line something is wrong.
    let Contents { version, entries } = check_entry_by_entry(text).map_or_else(|| check_whole(text), Ok)?;
    let mark = bytes.len() - text.len();
    let file = Arc::new(File { bytes, version });
    let stored = |Found { span, location }| Stored {
        source: Some((Arc::clone(&file), Found { span: mark + span.start..mark + span.end, location })),
        built: OnceLock::new(),
    };
    Ok(entries.into_iter().map(|(name, found)| (name, stored(found))).collect())
}

/// Holds one entry's tokens on each core. Those of the whole file would take several times as much memory as its text.
///
/// `None` if the file is damaged, or is not indented as we write it. The indentation only proposes where to cut: each
/// piece must be an entry, and must stand where the rest of the file has one.
fn check_entry_by_entry(text: &str) -> Option<Contents> {
    let spans = spans_by_indentation(text);
    let (mut outline, mut in_outline, mut end) = (String::new(), Vec::new(), 0);
    for span in &spans {
        outline.push_str(&text[end..span.start]);
        in_outline.push(outline.len()..outline.len() + EMPTY_ENTRY.len());
        outline.push_str(EMPTY_ENTRY);
        end = span.end;
    }
    let mut contents = check_whole(&(outline + &text[end..])).ok()?;
    if !contents.entries.iter().map(|(_, found)| &found.span).eq(&in_outline) {
        return None;
    }
    let part = part_of_an_entry();
    let checked = cores::map(&spans, |span| {
        let entry = Document::from_lock(&text[span.clone()]).ok()?;
        check_structure(&entry, part).ok()?;
        references::check(entry.root()).ok()?;
        Some(Found { span: span.clone(), location: location_of(entry.root()) })
    })?;
    for ((_, in_outline), found) in contents.entries.iter_mut().zip(checked) {
        *in_outline = found;
    }
    Some(contents)
}

/// From the last `{` on each line with a name at the entries' depth, to the next `}` at that depth.
fn spans_by_indentation(text: &str) -> Vec<Range<usize>> {
    const CLOSING: &str = "\n    }";
    let (opening, closing) = (Finder::new("\n    \""), Finder::new(CLOSING));
    let span_after = |position: usize| {
        let line = position + opening.find(&text.as_bytes()[position..])? + 1;
        let start = line + text[line..].lines().next()?.rfind('{')?;
        Some(start..start + closing.find(&text.as_bytes()[start..])? + CLOSING.len())
    };
    std::iter::successors(span_after(0), |span| span_after(span.end)).collect()
}

fn check_whole(text: &str) -> Result<Contents, LockError> {
    let file = Document::from_lock(text).map_err(damaged)?;
    let version = file.root().get("version").and_then(Node::as_u64).unwrap_or_default();
    if version > VERSION {
        return Err(LockError::Newer(version));
    }
    check_structure(&file, PartId::ROOT)?;
    entries(file.root(), "extensions").try_for_each(|(_, extension)| references::check(extension))?;
    let found = |entry: Node<'_>| Found { span: entry.span(), location: location_of(entry) };
    let entries = entries(file.root(), "extensions").map(|(name, entry)| (name.to_owned(), found(entry)));
    Ok(Contents { version, entries: entries.collect() })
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
