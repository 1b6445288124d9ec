//! Refusing a pattern of the policy that can match nothing, since it would deny or pin nothing.

use declarant::Powers;
use declarant::text::{did_you_mean, quoted};

use super::settings::Settings;
use super::{FormatChoice, Project};
use crate::{Failure, KnownFormat, OperatorPolicy, Purpose, open_schema};

impl Project<'_> {
    /// Fails unless each pattern could match a key of a format in use. For a flag, those are the formats that were
    /// `judged` and those that the settings name. A settings file serves every run, so there any known format counts.
    ///
    /// Call it after [`policy_for`](Self::policy_for), which finds the files.
    pub fn require_useful_patterns(&self, judged: &[&KnownFormat<'_>]) -> Result<(), Failure> {
        let is_in_use = |pattern: &str| {
            judged.is_empty()
                || judged.iter().any(|format| format.could_match(pattern) != Some(false))
                || self.has_format_for(&self.settings, pattern)
        };
        if let Some(pattern) = patterns(&self.options.policy).find(|pattern| !is_in_use(pattern)) {
            return Err(Failure::new(mistake(pattern, judged)));
        }
        for settings in self.policies.files() {
            let is_useful = |pattern: &str| {
                is_in_use(pattern)
                    || self.known.formats().iter().any(|format| format.could_match(pattern) == Some(true))
                    || self.has_format_for(&settings, pattern)
            };
            if let Some(pattern) = patterns(&settings.policy).find(|pattern| !is_useful(pattern)) {
                return Err(Failure::at(&settings.path, mistake(pattern, judged)));
            }
        }
        Ok(())
    }

    /// Whether a pattern could match a key of a format that the settings name.
    fn has_format_for(&self, settings: &Settings, pattern: &str) -> bool {
        settings.manifests.iter().any(|(_, choice)| {
            let format = match choice {
                FormatChoice::Named(name) => self.known.format_named(name).cloned(),
                FormatChoice::Schema(path) if path.is_file() => open_schema(path, Purpose::Check, &|_| ()).ok(),
                // The settings may be an author's, and a named pipe could be read for ever.
                FormatChoice::Schema(_) => None,
            };
            // One that this run cannot read may have any key.
            format.is_none_or(|format| format.could_match(pattern) != Some(false))
        })
    }
}

fn patterns(policy: &OperatorPolicy) -> impl Iterator<Item = &str> {
    policy.deny.iter().chain(&policy.pin).map(String::as_str)
}

fn mistake(pattern: &str, judged: &[&KnownFormat<'_>]) -> String {
    let formats: Vec<Powers> = judged.iter().filter_map(|format| format.file_reader().no_powers()).collect();
    let word = pattern.split(':').next().unwrap_or_default();
    let hint = match formats.iter().flat_map(Powers::format_keys).find(|key| key.split(':').next() == Some(word)) {
        Some(key) => format!("; it must fit a whole key, such as {}", quoted(key)),
        None => {
            did_you_mean(word, formats.iter().flat_map(Powers::format_keys).filter_map(|key| key.split(':').next()))
        }
    };
    let names: Vec<String> = judged.iter().map(|format| quoted(format.name())).collect();
    format!("the policy's pattern {} can match no power of {}{hint}", quoted(pattern), names.join(" or "))
}
