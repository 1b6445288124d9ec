//! One piece of work, done by the library or by the command.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

use declarant::{Mode, Policy, diff};
use declarant_intentic as intentic;

pub enum Work {
    /// Listing the powers of a valid manifest.
    Powers(String),
    Update {
        old: String,
        new: String,
        asks: bool,
    },
    /// Checking an invalid manifest.
    Refusal(String),
}

impl Work {
    pub fn in_library(&self) {
        let powers = |text: &str| intentic::parse(text).expect("valid").powers();
        match self {
            Self::Powers(text) => drop(black_box(powers(text))),
            Self::Update { old, new, asks } => {
                assert_eq!(diff(Some(&powers(old)), &powers(new)).needs_approval(Policy::Changed), *asks);
            }
            Self::Refusal(text) => assert!(!intentic::format().check(text, Mode::Strict).is_valid()),
        }
    }

    /// Saves the manifests, and gives a job that runs the command on them.
    pub fn by_command(&self, declarant: &Path) -> io::Result<impl Fn()> {
        let (words, texts, status): (&[&str], _, _) = match self {
            Self::Powers(text) => (&["powers", "a"], vec![text], 0),
            Self::Update { old, new, asks } => {
                (&["diff", "--fail-on=changed", "a", "b"], vec![old, new], i32::from(*asks))
            }
            Self::Refusal(text) => (&["check", "a"], vec![text], 1),
        };
        let folder = tempfile::tempdir()?;
        ["a", "b"].iter().zip(texts).try_for_each(|(name, text)| fs::write(folder.path().join(name), text))?;
        Ok(move || {
            let mut command = Command::new(declarant);
            command.args(words).arg("--format=intentic").current_dir(&folder).stdout(Stdio::null());
            assert_eq!(command.status().expect("the command starts").code(), Some(status));
        })
    }
}
