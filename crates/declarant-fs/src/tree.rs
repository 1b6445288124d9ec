//! What a folder on disk and a git revision have in common, so that both follow links by one rule.

use std::io::Write;
use std::path::{Component, Path, PathBuf};

/// Linux gives up after as many.
const MOST_LINKS: usize = 40;

/// Files under one root. No path that is passed in goes through a link.
pub(crate) trait Tree {
    type Error;

    /// What is at a path, without following a link there.
    fn kind(&self, path: &Path) -> Result<Kind, Self::Error>;

    /// Everything but folders, at any depth under a folder.
    fn leaves(&self, folder: &Path) -> Result<Vec<PathBuf>, Self::Error>;

    /// Writes out a regular file's contents.
    fn write_contents(&self, file: &Path, out: &mut dyn Write) -> Result<(), Self::Error>;
}

pub(crate) enum Kind {
    Absent,
    File,
    Folder,
    Link(PathBuf),
    /// A named pipe or a device.
    Other,
}

/// Where a path leads once links are followed.
pub(crate) enum Destination {
    File(PathBuf),
    Folder(PathBuf),
    Absent,
    /// A named pipe, a device or a loop of links.
    NotRegular,
    /// With the rest of the way, which was not taken.
    Outside(PathBuf),
}

/// Follows `path` from `base`, and never looks above `base`. A destination counts from `base` too.
pub(crate) fn follow<T: Tree>(tree: &T, base: &Path, path: &Path) -> Result<Destination, T::Error> {
    let mut reached = PathBuf::new();
    let mut ahead = path.to_owned();
    let mut links = 0;
    loop {
        let mut components = ahead.components();
        let Some(component) = components.next() else { return Ok(Destination::Folder(reached)) };
        let mut rest = components.as_path().to_owned();
        match component {
            Component::CurDir => {}
            Component::ParentDir if reached.pop() => {}
            Component::ParentDir | Component::RootDir | Component::Prefix(_) => return Ok(Destination::Outside(ahead)),
            Component::Normal(name) => match tree.kind(&base.join(&reached).join(name))? {
                Kind::Folder => reached.push(name),
                Kind::File if rest.as_os_str().is_empty() => return Ok(Destination::File(reached.join(name))),
                Kind::File | Kind::Absent => return Ok(Destination::Absent),
                Kind::Link(target) if links < MOST_LINKS => {
                    links += 1;
                    rest = target.components().chain(rest.components()).collect();
                }
                Kind::Link(_) | Kind::Other => return Ok(Destination::NotRegular),
            },
        }
        ahead = rest;
    }
}
