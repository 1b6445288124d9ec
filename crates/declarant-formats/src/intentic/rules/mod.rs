//! The rules that `schema-src` cannot declare. docs/formats/intentic.md lists them all by code.

mod cards;
mod public_routes;
mod tools;
mod values;
mod watch_kinds;
mod when;

use declarant::Format;

use super::{Manifest, paths};

pub(super) fn add_to(format: Format<Manifest>) -> Format<Manifest> {
    format
        .with_value_rule("no-parent-segment", values::of_text(values::no_parent_segment))
        .with_value_rule("workspace-path", values::of_text(values::workspace_path))
        .with_value_rule("route-permission", values::of_text(values::route_permission))
        .with_value_rule("when-condition", values::of_text(when::validate))
        .with_value_rule("regex", values::of_text(values::regex))
        .with_value_rule("public-path", values::of_text(values::public_path))
        .with_value_rule("absolute-url", values::of_text(values::absolute_url))
        .with_value_rule("grant-type", values::grant_type)
        .with_rule(cards::check)
        .with_rule(watch_kinds::check)
        .with_rule(public_routes::check)
        .with_rule(tools::check)
        .with_rule(paths::warn_of_escapes)
}

#[test]
fn every_named_rule_is_supplied() {
    assert_eq!(super::format().unsupplied(), [""; 0]);
}
