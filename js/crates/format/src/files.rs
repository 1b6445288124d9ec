//! Pinning the files that a manifest names, by the hashes that a host gives.

use std::collections::HashSet;

use declarant::Powers;
use declarant::meanings::NamedPath;
use declarant::text::quoted;

use crate::Refusal;

/// The command's word for a path with no file at it or under it.
const ABSENT: &str = "absent";

/// The command looks at each named path, and pins nothing for one that is absent. Here only the host can look, so
/// it must answer for each: a path that it forgot would pass for an absent one.
pub(crate) fn pin(powers: &mut Powers, paths: Vec<String>, hashes: Vec<String>) -> Result<(), Refusal> {
    let mut answered = HashSet::new();
    for (path, hash) in paths.iter().zip(&hashes) {
        answered.insert(path.as_str());
        if hash != ABSENT {
            answered.insert(".");
            for (end, _) in path.match_indices('/') {
                answered.insert(&path[..end]);
            }
        }
    }
    if let Some(path) = powers.paths().iter().map(name_of).find(|path| !answered.contains(path.as_str())) {
        let message = format!(
            "the manifest names {}, which `fileHashes` leaves out; hash what is there, or give it as \"{ABSENT}\"",
            quoted(&path)
        );
        return Err(Refusal::new("unhashed-file", message));
    }
    powers.pin_files(paths.into_iter().zip(hashes).filter(|(_, hash)| hash != ABSENT));
    Ok(())
}

/// A path as the command's locks spell it: without `.` parts or spare slashes.
pub(crate) fn name_of(named: &NamedPath) -> String {
    let parts: Vec<&str> = named.path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    if named.path.starts_with('/') {
        format!("/{}", parts.join("/"))
    } else if parts.is_empty() {
        ".".to_owned()
    } else {
        parts.join("/")
    }
}
