//! One run of a tool: the formats that it knows, what `declarant.toml` says, and what its flags add.

mod approvals;
mod base;
mod misspelt;
mod pinned_files;
mod settings;
mod updates;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use declarant::text::quoted;
use declarant::{Mode, Syntax};
use declarant_fs::Walk;

use crate::catalog::search::Found;
use crate::{Catalog, CheckOptions, Failure, KnownFormat, Notes, OperatorPolicy, Purpose, open_schema};
pub(crate) use approvals::LockNames;
pub use approvals::{Approval, Grant};
pub(crate) use base::Base;
use settings::Settings;
pub use settings::{SETTINGS_FILE, settings_format};
pub(crate) use updates::old_powers;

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
    /// The lock file, in place of the settings' own.
    pub lock: Option<PathBuf>,
    /// How folders are searched.
    pub walk: Walk,
    /// What schemas are opened for.
    pub purpose: Purpose,
    /// Whether `declarant.toml` is left unread.
    pub ignores_settings: bool,
}

/// The manifests below the working folder, with the rules that they are judged by.
pub struct Project<'a> {
    known: &'a Catalog<'static>,
    options: ProjectOptions,
    settings: Settings,
    pub(crate) catalog: Catalog<'static>,
    pub(crate) policy: OperatorPolicy,
    pub(crate) note: Notes<'a>,
    /// The policy's patterns that have had their note.
    noted_patterns: Mutex<HashSet<String>>,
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
        let policy = options.policy.joined_with(&settings.policy);
        Ok(Self { known, options, settings, catalog, policy, note, noted_patterns: Mutex::default() })
    }

    /// The formats that an input may be of.
    pub fn catalog(&self) -> &Catalog<'static> {
        &self.catalog
    }

    /// The policy of the options and the settings together.
    pub fn policy(&self) -> &OperatorPolicy {
        &self.policy
    }

    /// The lock file that the options or the settings name.
    pub fn lock_path(&self) -> Result<&Path, Failure> {
        let path = self.options.lock.as_deref().or(self.settings.lock.as_deref());
        path.ok_or_else(|| Failure::new(format!("give --lock FILE, or set `lock` in {SETTINGS_FILE}")))
    }

    /// How to [`check`](crate::check()) its files.
    pub fn check_options(&self, mode: Mode) -> CheckOptions {
        let choices = self.options.format.iter().chain(self.settings.manifests.iter().map(|(_, choice)| choice));
        let schemas = choices.filter_map(|choice| match choice {
            FormatChoice::Schema(path) => Some(path.clone()),
            FormatChoice::Named(_) => None,
        });
        let lock = self.lock_path().ok().map(Path::to_owned);
        CheckOptions { mode, walk: self.options.walk, own_files: schemas.chain(lock).collect() }
    }

    /// A misspelt pattern would leave its manifests out of every review.
    pub(crate) fn note_idle_patterns(&self, folder: &Path, found: &[Found<'_>]) {
        for (pattern, _) in self.settings.manifests.iter().filter(|_| self.options.format.is_none()) {
            let Some(text) = pattern.text_if_within(folder) else { continue };
            let matches = pattern.to_test();
            if !found.iter().any(|found| matches!(found, Found::File(file) if matches(&file.path))) {
                (self.note)(&format!("no file matches {} in {SETTINGS_FILE}", quoted(text)));
            }
        }
    }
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
