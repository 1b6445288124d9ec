//! The rules of a card that look inside its strings, or compare two of them.

use std::collections::HashSet;

use declarant::Findings;
use declarant::text::quoted;

use crate::Manifest;
use crate::manifest::lists::{card_pointer, cards};
use crate::types::{Card, CardField, CliCard};

/// Takes a code, a pointer below the card, and a message.
type Refuse<'a> = &'a mut dyn FnMut(&str, &str, String);

pub(super) fn check(manifest: &Manifest, findings: &mut Findings<'_>) {
    for (position, card) in cards(manifest).iter().enumerate() {
        check_one(card, &card_pointer(position), findings);
    }
}

pub(super) fn check_one(card: &Card, pointer: &str, findings: &mut Findings<'_>) {
    let refuse: Refuse<'_> = &mut |code, below, message| findings.error(code, &format!("{pointer}{below}"), message);
    links_hold_no_secret(card, refuse);
    let Card::Cli(card) = card else { return };
    env_holds_no_seed(card, refuse);
    token_is_not_bound_to_itself(card, refuse);
}

fn links_hold_no_secret(card: &Card, refuse: Refuse<'_>) {
    let Some(links) = &card.catalog().links else { return };
    let secrets = keys_where(card.fields(), |field| field.secret);
    for (position, link) in links.iter().enumerate() {
        if let Some(key) = inserted_keys(&link.url).find(|key| secrets.contains(key)) {
            let message = format!("this link would show the secret field {} in its address", quoted(key));
            refuse("secret-in-link", &format!("/catalog/links/{position}/url"), message);
        }
    }
}

fn env_holds_no_seed(card: &CliCard, refuse: Refuse<'_>) {
    let seeds = keys_where(&card.fields, |field| field.totp);
    for (name, value) in card.env.iter().filter(|_| !seeds.is_empty()) {
        if let Some(key) = inserted_keys(value).find(|key| seeds.contains(key)) {
            let message = format!("{} is a one-time-code seed, which must never reach the agent's shell", quoted(key));
            refuse("totp-in-env", &format!("/env/{name}"), message);
        }
    }
}

fn token_is_not_bound_to_itself(card: &CliCard, refuse: Refuse<'_>) {
    let Some(token) = &card.refresh_token else { return };
    for (position, key) in token.bound_to.iter().enumerate().filter(|(_, key)| **key == token.field) {
        let message = format!("{} is the token's own field; list only the others that it is valid for", quoted(key));
        refuse("refresh-token-binding", &format!("/refreshToken/boundTo/{position}"), message);
    }
}

fn keys_where(fields: &[CardField], flag: fn(&CardField) -> Option<bool>) -> HashSet<&str> {
    fields.iter().filter(|field| flag(field) == Some(true)).map(|field| field.key.as_str()).collect()
}

/// The `key` of each `${key}` and `${key:uri}`.
pub(super) fn inserted_keys(template: &str) -> impl Iterator<Item = &str> {
    let holes = template.split("${").skip(1).filter_map(|rest| rest.split_once('}'));
    holes.map(|(hole, _)| hole.strip_suffix(":uri").unwrap_or(hole))
}
