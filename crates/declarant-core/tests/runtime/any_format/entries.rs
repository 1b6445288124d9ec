//! Random formats whose entries are powers with something inside and around them, under the default policy: details
//! that narrow, nested powers, values that a sentence shows, effects, exclusions, and fields that nothing watches.

use std::collections::BTreeSet;

use declarant_core::{Policy, diff};
use fastrand::Rng;
use serde_json::{Value, json};

use super::kinds::Kind;
use super::model::{one_in, pick};
use crate::support::{closed, from_schema, list_of, powers, saved_approval, text, with};

#[derive(Debug)]
struct Model {
    /// Whether the jobs are a list, in which two can have one name, or a map.
    is_list: bool,
    is_pinned: bool,
    /// Whether the key of the nested power names its job.
    root_names_its_job: bool,
    root_is_under_then: bool,
    limit: Kind,
    limit_has_default: bool,
    /// Whether the first pattern that matches a path decides, or the last.
    first_pattern_wins: bool,
}

impl Model {
    fn random(rng: &mut Rng) -> Self {
        use Kind::{Glob, Host, Level, Mode, Number, Subset};
        Self {
            is_list: rng.bool(),
            is_pinned: rng.bool(),
            root_names_its_job: one_in(rng, 3),
            root_is_under_then: one_in(rng, 3),
            limit: pick(rng, &[Number, Level, Mode, Subset, Host, Glob]),
            limit_has_default: rng.bool(),
            first_pattern_wins: rng.bool(),
        }
    }

    fn schema(&self) -> Value {
        let name = if self.is_list { "{name}" } else { "{$key}" };
        let key = if self.root_names_its_job { format!("root:{name}") } else { "root".to_owned() };
        let (switch, power) = (json!({ "type": "boolean" }), json!({ "key": key, "sentence": "" }));
        let root = if self.root_is_under_then {
            with(with(switch, "if", json!({ "const": true })), "then", json!({ "x-power": power }))
        } else {
            with(switch, "x-power", power)
        };
        let mut limit = with(self.limit.schema(), "x-narrows", self.limit.scope().unwrap());
        if self.limit_has_default {
            limit["default"] = self.limit.values().remove(0);
        }
        let label = with(text(), "x-cosmetic", true.into());
        let job = closed(json!({ "name": text(), "run": text(), "root": root, "limit": limit, "label": label }));
        let power =
            json!({ "key": format!("job:{name}"), "sentence": "runs {label} as {../user}", "pinned": self.is_pinned });
        let job = with(job, "x-power", power);
        let flag = with(text(), "pattern", "^--use=(?<what>[a-z]+)(,[a-z]+)?$".into());
        closed(json!({
            "jobs": if self.is_list { list_of(job) } else { json!({ "type": "object", "additionalProperties": job }) },
            "user": text(),
            "hook": with(text(), "x-effect", "process".into()),
            "flags": list_of(with(flag, "x-power", json!({ "key": "use:{$value.what}", "sentence": "", "always": "use:lamp" }))),
            "paths": list_of(with(text(), "x-power", json!({ "key": "read:{$value}", "sentence": "", "scope": "glob" }))),
            "about": closed(json!({ "home": text(), "title": label }))
        }))
    }

