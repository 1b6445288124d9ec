//! A `.zip`, `.xpi` or `.crx`, read as a folder and never unpacked.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use declarant_core::Report;
use declarant_core::limits::{FILE_BYTES, NESTING};
use declarant_core::text::quoted;
use flate2::read::DeflateDecoder;
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder, ZipFileHeaderRecord};

use crate::fingerprint::{Fingerprints, fingerprints};
use crate::read::{ReadError, read_stream};
use crate::tree::{Kind, Tree};

const ENDINGS: [&str; 3] = ["zip", "xpi", "crx"];

/// How many bytes the names of one archive may have. Each part of a name counts more, which bounds their number too.
const NAME_BYTES: usize = 8 * 1024 * 1024;
const BYTES_PER_PART: usize = 32;

/// How many bytes may be unpacked from one archive in all, since many entries can share the same few packed ones.
const UNPACKED_BYTES: u64 = 512 * 1024 * 1024;

/// An open archive whose names are sound. Paths count from its top.
#[derive(Debug)]
pub struct Archive {
    zip: ZipArchive<FileReader>,
    files: BTreeMap<PathBuf, Entry>,
    unpacked: AtomicU64,
}

#[derive(Debug)]
struct Entry {
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    /// Some programs unpack a link as one, and others as a file that holds its target.
    is_link: bool,
}

/// Why an archive, or a file in it, was not read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArchiveError {
    /// The archive's own file cannot be read.
    #[error(transparent)]
    File(#[from] ReadError),
    /// It has no list of entries.
    #[error("this is not a ZIP archive, or its end is missing")]
    NotZip,
    /// Its list of entries cannot be read.
    #[error("the archive is damaged: {0}")]
    Damaged(String),
    /// Two entries would be unpacked to one file, at least on some systems.
    #[error("the archive holds {} twice, and readers disagree on which one counts", quoted(.0))]
    RepeatedName(String),
    /// An entry has a second name, which only some programs use.
    #[error("the archive gives {} a second name, and readers disagree on which one counts", quoted(.0))]
    SecondName(String),
    /// An entry would be unpacked outside the folder.
    #[error("the archive holds {}, which leads outside it", quoted(.0))]
    Outside(String),
    /// An entry is in too many folders.
    #[error("the archive holds {}, which is nested past the limit of {NESTING}", quoted(.0))]
    TooDeep(String),
    /// Its list of entries is over the limit.
    #[error("the archive holds too many names")]
    TooManyNames,
    /// An entry cannot be read.
    #[error("{} in the archive: {}", quoted(&.0.to_string_lossy()), .1)]
    Entry(PathBuf, ReadError),
}

impl ArchiveError {
    /// The failure as a file's one diagnostic.
    pub fn to_report(&self) -> Report {
        match self {
            Self::File(error) => error.to_report(),
            Self::Outside(_) => Report::of_file("path-escape", self.to_string()),
            _ => Report::of_file("unreadable-file", self.to_string()),
        }
    }
}

impl From<rawzip::Error> for ArchiveError {
    fn from(error: rawzip::Error) -> Self {
        match error.kind() {
            rawzip::ErrorKind::MissingEndOfCentralDirectory => Self::NotZip,
            _ => Self::Damaged(error.to_string()),
        }
    }
}

