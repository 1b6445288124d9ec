//! A schema's files, and where a `$ref` leads among them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use declarant::text::quoted;
use declarant::{Document, Findings, Mode, pointer_to};
use fluent_uri::{Iri, IriRef};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;

const MOST_FILES: usize = 256;
/// Where the first file is taken to be. Its folders stand for those that `../` may reach.
const FIRST_FOLDER: &str = "local:///~/~/~/~/~/~/~/~/";

/// The dialects, as far as an import can tell them apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Draft {
    /// `id` has no `$`.
    Four,
    /// The last in which `$ref` hides what stands beside it.
    Seven,
    Current,
}

/// A value in one of the files.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub(super) file: usize,
    pub(super) pointer: String,
}

struct File {
    /// From the first file's folder.
    path: PathBuf,
    json: Rc<Value>,
    draft: Draft,
    /// Each pointer at which the base address changes, outermost first.
    bases: Vec<(String, String)>,
}

pub(super) struct Files {
    /// `None` for a schema that came from no file.
    folder: Option<PathBuf>,
    files: Vec<File>,
    /// Files, `$id`s and anchors.
    by_address: HashMap<String, Place>,
    has_read_folder: bool,
}

impl Place {
    pub(super) fn below(&self, step: &str) -> Self {
        Self { file: self.file, pointer: pointer_to(&self.pointer, step) }
    }

