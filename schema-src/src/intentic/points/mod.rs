//! `contributes`: the list of contribution points.

mod agent;
mod automation_templates;
mod bin;
mod capabilities;
mod commands;
mod documents;
mod environment;
mod files;
mod listener;
mod model_roles;
mod processes;
mod public_routes;
mod settings;
mod side_views;
mod tools;
mod viewers;
mod views;
mod watch_kinds;

use declarant::shape;

/// What an extension adds to the host.
#[shape]
#[serde(rename_all = "camelCase")]
#[rule(names(
    "processes[].name",
    at = "tools.process",
    among = "port",
    pick = "first",
    code = "tools-process",
    message = r#"{value} must be the name of one of your processes with `port: "auto"`"#,
    help = r#"Name such a process, or give this one `port: "auto"`."#
))]
#[rule(names(
    "capabilities[].id",
    at = "tools.perCard",
    among = "kind == 'cli'",
    code = "unknown-card",
    message = "{value} must be the id of one of your `cli` cards",
    help = "Mend its spelling, or add the card. A watch kind may name a card of any kind."
))]
#[rule(names(
    "capabilities[].id",
    each = "watchKinds[].capabilities[]",
    code = "unknown-card",
    message = "{value} must be the id of one of your cards"
))]
#[rule(must(
    "../listener",
    each = "publicRoutes[]",
    when = "automation",
    at = "automation",
    code = "needs-listener",
    message = "automations come from a listener, so this needs `contributes.listener`",
    help = "Add the listener, or remove `automation`."
))]
#[rule(must(
    "../listener",
    each = "capabilities[]",
    when = "status",
    at = "status",
    warn,
    code = "no-listener",
    message = "the connection's state comes from a listener, and there is no `contributes.listener`",
    help = "Add the listener, or use a `probe`."
))]
pub struct Contributes {
    /// The panels that your browser code may register.
    pub views: Option<Vec<views::View>>,
    /// The workspace paths whose changes refresh your cached data.
    pub files: Option<Vec<files::WatchedFiles>>,
    /// Your own ways to show, and perhaps edit, kinds of file.
    pub viewers: Option<Vec<viewers::Viewer>>,
    /// The pages that you attach to workspace folders.
    pub documents: Option<Vec<documents::FolderDocument>>,
    /// The panels that open beside the main view.
    pub side_views: Option<Vec<side_views::SideView>>,
    /// Your entries in the command palette, and their shortcuts.
    pub commands: Option<Vec<commands::Command>>,
    /// The options that the owner can set, and the host stores for you.
    pub settings: Option<Vec<settings::Setting>>,
    /// The background programs that the host runs and supervises for you.
    pub processes: Option<Vec<processes::Process>>,
    /// Skills and hooks for the sandbox's agent.
    pub agent: Option<agent::AgentPlugin>,
    /// Software to build into the sandbox's image.
    pub environment: Option<environment::Environment>,
    /// The kinds of connection that the owner can set up, each shown as a card.
    pub capabilities: Option<Vec<capabilities::Card>>,
    /// A source of events that can start the owner's automations.
    pub listener: Option<listener::Listener>,
    /// Automations, filled in ahead, that the owner can adopt.
    pub automation_templates: Option<Vec<automation_templates::AutomationTemplate>>,
    /// The checks that automations can poll, answered by your backend. They need `server`.
    #[rule(unique_by = "id")]
    pub watch_kinds: Option<Vec<watch_kinds::WatchKind>>,
    /// The jobs in your extension for which the owner picks a model.
    #[rule(unique_by = "id")]
    pub model_roles: Option<Vec<model_roles::ModelRole>>,
    /// A folder of your programs to put on the agent's `PATH`.
    pub bin: Option<bin::BinFolder>,
    /// An MCP server that gives the agent your tools.
    pub tools: Option<tools::Tools>,
    /// Endpoints of your backend that are open to the internet. A request goes to the first route
    /// that fits it, so order matters. They need `server`.
    #[rule(unique_by = "path")]
    #[meaning(first_match = "methods")]
    pub public_routes: Option<Vec<public_routes::PublicRoute>>,
}
