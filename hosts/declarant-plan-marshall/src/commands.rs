//! The canonical commands: the names that every build system's commands go by.

use super::module::Module;

/// A command name that the host knows. A module may have others too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CanonicalCommand {
    /// Its key in a module's `commands`.
    pub name: &'static str,
    /// The ids of the build profiles that give it.
    pub profile_ids: &'static [&'static str],
}

/// Every canonical command.
pub const CANONICAL_COMMANDS: &[CanonicalCommand] = &[
    command("quality-gate", &["pre-commit", "precommit", "sonar", "lint", "check", "quality"]),
    command("verify", &[]),
    command("module-tests", &[]),
    command("clean", &[]),
    command("install", &[]),
    command("clean-install", &[]),
    command("package", &[]),
    command("compile", &[]),
    command("test-compile", &[]),
    command("integration-tests", &["integration-tests", "integration-test", "integrationTest", "it"]),
    command("e2e", &["e2e", "e2e-tests", "acceptance", "end-to-end"]),
    command("coverage", &["coverage", "jacoco"]),
    command("benchmark", &["benchmark", "performance", "benchmarks", "jmh", "perf", "load"]),
    command("arch-gate", &[]),
];

/// The command that a build profile gives. A module record spells `None` as `NO-MATCH-FOUND`.
pub fn command_for_profile(id: &str) -> Option<&'static str> {
    CANONICAL_COMMANDS.iter().find(|command| command.profile_ids.contains(&id)).map(|command| command.name)
}

/// The commands that a module must have.
pub fn required_commands(module: &Module) -> &'static [&'static str] {
    let packaging = module.metadata.as_ref().and_then(|metadata| metadata.packaging.as_deref());
    match (packaging, module.stats.as_ref().map_or(0, |stats| stats.test_files)) {
        (Some("pom"), _) => &["quality-gate"],
        (_, 0) => &["quality-gate", "verify"],
        _ => &["quality-gate", "verify", "module-tests"],
    }
}

const fn command(name: &'static str, profile_ids: &'static [&'static str]) -> CanonicalCommand {
    CanonicalCommand { name, profile_ids }
}
