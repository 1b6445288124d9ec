//! `declarant.toml`: finding it, and reading it by its own declaration.

use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use declarant::text::quoted;
use declarant::{Findings, Format, Message, Mode, Severity};
use declarant_fs::ReadError;
use declarant_generated::settings as declared;
use globset::{Glob, GlobBuilder};

use super::FormatChoice;
use crate::schema_file::ReadFile;
use crate::{Catalog, Failure, FileReport, KnownFormat, OperatorPolicy};

/// The name of a project's settings file.
pub const SETTINGS_FILE: &str = "declarant.toml";

/// The format of `declarant.toml` itself, so that `check`, `explain` and `schema` know it.
pub fn settings_format() -> KnownFormat<'static> {
    KnownFormat::on_first_use("settings", format).with_schema(declared::SCHEMA, declared::SCHEMA_URL)
}

/// What a settings file says, with paths that count from the working folder.
#[derive(Default)]
pub(super) struct Settings {
    pub(super) lock: Option<PathBuf>,
    pub(super) manifests: Vec<(FilePattern, FormatChoice)>,
    pub(super) policy: OperatorPolicy,
}

/// A pattern over the paths below a folder.
#[derive(Clone, PartialEq)]
pub(super) struct FilePattern {
    /// Absolute, with no link in it.
    folder: PathBuf,
    glob: Glob,
}

impl Settings {
    /// Reads the nearest file at or above the working folder. With none, nothing is set.
    pub(super) fn find(read: ReadFile<'_>, known: &Catalog<'_>) -> Result<Self, Failure> {
        let Ok(working_folder) = std::env::current_dir() else { return Ok(Self::default()) };
        let mut way_up = PathBuf::new();
        for folder in working_folder.ancestors() {
            let path = way_up.join(SETTINGS_FILE);
            match read(&path) {
                Ok(bytes) => return Self::read(&path, folder, &bytes, known),
                Err(ReadError::Absent) => way_up.push(".."),
                Err(error) => return Err(Failure::at(&path, error)),
            }
        }
        Ok(Self::default())
    }

    fn read(path: &Path, folder: &Path, bytes: &[u8], known: &Catalog<'_>) -> Result<Self, Failure> {
        let invalid =
            |report| Failure::at(path, "these settings are not valid").because_of(vec![FileReport::new(path, report)]);
        // Read strictly, since a misspelt `deny` would deny nothing.
        let parsed = format().parse_strict(bytes).map_err(invalid)?;
        let mut findings = Findings::new(parsed.document(), Mode::Strict);
        report_unknown_formats(parsed.value(), known, &mut findings);
        let report = findings.finish();
        if !report.is_valid() {
            return Err(invalid(report));
        }

        let declared::Project { lock, manifests, policy, .. } = parsed.into_value();
        let beside = |name: String| path.parent().unwrap_or(path).join(name);
        let mut settings = Self { lock: lock.map(beside), ..Self::default() };
        for entry in manifests.unwrap_or_default() {
            let pattern = FilePattern::new(folder, &entry.files).map_err(|error| Failure::at(path, error))?;
            let choice = match entry.schema {
                Some(schema) => FormatChoice::Schema(beside(schema)),
                None => FormatChoice::Named(entry.format.unwrap_or_default()),
            };
            settings.manifests.push((pattern, choice));
        }
        if let Some(policy) = policy {
            settings.policy.deny = policy.deny.unwrap_or_default();
            settings.policy.pin = policy.pin.unwrap_or_default();
            settings.policy.pin_files = policy.pin_files.unwrap_or_default();
        }
        Ok(settings)
    }
}

impl FilePattern {
    fn new(folder: &Path, written: &str) -> Result<Self, globset::Error> {
        let mut folder = folder.to_owned();
        let mut pattern = written;
        while let Some((step @ ("." | ".."), rest)) = pattern.split_once('/') {
            if step == ".." {
                folder.pop();
            }
            pattern = rest;
        }
        Ok(Self { folder, glob: GlobBuilder::new(pattern).literal_separator(true).build()? })
    }

    /// What it says, if a search of this folder would meet every file that it can match.
    pub(super) fn text_if_within(&self, folder: &Path) -> Option<&str> {
        folder.canonicalize().is_ok_and(|folder| self.folder.starts_with(folder)).then(|| self.glob.glob())
    }

    /// The test of a path that counts from the working folder.
    pub(super) fn to_test(&self) -> impl Fn(&Path) -> bool + Send + Sync + use<> {
        let (folder, matcher) = (self.folder.clone(), self.glob.compile_matcher());
        let working_folder = std::env::current_dir().unwrap_or_default();
        move |path| {
            let mut absolute: PathBuf = working_folder.join(path).components().collect();
            // The system is asked only when the spelling does not tell.
            if !absolute.starts_with(&folder) || absolute.components().any(|part| part == Component::ParentDir) {
                let real_folder = absolute.parent().and_then(|parent| parent.canonicalize().ok());
                if let (Some(real_folder), Some(name)) = (real_folder, absolute.file_name()) {
                    absolute = real_folder.join(name);
                }
            }
            !path.ends_with(SETTINGS_FILE) && absolute.strip_prefix(&folder).is_ok_and(|below| matcher.is_match(below))
        }
    }
}

fn format() -> &'static Format<declared::Project> {
    static FORMAT: LazyLock<Format<declared::Project>> = LazyLock::new(|| declared::format().with_rule(check_entries));
    &FORMAT
}

fn check_entries(settings: &declared::Project, findings: &mut Findings<'_>) {
    for (position, entry) in settings.manifests.iter().flatten().enumerate() {
        let pointer = format!("/manifests/{position}");
        if entry.schema.is_some() == entry.format.is_some() {
            findings.error("no-matching-shape", &pointer, "give either `schema` or `format`");
        }
        let mistake = match FilePattern::new(Path::new(""), &entry.files) {
            Err(error) => error.kind().to_string(),
            Ok(_) if entry.files.starts_with('/') => "it must count from this file, so drop the first `/`".to_owned(),
            Ok(_) if entry.files.contains('\\') => "write `/` between folders".to_owned(),
            Ok(_) => continue,
        };
        let message = format!("{} is not a pattern for files: {mistake}", quoted(&entry.files));
        findings.error("pattern-mismatch", &format!("{pointer}/files"), message);
    }
}

fn report_unknown_formats(settings: &declared::Project, known: &Catalog<'_>, findings: &mut Findings<'_>) {
    for (position, entry) in settings.manifests.iter().flatten().enumerate() {
        if let Some(name) = entry.format.as_deref().filter(|name| known.format_named(name).is_none()) {
            let names = known.formats().iter().map(KnownFormat::name);
            let message = Message::from(format!("no format is named {}", quoted(name))).did_you_mean(name, names);
            findings.report_at(Severity::Error, "unknown-value", &format!("/manifests/{position}/format"), message);
        }
    }
}
