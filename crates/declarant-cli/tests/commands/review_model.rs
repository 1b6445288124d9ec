//! Seeded registries and pull requests, reviewed by the command and by a plain model of sets.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::json;

use crate::workspace::Workspace;

const SCHEMA: &str = r#"{
  "type": "object", "required": ["id"], "x-identity": "{id}",
  "properties": {
    "id": { "type": "string" },
    "uses": { "type": "array", "items": { "type": "string", "x-power": { "key": "use:{$value}", "sentence": "uses {$value}" } } }
  }
}"#;
const SETTINGS: &str = "[[manifests]]\nfiles = 'plugins/**/plugin.*'\nschema = 'plugin.schema.json'\n";

/// A manifest's identity and powers, by its path. `None` is a broken file.
type Registry = BTreeMap<String, Option<(u8, BTreeSet<u8>)>>;

#[test]
fn statuses_and_verdicts_are_those_of_the_model() {
    let mut verdicts = BTreeSet::new();
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let old: Registry = (0..4).map(|id| (any_path(&mut rng), Some((id, any_powers(&mut rng))))).collect();
        let new = edited(&old, &mut rng);

        let workspace = Workspace::with(&[("plugin.schema.json", SCHEMA), ("declarant.toml", SETTINGS)]);
        save(&workspace, &old);
        workspace.exits(0, "approve --all --lock lock");
        workspace.commit();
        workspace.remove("plugins");
        save(&workspace, &new);

        let passes = passes(&old, &new);
        verdicts.insert(passes);
        for against in ["--base HEAD", "--lock lock"] {
            let run = workspace.run(&format!("review {against}"));
            assert_eq!(run.code, i32::from(!passes), "seed {seed}, {against}: {run}");
            if is_sound(&new) {
                assert_eq!(workspace.statuses(against), statuses(&old, &new), "seed {seed}, {against}");
            }
        }
    }
    assert_eq!(verdicts.len(), 2);
}

fn any_path(rng: &mut Rng) -> String {
    let folder = ["a", "a/b", "c d", "é", "a-b", "e"][rng.usize(..6)];
    format!("plugins/{folder}/plugin.{}", ["json", "toml", "yaml"][rng.usize(..3)])
}

fn any_powers(rng: &mut Rng) -> BTreeSet<u8> {
    (0..3).filter(|_| rng.bool()).collect()
}

fn edited(old: &Registry, rng: &mut Rng) -> Registry {
    let mut new = Registry::new();
    for (path, manifest) in old {
        let (id, powers) = manifest.clone().unwrap();
        match rng.u8(..16) {
            0 | 1 => None,
            2 => new.insert(path.clone(), None),
            3 => new.insert(path.clone(), Some((rng.u8(..6), powers))),
            4..=6 => new.insert(any_path(rng), Some((id, powers))),
            7..=9 => new.insert(path.clone(), Some((id, any_powers(rng)))),
            10 => new.insert(any_path(rng), Some((id, any_powers(rng)))),
            _ => new.insert(path.clone(), Some((id, powers))),
        };
    }
    new
}

fn save(workspace: &Workspace, registry: &Registry) {
    for (path, manifest) in registry {
        let Some((id, powers)) = manifest else {
            workspace.write(path, "{");
            continue;
        };
        let uses = json!(powers.iter().map(|power| format!("p{power}")).collect::<Vec<_>>());
        let text = match path.rsplit('.').next() {
            Some("toml") => format!("id = 'e{id}'\nuses = {uses}\n"),
            Some("yaml") => format!("id: e{id}\nuses: {uses}\n"),
            _ => json!({ "id": format!("e{id}"), "uses": uses }).to_string(),
        };
        workspace.write(path, text);
    }
}

fn by_identity(registry: &Registry) -> BTreeMap<u8, BTreeSet<u8>> {
    registry.values().flatten().cloned().collect()
}

/// No file is broken, and no two share an identity.
fn is_sound(registry: &Registry) -> bool {
    by_identity(registry).len() == registry.len()
}

fn passes(old: &Registry, new: &Registry) -> bool {
    let approved = by_identity(old);
    let is_approved = |id: &u8, power: &u8| approved.get(id).is_some_and(|powers| powers.contains(power));
    is_sound(new) && by_identity(new).iter().all(|(id, powers)| powers.iter().all(|power| is_approved(id, power)))
}

fn statuses(old: &Registry, new: &Registry) -> Vec<String> {
    let (old, new) = (by_identity(old), by_identity(new));
    let status = |id: &u8| match (old.get(id), new.get(id)) {
        (None, _) => "new",
        (_, None) => "deleted",
        (old, new) if old == new => "unchanged",
        _ => "updated",
    };
    let ids: BTreeSet<&u8> = old.keys().chain(new.keys()).collect();
    ids.into_iter().map(|id| format!("e{id} {}", status(id))).collect()
}
