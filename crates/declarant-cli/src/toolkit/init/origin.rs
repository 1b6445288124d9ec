//! The default toolkit: the one that this binary came from, so that the two agree.

use std::path::Path;

use serde_json::Value;

use super::toolkit::Toolkit;
use crate::failure::Failure;

pub fn toolkit() -> Result<Toolkit, Failure> {
    // Cargo's record comes first, because the sources of such an install lie in a cache that it prunes.
    let installed = installation_record().and_then(|record| remote_source(&record));
    let built_in = Path::new(env!("CARGO_MANIFEST_DIR"));
    installed.or_else(|| built_in.ancestors().skip(1).take(2).find_map(Toolkit::in_folder)).ok_or_else(|| {
        Failure::new(
            "the sources that this command was built from are gone; give a checkout or a git URL with --toolkit",
        )
    })
}

/// What `cargo install` keeps above its `bin` folder.
fn installation_record() -> Option<Value> {
    let binary = std::env::current_exe().ok()?;
    serde_json::from_slice(&declarant_fs::read(&binary.parent()?.parent()?.join(".crates2.json")).ok()?).ok()
}

fn remote_source(record: &Value) -> Option<Toolkit> {
    const THIS_PACKAGE: &str = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"), " (");
    let mut packages = record["installs"].as_object()?.keys();
    let source = packages.find_map(|package| package.strip_prefix(THIS_PACKAGE)?.strip_suffix(')'))?;
    if source.starts_with("git+") {
        Some(Toolkit::git(source))
    } else {
        source.ends_with("/crates.io-index").then_some(Toolkit::Registry)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn installed_from(source: &str) -> Option<Toolkit> {
        let package = format!("declarant-cli {} ({source})", env!("CARGO_PKG_VERSION"));
        remote_source(&serde_json::json!({ "installs": { "other 1.0.0 (git+file:///other#1)": {}, package: {} } }))
    }

    #[test]
    fn a_git_install_is_pinned_to_its_commit() {
        let pinned = Toolkit::Git { url: "file:///srv/toolkit".into(), revision: Some("0a1b".into()) };
        assert_eq!(installed_from("git+file:///srv/toolkit?branch=next#0a1b"), Some(pinned));
    }

    #[test]
    fn only_the_default_registry_is_asked_by_version() {
        assert_eq!(installed_from("registry+https://example.com/crates.io-index"), Some(Toolkit::Registry));
        assert_eq!(installed_from("sparse+https://example.com/private/"), None);
        assert_eq!(installed_from("path+file:///src/crates/declarant-cli"), None);
    }
}
