//! May this action run under a project's settings?

use std::path::Path;

use declarant::{Document, Findings, Mode, Report};
use declarant_fs::{ReadError, read_regular};

use super::{Action, Io, Writes};
use declarant_project::FileReport;

/// What a project lets actions do. The default is skill-map's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProjectPolicy {
    /// `allowNetworkActions`, which only the local settings may give.
    pub allow_network_actions: bool,
    /// `allowSidecarWriters`, which only the committed settings may give.
    pub allow_sidecar_writers: bool,
    /// `allowEditSmFiles`, which only the local settings may give.
    pub allow_edit_sm_files: bool,
}

/// Whether an action may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Admission {
    /// It may.
    Runs,
    /// It may, but its first write to a sidecar asks the user.
    AsksBeforeWriting,
    /// It uses the network, so it is listed but refuses to run.
    NetworkRefused,
    /// It writes sidecars, so it leaves the scan and its writes are refused.
    SidecarRefused,
}

#[derive(Clone, Copy, PartialEq)]
enum SettingsFile {
    Committed,
    Local,
}

impl Default for ProjectPolicy {
    fn default() -> Self {
        Self { allow_network_actions: false, allow_sidecar_writers: true, allow_edit_sm_files: false }
    }
}

impl ProjectPolicy {
    /// Reads the settings under a project's `.skill-map`; either file may be absent. Beside the
    /// policy come the reports on the files, which warn of each key that stands in the wrong one.
    pub fn read(project: &Path) -> Result<(Self, Vec<FileReport>), Vec<FileReport>> {
        let (mut policy, mut reports) = (Self::default(), Vec::new());
        for file in [SettingsFile::Committed, SettingsFile::Local] {
            let path = project.join(".skill-map").join(file.name());
            let report = match read_regular(&path).map(Document::from_json) {
                Err(ReadError::Absent) => continue,
                Err(error) => error.to_report(),
                Ok(Err(report)) => report,
                Ok(Ok(settings)) => policy.take(&settings, file),
            };
            reports.push(FileReport::new(path, report));
        }
        if reports.iter().all(|file| file.report.is_valid()) { Ok((policy, reports)) } else { Err(reports) }
    }

    /// Whether the action may run, and if not, why.
    pub fn admit(&self, action: &Action) -> Admission {
        let uses_network = action.io.iter().flatten().any(|io| *io == Io::Network);
        let writes_sidecars = action.writes.iter().flatten().any(|writes| *writes == Writes::Sidecar);
        if writes_sidecars && !self.allow_sidecar_writers {
            Admission::SidecarRefused
        } else if uses_network && !self.allow_network_actions {
            Admission::NetworkRefused
        } else if writes_sidecars && !self.allow_edit_sm_files {
            Admission::AsksBeforeWriting
        } else {
            Admission::Runs
        }
    }

    fn take(&mut self, settings: &Document, file: SettingsFile) -> Report {
        let mut findings = Findings::new(settings, Mode::Lenient);
        findings.report_repeated_keys();
        if !settings.root().is_object() {
            findings.error("wrong-type", "", "expected an object");
        }
        for (key, home, allowed) in [
            ("allowNetworkActions", SettingsFile::Local, &mut self.allow_network_actions),
            ("allowSidecarWriters", SettingsFile::Committed, &mut self.allow_sidecar_writers),
            ("allowEditSmFiles", SettingsFile::Local, &mut self.allow_edit_sm_files),
        ] {
            let Some(value) = settings.root().get(key) else { continue };
            match value.as_bool() {
                _ if home != file => {
                    let message = format!("`{key}` is ignored here; it counts only in `{}`", home.name());
                    findings.warning("policy-in-wrong-file", &value.pointer(), message);
                }
                Some(value) => *allowed = value,
                None => findings.error("wrong-type", &value.pointer(), "expected true or false"),
            }
        }
        findings.finish()
    }
}

impl SettingsFile {
    fn name(self) -> &'static str {
        match self {
            Self::Committed => "settings.json",
            Self::Local => "settings.local.json",
        }
    }
}
