//! The rule that a watch kind's sentence inserts only its own fields.

use declarant::Findings;
use declarant::text::{did_you_mean, quoted};

use crate::Manifest;
use crate::manifest::lists::contributed;
use crate::types::WatchKind;

pub(super) fn check(manifest: &Manifest, findings: &mut Findings<'_>) {
    for (position, kind) in contributed(manifest, |points| &points.watch_kinds).iter().enumerate() {
        check_one(kind, &format!("/contributes/watchKinds/{position}"), findings);
    }
}

pub(super) fn check_one(kind: &WatchKind, pointer: &str, findings: &mut Findings<'_>) {
    let keys = || kind.fields.iter().map(|field| field.key.as_str());
    let holes = kind.sentence.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    for hole in holes.filter(|hole| !hole.is_empty() && hole.bytes().all(|byte| byte.is_ascii_alphanumeric())) {
        if keys().all(|key| key != hole) {
            let message = format!("the hole {} names no field{}", quoted(hole), did_you_mean(hole, keys()));
            findings.error("unknown-hole", &format!("{pointer}/sentence"), message);
        }
    }
}
