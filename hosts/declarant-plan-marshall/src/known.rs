//! plan-marshall among the formats of a tool that takes files and folders.

use std::path::Path;

use declarant::{Document, Mode, Powers, Report};
use declarant_project::{Clue, FileContents, FileReader, FileReport, FolderReader, KnownFormat};

use super::frontmatter::is_opened;
use super::place::{BUNDLES, PROJECT_SKILLS, Place, SKILL_FILE};
use super::tree::children;
use super::{POINT_PREFIX, SCHEMA, SCHEMA_URL};

/// The format, for a tool that meets files of any format.
pub fn known_format() -> KnownFormat<'static> {
    KnownFormat::read_by("plan-marshall", Documents)
        .with_schema(SCHEMA, SCHEMA_URL)
        .with_codes(super::CODES)
        .claiming(claims)
        .with_folders(Trees)
}

/// No file name is enough: most Markdown, and most skills, have nothing to do with plan-marshall.
fn claims(clue: Clue<'_>) -> bool {
    matches!(clue, Clue::Text(text) if is_opened(text.as_bytes()))
}

struct Documents;

impl FileReader for Documents {
    fn check(&self, file: FileContents<'_>, mode: Mode) -> Report {
        super::check(file.path, file.bytes, mode)
    }

    fn powers(&self, file: FileContents<'_>) -> Result<Powers, Report> {
        super::powers(file.path, file.bytes)
    }

    fn document(&self, file: FileContents<'_>) -> Option<Document> {
        super::read_frontmatter(file.bytes).ok()
    }

    fn keys_hold_the_path(&self) -> bool {
        true
    }
}

struct Trees;

impl FolderReader for Trees {
    fn signs(&self) -> Option<&[&str]> {
        Some(&["marketplace", "bundles", ".claude", "skills", SKILL_FILE])
    }

    /// A marketplace or a part of one; or a project, a bundle or a skill that names an extension point.
    fn claims(&self, folder: &Path) -> bool {
        let skills = [PROJECT_SKILLS, "skills"].into_iter().flat_map(|skills| children(&folder.join(skills)));
        folder.join(BUNDLES).is_dir()
            || Place::of(&folder.join(SKILL_FILE)).name.starts_with(BUNDLES)
            || skills.chain([folder.to_owned()]).any(|skill| names_a_point(&skill.join(SKILL_FILE)))
    }

    fn check(&self, folder: &Path, mode: Mode) -> Option<Vec<FileReport>> {
        Some(super::check_tree(folder, mode))
    }

    fn powers(&self, folder: &Path) -> Option<Result<Powers, Vec<FileReport>>> {
        Some(super::powers_of_tree(folder))
    }
}

fn names_a_point(skill: &Path) -> bool {
    declarant_fs::read_regular(skill).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(POINT_PREFIX))
}
