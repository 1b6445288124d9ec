//! One run of a tool: the formats that it knows, what `declarant.toml` says, and what its flags add.

mod approvals;
mod base;
mod file_pattern;
mod idle_patterns;
mod locations;
mod other_settings;
mod pinned_files;
mod policies;
mod settings;
mod updates;

use std::path::{Path, PathBuf};

use declarant::text::quoted;
use declarant::{Mode, Syntax};
use declarant_fs::Walk;

use crate::place::Repositories;
use crate::{Catalog, CheckOptions, Failure, KnownFormat, Notes, OperatorPolicy, Purpose, SETTINGS_FILE, open_schema};
pub use approvals::{Approvals, ApprovedManifest};
pub(crate) use base::Base;
pub(crate) use file_pattern::{FilePattern, require_matches};
pub(crate) use locations::{Location, Locations, with_real_folder};
use policies::Policies;
use settings::Settings;
pub use settings::settings_format;
pub(crate) use updates::{old_powers, require_whole};

/// A format that the user chose.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormatChoice {
    /// One of the known formats.
    Named(String),
    /// A JSON Schema's file.
    Schema(PathBuf),
}

/// What a tool's flags say. They add to `declarant.toml`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ProjectOptions {
    /// The format of every input, in place of the settings' `manifests`.
    pub format: Option<FormatChoice>,
    /// The syntax of every input.
    pub syntax: Option<Syntax>,
    /// What is asked of every update.
    pub policy: OperatorPolicy,
    /// Whether the policy's `fail_on` was asked for even though it is the default. The settings then cannot lower it.
    pub is_fail_on_given: bool,
    /// The lock file, in place of the settings' own.
    pub lock: Option<PathBuf>,
    /// The `x-check` rules that no code supplies, and without which a manifest may be approved all the same.
    pub excused_rules: Vec<String>,
    /// Whether a review against a revision needs a fingerprint although there is no lock. That takes longer.
    pub wants_fingerprint: bool,
    /// How folders are searched.
    pub walk: Walk,
    /// What schemas are opened for.
    pub purpose: Purpose,
    /// Whether every `declarant.toml` is left unread.
    pub ignores_settings: bool,
}

/// The manifests below the working folder, with the rules that they are judged by.
pub struct Project<'a> {
    known: &'a Catalog<'static>,
    options: ProjectOptions,
    settings: Settings,
    pub(crate) catalog: Catalog<'static>,
    policies: Policies,
    pub(crate) repositories: Repositories,
    pub(crate) note: Notes<'a>,
}

impl<'a> Project<'a> {
    /// Reads the nearest `declarant.toml` at or above the working folder, and the schemas that it or the options name.
    pub fn open(known: &'a Catalog<'static>, options: ProjectOptions, note: Notes<'a>) -> Result<Self, Failure> {
        let settings = if options.ignores_settings {
            Settings::default()
        } else {
            Settings::find(&declarant_fs::read_regular, known)?
        };
        let catalog = catalog_of(known, &options, &settings, &|path| open_schema(path, options.purpose, note))?;
        let lock = options.lock.as_deref().or(settings.lock.as_deref());
        let policies = Policies::new(&options, lock, &declarant_fs::read_regular)?;
        Ok(Self { known, options, settings, catalog, policies, repositories: Repositories::default(), note })
    }

    /// The formats that an input may be of.
    pub fn catalog(&self) -> &Catalog<'static> {
        &self.catalog
    }

    /// The policy of the options, with that of every `declarant.toml` above the working folder and the lock.
    pub fn policy(&self) -> &OperatorPolicy {
        &self.policies.everywhere
    }

    /// The same, with that of every `declarant.toml` above a manifest.
    pub fn policy_for(&self, manifest: &Path) -> Result<OperatorPolicy, Failure> {
        self.policies.at(manifest, &declarant_fs::read_regular)
    }

    /// The lock file that the options or the settings name.
    pub fn lock_path(&self) -> Result<&Path, Failure> {
        let path = self.options.lock.as_deref().or(self.settings.lock.as_deref());
        path.ok_or_else(|| Failure::new(format!("give --lock FILE, or set `lock` in {SETTINGS_FILE}")))
    }

    pub(crate) fn wants_fingerprint(&self) -> bool {
        self.options.wants_fingerprint || self.lock_path().is_ok()
    }

    /// How to [`check`](crate::check()) its files.
    pub fn check_options(&self, mode: Mode) -> CheckOptions {
        let choices = self.options.format.iter().chain(self.settings.manifests.iter().map(|(_, choice)| choice));
        let schemas = choices.filter_map(|choice| match choice {
            FormatChoice::Schema(path) => Some(path.clone()),
            FormatChoice::Named(_) => None,
        });
        let lock = self.lock_path().ok().map(Path::to_owned);
        let patterns = file_patterns(&self.options, &self.settings);
        CheckOptions { mode, walk: self.options.walk, own_files: schemas.chain(lock).collect(), patterns }
    }
}

/// The settings' patterns for manifests, unless a flag takes their place.
fn file_patterns(options: &ProjectOptions, settings: &Settings) -> Vec<FilePattern> {
    settings.manifests.iter().filter(|_| options.format.is_none()).map(|(pattern, _)| pattern.clone()).collect()
}

fn catalog_of(
    known: &Catalog<'static>,
    options: &ProjectOptions,
    settings: &Settings,
    open_schema: &dyn Fn(&Path) -> Result<KnownFormat<'static>, Failure>,
) -> Result<Catalog<'static>, Failure> {
    let format_of = |choice: &FormatChoice| match choice {
        FormatChoice::Schema(path) => open_schema(path),
        FormatChoice::Named(name) => known
            .format_named(name)
            .cloned()
            .ok_or_else(|| Failure::new(format!("no format is named {}", quoted(name)))),
    };
    if let Some(choice) = &options.format {
        return Ok(Catalog::named(format_of(choice)?).in_syntax(options.syntax));
    }
    let mut catalog = known.clone().in_syntax(options.syntax);
    for (pattern, choice) in &settings.manifests {
        // A schema that two entries name is read once.
        let opened = match choice {
            FormatChoice::Schema(path) => catalog.format_named(&path.display().to_string()).cloned(),
            FormatChoice::Named(_) => None,
        };
        let format = opened.map_or_else(|| format_of(choice), Ok)?;
        catalog = catalog.assigning(pattern.to_test(), format);
    }
    Ok(catalog)
}
