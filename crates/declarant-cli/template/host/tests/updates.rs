//! Which updates the owner is asked about.

use declarant::{Policy, Powers, diff};

fn talking_to(host: &str) -> Powers {
    let manifest = format!(r#"{{ "name": "weather", "version": "1.0.0", "hosts": ["{host}"] }}"#);
    host::format().parse(manifest).unwrap().powers()
}

#[test]
fn the_sample_is_valid() {
    assert_eq!(host::format().parse_strict(include_str!("../../plugin.json")).unwrap().value().name, "weather");
}

#[test]
fn a_narrower_update_does_not_ask() {
    let update = diff(Some(&talking_to("*.example.com")), &talking_to("api.example.com"));
    assert!(!update.needs_approval(Policy::default()));
}

#[test]
fn a_wider_update_asks() {
    let update = diff(Some(&talking_to("api.example.com")), &talking_to("*.example.com"));
    assert!(update.needs_approval(Policy::default()));
}
