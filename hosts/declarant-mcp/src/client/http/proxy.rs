//! Which proxy the environment names. `ureq`'s own choice goes round one that it cannot read or speak to.

use std::env;

use ureq::http::Uri;
use ureq::{Proxy, ProxyProtocol};
use url::{Host, Url};

const FOR_HTTPS: [&str; 6] = ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY", "http_proxy", "HTTP_PROXY"];
const FOR_HTTP: [&str; 6] = ["http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY", "https_proxy", "HTTPS_PROXY"];
const EXCEPTIONS: [&str; 2] = ["no_proxy", "NO_PROXY"];

/// The proxy for an address. The error never repeats a setting's value, which may hold a password.
pub(super) fn for_address(url: &Url) -> Result<Option<Proxy>, String> {
    let Some((name, value)) = first_set(if url.scheme() == "https" { &FOR_HTTPS } else { &FOR_HTTP }) else {
        return Ok(None);
    };
    if is_on_this_machine(url) || is_excepted(url) {
        return Ok(None);
    }
    let proxy = Proxy::new(&value).map_err(|_| format!("`{name}` is not a proxy's address, so nothing was sent"))?;
    match proxy.protocol() {
        ProxyProtocol::Http | ProxyProtocol::Https => Ok(Some(proxy)),
        _ => Err(format!(
            "`{name}` names a SOCKS proxy, which is not supported, so nothing was sent; \
             name an HTTP proxy in `{}_proxy`, or the server in `NO_PROXY`",
            url.scheme()
        )),
    }
}

fn first_set(names: &[&'static str]) -> Option<(&'static str, String)> {
    let mut set = names.iter().filter_map(|&name| Some((name, env::var_os(name)?.to_string_lossy().trim().to_owned())));
    set.find(|(_, value)| !value.is_empty())
}

fn is_excepted(url: &Url) -> bool {
    let (Some((_, hosts)), Ok(uri)) = (first_set(&EXCEPTIONS), url.as_str().parse::<Uri>()) else { return false };
    // Only a proxy can be asked about `ureq`'s patterns. This one is never used.
    let mut matcher = Proxy::builder(ProxyProtocol::Http);
    for host in hosts.split(',').map(str::trim).filter(|host| !host.is_empty()) {
        matcher = matcher.no_proxy(host);
    }
    matcher.build().is_ok_and(|matcher| matcher.is_no_proxy(&uri))
}

fn is_on_this_machine(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}
