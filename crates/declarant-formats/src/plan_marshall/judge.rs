//! plan-marshall among the formats of a tool that takes files and folders.

use std::path::Path;

use declarant::{Mode, Powers, Report};

use super::frontmatter::is_opened;
use super::place::{BUNDLES, PROJECT_SKILLS, Place, SKILL_FILE};
use super::tree::children;
use super::{POINT_PREFIX, SCHEMA, SCHEMA_URL};
use crate::{Clue, FileReport, Judge};

pub(crate) static JUDGE: Documents = Documents;

pub(crate) struct Documents;

impl Judge for Documents {
    fn name(&self) -> &str {
        "plan-marshall"
    }

    fn schema(&self) -> Option<&str> {
        Some(SCHEMA)
    }

    fn schema_url(&self) -> Option<&str> {
        Some(SCHEMA_URL)
    }

    /// No file name is enough: most Markdown, and most skills, have nothing to do with plan-marshall.
    fn claims(&self, clue: Clue<'_>) -> bool {
        matches!(clue, Clue::Text(text) if is_opened(text.as_bytes()))
    }

    fn check(&self, path: &Path, bytes: &[u8], mode: Mode) -> Report {
        super::check(path, bytes, mode)
    }

    fn powers(&self, path: &Path, bytes: &[u8]) -> Result<Powers, Report> {
        super::powers(path, bytes)
    }

    fn keys_hold_the_path(&self) -> bool {
        true
    }

    fn folder_signs(&self) -> Option<&[&str]> {
        Some(&["marketplace", "bundles", ".claude", "skills", SKILL_FILE])
    }

    /// A marketplace or a part of one; or a project, a bundle or a skill that names an extension point.
    fn claims_folder(&self, folder: &Path) -> bool {
        let skills = [PROJECT_SKILLS, "skills"].into_iter().flat_map(|skills| children(&folder.join(skills)));
        folder.join(BUNDLES).is_dir()
            || Place::of(&folder.join(SKILL_FILE)).name.starts_with(BUNDLES)
            || skills.chain([folder.to_owned()]).any(|skill| names_a_point(&skill.join(SKILL_FILE)))
    }

    fn check_folder(&self, folder: &Path, mode: Mode) -> Option<Vec<FileReport>> {
        Some(super::check_tree(folder, mode))
    }

    fn powers_of_folder(&self, folder: &Path) -> Option<Result<Powers, Vec<FileReport>>> {
        Some(super::powers_of_tree(folder))
    }
}

fn names_a_point(skill: &Path) -> bool {
    declarant_fs::read_regular(skill).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(POINT_PREFIX))
}
