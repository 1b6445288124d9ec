//! The effects that the catalogue discloses, read from the declared meanings.

use declarant::Parsed;
use declarant::meanings::Effect;

use crate::Manifest;
use crate::manifest::lists::{card_pointer, cards};

const CARDS: &str = "/contributes/capabilities/";

/// One effect, with what causes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disclosure {
    /// `image`, `process` or `mcp`.
    pub effect: String,
    /// The `name` of each cause that has one, as processes do.
    pub names: Vec<String>,
}

/// What installing the extension does, its cards left out.
pub fn extension_effects(manifest: &Parsed<Manifest>) -> Vec<Disclosure> {
    disclose(manifest, |effect| !effect.pointer.starts_with(CARDS))
}

/// What connecting the card at this position in `capabilities` does.
pub fn card_effects(manifest: &Parsed<Manifest>, position: usize) -> Vec<Disclosure> {
    let Some(card) = cards(manifest.value()).get(position) else { return Vec::new() };
    let inside = card_pointer(position) + "/";
    let mut servers = crate::tool_servers(manifest.value());
    servers.retain(|server| server.is_per_card && server.name == card.id() && card.tag() == "cli");
    disclose(manifest, |effect| {
        effect.pointer.starts_with(&inside) || servers.iter().any(|server| server.pointer == effect.pointer)
    })
}

fn disclose(manifest: &Parsed<Manifest>, is_wanted: impl Fn(&Effect) -> bool) -> Vec<Disclosure> {
    let powers = manifest.powers();
    let disclosure = |name: &str| {
        let causes: Vec<&Effect> =
            powers.effects().iter().filter(|effect| effect.name == name && is_wanted(effect)).collect();
        let name_of = |cause: &&Effect| manifest.document().root().at(&cause.pointer)?.get("name")?.as_str();
        let names = causes.iter().filter_map(name_of).map(str::to_owned).collect();
        (!causes.is_empty()).then(|| Disclosure { effect: name.to_owned(), names })
    };
    powers.effect_names().into_iter().filter_map(disclosure).collect()
}
