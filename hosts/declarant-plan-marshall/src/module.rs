//! The module records that a build extension returns, as JSON.

use std::sync::LazyLock;

use declarant::diagnostics::pointer_to;
use declarant::text::quoted;
use declarant::{Findings, Format};
/// The generated types of the record. The `parse` there knows no hand-written rule: use [`format()`].
pub use declarant_generated::plan_marshall_module as types;
pub use declarant_generated::plan_marshall_module::{Module, SCHEMA, SCHEMA_URL};

use super::rules::{is_snake_case, refuse};
use super::{command_for_profile, required_commands};
use declarant_project::{Clue, KnownFormat};

/// The format, for a tool that meets files of any format.
pub fn known_format() -> KnownFormat<'static> {
    KnownFormat::on_first_use("plan-marshall-module", format)
        .with_schema(SCHEMA, SCHEMA_URL)
        .with_codes(super::CODES)
        .claiming(claims)
}

/// The format with all of its rules.
pub fn format() -> &'static Format<Module> {
    static FORMAT: LazyLock<Format<Module>> = LazyLock::new(|| {
        types::format().with_rule(commands).with_rule(cleaning).with_rule(profiles).with_rule(metadata_keys)
    });
    &FORMAT
}

fn commands(module: &Module, findings: &mut Findings<'_>) {
    for &name in required_commands(module) {
        let reason = match name {
            _ if module.commands.as_ref().is_some_and(|commands| commands.contains_key(name)) => continue,
            "verify" => "a module whose packaging is not `pom`",
            "module-tests" => "a module with test files",
            _ => "every module",
        };
        refuse(findings, "missing-command", "/commands", format!("{reason} needs the command `{name}`"));
    }
}

/// Cleaning throws the build's output away, so a workflow asks for it by name.
fn cleaning(module: &Module, findings: &mut Findings<'_>) {
    let is_separator = |character: char| character.is_whitespace() || "\"';&|=".contains(character);
    for (name, line) in module.commands.iter().flatten() {
        if !name.starts_with("clean") && line.split(is_separator).any(|word| word == "clean") {
            let message = format!("{} runs `clean`, which only `clean` and `clean-install` should", quoted(name));
            findings.warning("clean-inside-command", &pointer_to("/commands", name), message);
        }
    }
}

/// Only a warning, since a project's configuration can map a profile otherwise.
fn profiles(module: &Module, findings: &mut Findings<'_>) {
    let profiles = module.metadata.iter().flat_map(|metadata| metadata.profiles.iter().flatten());
    for (position, profile) in profiles.enumerate() {
        if let Some(command) = command_for_profile(&profile.id).filter(|&command| command != profile.canonical) {
            let message = format!("the profile {} gives the command `{command}`", quoted(&profile.id));
            findings.warning("profile-mapping", &format!("/metadata/profiles/{position}/canonical"), message);
        }
    }
}

fn metadata_keys(module: &Module, findings: &mut Findings<'_>) {
    for key in module.metadata.iter().flat_map(|metadata| metadata.rest.keys()) {
        if !is_snake_case(key) {
            findings.warning(
                "not-snake-case",
                &pointer_to("/metadata", key),
                format!("write {} in snake_case", quoted(key)),
            );
        }
    }
}

fn claims(clue: Clue<'_>) -> bool {
    matches!(clue, Clue::Json(root) if root.get("build_systems").is_some() && root.get("paths").is_some())
}
