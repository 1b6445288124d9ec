//! An update, as two lines: a lock of today's version judges it after saving as it did before.
#![no_main]

use declarant::{Lock, Policy, Power};
use declarant_fuzz::{PLUGINS, assert_sound};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((old, new)) = text.split_once('\n') else { return };
    let (Ok(old), Ok(new)) = (PLUGINS.parse(old), PLUGINS.parse(new)) else { return };
    let (old, new) = (old.powers(), new.powers());
    assert_sound(&old);

    let mut kept = Lock::default();
    let keys: Vec<&str> = old.iter().map(Power::key).collect();
    kept.approve_only("it", &old, &keys).unwrap();
    let written = kept.to_json();
    let saved = Lock::from_json(&written).unwrap();
    assert_eq!(saved.to_json(), written);

    for policy in [Policy::Added, Policy::Changed, Policy::Any] {
        let verdict = |lock: &Lock| {
            let granted: Vec<&str> = lock.granted("it", &new, policy).into_iter().map(Power::key).collect();
            (lock.verify("it", &new).needs_approval(policy), granted)
        };
        assert_eq!(verdict(&saved), verdict(&kept), "{policy:?}");
    }
});
