//! What an extension's code may run, download and install.

use declarant_macros::shape;

/// One thing that the extension's code may do. Entries add up, in any order.
#[shape]
#[serde(tag = "kind")]
pub enum Capability {
    /// Runs a command.
    #[serde(rename = "process:exec")]
    #[meaning(power(
        key = "exec:{command} {args!json}",
        sentence = "runs \"{command} {args| }\"",
        level = "high",
        scope(hole = "command", wildcard(whole)),
        scope(hole = "args", arguments(stop_at_rest))
    ))]
    Exec {
        /// The command as the code spells it, or `*` for any.
        command: String,
        /// Its arguments. `*` is any one, and `**` is all the rest.
        args: Vec<String>,
    },
    /// Downloads a file.
    #[serde(rename = "download_file")]
    #[meaning(power(
        key = "download:{host} {path!json}",
        sentence = "downloads {host}/{path|/}",
        scope(hole = "host", wildcard(whole)),
        scope(hole = "path", arguments(stop_at_rest))
    ))]
    Download {
        /// The URL's host, or `*` for any. `*.example.com` is not a wildcard.
        host: String,
        /// The URL's path, cut at each `/`. `*` is any one segment, and `**` is all the rest.
        path: Vec<String>,
    },
    /// Installs a package from npm.
    #[serde(rename = "npm:install")]
    #[meaning(power(
        key = "npm:{package}",
        sentence = "installs the npm package {package}",
        level = "high",
        scope(wildcard(whole))
    ))]
    NpmInstall {
        /// The package's name, or `*` for any. `@scope/*` is not a wildcard.
        package: String,
    },
}
