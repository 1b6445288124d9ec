//! `contributes.agent`.

use declarant::shape;

/// A plugin for the sandbox's agent.
#[shape]
#[meaning(power(key = "agent", sentence = "adds skills and hooks to your agent", level = "high"))]
pub struct AgentPlugin {
    /// The plugin's folder, relative to the extension's. Without it, the extension's own folder.
    #[meaning(folder(absent = "."))]
    pub path: Option<String>,
}
