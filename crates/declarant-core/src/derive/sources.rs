//! Where the powers and restrictions of a schema were declared.
//!
//! `schemars` discards some subschemas, such as that of a map's key. The generator compares this record with the
//! finished schema, so that no meaning goes with them.

use std::cell::RefCell;

thread_local! {
    static SOURCES: RefCell<Option<Vec<&'static str>>> = const { RefCell::new(None) };
}

/// Notes the file and line of an attribute that has a power or a restriction.
pub fn judged_at(source: &'static str) -> &'static str {
    SOURCES.with_borrow_mut(|sources| {
        if let Some(sources) = sources {
            sources.push(source);
        }
    });
    source
}

/// Derives a schema, and lists every source that was noted meanwhile.
pub fn recording_sources<T>(derive: impl FnOnce() -> T) -> (T, Vec<&'static str>) {
    SOURCES.set(Some(Vec::new()));
    let schema = derive();
    (schema, SOURCES.take().unwrap_or_default())
}
