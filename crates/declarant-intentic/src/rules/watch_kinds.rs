//! Rules of `contributes.watchKinds`.

use std::collections::HashSet;

use declarant::Findings;
use declarant::text::{did_you_mean, quoted};

use crate::Manifest;
use crate::lists::{cards, contributed};
use crate::types::{WatchFieldType, WatchKind};

const POINTER: &str = "/contributes/watchKinds";

pub(super) fn check(manifest: &Manifest, findings: &mut Findings<'_>) {
    let kinds = contributed(manifest, |points| &points.watch_kinds);
    if kinds.is_empty() {
        return;
    }
    if manifest.server.is_none() {
        findings.error("needs-server", POINTER, "watch kinds are answered by your backend, so they need `server`");
    }
    let card_ids: HashSet<&str> = cards(manifest).iter().map(|card| card.id().as_str()).collect();
    for (position, kind) in kinds.iter().enumerate() {
        check_one(kind, &format!("{POINTER}/{position}"), findings);
        for (item, id) in kind.capabilities.iter().flatten().enumerate() {
            if !card_ids.contains(id.as_str()) {
                let message = format!("{} is the id of none of this extension's cards", quoted(id));
                findings.error("unknown-card", &format!("{POINTER}/{position}/capabilities/{item}"), message);
            }
        }
    }
}

pub(super) fn check_one(kind: &WatchKind, pointer: &str, findings: &mut Findings<'_>) {
    sentence_names_fields(kind, pointer, findings);
    switches_have_no_limits(kind, pointer, findings);
}

fn sentence_names_fields(kind: &WatchKind, pointer: &str, findings: &mut Findings<'_>) {
    let keys = || kind.fields.iter().map(|field| field.key.as_str());
    let holes = kind.sentence.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    for hole in holes.filter(|hole| !hole.is_empty() && hole.bytes().all(|byte| byte.is_ascii_alphanumeric())) {
        if keys().all(|key| key != hole) {
            let message = format!("the hole {} names no field{}", quoted(hole), did_you_mean(hole, keys()));
            findings.error("unknown-hole", &format!("{pointer}/sentence"), message);
        }
    }
}

fn switches_have_no_limits(kind: &WatchKind, pointer: &str, findings: &mut Findings<'_>) {
    for (item, field) in kind.fields.iter().enumerate().filter(|(_, field)| field.type_ == Some(WatchFieldType::Switch))
    {
        let limits = [
            ("required", field.required == Some(true)),
            ("pattern", field.pattern.is_some()),
            ("maxLength", field.max_length.is_some()),
        ];
        for (name, _) in limits.into_iter().filter(|&(_, is_set)| is_set) {
            let message = format!("a switch is only on or off, so it takes no `{name}`");
            findings.error("switch-limit", &format!("{pointer}/fields/{item}/{name}"), message);
        }
    }
}
