//! What a build extension says about a module.

use std::collections::BTreeMap;

use declarant::shape;

use crate::common::Text;

/// A plan-marshall module record: one buildable part of a project.
#[shape]
pub struct Module {
    /// Names the module in the project.
    pub name: Text,
    /// The one system that builds it, such as `maven` or `npm`.
    #[rule(min_items = 1, max_items = 1)]
    pub build_systems: Vec<Text>,
    /// Where its files are, from the project's root.
    pub paths: Paths,
    /// What the build system knows about it. Keys are in snake_case.
    pub metadata: Option<BuildMetadata>,
    /// Its packages, by name.
    pub packages: Option<BTreeMap<String, Package>>,
    /// What it depends on.
    pub dependencies: Option<Vec<String>>,
    /// How many files it has.
    pub stats: Option<Stats>,
    /// Command lines by name. `quality-gate` is always required, `verify` unless the packaging is `pom`,
    /// and `module-tests` when there are test files.
    pub commands: Option<BTreeMap<String, Text>>,
    /// Set when one folder is split into a module for each of its build systems.
    pub virtual_module: Option<VirtualModule>,
    /// The bundles that it refers to.
    pub component_refs: Option<Vec<ComponentReference>>,
}

/// A path from the project's root.
#[shape]
#[rule(pattern = r"^(?![/\\]|[A-Za-z]:[/\\])", advice = "write the path from the project's root", authoring_only)]
pub struct ProjectPath(pub String);

/// A module's places.
#[shape]
pub struct Paths {
    /// The module's folder.
    pub module: ProjectPath,
    /// Its build file.
    #[rule(nullable)]
    pub descriptor: Option<ProjectPath>,
    /// Its source folders.
    pub sources: Option<Vec<ProjectPath>>,
    /// Its test folders.
    pub tests: Option<Vec<ProjectPath>>,
    /// Its README.
    #[rule(nullable)]
    pub readme: Option<ProjectPath>,
}

/// Facts from the build file.
#[shape(open)]
pub struct BuildMetadata {
    /// What the build produces: `jar`, `war`, or `pom` for a module that only groups others. npm has none.
    pub packaging: Option<String>,
    /// The build's profiles, each with the command that it maps to.
    pub profiles: Option<Vec<BuildProfile>>,
}

/// A build profile.
#[shape]
pub struct BuildProfile {
    /// The profile's id in the build file.
    pub id: Text,
    /// The canonical command that it gives, or `NO-MATCH-FOUND`.
    pub canonical: Text,
}

/// A package.
#[shape]
pub struct Package {
    /// Its folder.
    pub path: ProjectPath,
    /// The file that documents it.
    pub package_info: Option<ProjectPath>,
}

/// File counts.
#[shape]
pub struct Stats {
    /// How many source files there are.
    pub source_files: u64,
    /// How many test files there are.
    pub test_files: u64,
}

/// One build system's share of a folder.
#[shape]
pub struct VirtualModule {
    /// The shared folder.
    pub physical_path: ProjectPath,
    /// The build system that this share belongs to.
    pub technology: Text,
    /// The other modules in the folder.
    pub sibling_modules: Vec<String>,
}

/// A reference to another bundle.
#[shape]
pub struct ComponentReference {
    /// The bundle that is referred to.
    pub target_bundle: Text,
    /// How it is referred to.
    pub dep_type: ReferenceKind,
    /// Whether the target was found.
    pub resolved: bool,
}

/// A way to refer to a bundle.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum ReferenceKind {
    /// Runs one of its scripts.
    Script,
    /// Loads one of its skills.
    Skill,
    /// Imports its code.
    Import,
    /// Names one of its files.
    Path,
    /// Implements one of its extension points.
    Implements,
    /// A language server found the reference.
    Lsp,
}
