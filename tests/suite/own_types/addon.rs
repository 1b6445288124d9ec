//! A host's existing types, which use every serde attribute that bears on a power, and derive no `Serialize`.

use std::collections::{BTreeMap, HashMap};

use declarant::shape;
use serde::Deserialize;

/// An add-on.
#[shape]
#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub struct Addon {
    /// Its name.
    #[serde(alias = "slug")]
    #[meaning(power(key = "name:{$value}", sentence = ""))]
    pub name: String,
    /// Whether it uses the serial port.
    #[serde(default, alias = "auto_uart", alias = "serial")]
    #[meaning(power(key = "uart", sentence = ""))]
    pub uart: bool,
    /// Whether it uses the network.
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    #[meaning(power(key = "net", sentence = ""))]
    pub net: bool,
    /// Its role.
    #[serde(default)]
    #[meaning(power(key = "role:{$value}", sentence = ""))]
    pub type_: Role,
    /// Further roles.
    #[serde(default = "usual_roles")]
    #[meaning(items(power(key = "also:{$value}", sentence = "")))]
    pub further_roles: Vec<Role>,
    /// Its sandbox.
    #[serde(default, alias = "jail")]
    pub sandbox: Sandbox,
    /// Where it logs.
    #[serde(default = "usual_log")]
    #[meaning(power(key = "log:{$value}", sentence = ""))]
    pub log: Option<Folder>,
    /// What it does.
    #[serde(default)]
    pub actions: Vec<Action>,
    /// When it runs.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// What it mounts.
    #[serde(default)]
    pub mounts: Vec<Mount>,
    /// The service on each port.
    #[serde(default)]
    #[meaning(values(power(key = "port:{$key}", sentence = "")))]
    pub ports: HashMap<u16, String>,
    /// Whether it writes to each device.
    #[meaning(values(power(key = "device:{$key}", sentence = "", when = "$value")))]
    pub devices: Option<BTreeMap<Device, bool>>,
    /// Set by the host alone.
    #[serde(skip)]
    pub trusted: bool,
    /// Where it connects.
    #[serde(flatten)]
    pub server: Option<Server>,
}

fn yes() -> bool {
    true
}

fn usual_roles() -> Vec<Role> {
    vec![Role::ReadOnly]
}

fn usual_log() -> Option<Folder> {
    Some(Folder { path: "log".into() })
}

/// A role.
#[shape(tolerant)]
#[derive(Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// It reads.
    #[serde(alias = "reader")]
    ReadOnly,
    /// It does anything.
    #[default]
    #[serde(alias = "root")]
    Admin,
}

/// A sandbox, whose default is not that of its fields' types.
#[shape]
#[derive(Debug, Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct Sandbox {
    /// Whether it may start programs.
    #[serde(alias = "spawn")]
    #[meaning(power(key = "exec", sentence = ""))]
    pub exec: bool,
    /// Whether it may load drivers. Its own default holds only inside a written sandbox.
    #[serde(default, skip_serializing)]
    #[meaning(power(key = "drivers", sentence = ""))]
    pub drivers: bool,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self { exec: true, drivers: true }
    }
}

/// A folder.
#[shape]
#[derive(Debug, Deserialize, PartialEq)]
#[serde(transparent)]
pub struct Folder {
    /// Its path.
    pub path: std::path::PathBuf,
}

/// Tagged externally.
#[shape]
#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Action {
    /// Restarts the host.
    #[serde(alias = "restart")]
    #[meaning(power(key = "reboot", sentence = ""))]
    Reboot,
    /// Runs a command.
    #[serde(alias = "shell")]
    #[meaning(power(key = "run:{$value}", sentence = ""))]
    Run(String),
    /// Copies a file.
    #[meaning(power(key = "copy:{toPath}", sentence = ""))]
    Copy {
        /// Where to.
        #[serde(alias = "dest")]
        to_path: String,
    },
    /// Used by the host alone.
    #[serde(skip)]
    Internal(std::cell::Cell<u8>),
}

/// Tagged beside its content.
#[shape]
#[derive(Debug, Deserialize, PartialEq)]
#[serde(tag = "on", content = "with", rename_all = "lowercase")]
pub enum Trigger {
    /// At the start.
    #[meaning(power(key = "boot", sentence = ""))]
    Boot,
    /// On an event.
    #[serde(alias = "signal")]
    #[meaning(power(key = "event:{$value}", sentence = ""))]
    Event(String),
    /// On a timer.
    #[meaning(power(key = "timer:{seconds}", sentence = ""))]
    Timer {
        /// How often.
        #[serde(default)]
        seconds: u32,
    },
}

/// Tagged internally, with a short form.
#[shape]
#[derive(Debug, Deserialize, PartialEq)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Mount {
    /// A folder of the host.
    #[serde(alias = "host")]
    Bind {
        /// Whether it only reads.
        #[serde(default)]
        #[meaning(power(key = "write", sentence = "", when = "!read_only"))]
        read_only: bool,
    },
    /// A volume, by name.
    #[serde(untagged)]
    #[meaning(power(key = "volume:{$value}", sentence = ""))]
    Volume(String),
}

/// A device.
#[shape]
#[derive(Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub enum Device {
    /// The camera.
    Camera,
    /// The microphone.
    Microphone,
}

/// A server.
#[shape]
#[derive(Debug, Deserialize, PartialEq)]
#[meaning(power(key = "server:{host}", sentence = ""))]
pub struct Server {
    /// Its name.
    #[serde(alias = "address")]
    pub host: String,
    /// Its port.
    pub port: u16,
    /// Whether it may call back.
    #[serde(default = "yes")]
    #[meaning(power(key = "callback", sentence = ""))]
    pub callback: bool,
}
