//! `contributes.processes`.

use declarant::shape;

use crate::common::{Text, off_is_narrower};
use crate::intentic::values::Slug;

/// A background program that the host supervises.
#[shape]
#[serde(rename_all = "camelCase")]
#[meaning(effect = "process")]
// A command line can run any file of the extension, as `npm start` does.
#[meaning(folder(absent = "."))]
#[meaning(power(
    key = "process:{name}",
    sentence = "runs \"{command}\" in the background{autoStart?, starting automatically:}{preview?, reachable through a tunnel:}",
    level = "high"
))]
#[rule(must(
    "port",
    when = "preview",
    at = "preview",
    warn,
    code = "preview-without-port",
    message = "a tunnel leads to a port, and this process has none",
    help = r#"Add `port: "auto"`."#
))]
pub struct Process {
    /// Names the process, to the owner and in `tools.process`.
    pub name: Slug,
    /// The command line to run.
    pub command: Text,
    /// The folder to run it in, relative to the extension's.
    #[meaning(folder(required = false))]
    pub cwd: Option<String>,
    /// Asks the host for a free port to listen on.
    pub port: Option<Port>,
    /// Gives the port a tunnel address, so that it can be opened from outside the sandbox.
    #[rule(default = false)]
    #[meaning(narrows(is = off_is_narrower()))]
    pub preview: Option<bool>,
    /// Starts the process without waiting for the owner.
    #[rule(default = false)]
    #[meaning(narrows(is = off_is_narrower()))]
    pub auto_start: Option<bool>,
}

/// How a process gets its port.
#[shape]
#[serde(rename_all = "lowercase")]
pub enum Port {
    /// The host picks a free one.
    Auto,
}
