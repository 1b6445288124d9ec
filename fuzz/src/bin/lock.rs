//! A lock file of any version: one that opens is written back whole, and can be judged against.
#![no_main]

use std::sync::LazyLock;

use declarant::text::visible;
use declarant::{Lock, Policy, Powers};
use declarant_fuzz::PLUGINS;
use declarant_intentic as intentic;

const EXTENSION: &str = include_str!("../../../examples/intentic/parcels/intentic-extension.json");
const UPDATE: &str = include_str!("../../seeds/approvals/update.jsonl");

/// What the seeds approved, or nearly.
static REQUESTS: LazyLock<Vec<Powers>> = LazyLock::new(|| {
    let plugins = UPDATE.lines().map(|line| PLUGINS.parse(line).unwrap().powers());
    plugins.chain([intentic::parse(EXTENSION).unwrap().powers()]).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let lock = match Lock::from_json(bytes) {
        Ok(lock) => lock,
        Err(error) => return assert_eq!(visible(&error.to_string()), error.to_string()),
    };
    let written = lock.to_json();
    assert_eq!(Lock::from_json(&written).unwrap().to_json(), written);

    for name in lock.names() {
        REQUESTS.iter().for_each(|requested| judge_and_approve(lock.clone(), name, requested));
    }
});

fn judge_and_approve(mut lock: Lock, name: &str, requested: &Powers) {
    for power in lock.verify(name, requested).removed {
        assert_eq!(visible(power.sentence()), power.sentence());
        power.restrictions().for_each(|limit| assert_eq!(visible(limit.sentence()), limit.sentence()));
    }
    lock.approve(name, requested).unwrap();
    // Approved files outlive an approval that pins none, and then count as changed.
    let asks = lock.verify(name, requested).needs_approval(Policy::Changed);
    assert!(!asks || lock.pins_files(name));
}
