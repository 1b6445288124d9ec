//! The whole reach of an extension backend's token.

use declarant::routes::{Route, RouteSet, segment};

/// The routes that every extension's backend may call, whatever it declared.
pub const OWN_ROUTES: &[&str] = &[
    "GET /extension/settings",
    "GET /extension/events",
    "GET /extension/sleep/boot",
    "GET /extension/identity",
    "POST /extension/work/hold",
    "POST /extension/exec",
    "POST /extension/turn/browser",
    "POST /extension/turn/owner-browser",
    "POST /extension/jobs",
    "POST /extension/jobs/*",
    "POST /extension/activity",
    "POST /extension/sleep/wake-url",
    "POST /extension/sleep/watch",
    "POST /extension/sleep/ready",
    "POST /extension/sleep/heard",
    "POST /extension/identity/sign",
];

const LISTENER_ACTIONS: [&str; 4] = ["state", "dispatch", "failure", "status"];

/// Decides the requests of one extension's backend: own routes, then listener routes, then
/// the routes it declared.
#[derive(Clone, Debug)]
pub struct ExtensionGate {
    own: RouteSet,
    /// The provider as it is and percent-encoded.
    provider: Option<[String; 2]>,
    declared: RouteSet,
}

impl ExtensionGate {
    /// Compiles the gate from the declared routes and the extension's listener provider.
    pub fn new(declared: RouteSet, listener_provider: Option<&str>) -> Self {
        Self {
            own: OWN_ROUTES.iter().flat_map(|entry| Route::parse(entry)).collect(),
            provider: listener_provider.map(|name| [name.to_owned(), encode_uri_component(name)]),
            declared,
        }
    }

    /// Says whether the request may pass, and which rule decided.
    pub fn decide(&self, method: &str, path: &str) -> Decision<'_> {
        if let Some(route) = self.own.matching(method, path) {
            return Decision::OwnRoute(route);
        }
        match Self::listener_of(path) {
            Some(named) if self.provider.iter().flatten().any(|own| own == named) => Decision::OwnListener,
            Some(_) => Decision::OtherListener,
            None => Decision::by_declared(&self.declared, method, path),
        }
    }

    /// The provider that a listener route names. No declared route can open such a path.
    pub fn listener_of(path: &str) -> Option<&str> {
        let (provider, action) = segment::without_query(path).strip_prefix("/listeners/")?.split_once('/')?;
        (!provider.is_empty() && LISTENER_ACTIONS.contains(&action)).then_some(provider)
    }
}

/// The rule that decided a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision<'gate> {
    /// Allowed: one of [`OWN_ROUTES`].
    OwnRoute(&'gate Route),
    /// Allowed: a route of the extension's own listener.
    OwnListener,
    /// Refused: a route of somebody else's listener.
    OtherListener,
    /// Allowed by a declared entry.
    Declared(&'gate Route),
    /// Refused: nothing allows it.
    Undeclared,
}

impl<'gate> Decision<'gate> {
    /// Decides by a list of entries alone, as for an extension's browser code.
    pub fn by_declared(declared: &'gate RouteSet, method: &str, path: &str) -> Self {
        declared.matching(method, path).map_or(Self::Undeclared, Self::Declared)
    }

    /// Whether the request may pass.
    pub fn is_allowed(self) -> bool {
        matches!(self, Self::OwnRoute(_) | Self::OwnListener | Self::Declared(_))
    }

    /// The rule's stable name.
    pub fn rule(self) -> &'static str {
        match self {
            Self::OwnRoute(_) => "own-route",
            Self::OwnListener => "own-listener",
            Self::OtherListener => "other-listener",
            Self::Declared(_) => "declared",
            Self::Undeclared => "undeclared",
        }
    }

    /// The entry that matched, if one did.
    pub fn route(self) -> Option<&'gate Route> {
        match self {
            Self::OwnRoute(route) | Self::Declared(route) => Some(route),
            Self::OwnListener | Self::OtherListener | Self::Undeclared => None,
        }
    }
}

fn encode_uri_component(text: &str) -> String {
    text.bytes()
        .map(|byte| {
            if byte.is_ascii_alphanumeric() || b"-_.!~*'()".contains(&byte) {
                char::from(byte).to_string()
            } else {
                format!("%{byte:02X}")
            }
        })
        .collect()
}
