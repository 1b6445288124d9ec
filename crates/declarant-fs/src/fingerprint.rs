//! Hashes of the files and folders that a manifest names.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use declarant_core::Powers;
use declarant_core::text::quoted;

use crate::read::{Folder, ReadError};
use crate::tree::{Destination, Kind, Tree, follow};

/// By each file's path from the extension's folder, written with `/`.
pub type Fingerprints = BTreeMap<String, Fingerprint>;

/// What was found at a path. Its `Display` text is stable, so it can be stored and compared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fingerprint {
    /// A regular file, with the hash of its bytes in hexadecimal.
    Sha256(String),
    /// A path that really leads to this other one in the folder, which has fingerprints too.
    Link(String),
    /// Nothing, or a folder with no file in it.
    Absent,
    /// A path that leaves the folder this way. Nothing there was read.
    Outside(String),
    /// A named pipe, a device or a loop of links.
    NotRegular,
}

/// A file that is there and could not be hashed.
#[derive(Debug, thiserror::Error)]
#[error("{} cannot be read: {error}", quoted(&path.to_string_lossy()))]
#[non_exhaustive]
pub struct UnreadableFile {
    /// Its path from the extension's folder.
    pub path: PathBuf,
    /// What the system said.
    pub error: io::Error,
}

/// Pins the files that were found beside a manifest, and gives their number. The manifest may name its whole folder,
/// and is left out, since it is judged by its powers.
pub fn pin_files(powers: &mut Powers, manifest: &Path, mut found: Fingerprints) -> usize {
    found
        .retain(|name, fingerprint| *fingerprint != Fingerprint::Absent && manifest.file_name() != Some(name.as_ref()));
    let count = found.len();
    powers.pin_files(found.into_iter().map(|(name, fingerprint)| (name, fingerprint.to_string())));
    count
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sha256(hash) => write!(out, "sha256:{hash}"),
            Self::Link(target) => write!(out, "link:{target}"),
            Self::Absent => out.write_str("absent"),
            Self::Outside(way) => write!(out, "outside:{way}"),
            Self::NotRegular => out.write_str("not-a-file"),
        }
    }
}

impl Folder {
    /// Hashes each named file, and every file under a named folder but for `.git`. Links are
    /// followed only as long as they stay in this folder.
    pub fn fingerprints(
        &self,
        named: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Fingerprints, UnreadableFile> {
        fingerprints(self, Path::new(""), named)
    }
}

pub(crate) fn fingerprints<T: Tree>(
    tree: &T,
    base: &Path,
    named: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Fingerprints, T::Error> {
    let without_dots = |path: &str| Path::new(path).components().filter(|part| *part != Component::CurDir).collect();
    let mut waiting: Vec<PathBuf> = named.into_iter().map(|path| without_dots(path.as_ref())).collect();
    let mut seen = HashSet::new();
    let mut found = Fingerprints::new();
    while let Some(path) = waiting.pop() {
        if !seen.insert(path.clone()) {
            continue;
        }
        let fingerprint = match follow(tree, base, &path)? {
            Destination::File(real) | Destination::Folder(real) if real != path => {
                let link = Fingerprint::Link(name_of(&real));
                waiting.push(real);
                link
            }
            Destination::File(file) => {
                let mut hash = Sha256(hmac_sha256::Hash::new());
                tree.write_contents(&base.join(file), &mut hash)?;
                Fingerprint::Sha256(hexadecimal(&hash.0.finalize()))
            }
            Destination::Folder(folder) => {
                let leaves = tree.leaves(&base.join(folder))?;
                if !leaves.is_empty() {
                    waiting.extend(leaves.iter().filter_map(|leaf| leaf.strip_prefix(base).ok()).map(Path::to_owned));
                    continue;
                }
                // Git keeps no empty folder, and a revision must give the same answer.
                Fingerprint::Absent
            }
            Destination::Absent => Fingerprint::Absent,
            Destination::NotRegular => Fingerprint::NotRegular,
            Destination::Outside(way) => Fingerprint::Outside(name_of(&way)),
        };
        found.insert(name_of(&path), fingerprint);
    }
    Ok(found)
}

/// Different paths get different names: one that is not Unicode is escaped, after a `./` that no other has.
fn name_of(path: &Path) -> String {
    match path.to_str() {
        Some("") => ".".to_owned(),
        Some(name) => name.replace(std::path::MAIN_SEPARATOR, "/"),
        None => format!("./{}", path.as_os_str().as_encoded_bytes().escape_ascii()),
    }
}

pub(crate) fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

struct Sha256(hmac_sha256::Hash);

impl Write for Sha256 {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Tree for Folder {
    type Error = UnreadableFile;

    fn kind(&self, path: &Path) -> Result<Kind, UnreadableFile> {
        let full = self.0.join(path);
        match full.symlink_metadata().map_err(ReadError::from) {
            Ok(found) if found.is_file() => Ok(Kind::File),
            Ok(found) if found.is_dir() => Ok(Kind::Folder),
            Ok(found) if found.is_symlink() => full.read_link().map(Kind::Link).map_err(unreadable(path)),
            Ok(_) => Ok(Kind::Other),
            Err(ReadError::Io(error)) => Err(unreadable(path)(error)),
            Err(_) => Ok(Kind::Absent),
        }
    }

    fn leaves(&self, folder: &Path) -> Result<Vec<PathBuf>, UnreadableFile> {
        let mut leaves = Vec::new();
        let mut folders = vec![folder.to_owned()];
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(self.0.join(&folder)).map_err(unreadable(&folder))? {
                let entry = entry.map_err(unreadable(&folder))?;
                let path = folder.join(entry.file_name());
                if path.ends_with(".git") {
                    continue;
                }
                if entry.file_type().map_err(unreadable(&path))?.is_dir() {
                    folders.push(path);
                } else {
                    leaves.push(path);
                }
            }
        }
        Ok(leaves)
    }

    fn write_contents(&self, file: &Path, out: &mut dyn Write) -> Result<(), UnreadableFile> {
        let mut contents = File::open(self.0.join(file)).map_err(unreadable(file))?;
        io::copy(&mut contents, out).map_err(unreadable(file))?;
        Ok(())
    }
}

fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> UnreadableFile {
    move |error| UnreadableFile { path: path.to_owned(), error }
}
