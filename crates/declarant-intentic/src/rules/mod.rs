//! The rules that `schema-src` cannot declare. docs/formats/intentic.md lists them all by code.

mod cards;
mod public_routes;
mod slips;
mod tools;
mod values;
mod watch_kinds;

use declarant::{Format, FromChecked};

use crate::types::{Card, PublicRoute, WatchKind};
use crate::{Manifest, gates, paths, servers, when};
pub(crate) use values::is_blank;

/// Adds all hand-written code to the manifest's declared format.
pub fn manifest_format(format: Format<Manifest>) -> Format<Manifest> {
    entry_format(format)
        .with_rule(cards::check)
        .with_rule(watch_kinds::check)
        .with_rule(public_routes::check)
        .with_rule(tools::check)
        .with_rule(slips::check)
        .with_rule(paths::warn_of_escapes)
        .with_server_details(servers::describe)
        .with_witness_filter(gates::can_pass)
}

/// Adds the rules that hold for one card without its manifest.
pub fn card_format(format: Format<Card>) -> Format<Card> {
    entry_format(format).with_rule(|card, findings| cards::check_one(card, "", findings))
}

/// Adds the rules that hold for one watch kind without its manifest.
pub fn watch_kind_format(format: Format<WatchKind>) -> Format<WatchKind> {
    entry_format(format).with_rule(|kind, findings| watch_kinds::check_one(kind, "", findings))
}

/// Adds the rules that hold for one public route without its manifest.
pub fn public_route_format(format: Format<PublicRoute>) -> Format<PublicRoute> {
    entry_format(format).with_rule(|route, findings| public_routes::check_one(route, "", findings))
}

/// Adds the rules about one value, which are all that the other kinds of entry have.
pub fn entry_format<T: FromChecked>(format: Format<T>) -> Format<T> {
    format
        .with_value_rule("no-parent-segment", values::of_text(values::no_parent_segment))
        .with_value_rule("workspace-path", values::of_text(values::workspace_path))
        .with_value_rule("route-permission", values::of_text(values::route_permission))
        .with_value_rule("when-condition", values::of_text(when::validate))
        .with_value_rule("regex", values::of_text(values::regex))
        .with_value_rule("public-path", values::of_text(values::public_path))
        .with_value_rule("absolute-url", values::of_text(values::absolute_url))
        .with_value_rule("grant-type", values::grant_type)
}

#[test]
fn every_named_rule_is_supplied() {
    assert_eq!(crate::format().unsupplied(), [""; 0]);
}
