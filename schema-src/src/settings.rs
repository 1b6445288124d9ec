//! `declarant.toml`, the settings of the command itself.

use declarant::shape;

/// Where a project's manifests are, and what its operator asks of them. Paths count from this file.
#[shape(files(names = ["declarant.toml"], syntaxes = ["toml"]))]
pub struct Project {
    /// The lock file, for the verbs that are not given `--lock`.
    #[rule(min_length = 1)]
    pub lock: Option<String>,
    /// Which files are manifests, and of which format. The first entry that matches a file counts.
    /// Built-in formats are still recognised in the other files.
    pub manifests: Option<Vec<ManifestFiles>>,
    /// What is asked of every update, beyond what its format asks.
    pub policy: Option<Policy>,
}

/// Some files, with either their `schema` or their `format`.
#[shape]
pub struct ManifestFiles {
    /// A pattern such as `plugins/*/plugin.toml`. `*` stays within one folder, and `**` is any number of folders.
    #[rule(min_length = 1)]
    pub files: String,
    /// The JSON Schema to read them by.
    #[rule(min_length = 1)]
    pub schema: Option<String>,
    /// The name of a built-in format, as for `--format`.
    pub format: Option<String>,
}

/// The operator's policy. In a pattern over powers' keys, `*` is any text.
#[shape]
pub struct Policy {
    /// Such a power is a finding even when it is approved or unchanged, and cannot be approved.
    /// So is one that implies it, or whose scope reaches it.
    pub deny: Option<Vec<String>>,
    /// Any change to such a power's details asks again.
    pub pin: Option<Vec<String>>,
    /// Whether a change to the files and folders that a manifest names asks again.
    pub pin_files: Option<bool>,
    /// What needs approval, as for `--fail-on`. Of several that hold, the strictest counts.
    pub fail_on: Option<FailOn>,
}

/// When the owner is asked again.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum FailOn {
    /// For an uncovered power, a change to a pinned one, or a lost restriction.
    Added,
    /// Also for a change to any power's details. This is the default.
    Changed,
    /// Also for a new power that is optional or only listed.
    Any,
}
