//! The rules that `schema-src` cannot declare. `codes.rs` explains each.

mod cards;
mod slips;
mod values;
mod watch_kinds;

use declarant::{Format, FromChecked};

use crate::Manifest;
use crate::manifest::{gates, servers, when};
use crate::types::{Card, WatchKind};
pub(crate) use values::is_blank;

/// Adds all hand-written code to the manifest's declared format.
pub fn manifest_format(format: Format<Manifest>) -> Format<Manifest> {
    entry_format(format)
        .with_rule(cards::check)
        .with_rule(watch_kinds::check)
        .with_rule(slips::check)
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

/// Adds the rules about one value, which are all that the other kinds of entry have.
pub fn entry_format<T: FromChecked>(format: Format<T>) -> Format<T> {
    format
        .with_value_rule("when-condition", values::of_text(when::validate))
        .with_value_rule("regex", values::of_text(values::regex))
        .with_value_rule("absolute-url", values::of_text(values::absolute_url))
}

#[test]
fn every_named_rule_is_supplied() {
    assert_eq!(crate::format().unsupplied(), [""; 0]);
}
