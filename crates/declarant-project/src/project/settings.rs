//! `declarant.toml`: finding it, and reading it by its own declaration.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use declarant::diagnostics::Message;
use declarant::text::quoted;
use declarant::{Findings, Format, Mode, Policy};
use declarant_fs::ReadError;
use declarant_generated::settings as declared;

use super::{FilePattern, FormatChoice};
use crate::schema_file::ReadFile;
use crate::{Catalog, Failure, FileReport, KnownFormat, OperatorPolicy, SETTINGS_FILE};

/// The format of `declarant.toml` itself, so that `check`, `explain` and `schema` know it.
pub fn settings_format() -> KnownFormat<'static> {
    KnownFormat::on_first_use("settings", format).with_schema(declared::SCHEMA, declared::SCHEMA_URL)
}

/// What a settings file says, with paths that count from the working folder.
#[derive(Default)]
pub(super) struct Settings {
    pub(super) path: PathBuf,
    pub(super) lock: Option<PathBuf>,
    pub(super) manifests: Vec<(FilePattern, FormatChoice)>,
    /// Where the file gives no `fail_on`, this has the least, which adds nothing to another policy.
    pub(super) policy: OperatorPolicy,
    pub(super) sets_fail_on: bool,
}

impl Settings {
    /// Reads the nearest file at or above the working folder. With none, nothing is set.
    pub(super) fn find(read: ReadFile<'_>, known: &Catalog<'_>) -> Result<Self, Failure> {
        let Ok(working_folder) = std::env::current_dir() else { return Ok(Self::default()) };
        let mut way_up = PathBuf::new();
        for folder in working_folder.ancestors() {
            let path = way_up.join(SETTINGS_FILE);
            match read(&path) {
                Ok(bytes) => return Self::read(&path, folder, &bytes, Some(known)),
                Err(ReadError::Absent) => way_up.push(".."),
                Err(error) => return Err(Failure::at(&path, error)),
            }
        }
        Ok(Self::default())
    }

    /// Without `known`, the formats that it names are not looked up, since only its policy is wanted.
    pub(super) fn read(path: &Path, folder: &Path, bytes: &[u8], known: Option<&Catalog<'_>>) -> Result<Self, Failure> {
        let invalid =
            |report| Failure::at(path, "these settings are not valid").because_of(vec![FileReport::new(path, report)]);
        // Read strictly, since a misspelt `deny` would deny nothing.
        let parsed = format().parse_strict(bytes).map_err(invalid)?;
        let mut findings = Findings::new(parsed.document(), Mode::Strict);
        if let Some(known) = known {
            report_unknown_formats(parsed.value(), known, &mut findings);
        }
        let report = findings.finish();
        if !report.is_valid() {
            return Err(invalid(report));
        }

        let declared::Project { lock, manifests, policy, .. } = parsed.into_value();
        let beside = |name: String| path.parent().unwrap_or(path).join(name);
        let mut settings = Self { path: path.to_owned(), lock: lock.map(beside), ..Self::default() };
        settings.policy.fail_on = Policy::Added;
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
            settings.sets_fail_on = policy.fail_on.is_some();
            settings.policy.fail_on = match policy.fail_on {
                None | Some(declared::FailOn::Added) => Policy::Added,
                Some(declared::FailOn::Any) => Policy::Any,
                Some(_) => Policy::Changed,
            };
        }
        Ok(settings)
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
            findings.error("unknown-value", &format!("/manifests/{position}/format"), message);
        }
    }
}
