//! Whether the manifest declared what an extension's code tries to register.

use crate::Manifest;
use crate::manifest::lists::{cards, contributed};

/// Something that an extension's code registers or uses at run time, with its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Registration<'a> {
    /// A view.
    View(&'a str),
    /// A badge on this view's tile.
    ViewBadge(&'a str),
    /// A watch on exactly this `files[].path`.
    Files(&'a str),
    /// A file viewer.
    Viewer(&'a str),
    /// A page attached to folders.
    Document(&'a str),
    /// A side view.
    SideView(&'a str),
    /// The capture of links by this side view.
    SideViewLinks(&'a str),
    /// A palette command.
    Command(&'a str),
    /// A setting, by its key.
    Setting(&'a str),
    /// A background process, by its name.
    Process(&'a str),
    /// A card.
    Card(&'a str),
    /// A listener, by its provider.
    Listener(&'a str),
    /// An event of the listener, by its type.
    ListenerEvent(&'a str),
    /// An automation template.
    AutomationTemplate(&'a str),
    /// A watch kind.
    WatchKind(&'a str),
    /// A model role.
    ModelRole(&'a str),
    /// A public route, by its path as declared.
    PublicRoute(&'a str),
    /// A backend handler that automations may call.
    Handler(&'a str),
    /// The agent plugin.
    Agent,
    /// The addition to the sandbox's image.
    Environment,
    /// The folder on the agent's `PATH`.
    Bin,
    /// A tool server, through `tools` or a card's `mcp`.
    Tools,
}

impl Registration<'_> {
    /// Whether the manifest declares it. A host refuses what it does not.
    pub fn is_declared_in(self, manifest: &Manifest) -> bool {
        let points = manifest.contributes.as_ref();
        let listener = points.and_then(|points| points.listener.as_ref());
        let views = || contributed(manifest, |points| &points.views).iter();
        let side_views = || contributed(manifest, |points| &points.side_views).iter();
        match self {
            Self::View(id) => views().any(|view| view.id == id),
            Self::ViewBadge(id) => views().any(|view| view.id == id && view.badge == Some(true)),
            Self::Files(path) => contributed(manifest, |points| &points.files).iter().any(|files| files.path == path),
            Self::Viewer(id) => contributed(manifest, |points| &points.viewers).iter().any(|viewer| viewer.id == id),
            Self::Document(id) => contributed(manifest, |points| &points.documents).iter().any(|page| page.id == id),
            Self::SideView(id) => side_views().any(|view| view.id == id),
            Self::SideViewLinks(id) => side_views().any(|view| view.id == id && view.links == Some(true)),
            Self::Command(id) => {
                contributed(manifest, |points| &points.commands).iter().any(|entry| entry.command == id)
            }
            Self::Setting(key) => contributed(manifest, |points| &points.settings).iter().any(|entry| entry.key == key),
            Self::Process(name) => {
                contributed(manifest, |points| &points.processes).iter().any(|entry| entry.name == name)
            }
            Self::Card(id) => cards(manifest).iter().any(|card| card.id() == id),
            Self::Listener(provider) => listener.is_some_and(|listener| listener.provider == provider),
            Self::ListenerEvent(name) => listener.is_some_and(|own| own.events.iter().any(|event| event.type_ == name)),
            Self::AutomationTemplate(id) => {
                contributed(manifest, |points| &points.automation_templates).iter().any(|template| template.id == id)
            }
            Self::WatchKind(id) => contributed(manifest, |points| &points.watch_kinds).iter().any(|kind| kind.id == id),
            Self::ModelRole(id) => contributed(manifest, |points| &points.model_roles).iter().any(|role| role.id == id),
            Self::PublicRoute(path) => {
                contributed(manifest, |points| &points.public_routes).iter().any(|route| route.path == path)
            }
            Self::Handler(name) => {
                manifest.permissions.iter().flat_map(|permissions| &permissions.fires).flatten().any(|own| own == name)
            }
            Self::Agent => points.is_some_and(|points| points.agent.is_some()),
            Self::Environment => points.is_some_and(|points| points.environment.is_some()),
            Self::Bin => points.is_some_and(|points| points.bin.is_some()),
            Self::Tools => !crate::tool_servers(manifest).is_empty(),
        }
    }
}
