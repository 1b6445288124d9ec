//! The inputs that tend to go quadratic, each at two sizes.

use std::hint::black_box;

use declarant::{Mode, Policy, diff};
use declarant_formats::intentic;
use serde_json::{Value, json};

use crate::timing;

const SMALL: usize = 2_000;
const LARGE: usize = 10 * SMALL;
const ROUNDS: usize = 15;

type Job = Box<dyn Fn()>;
type JobOfSize = fn(usize) -> Job;

/// Milliseconds at each size, by case.
pub fn time() -> Value {
    let cases: [(&str, JobOfSize); 7] = [
        ("views, parsed with their powers", views),
        ("wildcard routes against as many others", other_routes),
        ("routes, each covered by a wildcard", covered_routes),
        ("public routes against as many others", public_routes),
        ("processes that share one key, all changed", shared_keys),
        ("errors on one line", errors),
        ("unknown keys that each want a suggestion", unknown_keys),
    ];
    let timed = cases.into_iter().map(|(name, job)| {
        let [small, large] = timing::medians(ROUNDS, [&job(SMALL), &job(LARGE)]);
        json!({ "name": format!("{LARGE} {name}"), "small": small * 1e3, "large": large * 1e3 })
    });
    timed.collect()
}

fn views(count: usize) -> Job {
    let text = contributing("views", count, |n| json!({ "id": format!("v{n}"), "label": "View", "surface": "rail" }));
    Box::new(move || assert_eq!(intentic::parse_strict(&text).expect("valid").powers().iter().len(), count + 1))
}

fn other_routes(count: usize) -> Job {
    let wildcard = |side: &'static str| {
        routes(count, move |n| match n % 3 {
            0 => format!("GET /*/{side}{n}/*"),
            1 => format!("GET /{side}{n}/*/{side}"),
            _ => format!("GET /{side}/*/{side}{n}"),
        })
    };
    update(wildcard("old"), wildcard("new"), true)
}

fn covered_routes(count: usize) -> Job {
    update(routes(count, |n| format!("GET /*/n{n}/*")), routes(count, |n| format!("GET /a/n{n}/*")), false)
}

fn public_routes(count: usize) -> Job {
    let side =
        |side| contributing("publicRoutes", count, |n| json!({ "path": format!("*/{side}{n}"), "methods": ["GET"] }));
    update(side("old"), side("new"), true)
}

fn shared_keys(count: usize) -> Job {
    let side = |side| contributing("processes", count, |n| json!({ "name": "one", "command": format!("{side} {n}") }));
    update(side("old"), side("new"), true)
}

fn errors(count: usize) -> Job {
    refusal(routes(count, |n| format!("GET no-slash-{n}")))
}

fn unknown_keys(count: usize) -> Job {
    refusal(manifest("contributes", (0..count).map(|n| (format!("views{n}"), json!([]))).collect()))
}

fn update(old: String, new: String, asks: bool) -> Job {
    let powers = |text: &str| intentic::parse(text).expect("valid").powers();
    Box::new(move || assert_eq!(diff(Some(&powers(&old)), &powers(&new)).needs_approval(Policy::Changed), asks))
}

fn refusal(text: String) -> Job {
    Box::new(move || assert!(!black_box(intentic::format().check(&text, Mode::Strict)).is_valid()))
}

fn routes(count: usize, route: impl Fn(usize) -> String) -> String {
    manifest("permissions", json!({ "sandbox": (0..count).map(route).collect::<Value>() }))
}

fn contributing(point: &str, count: usize, entry: impl Fn(usize) -> Value) -> String {
    manifest("contributes", json!({ point: (0..count).map(entry).collect::<Value>() }))
}

fn manifest(key: &str, value: Value) -> String {
    json!({ "publisher": "a", "name": "b", "version": "1", "engines": { "intentic": "2" }, "server": "s", key: value })
        .to_string()
}
