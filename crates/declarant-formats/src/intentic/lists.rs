//! Reading a manifest's optional lists as plain ones.

use super::types::{Card, CliCard, Contributes, Manifest};

/// A list of `contributes`; empty if it or `contributes` is absent.
pub(super) fn contributed<T>(manifest: &Manifest, point: fn(&Contributes) -> &Option<Vec<T>>) -> &[T] {
    manifest.contributes.as_ref().and_then(|contributes| point(contributes).as_deref()).unwrap_or_default()
}

pub(super) fn cards(manifest: &Manifest) -> &[Card] {
    contributed(manifest, |points| &points.capabilities)
}

/// The `cli` cards, each with its position among all cards.
pub(super) fn cli_cards(manifest: &Manifest) -> impl Iterator<Item = (usize, &CliCard)> {
    cards(manifest).iter().enumerate().filter_map(|(position, card)| match card {
        Card::Cli(card) => Some((position, &**card)),
        _ => None,
    })
}

pub(super) fn card_pointer(position: usize) -> String {
    format!("/contributes/capabilities/{position}")
}
