//! Finding the documents that fill an extension point.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use declarant::Document;
use declarant::text::quoted;

use super::frontmatter::{Frontmatter, Item, is_opened};
use super::place::{
    BUNDLES, EXECUTE, EXTENSION_FILE, FINALIZE, FINALIZE_FOLDERS, HOST_SKILLS, PROJECT, PROJECT_SKILLS, Place, Role,
    SKILL_FILE,
};
use super::tree::{self, MarkdownFile, children, is_markdown};
use super::{Error, POINT_PREFIX, Scalar};

/// Where to look for implementors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Search {
    /// Where the host looks.
    AsHost,
    /// In every Markdown document: agents, workflows and all of a project's skills too.
    Everywhere,
}

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Discovery {
    /// Sorted by order, then name.
    pub implementors: Vec<Implementor>,
    /// The documents whose frontmatter could not be read, and which so declare nothing.
    pub skipped: Vec<Error>,
}

/// A document that fills an extension point. Nothing in it is validated.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Implementor {
    /// `bundle:skill` or `project:folder` for a skill, and otherwise the frontmatter's `name`.
    pub name: String,
    /// Its place among the others: 0 unless stated, and whatever was written if that is not an integer.
    pub order: Scalar,
    /// Whether it is in the default pipeline.
    pub default_on: bool,
    /// The presets that include it.
    pub presets: Vec<String>,
    /// The commands that it verifies.
    pub canonicals: Vec<String>,
    /// What it does.
    pub description: String,
    /// Who supplies it.
    pub source: Provider,
    /// Its path from the root, with `/`.
    pub path: String,
    /// The profile that verifies its findings.
    pub verification_profile: Option<String>,
    /// Whether the host's own search misses it.
    pub is_missed: bool,
}

/// Who supplies an implementor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Provider {
    /// A phase of the host, or a bundle's document that is on by default.
    BuiltIn,
    /// A bundle's document that is off by default.
    BundleOptional,
    /// The project, under `.claude`.
    Project,
}

impl Provider {
    /// `built-in`, `bundle-optional` or `project`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::BuiltIn => "built-in",
            Self::BundleOptional => "bundle-optional",
            Self::Project => "project",
        }
    }
}

/// The documents under `root` that name `point`, in full, in their `implements:`.
///
/// It fails with `order-not-comparable` where the host would crash while sorting them.
pub fn implementors(root: &Path, point: &str, search: Search) -> Result<Discovery, Error> {
    let mut discovery = Discovery::default();
    let (mut seen, mut steps) = (HashSet::new(), HashSet::new());
    let others = if search == Search::Everywhere { tree::documents(root) } else { Vec::new() };
    for found in scanned(root).into_iter().chain(others).filter(|found| seen.insert(found.name.clone())) {
        match read(&found, point) {
            Ok(None) => {}
            Ok(Some(mut implementor)) => {
                let place = Place::of(Path::new("/").join(&found.name).as_path());
                let is_shadowed =
                    matches!(place.role(), Role::FinalizeStep { file, .. } if !steps.insert(file.to_owned()));
                implementor.is_missed = is_shadowed || !place.role().is_scanned() || place.name != found.name;
                implementor.name_by(&place);
                if !implementor.is_missed || search == Search::Everywhere {
                    discovery.implementors.push(implementor);
                }
            }
            Err(error) => discovery.skipped.push(error.at(Path::new(&found.name))),
        }
    }
    sort(&mut discovery.implementors)?;
    Ok(discovery)
}

/// Each bundle's `extension.py`, from `root`: the one beside its first skill that is a domain bundle.
pub fn domain_bundles(root: &Path) -> BTreeMap<String, Option<PathBuf>> {
    let point = format!("{POINT_PREFIX}domain-bundle");
    let extension_of = |bundle: &Path| {
        let mut skills = skills_in(&bundle.join("skills")).map(|path| MarkdownFile::new(root, path));
        let marker = skills.find(|skill| matches!(read(skill, &point), Ok(Some(_))))?;
        Some(Path::new(&marker.name).with_file_name(EXTENSION_FILE)).filter(|file| root.join(file).is_file())
    };
    let bundles = children(&root.join(BUNDLES)).into_iter().filter(|bundle| bundle.is_dir());
    let named = bundles.filter_map(|bundle| Some((bundle.file_name()?.to_string_lossy().into_owned(), bundle)));
    named.filter(|(name, _)| !name.starts_with('.')).map(|(name, bundle)| (name, extension_of(&bundle))).collect()
}

