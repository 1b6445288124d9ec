//! The flags that verbs share: where to look, by which format to read, and under which policy.

use std::path::PathBuf;

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use declarant::{Policy, Syntax};
use declarant_fs::Walk;
use declarant_project::{FormatChoice, OperatorPolicy, ProjectOptions};

/// The flags of the verbs that search folders.
#[derive(clap::Args)]
pub struct SearchFlags {
    /// Also search what .gitignore hides and git does not track
    #[arg(long)]
    pub no_ignore: bool,
}

impl SearchFlags {
    pub fn walk(&self) -> Walk {
        if self.no_ignore { Walk::default().including_ignored() } else { Walk::default() }
    }
}

/// The flags of the verbs whose search also asks git what it tracks.
#[derive(clap::Args)]
pub struct GitSearchFlags {
    #[command(flatten)]
    pub folders: SearchFlags,
    /// Search only what git tracks, and so pass over drafts
    #[arg(long, conflicts_with = "no_ignore")]
    pub tracked: bool,
}

impl GitSearchFlags {
    pub fn walk(&self) -> Walk {
        if self.tracked { Walk::default().ignoring_everything() } else { self.folders.walk() }
    }
}

/// The flags of the verbs that read manifests.
#[derive(clap::Args)]
pub struct FormatFlags {
    /// Read the input as this format [default: by declarant.toml, or its name, `$schema` or shape]
    #[arg(long, value_name = "NAME", conflicts_with = "schema")]
    format: Option<String>,
    /// Read the input by this JSON Schema
    #[arg(long, value_name = "FILE")]
    schema: Option<PathBuf>,
    /// The input's syntax [default: by its ending, or the format's own]
    #[arg(long, value_parser = syntax_parser())]
    syntax: Option<Syntax>,
    /// Leave every declarant.toml unread
    #[arg(long)]
    no_settings: bool,
}

fn syntax_parser() -> impl TypedValueParser<Value = Syntax> {
    PossibleValuesParser::new(Syntax::ALL.iter().map(|syntax| syntax.name())).try_map(|name| name.parse::<Syntax>())
}

impl FormatFlags {
    pub fn options(&self) -> ProjectOptions {
        let mut options = ProjectOptions::default();
        options.format = self.schema.clone().map(FormatChoice::Schema).or(self.format.clone().map(FormatChoice::Named));
        options.syntax = self.syntax;
        options.ignores_settings = self.no_settings;
        options
    }
}

/// `--deny`.
#[derive(clap::Args)]
pub struct DenyFlag {
    /// Refuse the powers that have, imply or reach such a key; `*` is any text [repeatable]
    #[arg(long, value_name = "PATTERN", value_parser = NonEmptyStringValueParser::new())]
    pub deny: Vec<String>,
}

/// The flags of the verbs that approve.
#[derive(clap::Args)]
pub struct GrantFlags {
    #[command(flatten)]
    denied: DenyFlag,
    /// Ask again for any change to a power with such a key; `*` is any text [repeatable]
    #[arg(long, value_name = "PATTERN", value_parser = NonEmptyStringValueParser::new())]
    pin: Vec<String>,
    /// Ask again for any change to the files and folders that a manifest names
    #[arg(long)]
    pin_files: bool,
}

impl GrantFlags {
    pub fn policy(&self) -> OperatorPolicy {
        let mut policy = OperatorPolicy::default();
        policy.deny.clone_from(&self.denied.deny);
        policy.pin.clone_from(&self.pin);
        policy.pin_files = self.pin_files;
        policy
    }
}

/// The flags of the verbs that judge updates.
#[derive(clap::Args)]
pub struct PolicyFlags {
    #[command(flatten)]
    granting: GrantFlags,
    #[command(flatten)]
    fail_on: FailOnFlag,
}

/// `--fail-on`.
#[derive(clap::Args)]
pub struct FailOnFlag {
    /// What needs approval [default: changed, or as declarant.toml says]
    #[arg(long, value_enum)]
    fail_on: Option<FailOn>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FailOn {
    /// An uncovered power, a change to a pinned one, or a lost restriction
    Added,
    /// Also details beyond the approved ones, a new effect, or another identity
    Changed,
    /// Also a new power that is optional or only listed
    Any,
}

impl PolicyFlags {
    pub fn add_to(&self, options: &mut ProjectOptions) {
        options.policy = self.granting.policy();
        self.fail_on.add_to(options);
    }
}

impl FailOnFlag {
    pub fn add_to(&self, options: &mut ProjectOptions) {
        options.is_fail_on_given = self.fail_on.is_some();
        options.policy.fail_on = match self.fail_on {
            None => Policy::default(),
            Some(FailOn::Added) => Policy::Added,
            Some(FailOn::Changed) => Policy::Changed,
            Some(FailOn::Any) => Policy::Any,
        };
    }
}

/// `--lock`.
#[derive(clap::Args)]
pub struct LockFlag {
    /// The lock file [default: the one in declarant.toml]
    #[arg(long, value_name = "FILE")]
    pub lock: Option<PathBuf>,
}

/// The arguments of the verbs that hold one manifest against its entry in a lock.
#[derive(clap::Args)]
pub struct EntryFlags {
    /// A manifest, its folder, or `-`
    pub path: PathBuf,
    #[command(flatten)]
    lock: LockFlag,
    /// The entry's name [default: the manifest's identity]
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    pub name: Option<String>,
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    policy: PolicyFlags,
}

impl EntryFlags {
    pub fn options(&self) -> ProjectOptions {
        let mut options = self.format.options();
        options.lock.clone_from(&self.lock.lock);
        self.policy.add_to(&mut options);
        options
    }
}
