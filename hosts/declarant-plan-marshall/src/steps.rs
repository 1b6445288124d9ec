//! From a step's id to its document and its parameters.

use std::path::{Component, Path, PathBuf};

use declarant::text::quoted;
use declarant_fs::{Folder, ReadError};

use super::place::{FINALIZE, FINALIZE_FOLDERS, HOST_SKILLS, PROJECT_SKILLS, SKILL_FILE};
use super::{Error, Param, params};

/// The parameters of the document at a path.
pub fn params_at(path: &Path) -> Result<Vec<Param>, Error> {
    let bytes = declarant_fs::read(path).map_err(|error| Error::of(&error.to_report()));
    bytes.and_then(params).map_err(|error| error.at(path))
}

/// The parameters of a step, with their defaults.
pub fn resolve(root: &Path, step_id: &str) -> Result<Vec<Param>, Error> {
    let path = step_document(root, step_id)?;
    let bytes = declarant_fs::read_regular(&root.join(&path)).map_err(|error| Error::of(&error.to_report()));
    bytes.and_then(params).map_err(|error| error.at(&path))
}

/// Where the host looks for a step's document, from `root`. There may be no file there.
///
/// It fails with `path-escape` if the id or a link leads out of the folder that holds such steps.
pub fn step_document(root: &Path, step_id: &str) -> Result<PathBuf, Error> {
    let (folder, candidates) = match (step_id, step_id.strip_prefix("project:")) {
        ("plan-marshall:automatic-review" | "automatic-review", _) => {
            return Ok(Path::new(HOST_SKILLS).join("automatic-review").join(SKILL_FILE));
        }
        (_, Some(name)) => (PathBuf::from(PROJECT_SKILLS), vec![Path::new(name).join(SKILL_FILE)]),
        (_, None) => {
            let file = format!("{}.md", step_id.strip_prefix("default:").unwrap_or(step_id));
            (Path::new(HOST_SKILLS).join(FINALIZE), FINALIZE_FOLDERS.map(|kind| Path::new(kind).join(&file)).into())
        }
    };
    for candidate in &candidates {
        match Folder::open(&root.join(&folder)).and_then(|inside| inside.resolve(candidate)) {
            Ok(_) => return Ok(folder.join(candidate)),
            Err(error) if matches!(error, ReadError::Outside) || climbs_out(candidate) => {
                let message = format!("the step {} leads outside {}", quoted(step_id), folder.display());
                return Err(Error::new("path-escape", message));
            }
            Err(ReadError::Absent) => {}
            Err(error) => return Err(Error::of(&error.to_report()).at(&folder.join(candidate))),
        }
    }
    Ok(folder.join(&candidates[0]))
}

/// For when the folder itself is missing, and so cannot be asked.
fn climbs_out(path: &Path) -> bool {
    let step = |depth: usize, component| match component {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    };
    path.components().try_fold(0, step).is_none()
}
