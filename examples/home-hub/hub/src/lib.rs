//! The add-on format as the hub reads it: what was declared, and the two things that are code.

mod ports;

use declarant::{Code, Findings, Format};
use hub_generated::addon::{self, Manifest};

/// What `explain` and SARIF say of the hub's own rule.
pub static CODES: &[Code<'static>] =
    &[Code::error("ports-descend", "A range of ports ends before it begins.", "Swap `first` and `last`.")];

/// The format, with the hub's own rule and scope.
pub fn format() -> Format<Manifest> {
    addon::format().with_rule(ports_ascend).with_scope("ports", ports::PortRanges)
}

fn ports_ascend(manifest: &Manifest, findings: &mut Findings<'_>) {
    let ranges = manifest.network.iter().flat_map(|network| network.listen.iter().flatten());
    for (position, ports) in ranges.enumerate().filter(|(_, ports)| ports.last < ports.first) {
        let message = format!("the range ends at {}, before its first port {}", ports.last, ports.first);
        findings.error("ports-descend", &format!("/network/listen/{position}/last"), message);
    }
}