    fn jobs<'a>(&self, manifest: &'a Value) -> Vec<(&'a str, &'a Value)> {
        match &manifest["jobs"] {
            Value::Array(jobs) => jobs.iter().map(|job| (job["name"].as_str().unwrap(), job)).collect(),
            jobs => jobs.as_object().unwrap().iter().map(|(name, job)| (name.as_str(), job)).collect(),
        }
    }

    /// The oracle: all that a host would let a manifest do.
    fn allowed(&self, manifest: &Value) -> BTreeSet<String> {
        let mut allowed = BTreeSet::from(["flag --use=lamp".to_owned()]);
        for (name, job) in self.jobs(manifest) {
            let who = format!("{name} runs {} as {}", job["run"], manifest["user"]);
            let requests = match job.get("limit").or(self.limit.values().first().filter(|_| self.limit_has_default)) {
                Some(limit) => self.limit.requests(limit),
                None if self.limit == Kind::Mode => self.limit.requests(&"admin".into()),
                None => self
                    .limit
                    .values()
                    .iter()
                    .flat_map(|limit| self.limit.requests(limit))
                    .chain(["more".into()])
                    .collect(),
            };
            for request in requests {
                allowed.insert(format!("{who} up to {request}"));
                if job["root"] == true {
                    allowed.insert(format!("{who} up to {request}, as root"));
                }
            }
        }
        allowed.extend(manifest.get("hook").map(|command| format!("hook {command}")));
        allowed.extend(
            manifest["flags"].as_array().unwrap().iter().map(|flag| format!("flag {}", flag.as_str().unwrap())),
        );

        let mut patterns: Vec<&str> = manifest["paths"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        if self.first_pattern_wins {
            patterns.reverse();
        }
        for pattern in patterns {
            for path in Kind::Glob.requests(&pattern.trim_start_matches('!').into()) {
                if pattern.starts_with('!') {
                    allowed.remove(&format!("read {path}"));
                } else {
                    allowed.insert(format!("read {path}"));
                }
            }
        }
        allowed
    }

    fn job(&self, rng: &mut Rng) -> (&'static str, Value) {
        let name = pick(rng, &["a", "b"]);
        let mut job = json!({ "name": name, "run": pick(rng, &["ls", "rm"]), "root": one_in(rng, 3) });
        if !one_in(rng, 4) {
            job["limit"] = pick(rng, &self.limit.values());
        }
        (name, job)
    }

    fn manifest(&self, rng: &mut Rng) -> Value {
        let jobs = (0..rng.usize(1..=3)).map(|_| self.job(rng));
        let jobs: Value = if self.is_list { jobs.map(|(_, job)| job).collect() } else { jobs.collect() };
        json!({ "jobs": jobs, "user": "nobody", "flags": flags(rng), "paths": paths(rng), "about": { "home": "a" } })
    }

    fn edit(&self, manifest: &mut Value, rng: &mut Rng) {
        let (_, fresh) = self.job(rng);
        match rng.u8(..12) {
            0 => manifest["user"] = pick(rng, &["nobody", "root"]).into(),
            1 => manifest["hook"] = pick(rng, &["ls", "rm"]).into(),
            2 => manifest["flags"] = flags(rng),
            3 => manifest["about"][pick(rng, &["home", "title"])] = pick(rng, &["a", "b"]).into(),
            4 => manifest["paths"] = paths(rng),
            5 => {
                let paths = manifest["paths"].as_array_mut().unwrap();
                rng.shuffle(paths);
                paths.truncate(rng.usize(1..4));
            }
            _ => {
                let mut jobs: Vec<&mut Value> = match &mut manifest["jobs"] {
                    Value::Array(jobs) => jobs.iter_mut().collect(),
                    jobs => jobs.as_object_mut().unwrap().values_mut().collect(),
                };
                let job = jobs.swap_remove(rng.usize(..jobs.len())).as_object_mut().unwrap();
                match pick(rng, &["limit", "limit", "root", "root", "run", "label"]) {
                    "label" => job.insert("label".to_owned(), rng.u8(..).to_string().into()),
                    field if fresh[field].is_null() => job.remove(field),
                    field => job.insert(field.to_owned(), fresh[field].clone()),
                };
            }
        }
    }
}

fn flags(rng: &mut Rng) -> Value {
    (0..rng.usize(..3)).map(|_| pick(rng, &["--use=lamp", "--use=lamp,all", "--use=door"])).collect()
}

fn paths(rng: &mut Rng) -> Value {
    (0..rng.usize(..4)).map(|_| pick(rng, &["a/**", "a/*", "a/b", "!a/b", "!*/c"])).collect()
}

#[test]
fn every_widening_asks_and_only_what_nothing_watches_is_listed() {
    let (mut widenings, mut narrowings) = (0, 0);
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let model = Model::random(rng);
        let format = from_schema(&model.schema());
        let old = model.manifest(rng);
        let before = powers(&format, &old);
        let lock = saved_approval(&before);
        for _ in 0..12 {
            let mut new = old.clone();
            (0..rng.usize(1..=3)).for_each(|_| model.edit(&mut new, rng));
            let after = powers(&format, &new);
            let story = format!("seed {seed}: {model:?}\nold {old}\nnew {new}");

            let update = diff(Some(&before), &after);
            let asks = update.needs_approval(Policy::default());
            assert_eq!(lock.verify("it", &after).needs_approval(Policy::default()), asks, "{story}");
            assert_eq!(update.reasons(Policy::default()).is_empty(), !asks, "{story}");
            let gained = model.allowed(&new).difference(&model.allowed(&old)).next().cloned();
            assert!(asks || gained.is_none(), "{gained:?} came unasked\n{story}");

            let listed: Vec<&str> = update.unwatched.iter().map(|change| change.pointer.as_str()).collect();
            let expected = if old["about"]["home"] == new["about"]["home"] { vec![] } else { vec!["/about/home"] };
            assert_eq!(listed, expected, "{story}");
            widenings += usize::from(gained.is_some());
            narrowings += usize::from(!asks && update.changed.iter().any(|changed| changed.is_narrowing));
        }
    }
    assert!(widenings > 500 && narrowings > 50, "{widenings} widenings, {narrowings} narrowings");
}
