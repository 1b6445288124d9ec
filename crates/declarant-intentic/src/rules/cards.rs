//! Rules that tie a card's settings to the fields of its form.

use std::collections::{HashMap, HashSet};

use declarant::Findings;
use declarant::text::quoted;

use crate::Manifest;
use crate::lists::{card_pointer, cards};
use crate::types::{Card, CardField, CliCard, RefreshToken, SignIn, SleepWatch};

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
    sign_in_fills_the_token(card, refuse);
    if let Some(token) = &card.refresh_token {
        refresh_token_names_fields(token, &card.fields, refuse);
    }
    if let Some(watch) = &card.sleep_watch {
        sleep_watch_names_fields(watch, &card.fields, refuse);
    }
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

fn sign_in_fills_the_token(card: &CliCard, refuse: Refuse<'_>) {
    let token = card.refresh_token.as_ref();
    for (position, field) in card.fields.iter().enumerate().filter(|(_, field)| field.sign_in.is_some()) {
        let pointer = format!("/fields/{position}/signIn");
        if token.is_none_or(|token| token.field != field.key) {
            let message = format!(
                "a field with `signIn` must be named by `refreshToken.field`, and {} is not",
                quoted(&field.key)
            );
            refuse("sign-in-field", &pointer, message);
        }
        if field.sign_in == Some(SignIn::Microsoft) && token.is_none_or(|token| token.device_code.is_none()) {
            refuse("sign-in-device-code", &pointer, "Microsoft sign-in needs `refreshToken.deviceCode`".to_owned());
        }
    }
}

fn refresh_token_names_fields(token: &RefreshToken, fields: &[CardField], refuse: Refuse<'_>) {
    let by_key = last_by_key(fields);
    if by_key.get(token.field.as_str()).is_none_or(|field| field.secret != Some(true)) {
        refuse("refresh-token-field", "/refreshToken/field", no_such_field(&token.field, "with `secret: true`"));
    }
    for (position, key) in token.bound_to.iter().enumerate() {
        if *key == token.field || !by_key.contains_key(key.as_str()) {
            let message = no_such_field(key, "other than the token's own");
            refuse("refresh-token-binding", &format!("/refreshToken/boundTo/{position}"), message);
        }
    }
}

fn sleep_watch_names_fields(watch: &SleepWatch, fields: &[CardField], refuse: Refuse<'_>) {
    let by_key = last_by_key(fields);
    if by_key.get(watch.credential.as_str()).is_none_or(|field| field.secret != Some(true)) {
        let message = no_such_field(&watch.credential, "with `secret: true`");
        refuse("sleep-watch-credential", "/sleepWatch/credential", message);
    }
    let is_consent = |field: &&CardField| {
        field.boolean == Some(true)
            && field.hosted == Some(true)
            && matches!(field.default.as_deref(), None | Some("off"))
    };
    if !by_key.get(watch.consent.as_str()).is_some_and(is_consent) {
        let message = no_such_field(&watch.consent, "with `boolean: true` and `hosted: true` that is off by default");
        refuse("sleep-watch-consent", "/sleepWatch/consent", message);
    }
}

fn no_such_field(key: &str, wanted: &str) -> String {
    format!("{} must be the key of a field of this card {wanted}", quoted(key))
}

/// Of fields that share a key, the host reads the last.
fn last_by_key(fields: &[CardField]) -> HashMap<&str, &CardField> {
    fields.iter().map(|field| (field.key.as_str(), field)).collect()
}

fn keys_where(fields: &[CardField], flag: fn(&CardField) -> Option<bool>) -> HashSet<&str> {
    fields.iter().filter(|field| flag(field) == Some(true)).map(|field| field.key.as_str()).collect()
}

/// The `key` of each `${key}` and `${key:uri}`.
pub(super) fn inserted_keys(template: &str) -> impl Iterator<Item = &str> {
    let holes = template.split("${").skip(1).filter_map(|rest| rest.split_once('}'));
    holes.map(|(hole, _)| hole.strip_suffix(":uri").unwrap_or(hole))
}
