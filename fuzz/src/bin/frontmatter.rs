//! Markdown frontmatter, as plan-marshall reads it and as YAML does.
#![no_main]

use std::path::Path;

use declarant::Mode;
use declarant_fuzz::{assert_printable, assert_sound};
use declarant_plan_marshall as plan_marshall;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = Path::new("/nowhere/draft.md");
    for mode in [Mode::Strict, Mode::Lenient] {
        assert_printable(&plan_marshall::check(path, bytes, mode));
    }
    let powers = plan_marshall::powers(path, bytes);
    powers.as_ref().map_or_else(assert_printable, assert_sound);

    let Some(text) = std::str::from_utf8(bytes).ok().filter(|text| !text.contains('\r')) else { return };
    let saved_on_windows = text.replace('\n', "\r\n");
    let read = |text: &str| plan_marshall::read_frontmatter(text).ok().map(|document| document.root().to_value());
    assert_eq!(read(text), read(&saved_on_windows));
    assert_eq!(plan_marshall::params(text).ok(), plan_marshall::params(&saved_on_windows).ok());
});
