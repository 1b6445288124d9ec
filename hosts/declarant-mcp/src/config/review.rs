//! Judging every configured server against a lock, and approving them.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::atomic::Ordering;

use declarant::text::quoted;
use declarant::{Lock, Powers, Report};
use declarant_project::{Extension, Failure, FileReport, Notes, OperatorPolicy, Project, Review, Update};
use rayon::prelude::*;

use super::launch::Launch;
use super::pin::{OUTDATED, is_pin, outdated};
use super::{ClientConfig, ConfiguredServer};
use crate::{Endpoint, ListOptions, format, known_format};

/// Which servers may be started.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Starting {
    /// Those that are reached exactly as was approved.
    Approved,
    /// Every one that the policy does not deny.
    All,
}

/// What is known of one server.
struct Heard {
    /// How it is reached, and all that it says if it was started.
    powers: Powers,
    /// Whether it was not started for want of an approval.
    is_held_back: bool,
}

/// One run over a configuration.
struct Reviewer<'a> {
    config: &'a ClientConfig,
    /// With that of every `declarant.toml` above the configuration.
    policy: OperatorPolicy,
    options: &'a ListOptions,
    note: Notes<'a>,
    /// Only for judging. It is never written.
    lock: Lock,
    /// The servers whose approval is from an earlier release, and no longer holds.
    outdated: HashSet<String>,
    starting: Starting,
}

impl ClientConfig {
    /// Judges each server against the project's lock. One that is new, or whose command, arguments or
    /// address changed, is reported without being started.
    pub fn verify(&self, project: &Project<'_>, options: &ListOptions, note: Notes<'_>) -> Result<Review, Failure> {
        let reviewer = Reviewer::new(self, project, options, note, Starting::Approved)?;
        let mut extensions: Vec<Extension> = reviewer.judge_all()?.into_iter().map(|(judged, _)| judged).collect();
        extensions.extend(reviewer.deleted());
        Ok(Review::of(extensions))
    }

    /// Starts each server, and approves how it is reached and all that it says, in one write. The review then
    /// [passes](Review::passes), and each status says what was replaced. If a server is invalid or denied, it
    /// does not, and nothing is written.
    pub fn approve(&self, project: &Project<'_>, options: &ListOptions, note: Notes<'_>) -> Result<Review, Failure> {
        self.approve_if(project, options, note, |_| Ok(true))
    }

    /// Like [`approve`](Self::approve), but first lets `agrees` show the owner what would be approved. If that
    /// gives `false`, nothing is written. Each server is asked once, so what is approved is what was shown.
    pub fn approve_if(
        &self,
        project: &Project<'_>,
        options: &ListOptions,
        note: Notes<'_>,
        agrees: impl FnOnce(&[Extension]) -> Result<bool, Failure>,
    ) -> Result<Review, Failure> {
        let reviewer = Reviewer::new(self, project, options, note, Starting::All)?;
        reviewer.approve(project, |servers, _| agrees(servers))
    }

    /// Approves what [`verify`](Self::verify) showed, if that still has this [fingerprint](Review::fingerprint), and
    /// otherwise writes nothing. It starts only the servers that `verify` does. Of any other it approves only how that
    /// is reached, so the next `verify` starts it and shows what it says. `show` is called just before the write.
    pub fn approve_expecting(
        &self,
        project: &Project<'_>,
        options: &ListOptions,
        note: Notes<'_>,
        fingerprint: &str,
        show: impl FnOnce(&[Extension]) -> Result<(), Failure>,
    ) -> Result<Review, Failure> {
        let reviewer = Reviewer::new(self, project, options, note, Starting::Approved)?;
        reviewer.approve(
            project,
            |servers, found| {
                if found == Some(fingerprint) { show(servers).map(|()| true) } else { Ok(false) }
            },
        )
    }
}

impl<'a> Reviewer<'a> {
    fn new(
        config: &'a ClientConfig,
        project: &Project<'_>,
        options: &'a ListOptions,
        note: Notes<'a>,
        starting: Starting,
    ) -> Result<Self, Failure> {
        let policy = project.policy_for(&config.path)?;
        project.require_useful_patterns(&[&known_format()])?;
        let mut lock = project.read_lock()?;
        let outdated = replace_outdated_pins(&mut lock)?;
        Ok(Self { config, policy, options, note, lock, outdated, starting })
    }

    /// Stores what was judged, if all may be approved and `agrees` does. That also gets the fingerprint.
    fn approve(
        &self,
        project: &Project<'_>,
        agrees: impl FnOnce(&[Extension], Option<&str>) -> Result<bool, Failure>,
    ) -> Result<Review, Failure> {
        let (mut extensions, heard): (Vec<Extension>, Vec<Option<Heard>>) = self.judge_all()?.into_iter().unzip();
        let is_any_denied = extensions.iter().any(|extension| !extension.update.denied.is_empty());
        let shown = Review::of(extensions.clone());
        let Some(heard) = heard.into_iter().collect::<Option<Vec<Heard>>>().filter(|_| !is_any_denied) else {
            return Ok(shown);
        };
        if !agrees(&extensions, shown.fingerprint.as_deref())? {
            return Ok(shown);
        }
        self.stop_if_interrupted()?;
        project.update_lock(|lock| {
            for ((name, Heard { powers, .. }), extension) in self.config.names().zip(&heard).zip(&mut extensions) {
                lock.approve(name, powers)?;
                extension.update = Update::against_lock(lock, name, powers, &self.policy);
            }
            Ok(())
        })?;
        for (server, _) in self.config.servers.iter().zip(&heard).filter(|(_, heard)| heard.is_held_back) {
            if server.entry.as_ref().is_ok_and(|entry| !entry.is_disabled) {
                self.note(server, "may be started from now on, so `mcp verify` will show its tools for approval");
            }
        }
        Ok(Review::of(extensions))
    }

