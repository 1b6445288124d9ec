//! A lock file: one that opens is written back whole, and can be judged against.
#![no_main]

use declarant::text::visible;
use declarant::{Lock, Policy};
use declarant_intentic as intentic;

const MANIFEST: &str = include_str!("../../../examples/intentic/parcels/intentic-extension.json");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut lock = match Lock::from_json(bytes) {
        Ok(lock) => lock,
        Err(error) => return assert_eq!(visible(&error.to_string()), error.to_string()),
    };
    let written = lock.to_json();
    assert_eq!(Lock::from_json(&written).unwrap().to_json(), written);

    let requested = intentic::parse(MANIFEST).unwrap().powers();
    for name in lock.names().map(str::to_owned).collect::<Vec<_>>() {
        for power in lock.verify(&name, &requested).removed {
            assert_eq!(visible(power.sentence()), power.sentence());
            power.restrictions().for_each(|limit| assert_eq!(visible(limit.sentence()), limit.sentence()));
        }
        lock.approve(&name, &requested).unwrap();
        // Approved files outlive an approval that pins none, and then count as changed.
        let asks = lock.verify(&name, &requested).needs_approval(Policy::Changed);
        assert!(!asks || lock.pins_files(&name));
    }
});
