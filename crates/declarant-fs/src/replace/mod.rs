//! Giving a file new contents, and keeping all else about it.

mod draft;

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;

use tempfile::TempPath;

use draft::Draft;

/// Gives an existing text file new contents. It keeps its owner, its mode, its extended attributes and the links to
/// it. A read-only file is refused, and a failure loses no data.
pub fn replace_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    replace(&path.canonicalize()?, contents)
}

/// Writes a draft beside the file and renames it into place. The caller keeps other writers out.
pub(crate) fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let present = open_for_writing(path)?;
    // With a fixed name, the next writer clears away the draft of one that was killed.
    let draft_path = TempPath::try_from_path(path.with_added_extension("declarant-draft"))?;
    if draft_path.symlink_metadata().is_ok() {
        fs::remove_file(&draft_path)?;
    }
    let draft = Draft::create(&draft_path)?;
    let mut can_rename = true;
    if let Some(present) = &present {
        can_rename = take_the_place_of(&draft.file, present)?;
        draft.file.set_permissions(present.metadata()?.permissions())?;
    }
    draft.complete(contents, &draft_path)?;

    match present.filter(|_| !can_rename) {
        Some(present) => overwrite(present, contents, draft_path),
        None => Ok(draft_path.persist(path)?),
    }
}

/// `None` if there is no file yet. A rename asks only the folder, so it would replace a file that nobody may write.
fn open_for_writing(path: &Path) -> io::Result<Option<File>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        // The system would let root write it all the same.
        Ok(found) if found.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"))
        }
        _ => File::options().write(true).open(path).map(Some),
    }
}

/// For where a rename would cut a hard link or lose an owner or an attribute. The file is never emptied: it takes all
/// the room that it needs first, and until it is cut to length, blank lines fill what is left over.
fn overwrite(mut file: File, contents: &[u8], draft: TempPath) -> io::Result<()> {
    let (old_length, new_length) = (file.seek(io::SeekFrom::End(0))?, contents.len() as u64);
    let blank_lines = |count: u64| vec![b'\n'; count as usize];
    let grown = file.write_all(&blank_lines(new_length.saturating_sub(old_length))).and_then(|()| file.sync_all());
    if let Err(error) = grown {
        file.set_len(old_length)?;
        return Err(error);
    }

    let padded = [contents, &blank_lines(old_length.saturating_sub(new_length))].concat();
    let mut write = || {
        file.rewind()?;
        file.write_all(&padded)?;
        file.set_len(new_length)?;
        file.sync_all()
    };
    let Err(error) = write() else { return Ok(()) };
    let kept = draft.keep()?;
    Err(io::Error::new(error.kind(), format!("{error}; it may be half written, so restore it from {}", kept.display())))
}

/// Gives the draft the file's owner, group and attributes. False if that is not allowed, or the file has a second name.
#[cfg(unix)]
fn take_the_place_of(draft: &File, present: &File) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let (own, wanted) = (draft.metadata()?, present.metadata()?);
    let has_owner = (own.uid(), own.gid()) == (wanted.uid(), wanted.gid())
        || fchown(draft, Some(wanted.uid()), Some(wanted.gid())).is_ok();
    let has_attributes = match copy_attributes(present, draft) {
        Err(error) => error.kind() == io::ErrorKind::Unsupported,
        Ok(()) => true,
    };
    Ok(has_owner && has_attributes && wanted.nlink() <= 1)
}

#[cfg(not(unix))]
fn take_the_place_of(_draft: &File, _present: &File) -> io::Result<bool> {
    Ok(true)
}

/// On Linux an access list is one of them, and a draft may have got one from its folder that the file does not have.
#[cfg(unix)]
fn copy_attributes(from: &File, to: &File) -> io::Result<()> {
    use xattr::FileExt;

    let names: Vec<_> = from.list_xattr()?.collect();
    for inherited in to.list_xattr()?.filter(|name| !names.contains(name)) {
        to.remove_xattr(inherited)?;
    }
    for name in &names {
        if let Some(value) = from.get_xattr(name)? {
            to.set_xattr(name, &value)?;
        }
    }
    Ok(())
}
