//! Where a new host gets Declarant's crates, and how its `Cargo.toml` says so.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use toml_writer::ToTomlValue;

use crate::failure::Failure;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The crates that the template names.
const DIRECT: [&str; 3] = ["declarant", COMMAND, "declarant-codegen"];
/// A host's command can do without its default features, which have C in them.
const COMMAND: &str = "declarant-cli";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Toolkit {
    /// The root of a checkout.
    Checkout(PathBuf),
    /// A folder in which the `.crate` files were unpacked side by side.
    Packages(PathBuf),
    Git {
        url: String,
        revision: Option<String>,
    },
    /// Cargo's default registry.
    Registry,
}

impl Toolkit {
    /// Reads `--toolkit`.
    pub fn given(place: &str) -> Result<Self, Failure> {
        if place.contains("://") && place.contains('?') && !place.contains('#') {
            return Err(Failure::new("--toolkit takes no `?` in a git URL; pin a commit or a tag with `#REV`"));
        }
        if place.contains("://") {
            return Ok(Self::git(place));
        }
        let path = Path::new(place);
        match (path.canonicalize(), place.split_once(':')) {
            (Ok(folder), _) if folder.to_str().is_none() => Err(Failure::at(&folder, "Cargo needs a path in UTF-8")),
            (Ok(folder), _) => Self::in_folder(&folder).ok_or_else(|| {
                Failure::at(path, "this is not a checkout of Declarant; for a bare repository, give a file:// URL")
            }),
            // Cargo does not read git's short form, `user@host:path`.
            (Err(_), Some((host, path))) if host.contains('@') && !host.contains('/') => {
                Ok(Self::git(&format!("ssh://{host}/{}", path.trim_start_matches('/'))))
            }
            (Err(error), _) => Err(Failure::at(path, format!("{error}; --toolkit takes a checkout or a git URL"))),
        }
    }

    /// Reads a URL, as people write it or as Cargo records it: `git+URL?branch=NAME#COMMIT`.
    pub fn git(address: &str) -> Self {
        let address = address.strip_prefix("git+").unwrap_or(address);
        let (url, commit) = address.split_once('#').unwrap_or((address, ""));
        match (url.split_once('?'), commit) {
            (_, "") => Self::Git { url: url.to_owned(), revision: None },
            (query, _) => {
                Self::Git { url: query.map_or(url, |(url, _)| url).to_owned(), revision: Some(commit.to_owned()) }
            }
        }
    }

    /// The toolkit that a folder holds, if it holds one.
    pub fn in_folder(folder: &Path) -> Option<Self> {
        let has_all = |place: fn(&Path, &str) -> PathBuf| {
            DIRECT.iter().all(|name| place(folder, name).join("Cargo.toml").is_file())
        };
        let checkout = has_all(in_checkout).then(|| Self::Checkout(folder.to_owned()));
        checkout.or_else(|| has_all(in_packages).then(|| Self::Packages(folder.to_owned())))
    }

    /// A checkout inside the workspace, such as a submodule, moves with it, so its path is relative.
    pub fn seen_from(&self, workspace: &Path) -> Self {
        match (self, workspace.canonicalize()) {
            (Self::Checkout(root), Ok(workspace)) => {
                Self::Checkout(root.strip_prefix(workspace).unwrap_or(root).to_owned())
            }
            _ => self.clone(),
        }
    }

    /// The line that stops Cargo from taking the crates of such a checkout for members.
    pub fn exclusion(&self) -> String {
        match self {
            Self::Checkout(root) if root.is_relative() => format!("exclude = [{}]\n", toml_path(root)),
            _ => String::new(),
        }
    }

    /// The end of `[workspace.dependencies]`.
    pub fn dependencies(&self) -> String {
        let dependency = |name: &str| {
            let features = if name == COMMAND { ", default-features = false" } else { "" };
            format!("{name} = {{ {}{features} }}\n", self.source_of(name))
        };
        let direct = DIRECT.map(dependency).concat();
        let Self::Packages(folder) = self else { return direct };
        // Packaged crates ask for one another by version, so a path alone would not do.
        let patch = |name: &String| format!("{name} = {{ path = {} }}\n", toml_path(&in_packages(folder, name)));
        format!("{direct}\n[patch.crates-io]\n{}", packages_in(folder).iter().map(patch).collect::<String>())
    }

    fn source_of(&self, name: &str) -> String {
        match self {
            Self::Checkout(root) => format!("path = {}", toml_path(&in_checkout(root, name))),
            Self::Git { url, revision: None } => format!("git = {}", url.to_toml_value()),
            Self::Git { url, revision: Some(revision) } => {
                format!("git = {}, rev = {}", url.to_toml_value(), revision.to_toml_value())
            }
            Self::Packages(_) | Self::Registry => format!("version = \"{VERSION}\""),
        }
    }
}

impl fmt::Display for Toolkit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checkout(folder) | Self::Packages(folder) => folder.display().fmt(out),
            Self::Git { url, revision: None } => out.write_str(url),
            Self::Git { url, revision: Some(revision) } => write!(out, "{url}#{revision}"),
            Self::Registry => write!(out, "the registry, at version {VERSION}"),
        }
    }
}

fn in_checkout(root: &Path, name: &str) -> PathBuf {
    root.join("crates").join(name)
}

fn in_packages(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}-{VERSION}"))
}

/// The names of the toolkit's crates that were unpacked in a folder.
fn packages_in(folder: &Path) -> BTreeSet<String> {
    let names = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let packages = names.filter_map(|name| Some(name.to_str()?.strip_suffix(VERSION)?.strip_suffix('-')?.to_owned()));
    packages.filter(|name| name.starts_with("declarant")).collect()
}

fn toml_path(path: &Path) -> String {
    path.to_string_lossy().to_toml_value()
}