impl Archive {
    /// Whether a path ends as an archive's does.
    pub fn has_ending(path: &Path) -> bool {
        path.extension().is_some_and(|ending| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
    }

    /// Reads the list of its entries. A `.crx` is a ZIP archive after a signature, which is not checked.
    pub fn open(path: &Path) -> Result<Self, ArchiveError> {
        if !path.metadata().map_err(ReadError::from)?.is_file() {
            return Err(ReadError::NotRegular.into());
        }
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let zip = ZipArchive::from_file(File::open(path).map_err(ReadError::from)?, &mut buffer)?;
        let (mut files, mut seen, mut room, mut count) = (BTreeMap::new(), HashSet::new(), NAME_BYTES, 0);
        let mut records = zip.entries(&mut buffer);
        while let Some(record) = records.next_entry()? {
            count += 1;
            let name = name_of(&record)?;
            let parts = parts_of(&name)?;
            let cost = name.len() + BYTES_PER_PART * (parts.len() + 1);
            room = room.checked_sub(cost).ok_or(ArchiveError::TooManyNames)?;
            if name.ends_with(['/', '\\']) || parts.is_empty() {
                continue;
            }
            // Windows drops the dots and spaces that end a name. It ignores case, as macOS does.
            let trimmed: Vec<&str> = parts.iter().map(|part| part.trim_end_matches(['.', ' '])).collect();
            if !seen.insert(trimmed.join("/").to_lowercase()) {
                return Err(ArchiveError::RepeatedName(name));
            }
            let (place, method, is_link) =
                (record.wayfinder(), record.compression_method(), record.mode().is_symlink());
            files.insert(parts.iter().collect(), Entry { place, method, is_link });
        }
        // What is under a name sorts right after it. No walk would reach, or pin, a file under another file.
        let mut neighbours = files.keys().zip(files.keys().skip(1));
        if let Some((file, _)) = neighbours.find(|(file, next): &(&PathBuf, &PathBuf)| next.starts_with(file)) {
            return Err(ArchiveError::RepeatedName(file.to_string_lossy().into_owned()));
        }
        // Some programs stop at the stated number, and others do not.
        if count != zip.entries_hint() {
            return Err(ArchiveError::Damaged(format!("it states {} entries and has {count}", zip.entries_hint())));
        }
        Ok(Self { zip, files, unpacked: AtomicU64::new(0) })
    }

    /// Its files, in order.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    /// Whether it has a file.
    pub fn has(&self, file: &Path) -> bool {
        self.files.contains_key(file)
    }

    /// Reads a file up to the size limit.
    pub fn read(&self, file: &Path) -> Result<Vec<u8>, ReadError> {
        if self.files.get(file).is_some_and(|entry| entry.place.uncompressed_size_hint() > FILE_BYTES as u64) {
            return Err(ReadError::TooLarge(FILE_BYTES));
        }
        read_stream(self.contents(file)?)
    }

    /// What [`Folder::fingerprints`](crate::Folder::fingerprints) would give for a folder in it.
    pub fn fingerprints(
        &self,
        folder: &Path,
        named: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Fingerprints, ArchiveError> {
        fingerprints(self, folder, named)
    }

    /// The reader fails where the entry's size or checksum is not the stated one.
    fn contents(&self, file: &Path) -> Result<impl Read + '_, ReadError> {
        let entry = self.files.get(file).ok_or(ReadError::Absent)?;
        if entry.is_link {
            return Err(ReadError::NotRegular);
        }
        let size = entry.place.uncompressed_size_hint().max(entry.place.compressed_size_hint()).min(UNPACKED_BYTES + 1);
        if self.unpacked.fetch_add(size, Ordering::Relaxed) + size > UNPACKED_BYTES {
            let message = format!("with it, more than {} MB would be unpacked", UNPACKED_BYTES >> 20);
            return Err(ReadError::Io(io::Error::other(message)));
        }
        let packed = self.zip.get_entry(entry.place).map_err(io::Error::other)?;
        let unpacked: Box<dyn Read> = match entry.method {
            CompressionMethod::STORE => Box::new(packed.reader()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed.reader())),
            other => return Err(ReadError::Io(io::Error::other(format!("it is packed by the method {other}")))),
        };
        Ok(packed.verifying_reader(unpacked.take(size + 1)))
    }

    fn files_under<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        self.files.range(folder.to_owned()..).map(|(file, _)| file).take_while(move |file| file.starts_with(folder))
    }
}

fn name_of(record: &ZipFileHeaderRecord<'_>) -> Result<String, ArchiveError> {
    /// The field has a version and a checksum before the name.
    const BEFORE_NAME: usize = 5;
    let name = String::from_utf8_lossy(record.file_path().as_bytes()).into_owned();
    let mut others = record.extra_fields().filter(|(id, _)| *id == ExtraFieldId::INFO_ZIP_UNICODE_PATH);
    let other = others.next().map(|(_, field)| String::from_utf8_lossy(field.get(BEFORE_NAME..).unwrap_or_default()));
    // Its honest use is to spell a name that the first field has in an older encoding.
    let is_another = |other: &str| other != name && (other.is_ascii() || name.is_ascii());
    if name.contains('\0') || others.next().is_some() || other.as_deref().is_some_and(is_another) {
        return Err(ArchiveError::SecondName(name));
    }
    Ok(other.map_or(name, |other| other.into_owned()))
}

fn parts_of(name: &str) -> Result<Vec<&str>, ArchiveError> {
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let has_drive = name.as_bytes().get(1) == Some(&b':');
    if name.starts_with(['/', '\\']) || has_drive || parts.contains(&"..") {
        return Err(ArchiveError::Outside(name.to_owned()));
    }
    if parts.len() > NESTING {
        return Err(ArchiveError::TooDeep(name.to_owned()));
    }
    Ok(parts)
}

impl Tree for Archive {
    type Error = ArchiveError;

    fn kind(&self, path: &Path) -> Result<Kind, ArchiveError> {
        Ok(match self.files.get(path) {
            Some(entry) if entry.is_link => Kind::Other,
            Some(_) => Kind::File,
            None if self.files_under(path).next().is_some() => Kind::Folder,
            None => Kind::Absent,
        })
    }

    fn leaves(&self, folder: &Path) -> Result<Vec<PathBuf>, ArchiveError> {
        Ok(self.files_under(folder).filter(|file| *file != folder).cloned().collect())
    }

    fn write_contents(&self, file: &Path, out: &mut dyn Write) -> Result<(), ArchiveError> {
        let copied = self.contents(file).and_then(|mut contents| Ok(io::copy(&mut contents, out)?));
        copied.map(drop).map_err(|error| ArchiveError::Entry(file.to_owned(), error))
    }
}
