//! Reading a manifest's optional lists as plain ones.

use crate::types::{Card, CliCard, Contributes, Manifest};

/// A list of `contributes`; empty if it or `contributes` is absent.
pub(crate) fn contributed<T>(manifest: &Manifest, point: fn(&Contributes) -> &Option<Vec<T>>) -> &[T] {
    manifest.contributes.as_ref().and_then(|contributes| point(contributes).as_deref()).unwrap_or_default()
}

pub(crate) fn cards(manifest: &Manifest) -> &[Card] {
    contributed(manifest, |points| &points.capabilities)
}

/// The `cli` cards, each with its position among all cards.
pub(crate) fn cli_cards(manifest: &Manifest) -> impl Iterator<Item = (usize, &CliCard)> {
    cards(manifest).iter().enumerate().filter_map(|(position, card)| match card {
        Card::Cli(card) => Some((position, &**card)),
        _ => None,
    })
}

pub(crate) fn card_pointer(position: usize) -> String {
    format!("/contributes/capabilities/{position}")
}
