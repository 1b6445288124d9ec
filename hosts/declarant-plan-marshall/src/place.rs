//! What a document's path says about it.

use std::path::{Component, Path, PathBuf};

pub(super) const BUNDLES: &str = "marketplace/bundles";
pub(super) const HOST_SKILLS: &str = "marketplace/bundles/plan-marshall/skills";
pub(super) const PROJECT: &str = ".claude";
pub(super) const PROJECT_SKILLS: &str = ".claude/skills";
pub(super) const SKILL_FILE: &str = "SKILL.md";
pub(super) const EXTENSION_FILE: &str = "extension.py";
pub(super) const FINALIZE: &str = "phase-6-finalize";
pub(super) const EXECUTE: &str = "phase-5-execute";
/// In the order that the host looks.
pub(super) const FINALIZE_FOLDERS: [&str; 2] = ["workflow", "standards"];

pub(super) struct Place {
    /// The folder that holds `marketplace/bundles` or `.claude`; `None` for a document on its own.
    pub(super) tree: Option<PathBuf>,
    /// The path in that tree, with `/`, or else the file's name.
    pub(super) name: String,
    folder: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role<'a> {
    /// In the `workflow` or the `standards` of the finalize phase.
    FinalizeStep {
        folder: &'a str,
        file: &'a str,
    },
    /// In the `standards` of the execute phase.
    VerifyStep,
    BundleSkill {
        bundle: &'a str,
        skill: &'a str,
    },
    ProjectSkill {
        skill: &'a str,
    },
    Agent,
    Other,
}

impl Place {
    pub(super) fn of(path: &Path) -> Self {
        let path = absolute(path);
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        let start = parts.windows(2).rposition(|pair| {
            matches!((&*pair[0], &*pair[1]), ("marketplace", "bundles") | (PROJECT, "skills" | "agents" | "commands"))
        });
        Self {
            tree: start.map(|start| path.iter().take(start).collect()),
            name: parts[start.unwrap_or(parts.len().saturating_sub(1))..].join("/"),
            folder: parts.iter().nth_back(1).map(|folder| folder.to_string()).unwrap_or_default(),
        }
    }

    pub(super) fn role(&self) -> Role<'_> {
        match self.name.split('/').collect::<Vec<_>>()[..] {
            ["marketplace", _, "plan-marshall", "skills", FINALIZE, folder @ ("workflow" | "standards"), file] => {
                Role::FinalizeStep { folder, file }
            }
            ["marketplace", _, "plan-marshall", "skills", EXECUTE, "standards", _] => Role::VerifyStep,
            ["marketplace", _, bundle, "skills", skill, SKILL_FILE] => Role::BundleSkill { bundle, skill },
            [PROJECT, "skills", skill, SKILL_FILE] => Role::ProjectSkill { skill },
            ["marketplace", _, _, "agents", _, ..] | [PROJECT, "agents", _, ..] => Role::Agent,
            [file] if self.folder == "agents" && file != SKILL_FILE => Role::Agent,
            _ => Role::Other,
        }
    }

    /// The name of the folder that the document is in.
    pub(super) fn folder(&self) -> &str {
        &self.folder
    }

    pub(super) fn is_skill(&self) -> bool {
        self.name.rsplit('/').next() == Some(SKILL_FILE)
    }
}

impl Role<'_> {
    /// Whether the host's search for implementors looks at such a document.
    pub(super) fn is_scanned(self) -> bool {
        match self {
            Self::FinalizeStep { .. } | Self::VerifyStep => true,
            Self::BundleSkill { bundle, skill } => {
                !bundle.starts_with('.') && !skill.starts_with('.') && skill != FINALIZE
            }
            Self::ProjectSkill { skill } => skill.starts_with("finalize-step-"),
            Self::Agent | Self::Other => false,
        }
    }
}

/// Links are not followed, since the host knows a document by where it finds it.
fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match component {
            Component::ParentDir => drop(plain.pop()),
            other => plain.push(other),
        }
    }
    plain
}
