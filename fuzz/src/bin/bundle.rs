//! The import scanner, on any text.
#![no_main]

use declarant::text::visible;
use declarant_intentic::bundle::{HostExports, scan, scan_leading};

libfuzzer_sys::fuzz_target!(|source: &str| {
    let whole = scan(source);
    for early in scan_leading(source).modules() {
        assert!(whole.modules().iter().any(|module| module.specifier() == early.specifier()), "{early:?}");
    }
    let exports = HostExports::from([("host".into(), ["draw".into()].into())]);
    if let Some(problem) = whole.problem(&["host"], Some(&exports)) {
        assert_eq!(visible(&problem.to_string()), problem.to_string());
        assert!((1..=source.len()).contains(&problem.line) && (1..=source.len()).contains(&problem.column));
    }
});
