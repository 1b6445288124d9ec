//! The inputs that tend to go quadratic, each at two sizes.

use std::io;
use std::path::Path;

use serde_json::{Value, json};

use crate::timing;
use crate::work::Work;

pub const SMALL: usize = 2_000;
pub const LARGE: usize = 10 * SMALL;
const ROUNDS: usize = 15;

type WorkOfSize = fn(usize) -> Work;

pub const CASES: [(&str, WorkOfSize); 7] = [
    ("views, with their powers listed", views),
    ("wildcard routes against as many others", other_routes),
    ("routes, each covered by a wildcard", covered_routes),
    ("public routes against as many others", public_routes),
    ("processes that share one key, all changed", shared_keys),
    ("errors on one line", errors),
    ("unknown keys that each want a suggestion", unknown_keys),
];

/// The command's milliseconds at each size, by case.
pub fn time(declarant: &Path) -> io::Result<Value> {
    let timed = CASES.into_iter().map(|(name, work)| {
        let (small, large) = (work(SMALL), work(LARGE));
        let seconds = timing::medians(ROUNDS, [&small.by_command(declarant)?, &large.by_command(declarant)?]);
        Ok(json!({ "name": format!("{LARGE} {name}"), "milliseconds": seconds.map(|seconds| seconds * 1e3) }))
    });
    timed.collect()
}

fn views(count: usize) -> Work {
    Work::Powers(contributing("views", count, |n| json!({ "id": format!("v{n}"), "label": "View", "surface": "rail" })))
}

fn other_routes(count: usize) -> Work {
    let wildcard = |side: &'static str| {
        routes(count, move |n| match n % 3 {
            0 => format!("GET /*/{side}{n}/*"),
            1 => format!("GET /{side}{n}/*/{side}"),
            _ => format!("GET /{side}/*/{side}{n}"),
        })
    };
    Work::Update { old: wildcard("old"), new: wildcard("new"), asks: true }
}

fn covered_routes(count: usize) -> Work {
    let side = |first| routes(count, |n| format!("GET /{first}/n{n}/*"));
    Work::Update { old: side("*"), new: side("a"), asks: false }
}

fn public_routes(count: usize) -> Work {
    let side =
        |side| contributing("publicRoutes", count, |n| json!({ "path": format!("*/{side}{n}"), "methods": ["GET"] }));
    Work::Update { old: side("old"), new: side("new"), asks: true }
}

fn shared_keys(count: usize) -> Work {
    let side = |side| contributing("processes", count, |n| json!({ "name": "one", "command": format!("{side} {n}") }));
    Work::Update { old: side("old"), new: side("new"), asks: true }
}

fn errors(count: usize) -> Work {
    Work::Refusal(routes(count, |n| format!("GET no-slash-{n}")))
}

fn unknown_keys(count: usize) -> Work {
    Work::Refusal(manifest("contributes", (0..count).map(|n| (format!("views{n}"), json!([]))).collect()))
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
