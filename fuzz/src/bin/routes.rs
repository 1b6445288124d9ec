//! The diff against the gates. The input is old routes, a blank line and new routes, one to a line.
#![no_main]

use declarant::routes::Route;
use declarant::{Policy, diff};
use declarant_fuzz::manifest;
use declarant_intentic::routes::Decision;
use declarant_intentic::{self as intentic, Gates};
use serde_json::json;

type Gate = for<'gates> fn(&'gates Gates, &str, &str) -> Decision<'gates>;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((old, new)) = text.split_once("\n\n") else { return };
    for (list, gate) in [("sandbox", Gates::sandbox as Gate), ("daemon", Gates::extension)] {
        let [old, new] = [old, new].map(|side| {
            let routes: Vec<&str> = side.lines().filter(|line| is_route(line)).collect();
            intentic::parse(manifest("permissions", json!({ list: routes }))).unwrap()
        });
        let (before, after) = (Gates::of(old.value()), Gates::of(new.value()));
        let is_newly_allowed = |method: &str, path: &str| {
            gate(&after, method, path).is_allowed() && !gate(&before, method, path).is_allowed()
        };

        let update = diff(Some(&old.powers()), &new.powers());
        for witness in update.added.iter().filter_map(|added| added.witness.as_ref()) {
            let [method, path] = ["method", "path"].map(|part| witness[part].as_str().unwrap());
            assert!(is_newly_allowed(method, path), "{witness}");
        }
        // Each line is a request too, whether or not it is a route.
        for (method, path) in text.lines().filter_map(|line| line.split_once(' ')) {
            for path in [path, &path.replace('*', "other")] {
                assert!(!is_newly_allowed(method, path) || update.needs_approval(Policy::default()), "{method} {path}");
            }
        }
    }
});

fn is_route(line: &str) -> bool {
    let parsed = Route::parse(line);
    assert_eq!(Route::validate(line), parsed.clone().map(drop));
    parsed.inspect(|route| assert_eq!(Route::parse(&route.to_string()).as_ref(), Ok(route))).is_ok()
}
