//! `network`: a built-in scope, a restriction, and a scope of the hub's own.

use declarant::shape;

/// What an add-on reaches over the network.
#[shape]
pub struct Network {
    /// The hosts that you call. `*.example.com` stands for every name below `example.com`.
    #[meaning(items(power(key = "net:{$value}", sentence = "talks to {$value}", family = "net", scope = "host")))]
    pub hosts: Option<Vec<Host>>,
    /// Hosts that stay blocked even though `hosts` matches them.
    #[meaning(items(restricts(key = "except:{$value}", sentence = "never talks to {$value}", family = "net")))]
    pub except: Option<Vec<Host>>,
    /// The ports that you listen on, in the home's own network.
    pub listen: Option<Vec<Ports>>,
}

/// A host name, with or without a leading `*.`.
#[shape]
#[rule(
    pattern = r"^(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)+$",
    advice = "write a lower-case host name, with no scheme or path"
)]
pub struct Host(pub String);

/// A range of ports.
#[shape]
#[meaning(power(key = "listen:{first}-{last}", sentence = "listens on ports {first} to {last}", scope = "ports"))]
pub struct Ports {
    /// The lowest port.
    pub first: Port,
    /// The highest port. For one port, repeat `first`.
    pub last: Port,
}

/// A port that needs no privilege.
#[shape]
#[rule(minimum = 1024, maximum = 65535)]
pub struct Port(pub u64);