/// The documents in the folders that the host searches, in its order.
fn scanned(root: &Path) -> Vec<MarkdownFile> {
    let skills = root.join(HOST_SKILLS);
    let phases = FINALIZE_FOLDERS.iter().map(|folder| skills.join(FINALIZE).join(folder));
    let steps = phases.chain([skills.join(EXECUTE).join("standards")]).flat_map(|folder| children(&folder));
    let bundles = children(&root.join(BUNDLES)).into_iter().map(|bundle| bundle.join("skills"));
    let skills = bundles.chain([root.join(PROJECT_SKILLS)]).flat_map(|folder| skills_in(&folder));
    steps.filter(|path| is_markdown(path)).chain(skills).map(|path| MarkdownFile::new(root, path)).collect()
}

fn skills_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    children(folder).into_iter().map(|skill| skill.join(SKILL_FILE)).filter(|file| file.is_file())
}

fn read(found: &MarkdownFile, point: &str) -> Result<Option<Implementor>, Error> {
    let bytes = found.read().map_err(|report| Error::of(&report))?;
    if !is_opened(&bytes) {
        return Ok(None);
    }
    let frontmatter = Document::decode(&bytes).and_then(Frontmatter::read).map_err(|report| Error::of(&report))?;
    let field = |key| frontmatter.field(key).map(|entry| &entry.value);
    let text = |key| field(key).filter(|item| !item.is_nothing()).and_then(Item::scalar).map(Scalar::to_string);
    Ok(frontmatter.implements().iter().any(|declared| declared == point).then(|| Implementor {
        name: text("name").unwrap_or_default(),
        order: field("order")
            .map_or(Scalar::Integer("0".to_owned()), |order| order.scalar().cloned().unwrap_or(Scalar::Null)),
        default_on: field("default_on").is_some_and(Item::is_true),
        presets: field("presets").map(Item::texts).unwrap_or_default(),
        canonicals: field("canonicals").map(Item::texts).unwrap_or_default(),
        description: text("description").unwrap_or_default(),
        source: Provider::BuiltIn,
        path: found.name.clone(),
        verification_profile: text("verification_profile"),
        is_missed: false,
    }))
}

impl Implementor {
    fn name_by(&mut self, place: &Place) {
        match place.role() {
            Role::FinalizeStep { .. } | Role::VerifyStep => return,
            Role::BundleSkill { bundle, skill } => self.name = format!("{bundle}:{skill}"),
            Role::ProjectSkill { skill } => self.name = format!("project:{skill}"),
            Role::Agent | Role::Other => {}
        }
        if place.name.starts_with(PROJECT) {
            self.source = Provider::Project;
        } else if !self.default_on {
            self.source = Provider::BundleOptional;
        }
    }
}

/// Python orders numbers among numbers and text among text, and nothing else.
fn sort(implementors: &mut [Implementor]) -> Result<(), Error> {
    let kind = |one: &Implementor| (one.order.as_number().is_some(), one.order == Scalar::Null);
    if implementors.windows(2).any(|pair| kind(&pair[0]) != kind(&pair[1]))
        && let Some(odd) = implementors.iter().find(|one| one.order.as_number().is_none())
    {
        let order = quoted(&odd.order.to_string());
        let message = format!("the order {order} cannot be sorted among the others; write an integer");
        return Err(Error::new("order-not-comparable", message).at(Path::new(&odd.path)));
    }
    let by_order = |a: &Scalar, b: &Scalar| -> Ordering {
        match a.as_number().zip(b.as_number()) {
            // Adding zero makes -0.0 equal to 0.0.
            Some((a, b)) => (a + 0.0).total_cmp(&(b + 0.0)),
            None => a.to_string().cmp(&b.to_string()),
        }
    };
    implementors.sort_by(|a, b| by_order(&a.order, &b.order).then_with(|| a.name.cmp(&b.name)));
    Ok(())
}
