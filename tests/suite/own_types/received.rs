//! The point of taking a host's own types: the powers are those of the value that the host receives.

use std::collections::BTreeSet;

use declarant::Mode;
use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::addon::{Action, Addon, Mount, Role, Trigger};
use super::own;
use crate::samples::Sampler;

/// What a host would grant for a value, written with no look at the schema.
fn granted(addon: &Addon) -> BTreeSet<String> {
    let role = |role: &Role| if *role == Role::Admin { "admin" } else { "read_only" };
    let switches = [
        (addon.uart, "uart"),
        (addon.net, "net"),
        (addon.sandbox.exec, "exec"),
        (addon.sandbox.drivers, "drivers"),
        (addon.trusted, "trusted"),
        (addon.server.as_ref().is_some_and(|server| server.callback), "callback"),
    ];
    let mut keys: BTreeSet<String> =
        switches.iter().filter(|(is_on, _)| *is_on).map(|(_, key)| (*key).into()).collect();
    keys.extend((!addon.name.is_empty()).then(|| format!("name:{}", addon.name)));
    keys.insert(format!("role:{}", role(&addon.type_)));
    keys.extend(addon.further_roles.iter().map(|further| format!("also:{}", role(further))));
    keys.extend(addon.log.iter().map(|log| format!("log:{}", log.path.display())));
    keys.extend(addon.server.iter().map(|server| format!("server:{}", server.host)));
    keys.extend(addon.ports.keys().map(|port| format!("port:{port}")));
    let written_to = addon.devices.iter().flatten().filter(|(_, writes)| **writes);
    keys.extend(written_to.map(|(device, _)| format!("device:{device:?}")));
    keys.extend(addon.actions.iter().map(|action| match action {
        Action::Reboot => "reboot".to_owned(),
        Action::Run(command) => format!("run:{command}"),
        Action::Copy { to_path } => format!("copy:{to_path}"),
        Action::Internal(_) => "internal".to_owned(),
    }));
    keys.extend(addon.triggers.iter().map(|trigger| match trigger {
        Trigger::Boot => "boot".to_owned(),
        Trigger::Event(name) => format!("event:{name}"),
        Trigger::Timer { seconds } => format!("timer:{seconds}"),
    }));
    keys.extend(addon.mounts.iter().filter_map(|mount| match mount {
        Mount::Bind { read_only } => (!read_only).then(|| "write".to_owned()),
        Mount::Volume(name) => Some(format!("volume:{name}")),
    }));
    keys
}

struct Manifests(Rng);

impl Manifests {
    fn one_of(&mut self, values: Value) -> Value {
        self.0.choice(values.as_array().unwrap()).unwrap().clone()
    }

    fn some_of(&mut self, values: Value) -> Value {
        (0..self.0.usize(..3)).map(|_| self.one_of(values.clone())).collect()
    }

    /// Each field is written half of the time, under one of the names between its bars.
    fn object(&mut self, fields: Value) -> Value {
        let mut object = Map::new();
        for (names, value) in fields.as_object().unwrap() {
            if self.0.bool() {
                object.insert(self.0.choice(names.split('|').collect::<Vec<_>>()).unwrap().into(), value.clone());
            }
        }
        object.into()
    }

    fn next(&mut self) -> Value {
        let roles = json!(["admin", "root", "read_only", "reader", "admin", "reader", "newer"]);
        let sandbox = json!({ "exec|spawn": self.0.bool(), "drivers": self.0.bool() });
        let devices = json!({ "Camera": self.0.bool(), "Microphone": self.0.bool() });
        let fields = json!({
            "uart|auto_uart|serial": self.0.bool(),
            "net": self.0.bool(),
            "type-": self.one_of(roles.clone()),
            "further-roles": self.some_of(roles),
            "sandbox|jail": self.object(sandbox),
            "log": self.one_of(json!(["", "log", "/var"])),
            "actions": self.some_of(json!([
                "reboot", "restart", { "run": "a" }, { "run": "" }, { "shell": "b" },
                { "copy": { "toPath": "c" } }, { "copy": { "dest": "d" } }, { "run": "e", "note": 1 },
            ])),
            "triggers": self.some_of(json!([
                { "on": "boot" }, { "on": "event", "with": "" }, { "on": "signal", "with": "f" },
                { "on": "timer", "with": {} }, { "on": "timer", "with": { "seconds": 5 } },
            ])),
            "mounts": self.some_of(json!([
                "g", "", { "kind": "bind" }, { "kind": "bind", "read_only": true }, { "kind": "host", "read_only": true },
            ])),
            "ports": self.object(json!({ "80": "web", "443": "" })),
            "devices": self.object(devices),
        });
        let mut manifest = self.object(fields);
        let more = [
            json!([{ "name": "a" }, { "slug": "b" }]),
            json!([{}, { "host": "h", "port": 1 }, { "address": "", "port": 2, "callback": false }]),
            json!([{}, {}, {}, { "trusted": true }]),
        ];
        for choices in more {
            manifest.as_object_mut().unwrap().extend(self.one_of(choices).as_object().unwrap().clone());
        }
        manifest
    }
}

#[test]
fn the_powers_are_those_of_the_value_that_the_host_receives() {
    let format = own::<Addon>();
    let schema = crate::support::declaration::<Addon>().schema().unwrap();
    let editor = jsonschema::validator_for(&serde_json::from_str(&schema).unwrap()).unwrap();
    let mut damage = Sampler::new("{}");
    let (mut received, mut strictly_valid) = (0, 0);
    for seed in 0..1500 {
        let mut manifest = Manifests(Rng::with_seed(seed)).next();
        let is_damaged = seed % 3 == 0;
        if is_damaged {
            damage.sample(seed);
            damage.mutate(&mut manifest);
        }
        let text = manifest.to_string();
        let parsed = match format.parse(&text) {
            Ok(parsed) => parsed,
            Err(_) if is_damaged => continue,
            Err(report) => panic!("seed {seed}: {report}\nin {text}"),
        };
        received += 1;
        let listed: BTreeSet<String> = parsed.powers().iter().map(|power| power.key().to_owned()).collect();
        assert_eq!(listed, granted(parsed.value()), "seed {seed}: {text}");
        if format.check(&text, Mode::Strict).is_valid() {
            strictly_valid += 1;
            assert!(editor.is_valid(&manifest), "seed {seed}: an editor refuses {text}");
            // Only we read `1.0` as a whole number, so serde is given `1`.
            let respelt = declarant::Document::from_json(&text).unwrap().root().to_value();
            if let Ok(by_serde_alone) = serde_json::from_value::<Addon>(respelt) {
                assert_eq!(*parsed.value(), by_serde_alone, "seed {seed}: {text}");
            } else {
                assert!(is_damaged, "seed {seed}: serde refuses {text}");
            }
        }
    }
    assert!(received > 1000 && strictly_valid > 400, "{received} were received, and {strictly_valid} were valid");
}
