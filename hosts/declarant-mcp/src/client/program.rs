//! Starting a program as the official SDK does.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;

/// The official TypeScript SDK's `DEFAULT_INHERITED_ENV_VARS`.
const INHERITED: &[&str] = if cfg!(windows) {
    &[
        "APPDATA",
        "HOMEDRIVE",
        "HOMEPATH",
        "LOCALAPPDATA",
        "PATH",
        "PROCESSOR_ARCHITECTURE",
        "PROGRAMFILES",
        "SYSTEMDRIVE",
        "SYSTEMROOT",
        "TEMP",
        "USERNAME",
        "USERPROFILE",
    ]
} else {
    &["HOME", "LOGNAME", "PATH", "SHELL", "TERM", "USER"]
};

/// Leaves a command only the few variables that every server gets, and those that were set on it.
pub(super) fn prepared(mut command: Command) -> Command {
    let own: Vec<(OsString, Option<OsString>)> =
        command.get_envs().map(|(name, value)| (name.to_owned(), value.map(OsStr::to_owned))).collect();
    command.env_clear();
    for name in INHERITED {
        // An old Bash would take such a value for a function.
        if let Some(value) = env::var_os(name).filter(|value| !value.as_encoded_bytes().starts_with(b"()")) {
            command.env(name, value);
        }
    }
    for (name, value) in own {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    // There `Command` looks only for an `.exe`, and `npx` is `npx.cmd`.
    if cfg!(windows) { by_full_path(&command).unwrap_or(command) } else { command }
}

/// The same command, with its program as a shell would find it on the command's own `PATH`.
fn by_full_path(command: &Command) -> Option<Command> {
    let variables = || command.get_envs().filter_map(|(name, value)| Some((name, value?)));
    let search_path = variables().find(|(name, _)| name.eq_ignore_ascii_case("PATH")).map(|(_, value)| value);
    let folder = std::path::absolute(command.get_current_dir().unwrap_or(Path::new("."))).ok()?;
    let mut found = Command::new(which::which_in(command.get_program(), search_path, &folder).ok()?);
    found.args(command.get_args()).current_dir(folder).env_clear().envs(variables());
    Some(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_found_on_the_commands_own_path() {
        let this_test = env::current_exe().unwrap();
        let mut command = Command::new(this_test.file_stem().unwrap());
        command.arg("--list").env("PATH", this_test.parent().unwrap());
        let found = by_full_path(&command).unwrap();
        assert_eq!(found.get_program(), this_test);
        assert!(found.get_args().eq(command.get_args()) && found.get_envs().eq(command.get_envs()));
    }
}
