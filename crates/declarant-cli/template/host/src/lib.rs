//! The plugin format as this host reads it: what was declared, and what is code.

use declarant::{Findings, Format};
use generated::plugin::{self, Manifest};

/// The format, with the host's own rules. Add scopes here too, with `with_scope`.
pub fn format() -> Format<Manifest> {
    plugin::format().with_rule(name_is_free)
}

fn name_is_free(manifest: &Manifest, findings: &mut Findings<'_>) {
    if manifest.name == env!("CARGO_PKG_NAME") {
        findings.error("reserved-name", "/name", "this name is the host's own; choose another");
    }
}