    /// Each server's verdict, with what is known of it unless it is invalid.
    fn judge_all(&self) -> Result<Vec<(Extension, Option<Heard>)>, Failure> {
        let judged = self.config.servers.par_iter().with_max_len(1).map(|server| self.judge(server)).collect();
        self.stop_if_interrupted()?;
        Ok(judged)
    }

    fn stop_if_interrupted(&self) -> Result<(), Failure> {
        if self.options.cancel.load(Ordering::Relaxed) {
            return Err(Failure::new("interrupted, and the servers were ended"));
        }
        Ok(())
    }

    fn judge(&self, server: &ConfiguredServer) -> (Extension, Option<Heard>) {
        let (name, path) = (Some(server.name.clone()), Some(self.config.path.clone()));
        match self.powers(server) {
            Ok(heard) => {
                let mut judged = Cow::Borrowed(&heard.powers);
                if heard.is_held_back {
                    // Nothing is known of its tools, so none of them is reported as removed.
                    judged.to_mut().mark_partial();
                }
                let mut update = self.update(server, &judged);
                // That would be told as one page of a list. The note on the server says what happened.
                update.is_partial = false;
                (Extension::judged(name, path, update), Some(heard))
            }
            Err(problem) => (Extension::invalid(name, path, vec![problem]), None),
        }
    }

    fn powers(&self, server: &ConfiguredServer) -> Result<Heard, FileReport> {
        let misconfigured = |fault: &str| self.problem(server, "server-config", fault);
        let entry = server.entry.as_ref().map_err(|fault| misconfigured(fault))?;
        let launch = Launch::prepare(&server.name, entry, &server.variables).map_err(|fault| misconfigured(&fault))?;

        let mut unasked = format().no_powers();
        unasked.add(launch.power.clone());
        if let Some(reason) = self.reason_not_to_start(server, &unasked) {
            self.note(server, &format!("was not started, since {reason}"));
            return Ok(Heard { powers: unasked, is_held_back: true });
        }
        if entry.is_disabled {
            self.note(server, "is disabled, so it was not started");
            return Ok(Heard { powers: unasked, is_held_back: false });
        }

        let endpoint = launch.endpoint.map_err(|fault| misconfigured(&fault))?;
        for reason in &launch.unfilled {
            self.note(server, &format!("gets a setting as it is written, since {reason}"));
        }
        let mut powers = self.describe(server, endpoint)?;
        powers.add(launch.power);
        self.policy.apply(&mut powers);
        Ok(Heard { powers, is_held_back: false })
    }

    fn reason_not_to_start(&self, server: &ConfiguredServer, unasked: &Powers) -> Option<&'static str> {
        let Update { diff, denied, is_first_install, .. } = self.update(server, unasked);
        if !denied.is_empty() {
            Some("the policy denies it")
        } else if self.starting == Starting::All || (diff.added.is_empty() && diff.changed.is_empty()) {
            None
        } else if is_first_install {
            Some("it has never been approved")
        } else if self.outdated.contains(&server.name) {
            Some(OUTDATED)
        } else {
            Some("it is not reached in the way that was approved")
        }
    }

    fn describe(&self, server: &ConfiguredServer, endpoint: Endpoint) -> Result<Powers, FileReport> {
        let description = endpoint.describe(self.options).map_err(|error| {
            for line in &error.log {
                self.note(server, &format!("logged: {line}"));
            }
            self.problem(server, "server-failed", &error.message)
        })?;
        match format().parse(format!("{description:#}")) {
            Ok(parsed) => Ok(parsed.powers()),
            Err(report) => Err(FileReport::new(format!("{} ({})", self.config.path.display(), server.name), report)),
        }
    }

    /// The lock may also hold manifests, which are not this configuration's to miss.
    fn deleted(&self) -> impl Iterator<Item = Extension> {
        let is_deleted = |name: &&str| {
            !self.config.is_narrowed
                && !self.config.has(name)
                && self.lock.approved(name).iter().any(|power| is_pin(power))
        };
        let deleted = |name: &str| Extension::deleted(Some(name.to_owned()), None, self.lock.approved(name));
        self.lock.names().filter(is_deleted).map(deleted)
    }

    fn update(&self, server: &ConfiguredServer, powers: &Powers) -> Update {
        Update::against_lock(&self.lock, &server.name, powers, &self.policy)
    }

    fn problem(&self, server: &ConfiguredServer, code: &str, fault: &str) -> FileReport {
        FileReport::new(&self.config.path, Report::of_file(code, format!("{}: {fault}", quoted(&server.name))))
    }

    fn note(&self, server: &ConfiguredServer, text: &str) {
        (self.note)(&format!("{} {text}", quoted(&server.name)));
    }
}

/// A report quotes the lock, so the secrets that an earlier release left there are hidden first. Gives the names.
fn replace_outdated_pins(lock: &mut Lock) -> Result<HashSet<String>, Failure> {
    let mut replaced = HashSet::new();
    for name in lock.names().map(str::to_owned).collect::<Vec<_>>() {
        let Some(pin) = lock.approved(&name).iter().find(|power| is_pin(power)).and_then(|pin| outdated(pin)) else {
            continue;
        };
        let key = pin.key().to_owned();
        let mut powers = format().no_powers();
        powers.add(pin);
        lock.approve_also(&name, &powers, &[key]).map_err(Failure::new)?;
        replaced.insert(name);
    }
    Ok(replaced)
}
