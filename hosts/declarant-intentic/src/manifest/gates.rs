//! An extension's routes, compiled for the host's gates.

use declarant::Power;
use declarant::routes::{Route, RouteSet};
use serde_json::Value;

use crate::Manifest;
use crate::manifest::lists::contributed;
use crate::routes::{Decision, ExtensionGate, PublicRoutes};
use crate::types::PublicMethod;

/// Decides an extension's requests. Compile it once: deciding allocates nothing.
#[derive(Clone, Debug)]
pub struct Gates {
    sandbox: RouteSet,
    extension: ExtensionGate,
    public: PublicRoutes,
}

impl Gates {
    /// Compiles every route that the manifest declares.
    pub fn of(manifest: &Manifest) -> Self {
        let compile = |entries: Option<&Vec<String>>| -> RouteSet {
            entries.into_iter().flatten().flat_map(|entry| Route::parse(entry)).collect()
        };
        let permissions = manifest.permissions.as_ref();
        let listener = manifest.contributes.as_ref().and_then(|points| points.listener.as_ref());
        let daemon = compile(permissions.and_then(|permissions| permissions.daemon.as_ref()));
        let mut public = PublicRoutes::default();
        for route in contributed(manifest, |points| &points.public_routes) {
            public.push(&route.path, route.methods.iter().map(PublicMethod::as_str));
        }
        Self {
            sandbox: compile(permissions.and_then(|permissions| permissions.sandbox.as_ref())),
            extension: ExtensionGate::new(daemon, listener.map(|listener| listener.provider.as_str())),
            public,
        }
    }

    /// Decides a request from the extension's browser code.
    pub fn sandbox(&self, method: &str, path: &str) -> Decision<'_> {
        Decision::by_declared(&self.sandbox, method, path)
    }

    /// Decides a request made with the token of the extension's backend.
    pub fn extension(&self, method: &str, path: &str) -> Decision<'_> {
        self.extension.decide(method, path)
    }

    /// The position in `publicRoutes` of the route that takes a request from the internet. `path`
    /// is what follows `/door/<extension id>/`.
    pub fn public(&self, method: &str, path: &str) -> Option<usize> {
        self.public.landing(method, path)
    }
}

/// No `daemon` entry opens a listener's route, so such a request shows no new reach.
pub(crate) fn can_pass(power: &Power, witness: &Value) -> bool {
    !(power.key().starts_with("daemon:") && witness["path"].as_str().and_then(ExtensionGate::listener_of).is_some())
}
