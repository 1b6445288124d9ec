//! The URIs of `$id` and `$ref`.

use std::borrow::Cow;

use fluent_uri::{Iri, IriRef};
use percent_encoding::percent_decode_str;

/// A reference's address, and its fragment with percent-encoding undone.
pub(super) fn split(reference: &str) -> (&str, Cow<'_, str>) {
    let (address, fragment) = reference.split_once('#').unwrap_or((reference, ""));
    (address, percent_decode_str(fragment).decode_utf8_lossy())
}

/// An address made absolute. Text that is not a URI can still serve as a name, so it stays as it is.
pub(super) fn resolve(base: &str, address: &str) -> String {
    // People write a file's name as it is.
    let escaped = address.replace(' ', "%20");
    let resolved = || IriRef::parse(escaped.as_str()).ok()?.resolve_against(&Iri::parse(base).ok()?).ok();
    resolved().map_or_else(|| address.to_owned(), |absolute| absolute.normalize().into_string())
}