    pub(super) fn is_within(&self, pointer: &str) -> bool {
        self.pointer.strip_prefix(pointer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

impl Files {
    pub(super) fn new(bytes: &[u8], path: Option<&Path>) -> Result<Self, String> {
        let folder = path.and_then(Path::parent).map(|folder| Path::new(".").join(folder));
        let mut files = Self { folder, files: Vec::new(), by_address: HashMap::new(), has_read_folder: false };
        let name = PathBuf::from(path.and_then(Path::file_name).unwrap_or_default());
        files.add(bytes, &address_in_first_folder(&name), name)?;
        Ok(files)
    }

    pub(super) fn json(&self, file: usize) -> Rc<Value> {
        Rc::clone(&self.files[file].json)
    }

    pub(super) fn draft(&self, place: &Place) -> Draft {
        self.files[place.file].draft
    }

    pub(super) fn path(&self, place: &Place) -> &Path {
        &self.files[place.file].path
    }

    /// A place as a [`Loss`](super::Loss) names it.
    pub(super) fn describe(&self, place: &Place) -> String {
        let path = if place.file == 0 { Path::new("") } else { self.path(place) };
        format!("{}#{}", path.display(), place.pointer)
    }

    pub(super) fn resolve(&mut self, from: &Place, reference: &str) -> Result<Place, String> {
        let (written, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let fragment = percent_decode_str(fragment).decode_utf8_lossy();
        let bases = &self.files[from.file].bases;
        let base = bases.iter().rfind(|(pointer, _)| from.is_within(pointer)).map_or("", |(_, base)| base).to_owned();
        let address = join(&base, written).ok_or("it is no URI reference")?;
        let resource = self.find(from, &base, &address)?;
        let target = if fragment.is_empty() || fragment.starts_with('/') {
            Some(Place { pointer: format!("{}{fragment}", resource.pointer), ..resource })
        } else {
            let own = self.files[resource.file].bases.iter().filter(|(pointer, _)| *pointer == resource.pointer);
            own.filter_map(|(_, base)| self.by_address.get(&format!("{base}#{fragment}"))).next().cloned()
        };
        let exists = |target: &Place| self.files[target.file].json.pointer(&target.pointer).is_some();
        target.filter(exists).ok_or_else(|| "nothing is there".to_owned())
    }

    /// Looks among what is read, then where the address lies from the referring file, then among
    /// the `$id`s in the first file's folder.
    fn find(&mut self, from: &Place, base: &str, address: &str) -> Result<Place, String> {
        const ABSENT: &str = "it is not at hand, and no reference is ever fetched";
        if let Some(known) = self.by_address.get(address) {
            return Ok(known.clone());
        }
        let folder = self.folder.clone().ok_or(ABSENT)?;
        let beside = way_between(base, address).map(|way| tidy(&self.path(from).with_file_name(way)));
        if let Some(path) = beside.filter(|path| folder.join(path).is_file()) {
            return self
                .read(&folder, address, path.clone())
                .map_err(|problem| format!("{}: {problem}", path.display()));
        }
        if !std::mem::replace(&mut self.has_read_folder, true) {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            let mut names: Vec<PathBuf> = entries.map(|entry| entry.file_name().into()).collect();
            names.sort();
            for name in names.into_iter().filter(|name| name.extension().is_some_and(|ending| ending == "json")) {
                // A neighbour that is no schema is none of ours.
                self.read(&folder, &address_in_first_folder(&name), name).ok();
            }
        }
        self.by_address.get(address).cloned().ok_or_else(|| ABSENT.to_owned())
    }

    fn read(&mut self, folder: &Path, address: &str, path: PathBuf) -> Result<Place, String> {
        let real = folder.join(&path).canonicalize().map_err(|error| error.to_string())?;
        let is_it = |file: &File| folder.join(&file.path).canonicalize().is_ok_and(|known| known == real);
        if let Some(file) = self.files.iter().position(is_it) {
            return Ok(Place { file, pointer: String::new() });
        }
        if self.files.len() == MOST_FILES {
            return Err(format!("a schema may draw on at most {MOST_FILES} files"));
        }
        let bytes = declarant_fs::read_regular(&real).map_err(|error| error.to_string())?;
        self.add(&bytes, address, path)
    }

    fn add(&mut self, bytes: &[u8], address: &str, path: PathBuf) -> Result<Place, String> {
        let json = Rc::new(parse(bytes)?);
        let draft = match json["$schema"].as_str() {
            Some(dialect) if dialect.contains("draft-03") => {
                return Err(format!(
                    "the dialect {} is not supported; use one from draft 4 to 2020-12",
                    quoted(dialect)
                ));
            }
            Some(dialect) if dialect.contains("draft-04") => Draft::Four,
            Some(dialect) if dialect.contains("draft-0") => Draft::Seven,
            Some(_) => Draft::Current,
            None => self.files.first().map_or(Draft::Current, |first| first.draft),
        };
        let place = Place { file: self.files.len(), pointer: String::new() };
        self.files.push(File { path, json: Rc::clone(&json), draft, bases: vec![(String::new(), address.to_owned())] });
        self.by_address.insert(address.to_owned(), place.clone());
        self.index(&json, &place, address);
        Ok(place)
    }

    fn index(&mut self, value: &Value, place: &Place, outer_base: &str) {
        let id = value[if self.draft(place) == Draft::Four { "id" } else { "$id" }].as_str().unwrap_or_default();
        let (written, old_anchor) = id.split_once('#').unwrap_or((id, ""));
        let own_base =
            Some(written).filter(|written| !written.is_empty()).and_then(|written| join(outer_base, written));
        if let Some(base) = &own_base {
            self.files[place.file].bases.push((place.pointer.clone(), base.clone()));
            self.by_address.entry(base.clone()).or_insert_with(|| place.clone());
        }
        let base = own_base.as_deref().unwrap_or(outer_base);
        let anchors = [Some(old_anchor), value["$anchor"].as_str(), value["$dynamicAnchor"].as_str()];
        for anchor in anchors.into_iter().flatten().filter(|anchor| !anchor.is_empty()) {
            self.by_address.entry(format!("{base}#{anchor}")).or_insert_with(|| place.clone());
        }
        let holds_names = ["/properties", "/definitions", "/$defs"].iter().any(|end| place.pointer.ends_with(end));
        for (key, below) in value.as_object().into_iter().flatten() {
            if holds_names || !matches!(key.as_str(), "const" | "enum" | "default" | "examples") {
                self.index(below, &place.below(key), base);
            }
        }
        for (position, below) in value.as_array().into_iter().flatten().enumerate() {
            self.index(below, &place.below(&position.to_string()), base);
        }
    }
}

/// Keeps the order of keys, which becomes the order of fields.
fn parse(bytes: &[u8]) -> Result<Value, String> {
    let document = Document::from_json(bytes).map_err(|report| report.to_string())?;
    let mut findings = Findings::new(&document, Mode::Strict);
    findings.add_repeated_keys();
    match findings.finish().diagnostics() {
        [] => serde_json::from_str(document.source()).map_err(|error| error.to_string()),
        [first, ..] => Err(first.to_string()),
    }
}

fn address_in_first_folder(name: &Path) -> String {
    let name = utf8_percent_encode(&name.to_string_lossy(), NON_ALPHANUMERIC).to_string();
    join(FIRST_FOLDER, &name).unwrap_or_default()
}

fn join(base: &str, reference: &str) -> Option<String> {
    // People write a file's name as it is.
    let reference = reference.replace(' ', "%20");
    let joined = IriRef::parse(reference.as_str()).ok()?.resolve_against(&Iri::parse(base).ok()?).ok()?;
    Some(joined.normalize().into_string())
}

/// The path from one address to another on the same host.
fn way_between(from: &str, to: &str) -> Option<PathBuf> {
    let (folders, steps): (Vec<_>, Vec<_>) = (from.rsplit_once('/')?.0.split('/').collect(), to.split('/').collect());
    let shared = folders.iter().zip(&steps).take_while(|(folder, step)| folder == step).count();
    let down = steps[shared..].iter().map(|step| {
        Some(percent_decode_str(step).decode_utf8().ok()?.into_owned()).filter(|name| !name.contains(['/', '\\', ':']))
    });
    // The scheme, the nothing between its slashes, and the host.
    folders[shared..].iter().map(|_| Some("..".to_owned())).chain(down).collect::<Option<_>>().filter(|_| shared >= 3)
}

/// `b` for `a/../b`, as a reader would name the file.
fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for step in path {
        if step == ".." && tidied.file_name().is_some() {
            tidied.pop();
        } else {
            tidied.push(step);
        }
    }
    tidied
}
